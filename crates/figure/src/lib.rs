//! The framework of a figure. It knows no topic: a page passes in a list of [`Topic`]s.
//!
//! A [`Scene`] is the document, which [`Key`]s read and write. A [`Figure`] adds its history and
//! what the reader is doing, and asks each [`Instrument`] for markup and marks.

mod actions;
mod alert;
pub mod bundle;
mod control;
mod drafts;
mod edits;
pub mod errands;
mod figure;
mod framework_keys;
mod history;
mod instrument;
mod key;
pub mod latex;
pub mod layout;
pub mod legend;
pub mod link;
mod locks;
mod memo;
pub mod paint;
mod picture;
mod reload;
mod scene;
mod store;
pub mod tools;
mod topic;
pub mod values;
pub mod widgets;

pub use control::{Control, Verb};
pub use edits::{Edit, edits};
pub use figure::{Figure, Role};
pub use history::History;
pub use instrument::{BLANK, Instrument, Order, PART, Place, Plot, Presence, Shelf};
pub use key::{Key, Phase, Refusal, Setting};
pub use memo::Same;
pub use picture::{Backdrop, Drag, Handle, Overlay, Picture, Shade};
pub use reload::Kept;
pub use scene::{Change, Scene};
pub use store::States;
pub use topic::{Topic, Topics, Via, keys};

/// What nearly every file of a topic needs.
pub mod prelude {
    pub use crate::key::store;
    pub use crate::paint::axes::{self, Scale};
    pub use crate::paint::{Align, Ink, Palette, Pen, Shape, Sketch, Tone};
    pub use crate::{BLANK, Instrument, Order, PART, Place, Plot, Presence, Shelf, Topic};
    pub use crate::{Backdrop, Drag, Figure, Handle, Overlay, Same, Shade, widgets};
    pub use crate::{Change, Control, Key, Phase, Refusal, Scene, Setting, Verb, link, values};
    pub use math::geometry::{Point, Range, Viewport, Xy, round_step, snap, xy};
    pub use math::number::{self, exact, round_to, short, significant};
    pub use maud::{Markup, html};
}

//! From shapes in a plot's coordinates to marks in pixels, and from marks to a plotters backend.

pub mod axes;
pub mod labels;
mod mark;
pub mod polyline;
mod render;
mod sketch;
mod svg;
mod symbols;

pub use mark::{Align, Ink, Mark, Palette, Pen, Tone};
pub use render::{SUBPIXELS, render};
pub use sketch::Sketch;
pub use svg::svg;
pub use symbols::Shape;

//! From shapes in a plot's coordinates to marks in pixels, and from marks to a plotters backend.

pub mod axes;
mod labels;
mod mark;
mod render;
mod sketch;
mod symbols;

pub use mark::{Align, Ink, Mark, Palette, Pen, Tone};
pub use plotters::backend::SVGBackend;
#[cfg(target_arch = "wasm32")]
pub use plotters_canvas::CanvasBackend;
pub use render::{SUBPIXELS, render};
pub use sketch::Sketch;
pub use symbols::Shape;

//! Points, checked ranges, and the map between a plot and its pixels.

pub mod clip;
mod point;
pub mod precise;
mod range;
mod viewport;
mod xy;

pub use point::{MAX_DIMENSION, Point};
pub use range::{Range, round_step, snap};
pub use viewport::Viewport;
pub use xy::{Xy, xy};

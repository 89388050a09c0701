//! Points, checked ranges, and the map between a plot and its pixels.

mod point;

pub use point::{MAX_DIMENSION, Point};

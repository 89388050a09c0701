//! What can be told of an objective near a point or along a way, whatever rule runs on it.

pub mod bounds;
pub mod glide;
pub mod hidden;
pub mod model;
pub mod place;
pub mod plateau;
pub mod ray;
pub mod slope;

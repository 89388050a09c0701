//! The shape of the objective: its stationary points, its convexity and its curvature.

pub mod chord;
mod dial;
pub mod direction;
pub mod eigen;
pub mod fates;
pub mod field;
pub mod flow;
pub mod matrix;
pub mod model;
pub mod slice;
pub mod stationary;

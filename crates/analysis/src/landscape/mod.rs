//! The shape of an objective, apart from any run on it.

pub mod contours;
pub mod convexity;
pub mod flow;
pub mod grid;
pub mod levels;
pub mod point_kind;
pub mod profile;
mod samples;
pub mod smoothness;
pub mod stationary;

pub use samples::ascending;

//! The shape of an objective, apart from any run on it.

pub mod convexity;
pub mod curvature;
pub mod stationary;

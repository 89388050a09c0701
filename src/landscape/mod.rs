//! The shape of an objective, apart from any run on it.

pub mod curvature;

//! Contours, convexity and stationary points.

mod contours;
mod convexity;
mod flow;
mod profiles;
mod smoothness;
mod stationary;

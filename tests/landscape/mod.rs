//! Contours, convexity and stationary points.

mod contours;
mod convexity;
mod profiles;
mod stationary;

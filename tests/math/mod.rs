//! Numbers and geometry.

mod eigen;
mod geometry;
mod number;
mod order;

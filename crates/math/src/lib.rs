//! Numbers, geometry, eigenvalues, sorting and seeded randomness.

pub mod eigen;
pub mod geometry;
pub mod loss;
pub mod number;
pub mod order;
pub mod random;

//! Numbers, geometry, eigenvalues and seeded randomness.

pub mod eigen;
pub mod geometry;
pub mod number;
pub mod random;

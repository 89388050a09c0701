//! Numbers and geometry.

mod eigen;

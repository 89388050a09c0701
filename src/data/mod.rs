//! Data sets, and the objectives that they define.

pub mod least_squares;

//! Data sets, and the objectives that they define.

pub mod batches;
pub mod generate;
pub mod least_squares;
pub mod model;
pub(crate) mod random;
pub mod scaling;
pub mod split;
pub mod table;

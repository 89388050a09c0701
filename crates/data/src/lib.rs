//! Tables, and samples made from a seed.

pub mod generate;
pub mod split;
pub mod table;

//! The controls of a run, and the words and numbers that describe it.

pub mod constants;
pub mod loss;
pub mod method;
pub mod race;
pub mod rate;
pub mod reading;
mod standings;
pub mod table;
pub mod transport;
pub mod update;
pub mod verdict;

//! The controls of a run, and the words and numbers that describe it.

pub mod loss;
pub mod race;
pub mod rate;
pub mod reading;
mod standings;
pub mod table;
pub mod track;
pub mod transport;
pub mod update;
pub mod verdict;

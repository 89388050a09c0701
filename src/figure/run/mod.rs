//! The run: where it starts, its rate, and each way of showing what happens.

pub mod loss;
pub mod method;
pub mod path;
pub mod pins;
pub mod rate;
pub mod start;
pub mod table;
pub mod transport;
pub mod update;
pub mod verdict;

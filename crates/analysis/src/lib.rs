//! What can be said of an objective and of the runs on it.

pub mod constrained;
pub mod jit;
pub mod landscape;
pub mod verdict;
pub mod zones;

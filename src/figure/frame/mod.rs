//! What surrounds the plots: the formula, messages, and the tools of the lab.

pub mod alert;
pub mod bench;
pub mod constants;
pub mod formula;
pub mod reading;
pub mod tools;

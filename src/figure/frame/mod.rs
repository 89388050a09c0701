//! What surrounds the plots: the formula, messages, and the tools of the lab.

pub mod alert;
pub mod bench;
pub mod constants;
pub mod export;
pub mod formula;
mod lock;
pub mod presenter;
pub mod reading;
pub mod share;
pub mod slides;
pub mod tools;

//! The kinds of evidence for where a run ends. `driver.rs` has the order in which they are sought.

pub mod breakdown;
pub mod chaos;
pub mod closed_form;
pub mod cycle;
pub mod escape;
pub mod fixed_point;
pub mod flat_limit;
pub mod halt;
pub mod newton;
pub mod watched;

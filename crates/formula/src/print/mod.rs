//! The reading of a formula, shown back.

mod blackboard;
mod mathml;
mod plain;
mod python;

pub use blackboard::blackboard;
pub use mathml::{mathml, mathml_pieces};
pub use plain::plain;
pub use python::Python;

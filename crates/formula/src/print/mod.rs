//! The reading of a formula, shown back.

mod mathml;
mod plain;
mod python;

pub use mathml::{mathml, mathml_pieces};
pub use plain::plain;
pub use python::Python;

//! The reading of a formula, shown back.

mod mathml;
mod plain;

pub use mathml::mathml;
pub use plain::plain;

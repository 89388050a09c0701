//! A figure as text for other programs: a picture, a table, a script, or markup for another page.

pub mod embed;
pub mod python;
mod svg;
mod table;

pub use svg::svg;
pub use table::csv;

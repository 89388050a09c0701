//! Typed formulas, and their exact derivatives.
//!
//! Text is read into an expression (`read`), which is shown back (`print`) and lowered into one
//! deduplicated graph (`lower`). Derivatives are more nodes of that graph (`derivative`). The nodes
//! that an answer needs are laid out as a tape and run (`eval`), once or for each row of some data
//! (`rows`).

mod convexity;
mod derivative;
mod error;
mod eval;
mod expr;
mod facts;
mod function;
mod graph;
mod loss;
mod lower;
mod name;
mod objective;
mod op;
mod print;
mod program;
mod read;
mod rows;

pub use error::FormulaError;
pub use name::{name_mathml, name_text};
pub use objective::{Objective, Rounding, constant};
pub use op::{Algebra, Op};
pub use print::Python;
pub use rows::{Digest, Rows};

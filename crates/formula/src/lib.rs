//! Typed formulas, and their exact derivatives.
//!
//! Text is read into an expression (`read`), which is shown back (`print`) and lowered into one
//! deduplicated graph (`lower`). Derivatives are more nodes of that graph (`derivative`). The nodes
//! that an answer needs are laid out as a tape and run (`eval`), once or for each row of some data
//! (`rows`). What the graph's form alone proves is in `facts`. A `procedure` is a list of
//! formulas, each assigned to a name.

mod derivative;
mod error;
mod eval;
mod expr;
mod facts;
mod function;
mod graph;
mod lower;
mod name;
mod objective;
mod op;
#[cfg(not(target_arch = "wasm32"))]
mod portable;
mod print;
mod procedure;
mod read;
mod rows;
mod wide;

pub use error::FormulaError;
pub use eval::{Algebra, Instruction};
pub use name::{is_same_name, name_mathml, name_spelt, name_text};
pub use objective::{Constraint, Objective, Rounding, constant};
pub use op::Op;
pub use print::Python;
pub use procedure::Procedure;
pub use read::comparisons::Relation;
pub use rows::{Digest, Rows};

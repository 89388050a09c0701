//! Tapes, and the ways to run them.
//!
//! A tape runs in doubles, a point at a time (`single`) or 64 at a time (`batch`, `grid`, and `mean`
//! over rows of data). That answer stands if every number on the way was within range. Otherwise the
//! point gets a closer look (`careful`): with unbounded exponents (`Wide`), and where that meets
//! 0 × ∞ or a tie, as a limit (`limit`).

mod batch;
mod careful;
mod grid;
mod limit;
mod mean;
mod rounding;
mod single;
mod tape;

pub use careful::{Search, Trouble};
pub use mean::Mean;
pub use tape::{Algebra, Instruction, MOST_OUTPUTS, Tape};

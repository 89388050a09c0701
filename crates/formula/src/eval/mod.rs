//! Tapes, and the ways to run them.
//!
//! A tape runs in doubles, a point at a time (`tape`) or 64 at a time (`batch`). That answer stands
//! if every number on the way was within range. Otherwise the point gets a closer look (`careful`):
//! with unbounded exponents (`wide`), and where that meets 0 × ∞ or a tie, as a limit (`limit`).
//! A mean over data (`mean`) runs the tape on 64 rows at a time.

mod batch;
mod careful;
mod grid;
mod limit;
mod mean;
mod rounding;
mod tape;
mod wide;

pub use careful::{Search, Trouble};
pub use mean::Mean;
pub use tape::Tape;
pub use wide::Wide;

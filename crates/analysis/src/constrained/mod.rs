//! Minimising under constraints, in one or two variables. `docs/contributing/solvers.md` has the method and its limits.
//!
//! A lowest point is a stationary point, or is lowest along one `edge`, or is where two edges meet.
//! The `search` tries points of each kind, and keeps the lowest that the `feasible` set holds. With
//! the distance from a point as its height, the same search is the `projection`. The `balance` gives
//! multipliers. A point of one variable is an [`Xy`] whose y is 0.

mod balance;
mod cells;
mod edge;
mod feasible;
mod gaps;
mod judge;
mod lowest;
mod projection;
mod refine;
mod rest;
mod search;
mod wording;

pub use balance::{Balance, Signs};
pub use edge::{Height, Ruler, slope_at};
pub use feasible::Feasible;
pub use judge::verdict;
pub use lowest::{Lowest, Missing, Standing};
pub use projection::Projected;

use formula::Objective;
use math::geometry::{Point, Xy, xy};

pub fn in_plane(at: &[f64]) -> Xy {
    xy(at[0], at.get(1).copied().unwrap_or(0.0))
}

/// With a coordinate for each of the function's variables.
pub fn point_of(function: &Objective, at: Xy) -> Point {
    Point::new(&[at.x + 0.0, at.y + 0.0][..function.dimension()])
}

//! The search for stationary points, against reference answers and on formulas that mislead.

mod flats;
mod points;
mod properties;

use analysis::landscape::stationary::{self, Stationary};
use formula::Objective;
use math::geometry::Range;

/// Searches with the same `side` for every variable.
fn search(formula: &str, side: [f64; 2]) -> Stationary {
    let objective = Objective::parse(formula, None).unwrap();
    let window = vec![Range::new(side[0], side[1]).unwrap(); objective.dimension()];
    stationary::find(&objective, &window)
}

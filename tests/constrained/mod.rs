//! Constraints as typed, the lowest feasible point, the projection and the verdict on a projected run.

mod lowest;
mod properties;
mod reading;
mod runs;

use analysis::constrained::{Feasible, Lowest, Missing};
use formula::Objective;
use math::geometry::Range;

/// Every letter is a variable.
fn problem(objective: &str, constraints: &str) -> (Objective, Feasible) {
    let objective = Objective::parse(objective, None).unwrap();
    let objective = objective.sharing_letters(constraints, &|_, _| None).unwrap();
    let feasible = Feasible::read(constraints, &objective).unwrap();
    (objective, feasible)
}

fn lowest_within(reach: f64, objective: &str, constraints: &str) -> Result<Lowest, Missing> {
    let (objective, feasible) = problem(objective, constraints);
    feasible.lowest(&objective, &vec![Range::around(0.0, reach); objective.dimension()])
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64, context: &str) {
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance * b.abs().max(1.0);
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "{context}: {found:?}, not {expected:?}"
    );
}

//! The smoothness constant β: the largest absolute eigenvalue of the Hessian over a window.

use super::samples::lattice;
use formula::Objective;
use math::eigen::{Curvature, absolute_dot};
use math::geometry::{Point, Range};

/// Samples a side, for one variable and for two.
const SAMPLES: [usize; 2] = [512, 40];
const HALVINGS: usize = 40;

/// Exact for a quadratic. Otherwise it is measured: the sharpest sample, climbed to its peak.
/// None where the value or the slope jumps or is not defined, or the curvature has no bound.
pub fn beta(objective: &Objective, window: &[Range]) -> Option<f64> {
    let bend = |at: &Point| Curvature::of(&objective.hessian(at)).map(|curvature| curvature.beta());
    let centre: Point = window.iter().map(|range| range.centre()).collect();
    if objective.is_quadratic() {
        return bend(&centre);
    }
    if objective.has_kinks() {
        return None;
    }
    let side = SAMPLES[window.len() - 1];
    let marks =
        |axis: usize| (0..=side).map(|it| window[axis].at(it as f64 / side as f64)).collect();
    let points = lattice(window.len(), &marks);
    let mut best = (centre, 0.0);
    for &at in &points {
        let sample = bend(&at).filter(|_| objective.value(&at).is_finite())?;
        if sample > best.1 {
            best = (at, sample);
        }
    }
    let mut halfway = 0.0;
    for halving in 1..=HALVINGS {
        for (axis, range) in window.iter().enumerate() {
            for sign in [-1.0, 1.0] {
                let mut near = best.0;
                near[axis] += sign * range.width() / side as f64 / 2f64.powi(halving as i32);
                if range.contains(near[axis]) && bend(&near)? > best.1 {
                    best = (near, bend(&near)?);
                }
            }
        }
        if halving == HALVINGS / 2 {
            halfway = best.1;
        }
    }
    let along_rows = points.chunks(side + 1).flat_map(|row| row.iter().zip(&row[1..]));
    let mut neighbours = along_rows.chain(points.iter().zip(&points[side + 1..]));
    let jumps = objective.may_jump() && neighbours.any(|(a, b)| is_jump(objective, a, b, best.1));
    // A peak has stopped growing long before the last halving. A pole has not.
    (!jumps && best.1 <= 1.001 * halfway).then_some(best.1)
}

/// Whether the value at `to` is off the tangent at `from` by twice the β‖d‖²/2 that smoothness
/// allows. The Hessian of atan(1/x) is bounded, and shows nothing of its jump at 0.
fn is_jump(objective: &Objective, from: &Point, to: &Point, beta: f64) -> bool {
    let ((value, gradient), step) = (objective.value_and_gradient(from), *to - *from);
    let gap = objective.value(to) - value - gradient.dot(&step);
    let excess = gap.abs() - beta * step.dot(&step);
    excess > 0.0 && {
        let [here, there] = [from, to].map(|at| objective.rounding(at));
        let product = f64::EPSILON * absolute_dot(&gradient, &step);
        excess > 4.0 * (here.value + there.value + absolute_dot(&here.gradient, &step) + product)
    }
}

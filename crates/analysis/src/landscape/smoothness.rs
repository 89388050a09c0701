//! The smoothness constant β: the largest absolute eigenvalue of the Hessian over a window.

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
    let place = |index: usize| -> Point {
        let shares =
            [index % (side + 1), index / (side + 1)].map(|place| place as f64 / side as f64);
        window.iter().zip(shares).map(|(range, share)| range.at(share)).collect()
    };
    let points: Vec<Point> = (0..(side + 1).pow(window.len() as u32)).map(place).collect();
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

#[cfg(test)]
mod tests {
    use super::*;

    fn measured(formula: &str, low: f64, high: f64) -> Option<f64> {
        let objective = Objective::parse(formula, None).unwrap();
        beta(&objective, &vec![Range::new(low, high).unwrap(); objective.dimension()])
    }

    #[test]
    fn agrees_with_second_derivatives_worked_by_hand() {
        for (formula, expected) in
            [("x^4", 108.0), ("softplus(x)", 0.25), ("x^2 - 3y^2", 6.0), ("cos(2x) + y", 4.0)]
        {
            assert!((measured(formula, -1.0, 3.0).unwrap() - expected).abs() < 1e-9, "{formula}");
        }
    }

    #[test]
    fn a_jump_counts_only_inside_the_window() {
        for formula in ["atan(1/(x-0.3))", "atan(tan(x))", "x^2 + tanh(1/(y-0.33))"] {
            assert_eq!(measured(formula, -1.0, 3.0), None, "{formula}");
        }
        // (1/x)″ = 2/x³, and atan(tan x) is straight between its jumps.
        assert!((measured("1/x + y", 0.5, 3.0).unwrap() - 16.0).abs() < 1e-9);
        assert!(measured("atan(tan(x))", -1.0, 1.0).unwrap() < 1e-12);
    }

    #[test]
    fn there_is_none_across_a_kink_a_pole_or_a_cusp() {
        for formula in ["abs(x)", "1/(x-0.3)", "ln(x)", "((x-0.3)^2)^0.75", "1/(x-y-0.123)"] {
            assert_eq!(measured(formula, -1.0, 3.0), None, "{formula}");
        }
    }
}

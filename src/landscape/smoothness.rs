//! The smoothness constant β: the largest absolute eigenvalue of the Hessian over a window.

use super::curvature::Curvature;
use crate::formula::Objective;
use crate::geometry::{Point, Range};

/// Samples a side, for one variable and for two.
const SAMPLES: [usize; 2] = [512, 40];
const HALVINGS: usize = 40;

/// Exact for a quadratic. Otherwise it is measured: the sharpest sample, climbed to its peak.
/// None where the slope jumps or is not defined, or the curvature has no bound.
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
    let mut best = (centre, 0.0);
    for index in 0..(side + 1).pow(window.len() as u32) {
        let shares =
            [index % (side + 1), index / (side + 1)].map(|place| place as f64 / side as f64);
        let at: Point = window.iter().zip(shares).map(|(range, share)| range.at(share)).collect();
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
    // A peak has stopped growing long before the last halving. A pole has not.
    (best.1 <= 1.001 * halfway).then_some(best.1)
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
    fn there_is_none_across_a_kink_a_pole_or_a_cusp() {
        for formula in ["abs(x)", "1/(x-0.3)", "ln(x)", "((x-0.3)^2)^0.75", "1/(x-y-0.123)"] {
            assert_eq!(measured(formula, -1.0, 3.0), None, "{formula}");
        }
    }
}

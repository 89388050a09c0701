//! The smoothness constant β.

use analysis::landscape::smoothness::beta;
use formula::Objective;
use math::geometry::Range;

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

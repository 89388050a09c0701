//! Chords, the search for one that violates, and claims of convexity.

use analysis::landscape::convexity::{Chord, Proof, proof, violating_chord};
use formula::Objective;
use math::geometry::{Point, Range};

fn objective(formula: &str) -> Objective {
    Objective::parse(formula, None).unwrap()
}

fn chord(formula: &str, from: &[f64], to: &[f64]) -> Chord {
    Chord::test(&objective(formula), [Point::new(from), Point::new(to)])
}

/// Searches [−3, 3] in every variable, and checks that what comes back is a violation in view.
fn violation(formula: &str) -> Option<([Point; 2], Chord)> {
    let objective = objective(formula);
    let window = vec![Range::around(0.0, 3.0); objective.dimension()];
    let ends = violating_chord(&objective, &window)?;
    let chord = Chord::test(&objective, ends);
    assert!(chord.violates && ends.iter().all(|end| end.max_norm() <= 3.0), "{formula}");
    Some((ends, chord))
}

#[test]
fn the_bowl_lies_below_its_chord_by_the_lessons_gap() {
    let expected = Chord { worst_share: 0.5, excess: -9.0, violates: false, is_defined: true };
    assert_eq!(chord("(w - 3)^2", &[-1.0], &[5.0]), expected);
}

#[test]
fn the_cubic_rises_above_its_chord_at_any_scale() {
    for scale in [1.0, 1e-30, 1e30] {
        let found = chord(&format!("{scale:e}*(w^3 - 3w)"), &[-2.0], &[0.0]);
        assert!(found.violates && found.is_defined);
        assert!((found.worst_share - (1.0 - 3_f64.sqrt().recip())).abs() < 1e-6);
        assert!((found.excess / scale - 16.0 / 27_f64.sqrt()).abs() < 1e-12);
    }
}

#[test]
fn rounding_is_no_violation() {
    for (formula, from, to) in [
        ("0.1x + 1e9", &[0.1][..], &[0.7][..]),
        ("x - 1e9", &[1e9 + 0.1], &[1e9 + 0.7]),
        ("abs(x)", &[0.1], &[2.3]),
        ("x^2", &[0.3], &[0.3]),
        ("(x + y - 0.33)^2", &[0.1, 0.23], &[-1.7, 2.03]),
        ("sin(xy)^2 + cos(xy)^2", &[0.1, 0.2], &[3.0, -2.0]),
    ] {
        let found = chord(formula, from, to);
        assert_eq!(
            (found.violates, found.excess, found.is_defined),
            (false, 0.0, true),
            "{formula}"
        );
    }
}

#[test]
fn a_chord_over_a_gap_or_a_pole_is_not_defined() {
    for formula in ["ln(x)", "sqrt(x^2 - 0.25)", "1/x^2", "1/(x - 0.3)", "-ln(abs(x - 0.1))"] {
        let found = chord(formula, &[-1.0], &[2.0]);
        assert!(!found.is_defined && found.excess.is_finite(), "{formula}: {found:?}");
    }
    assert!(chord("sqrt(x)", &[0.0], &[2.0]).is_defined);
    assert!(chord("-sqrt(abs(x))", &[-1.0], &[2.0]).is_defined);
}

#[test]
fn plain_violations_get_long_chords_with_round_ends() {
    for formula in [
        "w^3 - 3w",
        "w^4 - 2w^2",
        "-abs(x)",
        "sin(2pi x)",
        "ln(x)",
        "1/(x - 0.3)",
        "u^2 + 4uv + v^2",
        "1e-13(u^2 + 4uv + v^2)",
        "(1 - x)^2 + 100(y - x^2)^2",
        "(xy - 1)^2",
    ] {
        let (ends, chord) = violation(formula).expect(formula);
        assert!(chord.is_defined && (ends[1] - ends[0]).norm() >= 1.0, "{formula}: {ends:?}");
        assert!(ends.iter().flat_map(|end| end.iter()).all(|x| (2.0 * x).fract() == 0.0));
    }
}

#[test]
fn slight_violations_are_found_too() {
    for formula in [
        "x^4 - 0.001x^2",
        "x^2 - 0.05abs(x - 0.3)",
        "x^2 + 0.001sin(50x)",
        "1/x^2",
        "(x + 0.37y)^2 - 1e-6y^2",
        "x^4 + y^4 - 0.1xy",
        "x^2 + y^2 - 0.2abs(x - 0.3y)",
        "x^2 + y^2 + z^2 + 3xz",
    ] {
        assert!(violation(formula).is_some(), "{formula}");
    }
}

#[test]
fn a_convex_objective_has_no_violation_even_without_a_proof() {
    for formula in
        ["x ln(x)", "-ln(x)", "sqrt(x^2 + y^2)", "ln(exp(x) + exp(y))", "x^4 - x^2 + 2x^2"]
    {
        assert_eq!(violation(formula), None, "{formula}");
    }
}

#[test]
fn only_what_is_proved_is_called_convex() {
    for (formula, expected) in [
        ("(w - 3)^2", Some(Proof::Eigenvalues)),
        ("x^2 + 2xy + y^2", Some(Proof::Eigenvalues)),
        ("3x - y", Some(Proof::Eigenvalues)),
        ("exp(w)", Some(Proof::Rules)),
        ("w^4 + abs(w - 1)", Some(Proof::Rules)),
        ("u^2 + 4uv + v^2", None),
        ("x^2 - 1e-20y^2", None),
        ("-abs(x)", None),
        ("1/x^2", None),
        ("w^3", None),
    ] {
        assert_eq!(proof(&objective(formula)), expected, "{formula}");
    }
}

//! Curves of one variable against closed forms: where they break, and what heights they show.

use analysis::landscape::profile::Profile;
use formula::Objective;
use math::geometry::{Point, Range, Xy};
use std::f64::consts::FRAC_PI_2;

fn profile(formula: &str, reach: f64) -> Profile {
    Profile::of(&Objective::parse(formula, Some(&["x".into()])).unwrap(), Range::around(0.0, reach))
}

fn branches(profile: &Profile) -> Vec<&[Xy]> {
    profile.curve.split(|at| !at.is_finite()).filter(|branch| !branch.is_empty()).collect()
}

#[test]
fn a_parabola_is_drawn_whole_and_exactly() {
    let bowl = profile("(x - 1)^2", 2.0);
    assert!(bowl.curve.iter().all(|at| (at.y - (at.x - 1.0).powi(2)).abs() < 1e-12));
    assert!(bowl.curve.is_sorted_by(|a, b| a.x <= b.x));
    assert_eq!([bowl.curve[0].x, bowl.curve[bowl.curve.len() - 1].x], [-2.0, 2.0]);
    assert!(bowl.heights.low() < 1e-4 && bowl.heights.high() == 9.0);
}

#[test]
fn the_pen_lifts_at_each_pole_and_jump() {
    for (formula, breaks) in [
        ("1/(x-0.3)", &[0.3][..]),
        ("1/x", &[0.0]),
        ("1/x^2", &[0.0]),
        ("1/(x-0.3)^2", &[0.3]),
        ("ln(abs(x-0.3))", &[0.3]),
        ("tan(x)", &[-FRAC_PI_2, FRAC_PI_2]),
        ("abs(x-1)/(x-1)", &[1.0]),
        ("atan(1/x)", &[0.0]),
    ] {
        let profile = profile(formula, 2.0);
        let branches = branches(&profile);
        assert_eq!(branches.len(), breaks.len() + 1, "{formula}");
        for (branch, place) in branches[1..].iter().zip(breaks) {
            assert!((branch[0].x - place).abs() < 0.006, "{formula}: {:?}", branch[0]);
        }
        assert!(profile.undefined.is_empty(), "{formula}");
        assert!(profile.heights.width() < 400.0, "{formula}: {:?}", profile.heights);
    }
}

#[test]
fn the_pen_stays_down_where_the_curve_is_only_steep_or_kinked() {
    for formula in [
        "tanh(1000x)",
        "(x+3)/(x+3) + 0.1x - x/10",
        "1/(x^2 + 1e-9)",
        "abs(x)",
        "1/(x^2 + 0.0001)",
        "sqrt(abs(x))",
        "sin(40x)/(2+x^2)",
    ] {
        assert_eq!(branches(&profile(formula, 2.0)).len(), 1, "{formula}");
    }
}

#[test]
fn stretches_outside_the_domain_are_found_to_their_edges() {
    for (formula, truth) in [
        ("x^0.5", &[-2.0, 0.0][..]),
        ("ln(x)", &[-2.0, 0.0]),
        ("x^(1/3)", &[-2.0, 0.0]),
        ("asin(x)", &[-2.0, -1.0, 1.0, 2.0]),
        ("sqrt(x^2 - 1)", &[-1.0, 1.0]),
        ("sqrt(-1 - x^2)", &[-2.0, 2.0]),
        ("exp(1000x)", &[]),
    ] {
        let edges = profile(formula, 2.0).undefined.concat();
        assert_eq!(edges.len(), truth.len(), "{formula}");
        assert!(edges.iter().zip(truth).all(|(a, b)| (a - b).abs() < 1e-9), "{formula}: {edges:?}");
    }
}

#[test]
fn a_constant_is_told_from_a_gentle_slope() {
    assert_eq!(profile("7", 2.0).constant, Some(7.0));
    assert_eq!(profile("sin(x)^2 + cos(x)^2", 2.0).constant, Some(1.0));
    assert_eq!(profile("1 + 1e-12x", 2.0).constant, None);
    assert_eq!(profile("1e-200x", 2.0).constant, None);
}

#[test]
fn a_slice_through_a_saddle_is_the_parabola_of_its_direction() {
    let saddle = Objective::parse("u^2 + 4uv + v^2", None).unwrap();
    for (direction, bend) in [([1.0, 1.0], 6.0), ([1.0, -1.0], -2.0)] {
        let range = Range::around(0.0, 2.0);
        let slice = Profile::along(&saddle, Point::zero(2), Point::new(&direction), range);
        assert!(slice.curve.iter().all(|at| (at.y - bend * at.x * at.x).abs() < 1e-12));
    }
}

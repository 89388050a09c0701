//! Curves, stretches and regions of stationary points.

use crate::landscape::stationary::search;
use analysis::landscape::point_kind::PointKind::{self, Maximum, Minimum, Saddle, Undecided};
use analysis::landscape::stationary::Flat;
use math::geometry::Point;

fn length(flat: &Flat) -> f64 {
    flat.line.windows(2).map(|pair| (pair[1] - pair[0]).norm()).sum()
}

/// By the shoelace formula.
fn area(flat: &Flat) -> f64 {
    let crossed = flat.line.windows(2).map(|it| it[0][0] * it[1][1] - it[0][1] * it[1][0]);
    crossed.sum::<f64>().abs() / 2.0
}

/// The flats on [−2, 2], which must be all that there is but for `points` isolated points.
#[track_caller]
fn flats(formula: &str, points: usize, kinds: &[PointKind]) -> Vec<Flat> {
    let found = search(formula, [-2.0, 2.0]);
    let summary: Vec<_> = found.flats.iter().map(|it| (it.kind, it.line[0], length(it))).collect();
    let count = |kind: &PointKind| found.flats.iter().filter(|flat| flat.kind == *kind).count();
    let is_right = found.is_complete
        && (found.points.len(), found.flats.len()) == (points, kinds.len())
        && kinds.iter().all(|kind| count(kind) == kinds.iter().filter(|it| *it == kind).count());
    assert!(is_right, "{formula}: {summary:?} {:?} {}", found.points, found.is_complete);
    found.flats
}

#[test]
fn a_line_is_one_flat_from_edge_to_edge() {
    for (formula, kind) in [
        ("(x + y - 0.33)^2", Minimum),
        ("1e-13(x + y - 0.33)^2", Minimum),
        ("5 - (x + y - 0.33)^2", Maximum),
        ("(x + y - 0.33)^4", Minimum),
        ("(x + y - 0.33)^3", Undecided),
        ("x^2 + 2xy + y^2 - 0.66x - 0.66y", Minimum),
        ("(x + y - 0.33)^2 exp(3x)", Minimum),
        ("ln(1 + (x + y - 0.33)^2)", Minimum),
        ("(x + y - 0.33)^2 (x + 1)", Undecided),
    ] {
        let flat = &flats(formula, 0, &[kind])[0];
        assert!(flat.line.iter().all(|at| (at[0] + at[1] - 0.33).abs() < 1e-9), "{formula}");
        assert!((length(flat) - 3.67 * 2_f64.sqrt()).abs() < 1e-8, "{formula}");
    }
    assert_eq!(flats("(x + y - 0.33)^2", 0, &[Minimum])[0].value, 0.0);
}

#[test]
fn a_line_blurred_by_rounding_is_still_one() {
    let flat = &flats("(x+y)^4 - 4(x+y)^3 + 6(x+y)^2 - 4(x+y)", 0, &[Minimum])[0];
    assert!((length(flat) - 3.0 * 2_f64.sqrt()).abs() < 1e-2);
}

#[test]
fn a_line_may_run_along_an_edge_or_clip_a_corner() {
    assert!((length(&flats("f(x, y) = (y - 2)^2", 0, &[Minimum])[0]) - 4.0).abs() < 1e-9);
    assert!((length(&flats("(x + y - 3.99)^2", 0, &[Minimum])[0]) - 0.01414).abs() < 1e-5);
    flats("(x + y - 4.01)^2", 0, &[]);
}

#[test]
fn a_ring_closes_and_leaves_its_centre_apart() {
    for radius in [1.0_f64, 0.1, 0.01] {
        let ring = &flats(&format!("(x^2 + y^2 - {radius}^2)^2"), 1, &[Minimum])[0];
        assert_eq!(ring.line.first(), ring.line.last());
        assert!(ring.line.iter().all(|at| (at.norm() / radius - 1.0).abs() < 1e-9));
        assert!((length(ring) / radius - std::f64::consts::TAU).abs() < 0.01);
    }
}

#[test]
fn each_branch_is_a_flat_of_its_own() {
    flats("(xy - 1)^2", 1, &[Minimum; 2]);
    flats("x^2 y^2", 0, &[Minimum; 2]);
    flats("(x^2 - y^2)^2", 0, &[Minimum; 2]);
    flats("(y - sin(3x))^2", 0, &[Minimum]);
    flats("(x^2 + y^2 - 5)^2", 1, &[Minimum; 4]);
    flats("cos(2x + y)", 0, &[Minimum, Maximum, Minimum]);
    flats("cos(x^2 + y^2)", 1, &[Minimum, Maximum, Maximum, Maximum, Maximum]);
}

#[test]
fn a_curve_may_end_at_a_kink_or_at_the_edge_of_the_domain() {
    for formula in ["max(0, x)^2 + y^2", "(y - sqrt(x))^2", "max(0, abs(x) - 1) + y^2"] {
        let flat = &flats(formula, 0, &[Minimum])[0];
        let xs = || flat.line.iter().map(|at| at[0]);
        let span = xs().fold(f64::NAN, f64::max) - xs().fold(f64::NAN, f64::min);
        assert!((span - 2.0).abs() < 1e-3, "{formula}: {span}");
    }
}

#[test]
fn a_flat_stretch_has_exact_ends() {
    for (formula, ends, kind) in [
        ("max(0, x)", [-2.0, 0.0], Minimum),
        ("max(0, 1 - x)^2", [1.0, 2.0], Minimum),
        ("abs(x - 1) + abs(x + 0.5)", [-0.5, 1.0], Minimum),
        ("min(1, x)", [1.0, 2.0], Maximum),
        ("min(x, 0) + max(x - 1, 0)", [0.0, 1.0], Undecided),
        ("max(0, x - 5)", [-2.0, 2.0], Undecided),
    ] {
        let flat = &flats(formula, 0, &[kind])[0];
        let found: Point = flat.line.iter().map(|at| at[0]).collect();
        assert!(flat.is_region && (found - Point::new(&ends)).max_norm() < 1e-9, "{flat:?}");
    }
}

#[test]
fn a_level_region_is_outlined() {
    let disc = std::f64::consts::PI;
    for (formula, points, kinds, expected) in [
        ("max(0, x + y)^2", 0, &[Minimum][..], 8.0),
        ("max(0, 1 - x) + max(0, 1 - y)", 0, &[Minimum], 1.0),
        ("max(1, x^2 + y^2)", 0, &[Minimum], disc),
        ("min(1, x^2 + y^2)", 1, &[Maximum; 2], 16.0 - disc),
    ] {
        let found = flats(formula, points, kinds);
        assert!(found.iter().all(|flat| flat.is_region));
        assert!((found.iter().map(area).sum::<f64>() - expected).abs() < 0.15, "{formula}");
    }
}

#[test]
fn a_constant_is_level_all_over() {
    for formula in ["f(x, y) = 7", "sin(xy)^2 + cos(xy)^2", "(x + y)^2 - x^2 - 2xy - y^2"] {
        assert!((area(&flats(formula, 0, &[Undecided])[0]) - 16.0).abs() < 1e-9, "{formula}");
    }
}

#[test]
fn flats_in_three_variables_are_not_clouds() {
    for (formula, kind) in [
        ("(x + y + z - 1)^2", Minimum),
        ("(x - y)^2 - (y - z)^2", Saddle),
        ("max(0, x + y + z)^2", Undecided),
    ] {
        let found = search(formula, [-2.0, 2.0]);
        assert!(found.points.is_empty() && found.flats.len() == 1, "{formula}: {found:?}");
        assert_eq!(found.flats[0].kind, kind, "{formula}");
    }
}

//! Isolated stationary points.

use crate::landscape::stationary::search;
use analysis::landscape::point_kind::PointKind::{self, Maximum, Minimum, Saddle, Undecided};
use analysis::landscape::stationary::{self, MAX_POINTS};
use formula::Objective;
use math::geometry::{Point, Range, xy};
use models::least_squares::Moments;
use serde_json::{Value, from_value};

#[track_caller]
fn assert_points(formula: &str, side: [f64; 2], expected: &[(&[f64], PointKind)]) {
    let found = search(formula, side);
    let is_right = found.points.len() == expected.len()
        && found.points.iter().zip(expected).all(|(point, (at, kind))| {
            let tolerance = if *kind == Undecided { 1e-3 } else { 1e-7 };
            point.kind == *kind && (point.at - Point::new(at)).max_norm() < tolerance
        });
    assert!(is_right && found.flats.is_empty() && found.is_complete, "{formula}: {found:?}");
}

#[test]
fn matches_the_reference_cases_at_any_scale() {
    let file: Value = serde_json::from_str(include_str!("../../cases/stationary.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let sides: Vec<[f64; 2]> = from_value(case["window"].clone()).unwrap();
        let window: Vec<Range> = sides.iter().map(|it| Range::new(it[0], it[1]).unwrap()).collect();
        for scale in ["1", "1e-13", "1e40"] {
            let formula = format!("{scale}*({})", case["objective"].as_str().unwrap());
            let found = stationary::find(&Objective::parse(&formula, None).unwrap(), &window);
            let expected = case["points"].as_array().unwrap();
            assert!(found.is_complete && found.flats.is_empty(), "{formula}: {found:?}");
            assert_eq!(found.points.len(), expected.len(), "{formula}: {found:?}");
            for (point, expected) in found.points.iter().zip(expected) {
                let at: Vec<f64> = from_value(expected["at"].clone()).unwrap();
                assert!((point.at - Point::new(&at)).max_norm() < 1e-10, "{formula}: {point:?}");
                assert_eq!(point.kind.name(), expected["kind"], "{formula}: {point:?}");
            }
        }
    }
}

#[test]
fn round_points_and_values_come_out_round() {
    let found = search("(x^2 + y - 11)^2 + (x + y^2 - 7)^2", [0.5, 4.3]);
    assert!(found.points.iter().any(|point| *point.at == [3.0, 2.0] && point.value == 0.0));
    assert_eq!(*search("(w - 0.3)^4", [-2.0, 1.5]).points[0].at, [0.3]);
}

#[test]
fn a_degenerate_point_is_found_once() {
    for formula in [
        "(x-1)^3",
        "(x-1)^20",
        "(x-1)^100",
        "x^4 - 4x^3 + 6x^2 - 4x",
        "x^6 - 6x^5 + 15x^4 - 20x^3 + 15x^2 - 6x",
        "x - 1 - sin(x - 1)",
        "abs(x-1)^1.5",
        "abs(x-1)^3",
        "(x-1) abs(x-1)",
    ] {
        assert_points(formula, [-2.0, 3.1], &[(&[1.0], Undecided)]);
    }
    for formula in [
        "(x-1)^4 + y^2",
        "(x-1)^4 + y^4",
        "(x-1)^4 - y^20",
        "(x-1)^3 + y^3",
        "((x-1)^2 + y^2)^2",
        "(x-1+y)^6 + (x-1-y)^2",
        "(y - (x-1)^2)^2 + (x-1)^6",
        "(y - (x-1)^2)(y - 2(x-1)^2)",
        "x^4 - 4x^3 + 6x^2 - 4x + y^2",
        "x^4 - 4x^3 + 6x^2 - 4x + (y+1)^4 - 4(y+1)^3 + 6(y+1)^2 - 4(y+1)",
        "(x-1)^4 - 6(x-1)^2 y^2 + y^4",
    ] {
        assert_points(formula, [-2.0, 3.1], &[(&[1.0, 0.0], Undecided)]);
    }
}

#[test]
fn a_slope_that_underflows_before_the_curvature_is_no_minimum() {
    let hidden = search("(x - 1.52)^400", [-2.0, 2.0]);
    assert!(hidden.points.is_empty() && !hidden.is_complete, "{hidden:?}");
}

#[test]
fn poles_kinks_jumps_and_domain_edges_are_not_stationary() {
    for formula in [
        "1/(x-0.3)",
        "1/x^2",
        "tan(x)",
        "ln(x)",
        "sqrt(x)",
        "x^1.5",
        "x^(1/3)",
        "abs(x)",
        "abs(x) + x^2",
        "x^2 + max(0, -x)",
        "abs(x)/x + x^2",
        "sin(x)/x",
        "sin(x - y)/(x - y) + (x - y)^2",
        "ln(x^2 + y^2)",
        "1/(x - y)",
        "sqrt(x^2 + y^2)",
        "abs(x) + y^2",
        "abs(x - y)",
        "abs(x) + abs(y)",
    ] {
        assert_points(formula, [-2.0, 2.0], &[]);
    }
}

#[test]
fn a_slope_lost_to_rounding_is_not_zero() {
    for formula in ["tanh(x)", "1/(1+exp(-x))", "ln(1+exp(x))", "exp(x)", "exp(-abs(x))"] {
        assert_points(formula, [-1000.0, 1000.0], &[]);
        assert_points(formula, [-900.0, -800.0], &[]);
    }
    assert_points("tanh(x + y)", [-500.0, 500.0], &[]);
    assert_points("tanh(x/(y - 0.3))", [-2.0, 2.5], &[]);
    assert_points("tanh(x) + y^2", [-500.0, 500.0], &[]);
    assert_points("exp(-x^2)", [-100.0, 90.0], &[(&[0.0], Maximum)]);
    assert_points("1 - exp(-(x-3)^2 - y^2)", [-50.0, 60.0], &[(&[3.0, 0.0], Minimum)]);
    assert_points("exp(-x^2) + y^2", [-50.0, 60.0], &[(&[0.0, 0.0], Saddle)]);
    assert_points("exp(x^2 + y^2)", [-50.0, 60.0], &[(&[0.0, 0.0], Minimum)]);
}

#[test]
fn points_beside_trouble_are_found() {
    let least = (-1.0_f64).exp();
    assert_points("x ln(x)", [-5.0, 1000.0], &[(&[least], Minimum)]);
    assert_points("x ln(x) + y ln(y)", [-5.0, 20.0], &[(&[least, least], Minimum)]);
    assert_points("x + 1e-6/x", [-2.0, 2.0], &[(&[-1e-3], Maximum), (&[1e-3], Minimum)]);
    assert_points("x + y + 1/(xy)", [-1000.0, 1000.0], &[(&[1.0, 1.0], Minimum)]);
    assert_points("(x-1)^2 + abs(x) + y^2", [-9.0, 9.0], &[(&[0.5, 0.0], Minimum)]);
    assert_points("(1-x)^2 + 1e6(y - x^2)^2", [-2.0, 2.0], &[(&[1.0, 1.0], Minimum)]);
}

#[test]
fn close_points_are_told_apart() {
    let (left, right): (&[f64], &[f64]) = (&[-1e-4, 0.0], &[1e-4, 0.0]);
    let three = [(left, Minimum), (&[0.0, 0.0], Saddle), (right, Minimum)];
    assert_points("x^4 - 2e-8 x^2 + y^2", [-1.0, 1.3], &three);
    assert_points("x^3/3 - 1e-8 x + y^2", [-1.0, 1.3], &[(left, Saddle), (right, Minimum)]);
    assert_eq!(search("(x^2 + y - 11)^2 + (x + y^2 - 7)^2", [-1e4, 1e4]).points.len(), 9);
}

#[test]
fn the_windows_edge_belongs_to_it() {
    assert_points("w^3 - 3w", [-1.0, 1.0], &[(&[-1.0], Maximum), (&[1.0], Minimum)]);
    assert_points("w^3 - 3w", [-0.999999, 0.999999], &[]);
    assert_points("x^4 + y^4", [0.0, 1.0], &[(&[0.0, 0.0], Undecided)]);
    assert_points("x^4 - 4x^3 + 6x^2 - 4x", [1.0, 2.0], &[(&[1.0], Undecided)]);
    assert_points("(w - 3)^2", [-1.0, 1.0], &[]);
}

#[test]
fn a_long_valley_has_one_lowest_point() {
    for start in [1.0, 1e4, 1e9] {
        let data = [xy(start, 1.0), xy(start + 1.0, 3.0), xy(start + 2.0, 5.0)];
        let objective = Objective::parse(&Moments::of(&data).unwrap().formula(), None).unwrap();
        let window = [Range::around(1.0, 4.0), Range::around(0.0, 5.0 * start)];
        let found = stationary::find(&objective, &window);
        assert_eq!((found.points.len(), found.flats.len()), (1, 0), "{start}: {found:?}");
        assert_eq!(found.points[0].kind, Minimum);
        assert!((found.points[0].at[0] - 2.0).abs() < 1e-6, "{start}: {found:?}");
    }
}

#[test]
fn many_points_are_all_found_and_too_many_are_admitted() {
    let rastrigin = search("x^2 - 10cos(2pi x) + y^2 - 10cos(2pi y)", [-5.12, 5.12]);
    assert_eq!((rastrigin.points.len(), rastrigin.is_complete), (21 * 21, true));
    let easom = search("cos(x) cos(y) exp(-(x - pi)^2 - (y - pi)^2)", [-10.0, 10.0]);
    assert_eq!((easom.points.len(), easom.is_complete), (7 * 7 + 6 * 6, true));
    let waves = search("cos(pi x)", [-400.5, 400.5]);
    assert_eq!((waves.points.len(), waves.is_complete), (801, true));
    for formula in
        ["sin(1/x)", "sin(y/x)", "(y^2 - 0.5) sin(1/x)", "sin(10000x)", "sin(100x) sin(100y)"]
    {
        let found = search(formula, [-1.0, 1.0]);
        assert!(!found.is_complete && found.points.len() <= MAX_POINTS, "{formula}");
    }
}

#[test]
fn more_variables_are_searched_from_many_starts() {
    let wells = search("x^4 - 2x^2 + y^4 - 2y^2 + z^4 - 2z^2", [-2.0, 2.1]);
    assert_eq!((wells.points.len(), wells.is_complete), (27, true));
    assert_points("x^4 + y^2 + z^6", [-2.0, 2.1], &[(&[0.0; 3], Undecided)]);
    let bell = "exp(-(x1-1)^2 - x2^2 - x3^2 - x4^2 - x5^2 - x6^2 - x7^2 - x8^2)";
    assert_points(bell, [-3.0, 4.0], &[(&[1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], Maximum)]);
}

#[test]
fn a_wide_window_adds_no_points_to_beales_three() {
    let beale = "(1.5 - x + x y)^2 + (2.25 - x + x y^2)^2 + (2.625 - x + x y^3)^2";
    // SymPy's solutions of the gradient's two equations.
    let points: [(&[f64], _); 3] =
        [(&[0.0, 1.0], Saddle), (&[0.100_537_94, -2.644_513_59], Saddle), (&[3.0, 0.5], Minimum)];
    for reach in [4.5, 50.0, 300.0, 1000.0, 5000.0] {
        assert_points(beale, [-reach, reach], &points);
    }
}

//! Least squares against exact rational answers, and on data that breaks the textbook sums.

use formula::Objective;
use math::geometry::{Xy, xy};
use models::least_squares::Moments;
use serde_json::Value;

fn points(x: &[f64], y: &[f64]) -> Vec<Xy> {
    x.iter().zip(y).map(|(&x, &y)| xy(x, y)).collect()
}

fn moments(x: &[f64], y: &[f64]) -> Moments {
    Moments::of(&points(x, y)).unwrap()
}

fn reference_sets() -> Vec<(Vec<Xy>, Value)> {
    let file: Value = serde_json::from_str(include_str!("../cases/regression.json")).unwrap();
    let column = |values: &Value| serde_json::from_value::<Vec<f64>>(values.clone()).unwrap();
    let cases = file["cases"].as_array().unwrap().iter();
    cases.map(|case| (points(&column(&case["x"]), &column(&case["y"])), case.clone())).collect()
}

#[track_caller]
fn assert_relative(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-10 * expected.abs(), "{found} is not {expected}");
}

#[test]
fn matches_the_reference_fits() {
    for (points, case) in reference_sets() {
        let fit = Moments::of(&points).unwrap().fit().unwrap();
        let found = [fit.w, fit.b, fit.loss, fit.eigenvalues[0], fit.eigenvalues[1]];
        let keys = ["/w", "/b", "/loss", "/eigenvalues/0", "/eigenvalues/1"];
        for (found, key) in found.into_iter().zip(keys) {
            assert_relative(found, case.pointer(key).and_then(Value::as_f64).unwrap());
        }
    }
}

#[test]
fn the_loss_is_half_the_mean_squared_residual() {
    for (points, _) in reference_sets() {
        let moments = Moments::of(&points).unwrap();
        let formula = Objective::parse(&moments.formula(), None).unwrap();
        for (w, b) in [(0.0, 0.0), (0.65, 0.4), (-3.0, 70.0)] {
            let squares: f64 = points.iter().map(|at| (w * at.x + b - at.y).powi(2)).sum();
            assert_relative(moments.loss(w, b), squares / (2 * points.len()) as f64);
            assert_relative(formula.value(&[w, b]), moments.loss(w, b));
        }
    }
}

#[test]
fn data_far_from_the_origin_keeps_its_digits() {
    let far = moments(&[1e9, 1e9 + 1.0, 1e9 + 2.0], &[1.0, 3.0, 5.0]);
    let fit = far.fit().unwrap();
    assert_eq!((fit.w, fit.b, fit.loss), (2.0, -1999999999.0, 0.0));
    assert_eq!(far.loss(fit.w, fit.b), 0.0);
    let unrepresentable_mean = moments(&[1e15, 1e15 + 1.0, 1e15 + 3.0], &[1.0, 3.0, 7.0]);
    assert_relative(unrepresentable_mean.fit().unwrap().w, 2.0);
}

#[test]
fn squares_neither_overflow_nor_vanish() {
    for scale in [1e-200, 1e150] {
        let fit = moments(&[scale, 2.0 * scale, 4.0 * scale], &[3.0, 5.0, 9.0]).fit().unwrap();
        assert_relative(fit.w, 2.0 / scale);
        assert_relative(fit.b, 1.0);
        assert!((0.0..1e-28).contains(&fit.loss));
    }
    assert!(moments(&[1e200, 2e200], &[3.0, 5.0]).fit().unwrap_err().contains("too large"));
}

#[test]
fn equal_inputs_give_a_flat_valley() {
    for count in [1, 3, 7, 100_000] {
        let heights: Vec<f64> = (0..count).map(f64::from).collect();
        let valley = moments(&vec![0.1; heights.len()], &heights);
        assert!(valley.fit().unwrap_err().contains("flat valley"));
        assert_eq!(valley.eigenvalues()[0], 0.0);
        assert_relative(valley.loss(10.0, 0.0), valley.loss(0.0, 1.0));
    }
}

#[test]
fn refuses_no_points_and_missing_values() {
    assert!(Moments::of(&[]).unwrap_err().contains("no points"));
    assert!(Moments::of(&[xy(1.0, 2.0), xy(2.0, f64::NAN)]).unwrap_err().contains("Point 2"));
}

#[test]
fn the_lessons_fit_has_a_short_formula() {
    let formula = moments(&[1.0, 2.0], &[3.0, 5.0]).formula();
    assert_eq!(formula, "J(w, b) = ((1.5*w + b - 4)^2 + (0.5*(w - 2))^2)/2");
}

//! Values and derivatives against references, far out, and at awkward points.

use formula::Objective;
use serde_json::{Value, from_value};
use std::f64::consts::LN_2;

fn parse(text: &str) -> Objective {
    Objective::parse(text, None).unwrap()
}

fn flat_hessian(objective: &Objective, at: &[f64]) -> Vec<f64> {
    objective.hessian(at).iter().flat_map(|row| row.to_vec()).collect()
}

fn assert_close(found: &[f64], expected: &[f64], what: &str) {
    let largest = expected.iter().fold(0.0, |largest, x| x.abs().max(largest));
    let close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1e-12 * largest);
    assert!(close && found.len() == expected.len(), "{what}: {found:?}, not {expected:?}");
}

#[test]
fn reference_cases() {
    let file: Value = serde_json::from_str(include_str!("../cases/derivatives.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let text = case["objective"].as_str().unwrap();
        let numbers = |key: &str| from_value::<Vec<f64>>(case[key].clone()).unwrap();
        let variables: Vec<String> = from_value(case["variables"].clone()).unwrap();
        let hessian: Vec<Vec<f64>> = from_value(case["hessian"].clone()).unwrap();
        let (objective, at) = (Objective::parse(text, Some(&variables)).unwrap(), numbers("at"));
        assert_close(&[objective.value(&at)], &[case["value"].as_f64().unwrap()], text);
        assert_close(&objective.gradient(&at), &numbers("gradient"), text);
        assert_close(&flat_hessian(&objective, &at), &hessian.concat(), text);
    }
}

/// Each row is a formula in x, a point, and the value, slope and curvature there.
fn assert_rows(rows: &[(&str, f64, [f64; 3])]) {
    for &(text, x, expected) in rows {
        let objective = parse(text);
        let found =
            [objective.value(&[x]), objective.gradient(&[x])[0], objective.hessian(&[x])[0][0]];
        for (found, expected) in found.into_iter().zip(expected) {
            assert_close(&[found], &[expected], text);
        }
        assert!(!objective.kink_at(&[x]) && !objective.overflows_at(&[x]), "{text}");
    }
}

#[test]
fn underflow_on_the_way_does_no_harm() {
    assert_rows(&[
        ("ln(1 + x^2)", 1e108, [216.0 * 10f64.ln(), 2e-108, -2e-216]),
        ("atan(x)", 1e90, [std::f64::consts::FRAC_PI_2, 1e-180, -2e-270]),
        ("1/(1 + x^2)", 1e70, [1e-140, -2e-210, 6e-280]),
        ("x/(1 + x^2)", 1e90, [1e-90, -1e-180, 2e-270]),
    ]);
}

#[test]
fn the_tip_of_a_cone_is_a_kink_with_no_slope_and_no_curvature() {
    for text in ["hypot(x, y)", "sqrt(x^2 + y^2)", "3hypot(x, 2y)"] {
        let (cone, tip) = (parse(text), [0.0; 2]);
        let (value, gradient) = cone.value_and_gradient(&tip);
        assert_eq!((value, &gradient[..], cone.kink_at(&tip)), (0.0, &tip[..], true), "{text}");
        assert_eq!(flat_hessian(&cone, &tip), [0.0; 4], "{text}");
    }
}

#[test]
fn overflow_on_the_way_does_no_harm() {
    let tail = (-50.0f64).exp();
    assert_rows(&[
        ("log(1+exp(x))", 800.0, [800.0, 1.0, 0.0]),
        ("log(1+exp(-x))", 50.0, [tail, -tail, tail]),
        ("1/(1+exp(-x))", -800.0, [0.0, 0.0, 0.0]),
        ("exp(x)/(exp(x)+1)", 50.0, [1.0, tail, -tail]),
        ("-ln(1 - 1/(1+e^-x))", 800.0, [800.0, 1.0, 0.0]),
        ("tanh(x)", 25.0, [1.0, 4.0 * tail, -8.0 * tail]),
        ("ln(cosh(x))", -800.0, [800.0 - LN_2, -1.0, 0.0]),
        ("ln(exp(2x) + exp(-x))", 1e20, [2e20, 2.0, 0.0]),
        ("ln(exp(x))", -740.0, [-740.0, 1.0, 0.0]),
        ("exp(-exp(x))", 800.0, [0.0, 0.0, 0.0]),
        ("x/sqrt(1 + x^2)", 1e200, [1.0, 0.0, 0.0]),
    ]);
    for scale in [1e-200, 1e-162, 1e200] {
        let (value, gradient) =
            parse("hypot(x, y)").value_and_gradient(&[3.0 * scale, 4.0 * scale]);
        assert_close(&[value / scale, gradient[0], gradient[1]], &[5.0, 0.6, 0.8], "hypot");
    }
}

#[test]
fn a_derivative_that_exists_is_found() {
    assert_rows(&[
        ("|x|^2", 0.0, [0.0, 0.0, 2.0]),
        ("|x| |x|", 0.0, [0.0, 0.0, 2.0]),
        ("|x - 3|^3", 3.0, [0.0, 0.0, 0.0]),
        ("x^0", 0.0, [1.0, 0.0, 0.0]),
        ("sqrt(x^4)", 0.0, [0.0, 0.0, 2.0]),
        ("|1 - cos x|", 0.0, [0.0, 0.0, 1.0]),
        ("sqrt(relu(x))", -1.0, [0.0, 0.0, 0.0]),
        ("relu(x) - relu(-x)", 0.0, [0.0, 1.0, 0.0]),
        ("max(x, 0) + ln(1 + exp(-|x|))", 0.0, [LN_2, 0.5, 0.25]),
    ]);
    for (text, slope) in [("x sqrt(x)", 0.0), ("sqrt(x)^2", 1.0), ("cos(sqrt(x))", -0.5)] {
        assert_close(&parse(text).gradient(&[0.0]), &[slope], text);
    }
    for (text, at, hessian) in [
        ("(x - y)^2", [2.0, 2.0], [2.0, -2.0, -2.0, 2.0]),
        ("hypot(x - 1, y)^2", [1.0, 0.0], [2.0, 0.0, 0.0, 2.0]),
        ("(x^2 + y^2)^1.5", [0.0, 0.0], [0.0; 4]),
        ("x^y", [0.0, 2.0], [2.0, 0.0, 0.0, 0.0]),
    ] {
        assert_eq!(parse(text).gradient(&at)[..], [0.0, 0.0], "{text}");
        assert_close(&flat_hessian(&parse(text), &at), &hessian, text);
    }
}

#[test]
fn a_kink_has_a_slope_by_convention() {
    for text in ["abs(x)", "relu(x)", "sqrt(x^2)", "sqrt|x|", "sqrt(1 - cos x)"] {
        let objective = parse(text);
        assert_eq!(objective.gradient(&[0.0])[0], 0.0, "{text}");
        assert!(objective.has_kinks() && objective.kink_at(&[0.0]), "{text}");
        assert!(!objective.kink_at(&[1e-3]), "{text}");
    }
    for (text, at, gradient) in [
        ("hypot(x, y)", [0.0, 0.0], [0.0, 0.0]),
        ("|x| + y^2", [0.0, 1.0], [0.0, 2.0]),
        ("max(x, y)", [1.0, 1.0], [0.5, 0.5]),
        ("relu(min(x, -y))", [0.0, 0.0], [0.0, 0.0]),
    ] {
        assert_eq!(parse(text).gradient(&at)[..], gradient, "{text}");
        assert!(parse(text).kink_at(&at), "{text}");
    }
    let smooth_once = parse("relu(x)^2");
    assert!(!smooth_once.kink_at(&[0.0]) && smooth_once.hessian(&[0.0])[0][0].is_nan());
}

#[test]
fn undefined_is_told_from_too_large() {
    for (text, x) in [
        ("x^0.5", -1.0),
        ("x^(1/3)", -1.0),
        ("ln(x)", -1.0),
        ("ln(x)", 0.0),
        ("1/x", 0.0),
        ("exp(-1/x^2)", 0.0),
        ("0 ln(x)", -1.0),
        ("ln(x)^0", -1.0),
        ("max(sqrt(x), 1)", -1.0),
        ("ln(1 - exp(x))", 800.0),
    ] {
        let objective = parse(text);
        assert!(objective.value(&[x]).is_nan() && objective.gradient(&[x])[0].is_nan(), "{text}");
        assert!(!objective.overflows_at(&[x]) && !objective.is_total(), "{text}");
    }
    for text in ["exp(x)", "x^4 - x^2", "sin(x^2)"] {
        assert!(parse(text).overflows_at(&[1e200]) && parse(text).is_total(), "{text}");
    }
    assert_eq!(parse("x^4 - x^2").value(&[1e200]), f64::INFINITY);
    assert_eq!(parse("sqrt(x)").gradient(&[0.0])[0], f64::INFINITY);
    assert!(!parse("sqrt(x)").overflows_at(&[0.0]));
}

#[test]
fn rounding_covers_noise_and_little_more() {
    let identity = parse("sin(xy)^2 + cos(xy)^2");
    for step in 1..200 {
        let at = [0.37 * f64::from(step), -1.3];
        let (rounding, (value, gradient)) =
            (identity.rounding(&at), identity.value_and_gradient(&at));
        assert!((value - 1.0).abs() <= rounding.value && rounding.value < 1e-12);
        assert!(
            gradient.iter().zip(&*rounding.gradient).all(|(slope, bound)| slope.abs() <= *bound)
        );
        assert!(flat_hessian(&identity, &at).iter().all(|entry| entry.abs() <= rounding.hessian));
    }
    assert!(parse("1e-13(u^2 + 4uv + v^2)").rounding(&[1.0, 2.0]).hessian < 1e-26);
}

#[test]
fn work_grows_in_step_with_the_formula() {
    let residuals = |count: usize| {
        let terms: Vec<String> = (2..count + 2).map(|i| format!("({i}w + b - {i}.5)^2")).collect();
        parse(&terms.join(" + "))
    };
    assert!(residuals(400).cost() <= 5 * residuals(100).cost());
    assert_eq!(residuals(100).hessian(&[0.3, 0.1])[1][1], 200.0);
    let nest =
        |levels: usize| parse(&format!("{}x{}", "x sin(".repeat(levels), ")".repeat(levels)));
    assert!(nest(100).cost() <= 5 * nest(25).cost());
}

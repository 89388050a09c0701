use super::{assert_agree, plain_mean};
use analysis::verdict::{Outcome, Verdict};
use data::generate;
use math::geometry::{Point, Xy, xy};
use models::regression::{self, MAX_DISTINCT_X, Model};
use optim::Rate;

fn typed(text: &str) -> Model {
    Model::Typed(text.into())
}

#[test]
fn models_as_people_type_them() {
    for (text, parameters, at_three) in [
        ("a*x^b", ["a", "b"], 45.0),
        ("y = mx + c", ["c", "m"], 11.0),
        ("f(x) = wx + b", ["w", "b"], 17.0),
        ("y(x)=V x/(K + x)", ["K", "V"], 0.75),
    ] {
        let loss = regression::objective(&typed(text), &[xy(3.0, 1.0)]).unwrap();
        assert_eq!(loss.variables(), parameters);
        assert_eq!(regression::curve(&typed(text)).unwrap().value(&[5.0, 2.0, 3.0]), at_three);
        assert_eq!(loss.value(&[5.0, 2.0]), (at_three - 1.0).powi(2) / 2.0);
    }
    assert_eq!(regression::curve(&Model::Line).unwrap().value(&[2.0, 1.0, 3.0]), 7.0);
    assert_eq!(regression::curve(&Model::Logistic).unwrap().value(&[2.0, -6.0, 3.0]), 0.5);
}

#[test]
fn a_model_that_cannot_be_fitted_says_why() {
    let error =
        |text| regression::objective(&typed(text), &[xy(-2.0, 1.0), xy(1.0, 2.0)]).unwrap_err();
    for (text, cause) in [
        ("a*t + b", "must use x"),
        ("a*x", "only one parameter, a"),
        ("x^2", "no parameters"),
        ("a*x^2 + b*x + c", "3 parameters: a, b, c"),
        ("a*x + y", "predicts y"),
        ("a*ln(x) + b", "x = −2"),
        ("a*x^b", "x = −2"),
    ] {
        assert!(error(text).message.contains(cause), "{text}: {}", error(text));
    }
    assert_eq!(error("y = a*sqr(x) + b").span, Some([6, 9]));
}

#[test]
fn rows_that_share_an_x_are_merged_without_loss() {
    let coarse = |at: Xy| xy((at.x * 100.0).round() / 100.0, at.y);
    for count in [600, 20_000] {
        let points: Vec<Xy> = generate::growth(count, 1.0, 2).into_iter().map(coarse).collect();
        let merged = regression::objective(&typed("a*e^(b*x)"), &points).unwrap();
        let whole = plain_mean("(a*e^(b*x) - y)^2/2", ["a", "b"], &points);
        for at in [[2.0, 0.5], [0.0, 0.0], [-7.0, 3.0]] {
            assert_agree(&merged, &whole, &at);
        }
    }
}

/// The fit has a minimum, and the plateau on which eᵇˣ underflows leads back to it.
#[test]
fn a_fit_that_is_stranded_on_raw_years_does_not_diverge() {
    let years: Vec<Xy> =
        (0..10).map(|i| xy(f64::from(1871 + 11 * i), f64::from(1100 - 30 * i))).collect();
    let loss = regression::objective(&typed("a*e^(b*x)"), &years).unwrap();
    for start in [[1.0, 0.0], [1.0, 0.01], [-100.0, -0.01]] {
        for rate in [1e-11, 1e-9, 1e-3, 1.0] {
            let verdict = Verdict::of(&loss, Point::new(&start), Rate::new(rate).unwrap());
            assert_eq!(verdict.outcome, Outcome::Unknown, "{start:?} at {rate}: {verdict:?}");
        }
    }
}

#[test]
fn too_many_values_of_x_are_refused() {
    let points: Vec<Xy> = (0..=MAX_DISTINCT_X).map(|index| xy(index as f64, 1.0)).collect();
    assert!(regression::objective(&typed("a*x + b"), &points[1..]).is_ok());
    assert!(
        regression::objective(&typed("a*x + b"), &points).unwrap_err().message.contains("1,000")
    );
}

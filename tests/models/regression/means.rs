use super::{assert_agree, assert_close, plain_mean};
use data::generate;
use formula::{Objective, Rows};
use math::geometry::{Xy, xy};
use models::regression::{self, Model};

fn mean(text: &str, points: &[Xy]) -> Objective {
    plain_mean(text, ["a", "b"], points)
}

#[test]
fn a_mean_is_its_sum_typed_out() {
    let points = generate::growth(70, 0.5, 1);
    for text in ["(a*e^(b*x) - y)^2/2", "softplus(-y*(a*x + b))", "abs(a*x + b - y)", "a*sin(b*x)"]
    {
        let term = |at: &Xy| {
            text.replace('x', &format!("({})", at.x)).replace('y', &format!("({})", at.y))
        };
        let sum = points.iter().map(term).collect::<Vec<_>>().join(" + ");
        let typed = Objective::parse(&format!("({sum})/70"), None).unwrap();
        let mean = mean(text, &points);
        for at in [[0.0, 0.0], [2.0, 0.5], [-30.0, 4.0]] {
            assert_agree(&mean, &typed, &at);
            assert!(mean.rounding(&at).value <= 1e-12 * mean.value(&at).abs().max(1.0));
        }
        let mut values = [0.0; 2];
        mean.values(&[&[1.0, 3.0], &[2.0, 4.0]], &mut values);
        assert_eq!(values, [mean.value(&[1.0, 2.0]), mean.value(&[3.0, 4.0])]);
    }
}

#[test]
fn a_weight_counts_a_row_that_many_times() {
    let rows = Rows::new(vec![vec![1.0, 5.0]], Some(vec![3.0, 1.0])).unwrap();
    let mean = Objective::mean_over("(w - x)^2", &["w".into()], &["x".into()], rows, None).unwrap();
    assert_eq!(mean.variables(), ["w"]);
    assert_eq!((mean.value(&[2.0]), mean.gradient(&[2.0])[0]), (3.0, 0.0));
    assert!(Rows::new(vec![vec![1.0]], Some(vec![-1.0])).is_err());
    assert!(Rows::new(vec![vec![f64::NAN]], None).is_err());
}

#[test]
fn columns_are_constants_to_every_rule() {
    let points = [xy(-1.0, 1.0), xy(2.0, 3.0)];
    for (text, degree, is_convex, has_kinks, is_total) in [
        ("(a*x + b - y)^2", Some(2), true, false, true),
        ("(a*abs(x) + b/x - sin(y))^2", Some(2), true, false, true),
        ("softplus(-x*(a*y + b))", None, true, false, true),
        ("y*(a + b)^2", Some(2), true, false, true),
        ("x*(a + b)^2", Some(2), false, false, true),
        ("-y*e^a + b", None, false, false, true),
        ("relu(1 - x*(a*y + b))", None, true, true, true),
        ("(a*e^(b*x) - y)^2", None, false, false, true),
        ("a*ln(x) + b", Some(1), false, false, false),
    ] {
        let it = mean(text, &points);
        let found = (it.degree(), it.is_convex_by_rules(), it.has_kinks(), it.is_total());
        assert_eq!(found, (degree, is_convex, has_kinks, is_total), "{text}");
    }
}

#[test]
fn trouble_in_one_row_is_trouble_in_the_mean() {
    let points = [xy(0.0, 0.0), xy(1.0, 3.0), xy(2.0, 1.0)];
    let absolute = mean("abs(a*x + b - y)", &points);
    assert!(absolute.kink_at(&[2.0, 1.0]) && !absolute.kink_at(&[2.0, 1.5]));
    assert!(!mean("(a*abs(x) + b)^2", &points).kink_at(&[1.0, 1.0]));
    assert!(mean("sqrt(a - x) + b", &points).value(&[1.5, 0.0]).is_nan());
    let growth = mean("(a*e^(b*x) - y)^2", &points);
    assert!(growth.overflows_at(&[1.0, 200.0]) && growth.value(&[1.0, 200.0]) == f64::INFINITY);
    let power = mean("a*x^b", &points);
    assert_close(power.gradient(&[3.0, 1.0])[1], 2.0 * 2f64.ln(), 1e-15);
    assert_close(power.hessian(&[3.0, 1.0])[1][1], 2.0 * 2f64.ln().powi(2), 1e-15);
}

#[test]
fn a_batch_has_the_gradient_of_its_own_rows() {
    let label = |at: Xy| xy(at.x.round(), if at.y > 5.0 { 1.0 } else { -1.0 });
    let points: Vec<Xy> = generate::line(200, 2.0, 3).into_iter().map(label).collect();
    for model in [Model::Line, Model::Logistic, Model::Typed("a*e^(b*x)".into())] {
        let whole = regression::objective(&model, &points).unwrap();
        assert_eq!(whole.row_count(), 200);
        for batch in [vec![7], vec![199, 0, 31], (50..180).collect()] {
            let chosen: Vec<Xy> = batch.iter().map(|&row| points[row]).collect();
            let expected = regression::objective(&model, &chosen).unwrap().gradient(&[0.3, -0.2]);
            assert!((whole.gradient_over(&[0.3, -0.2], &batch) - expected).norm() < 1e-13);
        }
    }
}

//! Losses over data, against the same sums typed out and against scikit-learn.

mod logistic;
mod means;
mod preparation;
mod quadrature;
mod typed;

use formula::{Objective, Rows};
use math::geometry::Xy;

/// The mean of `text` over every point, with no digest.
fn plain_mean(text: &str, parameters: [&str; 2], points: &[Xy]) -> Objective {
    let (x, y) = points.iter().map(|at| (at.x, at.y)).unzip();
    let rows = Rows::new(vec![x, y], None).unwrap();
    let [parameters, columns] = [parameters, ["x", "y"]].map(|names| names.map(String::from));
    Objective::mean_over(text, &parameters, &columns, rows, None).unwrap()
}

/// Value, gradient and Hessian differ by no more than the two claim for their rounding.
#[track_caller]
fn assert_agree(found: &Objective, expected: &Objective, at: &[f64]) {
    let bounds = [found, expected].map(|it| it.rounding(at));
    let check = |what: &str, a: f64, b: f64, bound: f64| {
        assert!((a - b).abs() <= bound, "{what} at {at:?}: {a} is not {b} ± {bound}");
    };
    check("value", found.value(at), expected.value(at), bounds[0].value + bounds[1].value);
    let gradients = [found, expected].map(|it| it.gradient(at));
    let hessians = [found, expected].map(|it| it.hessian(at));
    for i in 0..2 {
        let bound = bounds[0].gradient[i] + bounds[1].gradient[i];
        check("slope", gradients[0][i], gradients[1][i], bound);
        for (&a, &b) in hessians[0][i].iter().zip(hessians[1][i].iter()) {
            check("curvature", a, b, bounds[0].hessian + bounds[1].hessian);
        }
    }
}

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance * expected.abs(), "{found} is not {expected}");
}

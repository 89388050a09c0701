//! The kernel solver against stored answers, closed forms, Clarabel and the exact linear solver.

mod examples;
mod properties;
mod steps;

use math::random::{Random, Stream};
use models::svm::kernel::{self, Examples, Kernel, Model, Outcome};

fn examples(rows: &[Vec<f64>], is_positive: &[bool]) -> Examples {
    Examples::new(&rows.concat(), rows[0].len(), is_positive).unwrap()
}

/// Two normal clouds whose centres are `apart` in the first feature.
fn clouds(seed: u32, count: usize, features: usize, apart: f64) -> Examples {
    let mut random = Random::new(seed, Stream::Points);
    let is_positive: Vec<bool> = (0..count).map(|index| index % 2 == 0).collect();
    let mut values: Vec<f64> = (0..count * features).map(|_| random.bell()).collect();
    values.iter_mut().step_by(2 * features).for_each(|value| *value += apart);
    Examples::new(&values, features, &is_positive).unwrap()
}

/// The same examples with each value changed, given its feature.
fn mapped(data: &Examples, change: impl Fn(usize, f64) -> f64) -> Examples {
    let row = |index| data.row(index).iter().enumerate().map(|(k, &x)| change(k, x)).collect();
    examples(&Vec::from_iter((0..data.count()).map(row)), data.is_positive())
}

fn polynomial(degree: u32, gamma: f64, offset: f64) -> Kernel {
    Kernel::Polynomial { degree, gamma, offset }
}

#[track_caller]
fn solved(data: &Examples, kernel: Kernel, c: Option<f64>) -> Model {
    match kernel::fit(data, kernel, c).unwrap() {
        Outcome::Solved(model) => model,
        other => panic!("{kernel:?}, {c:?}: {:?}", other.message()),
    }
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

/// Recomputes all that the model says from the kernel's definition, and checks the duality gap.
#[track_caller]
fn certify(model: &Model) {
    let (data, c, a) = (model.examples(), model.c(), &model.multipliers);
    let (all, total) = (0..data.count(), a.iter().sum::<f64>());
    assert!(a.iter().all(|a| (0.0..=c.unwrap_or(f64::MAX)).contains(a)));
    assert_near(all.clone().map(|i| a[i] * data.label(i)).sum(), 0.0, 1e-11 * total);
    let (mut square, mut slack, mut rounding) = (0.0, 0.0, 0.0);
    for i in all.clone() {
        let term = |j: usize| a[j] * data.label(j) * model.kernel().value(data.row(i), data.row(j));
        let terms: Vec<f64> = all.clone().filter(|&j| a[j] > 0.0).map(term).collect();
        let sum: f64 = terms.iter().sum();
        let error =
            1e-11 + 1e-16 * total + 1e-13 * terms.iter().map(|term| term.abs()).sum::<f64>();
        let margin = data.label(i) * (sum + model.b);
        assert_near(model.margins[i], margin, 1e-8 + 100.0 * error);
        assert_near(model.score(data.row(i)), sum + model.b, 1e-8 + 100.0 * error);
        square += a[i] * data.label(i) * sum;
        // A great C would magnify slack that is only rounding.
        slack += Some(1.0 - model.margins[i])
            .filter(|&it| it > 1e-6 || Some(a[i]) == c)
            .unwrap_or(0.0)
            .max(0.0);
        rounding += a[i] * error;
    }
    let tolerance = 1e-6 * model.dual + rounding;
    assert_near(model.dual, total - square / 2.0, tolerance);
    assert_near(model.primal, square / 2.0 + c.unwrap_or(0.0) * slack, tolerance);
    assert!((0.0..=1e-6 * model.dual).contains(&model.gap));
}

//! The models of a regression that are not a line: logistic, and any typed formula.

use crate::descent::objective;
use crate::regression::{Fitter, MODEL, has_typed_model, regression};
use figure::prelude::*;
use formula::Objective;
use math::eigen::Curvature;
use models::regression::{self, LogisticFit, Model, fit_logistic};
use models::scaling::Axis;
use optim::{Rate, Run};

pub static TOPIC: Topic = Topic {
    name: "curves",
    keys: &[&MODEL],
    offers: &[&Fitter {
        curve: regression::curve,
        objective: regression::objective,
        best,
        start: beside_best_fit,
    }],
    ..Topic::BLANK
};

fn best(
    model: &Model,
    curve: &Objective,
    points: &[Xy],
    axis: Axis,
) -> Option<Result<Point, String>> {
    if *model != Model::Logistic {
        return regression::search_fit(curve, points).map(Ok);
    }
    Some(fit_logistic(points).and_then(|fit| match fit {
        LogisticFit::Minimum { w, b, .. } => Ok(Point::new(&[w, b])),
        LogisticFit::Separable { boundary, .. } => Err(format!(
            "The classes part at {}, so a steeper curve always fits better and there is no best one.",
            short(axis.original(boundary))
        )),
    }))
}

/// For a typed model, a curve that clearly misses the data, from which plain descent reaches the
/// best fit. Its valley is often millions of times longer than it is wide, so the start lies up the
/// side, and only as far along as the steps can come back.
fn beside_best_fit(scene: &Scene) -> Option<Point> {
    /// How near each parameter must get, as a share of its size.
    const ARRIVAL: f64 = 1e-3;
    let (rows, loss) = (regression(scene).filter(|_| has_typed_model(scene))?, &**objective(scene));
    let (best, steps) = (rows.best.clone()?.ok()?, crate::descent::defaults::trial_steps(scene));
    let Curvature { eigenvalues, eigenvectors } = loss.curvature(&best)?;
    let miss = 0.25 * Range::holding(rows.bounds[1]).width();
    // A move of d along an eigenvector changes the predictions by d√λ, in the root mean square.
    let [along, across] = [0, 1].map(|axis| eigenvectors[axis] * (miss / eigenvalues[axis].sqrt()));
    let size = |axis: usize| best[axis].abs().max(across[axis].abs());
    let undone = (0.25 * steps as f64 * eigenvalues[0] / eigenvalues[1]).exp_m1();
    let share = |axis: usize| 0.1 * ARRIVAL * undone * size(axis) / along[axis].abs();
    let along =
        if along.is_finite() { along * share(0).min(share(1)).min(1.0) } else { best * 0.0 };
    let gentler_side = |(scale, digits): (f64, usize)| {
        let [a, b] = [scale, -scale].map(|scale| {
            (best + (across + along) * scale)
                .iter()
                .map(|&it| round_to(it, digits))
                .collect::<Point>()
        });
        if loss.value(&a) < loss.value(&b) || loss.value(&b).is_nan() { a } else { b }
    };
    let arrives = |start: &Point| {
        let rate = Rate::new(
            0.5 * crate::descent::defaults::cautious_rate(loss, *start).min(1.0 / eigenvalues[1]),
        );
        let end = rate.ok().and_then(|rate| Run::new(loss, *start, rate, steps).iterates.pop());
        end.is_some_and(|end| (0..2).all(|it| (end[it] - best[it]).abs() <= ARRIVAL * size(it)))
    };
    let starts = [(1.0, 4), (0.5, 4), (0.25, 7), (0.125, 7)].map(gentler_side);
    Some(starts.into_iter().find(arrives).unwrap_or(starts[3]))
}

//! A view of the data, and for a typed model a start and a number of steps that reach the fit.

use super::problem::has_typed_model;
use super::{Regression, regression};
use crate::dataset::data_settings;
use crate::descent::{Defaults, has_landscape, objective, setup, setup_mut};
use figure::prelude::*;
use math::eigen::Curvature;
use models::scaling::Scaling;
use optim::{Rate, Run};

/// A curved model's safe rate is set where it is steepest, and is slow everywhere else.
const TYPED_STEPS: usize = 2000;
/// In the units of `Objective::cost`. A long model on many rows gets fewer steps.
const TYPED_WORK: usize = 20_000_000;

impl Defaults for Regression {
    /// With the origin if it is near, since the line meets the axis there.
    fn suited_frame(&self, scene: &Scene) -> Option<[Range; 2]> {
        let range = |axis: usize| {
            let all = self.training.iter().chain(&self.test);
            let range = Range::holding(all.map(|point| [point.x, point.y][axis]));
            // The line that descent usually starts from is y = 0.
            let has_origin = axis == 1
                || range.padded(1.0, 1.0).contains(0.0)
                    && data_settings(scene).scaling == Scaling::Raw;
            Range::holding([if has_origin { 0.0 } else { range.low() }, range.low(), range.high()])
                .padded(0.15, if axis == 0 { 0.1 } else { 0.2 })
        };
        has_landscape(scene).then(|| [range(0), range(1)])
    }

    fn prepare(&self, scene: &mut Scene, change: &Change) {
        if has_typed_model(scene) && !change.took(&setup::STEPS) {
            let steps = TYPED_STEPS.min(TYPED_WORK / self.loss.cost().max(1));
            setup_mut(scene).steps = steps.max(setup(scene).steps);
        }
    }

    fn best(&self) -> Option<Point> {
        self.best.clone()?.ok()
    }

    fn suited_start(&self, scene: &Scene) -> Option<Point> {
        beside_best_fit(scene)
    }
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

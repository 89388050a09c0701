//! A view of the data, and for a typed model a number of steps that reaches the fit.

use super::Regression;
use super::problem::has_typed_model;
use crate::dataset::data_settings;
use crate::descent::{Defaults, has_landscape, setup, setup_mut};
use figure::prelude::*;
use models::scaling::Scaling;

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
        (self.fitter.start)(scene)
    }
}

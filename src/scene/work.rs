//! Limits on what multiplies: a formula, its rows, the steps and the pinned runs may each be
//! within their own limits, and together hold a page still for minutes.

use super::Scene;
use formula::Objective;

/// In the units of [`Objective::cost`], for one point of the loss. A contour plot has thousands.
const MOST_FOR_A_MODEL: usize = 200_000;
/// The same, for every step of every run.
const MOST_FOR_RUNS: usize = 200_000_000;

pub(super) fn check_model(loss: &Objective) -> Result<(), String> {
    match loss.cost() {
        ..=MOST_FOR_A_MODEL => Ok(()),
        _ => {
            Err("This model is too long for so many values of x: the limit is 200,000 operations \
                  for one step. Shorten it, use fewer rows, or round x."
                .into())
        }
    }
}

impl Scene {
    /// An error has the most steps that there is time for. One run of a formula always has all.
    pub fn check_work(&self) -> Result<(), (usize, String)> {
        let most = MOST_FOR_RUNS / (self.objective.cost().max(1) * (1 + self.pins.len()));
        if self.steps <= most || self.pins.is_empty() && self.regression().is_none() {
            return Ok(());
        }
        let message = format!(
            "The limit for a figure's runs together is 200 million operations, which here is {most} steps."
        );
        Err((most, message))
    }
}

//! The cursor along a run. Animation moves it, and never recomputes the run.

use super::Figure;
use super::margin::subgradient::SUBGRADIENT;
use super::run::path::PATH;
use math::geometry::Point;

/// The iterate that the instruments describe, and the step that leaves it.
#[derive(Clone, Copy)]
pub struct Focus {
    pub step: usize,
    pub at: Point,
    pub value: f64,
    pub gradient: Point,
    pub next: Point,
}

impl Focus {
    pub fn has_slope(&self) -> bool {
        self.value.is_finite() && self.gradient.is_finite()
    }
}

impl Figure {
    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// Plays the run from its start.
    pub fn replay(&mut self) {
        self.scene.step = None;
        self.playing = (self.shows(&PATH) || self.shows(&SUBGRADIENT)).then_some(0.0);
    }

    /// The first steps are slow enough to follow, and the pace grows so that any run ends soon.
    pub fn advance(&mut self, seconds: f64) {
        let further = |steps: f64| steps + seconds * (2.5 + 0.9 * steps);
        self.playing = self.playing.map(further).filter(|&steps| steps < self.last_step() as f64);
    }

    /// Stops, at one iterate or with the whole run on show.
    pub(super) fn pause_at(&mut self, step: Option<usize>) {
        self.playing = None;
        self.scene.step = step.map(|step| step.min(self.last_step()));
    }

    pub(super) fn last_step(&self) -> usize {
        self.run().iterates.len().saturating_sub(1)
    }

    /// How far the run has got. None while all of it shows.
    pub(super) fn cursor(&self) -> Option<f64> {
        let steps = self.playing.or(self.scene.step.map(|step| step as f64))?;
        Some(steps.min(self.last_step() as f64))
    }

    /// How many steps to draw.
    pub(super) fn progress(&self) -> f64 {
        self.cursor().unwrap_or(self.last_step() as f64)
    }

    /// The iterate under inspection: the start, while the whole run shows.
    pub(super) fn present_step(&self) -> usize {
        self.cursor().unwrap_or(0.0) as usize
    }

    pub(super) fn focus(&self) -> Focus {
        let step = self.present_step();
        let at = if step == 0 { self.scene.start } else { self.run().iterates[step] };
        let (value, gradient) = self.scene.objective().value_and_gradient(&at);
        Focus {
            step,
            at,
            value,
            gradient,
            next: optim::update(at, gradient, self.scene.rate.get()),
        }
    }
}

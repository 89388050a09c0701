//! The cursor along a run. Animation moves it, and never recomputes the run.

use super::plots::path;
use super::run_stop;
use super::{has_landscape, objective, run, setup, setup_mut};
use crate::descent::runs;
use figure::prelude::*;
use formula::Objective;
use std::rc::Rc;

#[derive(Default)]
struct Playback {
    /// While the run plays: how many steps it has taken, fractions included, and on what.
    playing: Option<(f64, Rc<Objective>)>,
    /// Whether the gesture in progress has moved the start.
    is_start_moving: bool,
}

/// The iterate that the instruments describe, and the step of plain descent that leaves it.
#[derive(Clone, Copy)]
pub struct Focus {
    pub step: usize,
    pub at: Point,
    pub value: f64,
    pub gradient: Point,
    pub plain_next: Point,
}

impl Focus {
    pub fn has_slope(&self) -> bool {
        self.value.is_finite() && self.gradient.is_finite()
    }
}

/// A change of objective stops it.
fn playing(figure: &Figure) -> Option<f64> {
    let (steps, on) = figure.transient.get::<Playback>().playing.as_ref()?;
    Rc::ptr_eq(on, objective(figure)).then_some(*steps)
}

/// Plays from so many steps in, or stops where the scene says.
pub fn set_playing(figure: &mut Figure, steps: Option<f64>) {
    let playing = steps.map(|steps| (steps, objective(figure).clone()));
    figure.transient.edit::<Playback>().playing = playing;
}

pub fn is_playing(figure: &Figure) -> bool {
    playing(figure).is_some()
}

pub fn is_start_moving(figure: &Figure) -> bool {
    figure.transient.get::<Playback>().is_start_moving
}

pub fn set_start_moving(figure: &mut Figure, is_moving: bool) {
    figure.transient.edit::<Playback>().is_start_moving = is_moving;
}

/// When the hand lets go of the start, the run plays.
pub(super) fn play_on_release(figure: &mut Figure) {
    if is_start_moving(figure) {
        set_start_moving(figure, false);
        replay(figure);
    }
}

/// Plays the run from its start, if it is on show.
pub fn replay(figure: &mut Figure) {
    setup_mut(figure).step = None;
    let is_on_show =
        figure.shows(&path::PATH) || !has_landscape(figure) && runs(figure).has_run(figure);
    set_playing(figure, is_on_show.then_some(0.0));
}

/// The first steps are slow enough to follow, and the pace grows so that any run ends soon.
pub fn advance(figure: &mut Figure, seconds: f64) {
    let further = playing(figure).map(|steps| steps + seconds * (2.5 + 0.9 * steps));
    set_playing(figure, further.filter(|&steps| steps < last_step(figure) as f64));
}

/// Stops, at one iterate or with the whole run on show.
pub fn pause_at(figure: &mut Figure, step: Option<usize>) {
    set_playing(figure, None);
    let last = || if run_stop(figure).is_ok() { last_step(figure) } else { setup(figure).steps };
    setup_mut(figure).step = step.map(|step| step.min(last()));
}

pub fn last_step(figure: &Figure) -> usize {
    run(figure).values.len().saturating_sub(1)
}

/// How far the run has got. None while all of it shows, or none of it may.
pub fn cursor(figure: &Figure) -> Option<f64> {
    let steps = playing(figure)
        .or(setup(figure).step.map(|step| step as f64))
        .filter(|_| !figure.is_predicting)?;
    Some(steps.min(last_step(figure) as f64))
}

pub fn steps_drawn(figure: &Figure) -> f64 {
    cursor(figure).unwrap_or(last_step(figure) as f64)
}

/// The iterate under inspection: the start, while the whole run shows.
pub fn present_step(figure: &Figure) -> usize {
    cursor(figure).unwrap_or(0.0) as usize
}

pub fn focus(figure: &Figure) -> Focus {
    let step = present_step(figure);
    let at = if step == 0 { setup(figure).start } else { run(figure).iterates[step] };
    let (value, gradient) = objective(figure).value_and_gradient(&at);
    Focus { step, at, value, gradient, plain_next: at - gradient * setup(figure).rate.get() }
}

//! The weights at any step of a run, replayed from the checkpoint before it.

use super::lanes::Lane;
use super::leg::{Checkpoint, Stretch};
use super::training::{Training, pictured};
use crate::descent::playback::is_playing;
use crate::descent::{SLICE, cursor, setup};
use figure::prelude::*;
use std::cell::RefCell;
use std::rc::Rc;

/// The furthest that a replay towards one step has got.
type Replay = Rc<RefCell<Rc<Checkpoint>>>;

/// The step under inspection, or else the last.
fn wanted_step(figure: &Figure, training: &Training) -> usize {
    let last = training.record().last().step;
    let step =
        if is_playing(figure) { cursor(figure).map(|it| it as usize) } else { setup(figure).step };
    step.map_or(last, |step| step.min(last))
}

fn replay(figure: &Figure) -> (Rc<Training>, usize, Replay) {
    let training = pictured(figure, 0);
    let step = wanted_step(figure, &training);
    let before = training.record().checkpoints.iter().rfind(|it| it.step <= step).cloned();
    let before = before.expect("a run keeps its start");
    let replay = figure.remember((Same(before.clone()), step), &|| {
        let is_near =
            (1..=training.recipe.steps_for(2.0 * SLICE as f64)).contains(&(step - before.step));
        let reached =
            is_near.then(|| training.recipe.run(&before, step).checkpoints.pop()).flatten();
        RefCell::new(reached.map_or(before.clone(), Rc::new))
    });
    (training, step, replay)
}

/// What the pictures show. While a long replay is under way, it is of an earlier step.
pub fn moment(figure: &Figure) -> Rc<Checkpoint> {
    replay(figure).2.borrow().clone()
}

pub fn is_replaying(figure: &Figure) -> bool {
    let (_, step, replay) = replay(figure);
    replay.borrow().step < step
}

pub fn work(figure: &Figure) -> bool {
    Lane::Replay.tend(figure, &|| {
        let (training, step, replay) = replay(figure);
        let from =
            Some(replay.borrow().clone()).filter(|it| it.step < step && !is_playing(figure))?;
        let reach = training.recipe.steps_in_errand(super::lanes::ERRAND_WORK);
        let receive = move |mut stretch: Stretch| {
            replay
                .replace(stretch.checkpoints.pop().expect("the run has taken these steps").into());
        };
        Some(training.recipe.request(
            &from,
            step.min(from.step.saturating_add(reach)),
            Box::new(receive),
        ))
    })
}

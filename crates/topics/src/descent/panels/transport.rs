//! Play, pause, step and scrub.

use crate::descent::playback::{is_playing, last_step, set_playing};
use crate::descent::run_stop;
use crate::descent::{ON_RUN, cursor, pause_at, present_step, setup, setup_mut, steps_drawn};
use figure::prelude::*;

pub static TRANSPORT: Instrument = Instrument {
    name: "transport",
    place: Place::Steering,
    is_outcome: true,
    markup,
    verbs: &[&PLAY, &BACK, &FORWARD, &SCRUB],
    ..ON_RUN
};

static PLAY: Verb = Verb::new("play", |figure, _, _| play_or_pause(figure));
static BACK: Verb = Verb::new("back", |figure, _, _| {
    pause_at(figure, Some((steps_drawn(figure).ceil() as usize).saturating_sub(1)))
});
static FORWARD: Verb =
    Verb::new("forward", |figure, _, _| pause_at(figure, Some(present_step(figure) + 1)));
static SCRUB: Verb = Verb::new("scrub", |figure, _, value| pause_at(figure, value.parse().ok()))
    .locked_by(&setup::STEP);

fn play_or_pause(figure: &mut Figure) {
    let step = present_step(figure);
    if is_playing(figure) {
        pause_at(figure, Some(step));
    } else {
        set_playing(figure, Some(if step < last_step(figure) { step as f64 } else { 0.0 }));
        setup_mut(figure).step = None;
    }
}

fn markup(figure: &Figure) -> Markup {
    let (step, last) = (steps_drawn(figure) as usize, last_step(figure));
    let (label, shape) =
        if is_playing(figure) { ("Pause", "M5.5 3.5v9m5-9v9") } else { ("Play", "M5 3v10l8-5z") };
    let so_far = if run_stop(figure).is_ok() { "" } else { " so far" };
    let reading =
        cursor(figure).map_or(values::counted(last, "step") + so_far, |_| format!("step {step}"));
    html! {
        (figure.icon("Step back", &BACK, "M10 3.5 5.5 8l4.5 4.5", step > 0))
        (figure.icon(label, &PLAY, shape, last > 0))
        (figure.icon("Step forward", &FORWARD, "M6 3.5 10.5 8 6 12.5", present_step(figure) < last))
        (figure.slider("Step", &SCRUB, [0.0, last as f64, 1.0], step as f64, &reading))
    }
}

//! Play, pause, step and scrub.

use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::{Figure, widgets};
use maud::{Markup, html};

pub const TRANSPORT: Instrument = Instrument {
    name: "transport",
    presence: Presence::WithPath,
    needs: Needs::Run,
    markup,
    place: Place::Side,
    actions: &[
        ("play", |figure, _, _| play_or_pause(figure)),
        ("back", |figure, _, _| {
            figure.pause_at(Some((figure.progress().ceil() as usize).saturating_sub(1)))
        }),
        ("forward", |figure, _, _| figure.pause_at(Some(figure.present_step() + 1))),
        ("scrub", |figure, _, value| figure.pause_at(value.parse().ok())),
    ],
    ..BLANK
};

fn play_or_pause(figure: &mut Figure) {
    let step = figure.present_step();
    if figure.is_playing() {
        figure.pause_at(Some(step));
    } else {
        figure.playing = Some(if step < figure.last_step() { step as f64 } else { 0.0 });
        figure.scene.step = None;
    }
}

fn markup(figure: &Figure) -> Markup {
    let (step, last) = (figure.progress() as usize, figure.last_step());
    let (label, shape) =
        if figure.is_playing() { ("Pause", "M5.5 3.5v9m5-9v9") } else { ("Play", "M5 3v10l8-5z") };
    let reading =
        if figure.cursor().is_some() { format!("t = {step}") } else { format!("{last} steps") };
    html! {
        (widgets::icon("Step back", "back", "M10 3.5 5.5 8l4.5 4.5", step > 0))
        (widgets::icon(label, "play", shape, last > 0))
        (widgets::icon("Step forward", "forward", "M6 3.5 10.5 8 6 12.5", figure.present_step() < last))
        (widgets::slider("Step", "scrub", [0.0, last as f64, 1.0], step as f64, &reading))
    }
}

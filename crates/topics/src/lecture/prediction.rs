//! Asking a class what will happen: the outcome is kept back until one press reveals it.

use crate::descent::{playback, setup};
use figure::prelude::*;

pub static PREDICT: Key = Key::new(
    "predict",
    Phase::View,
    |scene, text| store(&mut scene.is_predicting, values::one_of(&["no", "yes"], text)? == 1),
    |scene| scene.is_predicting.then(|| "yes".into()),
);

/// Stands where the verdict will.
pub static QUESTION: Instrument = Instrument {
    name: "question",
    presence: Presence::Usual,
    applies: |figure| figure.is_predicting,
    place: Place::Verdict,
    markup: |figure| {
        html! { p.accent.asking role="status" aria-live="off" { span { b { "Predict." } " What will happen?" } " " (figure.button("Reveal", &FLIP, "")) } }
    },
    verbs: &[&FLIP],
    ..BLANK
};

/// Reveals the outcome and plays the run, or keeps it back again.
pub static FLIP: Verb = Verb::new("reveal", |figure, _, _| {
    figure.is_predicting ^= true;
    if !figure.is_predicting && setup(figure).step.is_none() {
        playback::replay(figure);
    }
})
.locked_by(&PREDICT);

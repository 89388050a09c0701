//! The verdict in a sentence.

use super::rate::zone_name;
use crate::descent::runs;
use crate::descent::{ON_LANDSCAPE, WITH_PATH, is_plain, run_stop, verdict};
use figure::prelude::*;

pub static VERDICT: Instrument = Instrument {
    name: "verdict",
    is_outcome: true,
    presence: WITH_PATH,
    place: Place::Verdict,
    markup,
    ..ON_LANDSCAPE
};

/// Whether the scene keeps the outcome from the reader, on the slider too.
pub fn hides_verdict(scene: &Scene) -> bool {
    scene.is_predicting || scene.hide.contains(&&VERDICT)
}

fn markup(figure: &Figure) -> Markup {
    let verdict = verdict(figure);
    let (message, word) = (&verdict.message, verdict.outcome.kind());
    html! {
        p role="status" aria-live="off" aria-busy=[run_stop(figure).err().map(|_| true)] class=(zone_name(verdict.outcome.zone())) {
            @match message.split_once(word) {
                Some((before, after)) => { span { (before) } b { (word) } span { (after) } }
                None => span { (message) },
            }
            @if is_plain(figure) && word != "diverges" && run_stop(figure).is_ok() { span { (runs(figure).advice(figure).unwrap_or_default()) } }
        }
    }
}

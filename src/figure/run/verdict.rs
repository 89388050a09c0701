//! The verdict in a sentence.

use super::rate::zone_name;
use crate::figure::Figure;
use crate::figure::instrument::{BLANK, Instrument, Place, Presence};
use crate::figure::regression::results::slowness;
use maud::{Markup, html};

pub const VERDICT: Instrument = Instrument {
    name: "verdict",
    presence: Presence::WithPath,
    place: Place::Main,
    markup,
    ..BLANK
};

impl Figure {
    /// Whether the scene keeps the outcome from the reader, on the slider too.
    pub(in crate::figure) fn hides_verdict(&self) -> bool {
        self.scene.hide.iter().any(|name| name == VERDICT.name)
    }
}

fn markup(figure: &Figure) -> Markup {
    let verdict = figure.verdict();
    let (message, word) = (&verdict.message, verdict.outcome.kind());
    html! {
        p role="status" aria-live="off" class=(zone_name(verdict.outcome.zone())) {
            @match message.split_once(word) {
                Some((before, after)) => { span { (before) } b { (word) } span { (after) } }
                None => span { (message) },
            }
            @if figure.is_plain() && word != "diverges" { span { (slowness(figure).unwrap_or_default()) } }
        }
    }
}

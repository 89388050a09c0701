//! Messages about bad input. One about a formula shows its place.

use crate::values::quoted;
use crate::{BLANK, Figure, Instrument, Place, Presence};
use maud::{Markup, html};

pub static ALERT: Instrument = Instrument {
    name: "alert",
    presence: Presence::Usual,
    applies: |figure| !figure.refusals.is_empty() || figure.refused_drafts().next().is_some(),
    place: Place::Head,
    markup,
    ..BLANK
};

const MOST_SHOWN: usize = 8;
/// Characters shown on each side of a mistake.
const CONTEXT: usize = 24;

fn markup(figure: &Figure) -> Markup {
    let others =
        figure.refusals.iter().filter(|&refusal| figure.refused_drafts().all(|it| it.1 != refusal));
    html! {
        div role="alert" {
            @for (draft, refusal) in figure.refused_drafts() {
                p {
                    @match refusal.span {
                        Some(span) => (excerpt(&draft.text, span)),
                        None => b { (draft.label) ": " },
                    }
                    (refusal.message)
                }
            }
            @for refusal in others.take(MOST_SHOWN) {
                p {
                    @if !refusal.key.is_empty() { b { (quoted(&refusal.key)) ": " } }
                    (refusal.message)
                }
            }
        }
    }
}

fn excerpt(formula: &str, [from, to]: [usize; 2]) -> Markup {
    let units: Vec<u16> = formula.encode_utf16().collect();
    let piece = |from: usize, to: usize| {
        String::from_utf16_lossy(&units[from.min(units.len())..to.min(units.len())])
    };
    let to = to.min(from + 2 * CONTEXT);
    html! {
        code {
            @if from > CONTEXT { "…" }
            (piece(from.saturating_sub(CONTEXT), from))
            mark { (piece(from, to)) }
            (piece(to, to + CONTEXT))
            @if to + CONTEXT < units.len() { "…" }
        }
        " "
    }
}

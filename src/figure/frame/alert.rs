//! Messages about bad input. One about a formula shows its place.

use crate::figure::Figure;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::scene::values::quoted;
use maud::{Markup, html};

pub const ALERT: Instrument = Instrument {
    name: "alert",
    presence: Presence::Usual,
    needs: Needs::Nothing,
    applies: |figure| !figure.problems.is_empty() || figure.refusals().next().is_some(),
    place: Place::Head,
    markup,
    ..BLANK
};

const MOST_SHOWN: usize = 8;
/// Characters shown on each side of a mistake.
const CONTEXT: usize = 24;

fn markup(figure: &Figure) -> Markup {
    let others =
        figure.problems.iter().filter(|&problem| figure.refusals().all(|it| it.1 != problem));
    html! {
        div role="alert" {
            @for (draft, problem) in figure.refusals() {
                p {
                    @match problem.span {
                        Some(span) => (excerpt(&draft.text, span)),
                        _ => b { (draft.label) ": " },
                    }
                    (problem.message)
                }
            }
            @for problem in others.take(MOST_SHOWN) {
                p {
                    @if !problem.key.is_empty() { b { (quoted(&problem.key)) ": " } }
                    (problem.message)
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

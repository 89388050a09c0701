//! The problem as it was read, typeset.

use crate::descent::{Confinement, objective, per_objective, problem};
use figure::prelude::*;
use formula::name_mathml;
use maud::PreEscaped;

pub static READING: Instrument = Instrument {
    name: "reading",
    presence: Presence::Usual,
    place: Place::Head,
    markup: |figure| {
        let set = figure
            .offer::<Confinement>()
            .map(|set| (set.reading)(figure))
            .filter(|it| !it.0.is_empty());
        let own = problem(figure).reading(figure);
        if let Some(set) = set {
            html! { span { (own) (set) } }
        } else {
            own
        }
    },
    ..BLANK
};

/// `J(x, y) =`, and then pieces of MathML between which a line may break.
pub fn of_objective(figure: &Figure, pieces: &dyn Fn() -> Vec<String>) -> Markup {
    let objective = objective(figure);
    html! { span {
        math {
            (PreEscaped(name_mathml(objective.name().unwrap_or("J"))))
            mo stretchy="false" lspace="0" rspace="0" { "(" }
            @for (index, name) in objective.variables().iter().enumerate() {
                @if index > 0 { mo { "," } }
                (PreEscaped(name_mathml(name)))
            }
            mo stretchy="false" lspace="0" rspace="0" { ")" }
            mo form="infix" { "=" }
        }
        @for piece in per_objective(figure, (), pieces).iter() { math { (PreEscaped(piece)) } }
    } }
}

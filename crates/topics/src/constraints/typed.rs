//! The field for constraints, and how they were read.

use super::set::{self, CONSTRAINTS, feasible};
use crate::descent::formula::Formula;
use crate::descent::{dimension, problem_as, variable};
use figure::prelude::*;
use formula::Constraint;
use maud::PreEscaped;

pub static FIELD: Instrument = Instrument {
    name: "constraints",
    presence: Presence::Usual,
    needs: |figure| figure.has_panel() && problem_as::<Formula>(figure).is_some(),
    place: Place::Problem,
    markup,
    ..BLANK
};

fn markup(figure: &Figure) -> Markup {
    let hint = match dimension(figure) {
        1 => format!("Constraints, such as 0 <= {} <= 1", variable(figure, 0)),
        _ => format!("Constraints, such as {} + {} >= 2", variable(figure, 0), variable(figure, 1)),
    };
    html! {
        (figure.text_input("objective constraints", "Constraints", &CONSTRAINTS, set::text(figure), Some(&hint)))
        @if let Some(cause) = set::why_unused(figure) { p.note.warning { "These constraints are not in use. " (cause) } }
    }
}

/// With commas between them.
pub fn typeset(constraints: &[Constraint]) -> Markup {
    html! {
        @for (index, constraint) in constraints.iter().enumerate() {
            @let comma = if index + 1 < constraints.len() { "<mo rspace=\"0.5em\">,</mo>" } else { "" };
            @let pieces = constraint.mathml_pieces();
            @let pieces = if constraint.plain().len() < 30 { vec![pieces.concat()] } else { pieces };
            @for (place, piece) in pieces.iter().enumerate() {
                math { (PreEscaped(piece)) @if place + 1 == pieces.len() { (PreEscaped(comma)) } }
            }
        }
    }
}

pub fn reading(scene: &Scene) -> Markup {
    html! {
        @if let Some(feasible) = feasible(scene) {
            " " span { span.note.subject { "subject to" } " " (typeset(&feasible.constraints)) }
        } @else if set::why_unused(scene).is_some() {
            " " span { span.note.subject { "with its constraints not in use" } }
        }
    }
}

//! A rule's text: to read for any rule, and to edit for the reader's own.

use super::keys::RULE;
use super::method::{CHOOSE_RULE, METHOD};
use super::settings;
use crate::descent::{ON_RULES, setup, with_rate_symbol};
use figure::prelude::*;

/// Outside the lab's panel, which has its own place for the [`editor`].
pub static TEXT: Instrument = Instrument {
    name: "rule-text",
    presence: Presence::Usual,
    applies: |figure| !figure.has_panel() && is_editing(figure),
    order: Order::Early,
    is_listed: true,
    markup: |figure| html! { (editor(figure)) @if !figure.shows(&METHOD) { (settings::of_rule(figure)) } },
    ..ON_RULES
};

const FOLD: &str = "rule-text";

/// A link's refused rule stays in the field too.
fn is_editing(figure: &Figure) -> bool {
    setup(figure).rule.is_own() || figure.refused_drafts().any(|it| it.0.control == RULE.name)
}

/// A fold with the text of a rule that is not the reader's own.
pub fn offer(figure: &Figure) -> Markup {
    let rule = &setup(figure).rule;
    let content = || {
        html! {
            div.rule-text {
                pre { (with_rate_symbol(figure, rule.text())) }
                @if rule.is_newton() { (widgets::note("Here g stands for its part of H⁻¹∇J, which a typed rule cannot read.")) }
                @else { (figure.button("Edit a copy", &CHOOSE_RULE, "typed")) }
            }
        }
    };
    html! { @if !is_editing(figure) { (figure.fold(FOLD, "Its text", &content)) } }
}

pub fn editor(figure: &Figure) -> Markup {
    html! {
        @if is_editing(figure) {
            (figure.text_area("Rule’s text", &RULE, setup(figure).rule.text()))
            (widgets::note("For each coordinate theta, with its slope g, the rate alpha and the step t. What you assign is remembered, from 0. Any other name gets a slider."))
        }
    }
}

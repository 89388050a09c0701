//! The exact start, the number of steps, the rule, and any noise.

use super::{IN_PANEL, section};
use crate::descent::panels::rate;
use crate::descent::{problem, rate_symbol, setup};
use crate::rules::{SYMBOL, method};
use crate::stochastic::controls as sampling;
use figure::prelude::*;

pub static RUN: Instrument =
    Instrument { name: "run", applies: |figure| figure.shows(&rate::RATE), markup, ..IN_PANEL };

fn markup(figure: &Figure) -> Markup {
    let descends = problem(figure).descends_objective();
    let fields = html! {
        div.row {
            @if descends {
                @let start = values::write_numbers(&setup(figure).start).replace(',', ", ");
                label.wide { "Start" (figure.field("Start", &setup::START, &start)) }
            }
            label { "Steps" (figure.field("Steps", &setup::STEPS, &setup(figure).steps.to_string())) }
        }
        @if problem(figure).takes_rules() { (method::choices(figure)) (sampling::choices(figure)) }
        div.row role="group" aria-label="Symbol for the rate" {
            span.note { "Write the rate as" }
            @for (label, name) in [("α", "alpha"), ("η", "eta")] { (figure.choice(label, &SYMBOL, name, rate_symbol(figure) == label)) }
        }
    };
    section("Run", fields)
}

//! The exact start, the number of steps, and the rule.

use super::{IN_PANEL, section};
use crate::descent::panels::rate;
use crate::descent::{problem, setup};
use crate::rules::method;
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
        @if descends { div.row { (method::choices(figure)) } }
    };
    section("Run", fields)
}

//! The choice of update rule, and of how the rate changes from step to step.

use super::keys::{OPTIMIZER, RULE, SCHEDULE, write_schedule};
use super::{settings, text};
use crate::descent::panels::rate::RATE;
use crate::descent::{ON_RULES, rate_symbol, setup, suit_rate_to_rule, with_rate_symbol};
use figure::prelude::*;
use optim::{Rule, Schedule};

/// Outside the lab's panel, which has its own place for [`choices`].
pub static METHOD: Instrument = Instrument {
    name: "method",
    presence: Presence::OnSlideWith(&[&OPTIMIZER, &SCHEDULE]),
    applies: |figure| !figure.has_panel(),
    order: Order::Early,
    markup: choices,
    verbs: &[&CHOOSE_RULE, &CHOOSE_SCHEDULE],
    ..ON_RULES
};

/// Parts of the choices that a lesson may hide.
pub static RULE_MENU: Instrument = Instrument { name: "rule-menu", ..PART };
pub static SCHEDULE_MENU: Instrument = Instrument { name: "schedule-menu", ..PART };
pub static CHOOSE_RULE: Verb = Verb::new("choose-rule", |figure, _, name| {
    let old = setup(figure).rule.clone();
    figure.discard_draft(RULE.name);
    figure.set(&OPTIMIZER, name);
    if !figure.is_locked(&setup::RATE) {
        suit_rate_to_rule(figure, &old);
    }
})
.locked_by(&OPTIMIZER);

/// A typed schedule begins as the formula of the one before, if that has one.
static CHOOSE_SCHEDULE: Verb = Verb::new("choose-schedule", |figure, _, name| {
    let formula = setup(figure)
        .schedule
        .program()
        .map_or("α/(1 + 0.1t)".into(), |it| it.procedure.in_one_line());
    figure.set(
        &SCHEDULE,
        &if name == "typed" { with_rate_symbol(figure, &formula) } else { name.into() },
    );
})
.locked_by(&SCHEDULE);

pub fn choices(figure: &Figure) -> Markup {
    let (rule, schedule) = (&setup(figure).rule, &setup(figure).schedule);
    let (mut rules, labels) =
        (Rule::choices(), Schedule::ALL.map(|it| it.0.label(rate_symbol(figure))));
    rules.extend((!rule.is_newton()).then_some(("typed", "Typed rule")));
    let schedules = Vec::from_iter(
        Schedule::ALL
            .iter()
            .zip(&labels)
            .map(|(it, label)| (it.1, label.as_str()))
            .chain([("typed", "Typed")]),
    );
    let has_formula =
        schedule.is_typed() || figure.refused_drafts().any(|it| it.0.control == SCHEDULE.name);
    html! {
        div.method {
            @if figure.shows(&RULE_MENU) { div.row { (figure.menu("Rule", &CHOOSE_RULE, &rules, rule.name())) (text::offer(figure)) } }
            @if figure.has_panel() { (text::editor(figure)) }
            (settings::of_rule(figure))
            @if figure.shows(&SCHEDULE_MENU) {
                div.row {
                    (figure.menu("Schedule", &CHOOSE_SCHEDULE, &schedules, schedule.name()))
                    @if has_formula { (figure.text_input("field formula", "Rate at step t", &SCHEDULE, &write_schedule(schedule), Some("α/(1 + 0.1t)"))) }
                }
                (settings::of_search(figure))
                @if *schedule == Schedule::Exact && rule.is_direct() && figure.shows(&RATE) { (widgets::note("The search finds each rate, so the slider’s has no effect.")) }
            }
        }
    }
}

//! The choice of update rule, its settings, and how the rate changes from step to step.

use crate::descent::{ON_LANDSCAPE, setup, suit_rate_to_rule};
use figure::prelude::*;
use optim::{Rule, Schedule};

pub static METHOD: Instrument = Instrument {
    name: "method",
    presence: Presence::OnSlideWith(&[&setup::OPTIMIZER, &setup::SCHEDULE]),
    applies: |figure| !figure.has_panel(),
    order: Order::Early,
    markup: |figure| html! { div.row { (choices(figure)) } },
    verbs: &[&CHOOSE_RULE],
    ..ON_LANDSCAPE
};

static CHOOSE_RULE: Verb = Verb::new("rule", |figure, _, name| {
    let old = setup(figure).rule;
    figure.set(&setup::OPTIMIZER, name);
    if !figure.is_locked(&setup::RATE) {
        suit_rate_to_rule(figure, old);
    }
})
.locked_by(&setup::OPTIMIZER);

pub fn choices(figure: &Figure) -> Markup {
    let (rule, schedule) = (setup(figure).rule, setup(figure).schedule);
    html! {
        (figure.menu("Rule", &CHOOSE_RULE, &Rule::ALL.map(|rule| (rule.name(), rule.label())), rule.name()))
        @for (key, symbol, value) in setup::settings_of(rule) {
            label { (symbol) (figure.field(&format!("{} {}", rule.label(), key.name), key, &exact(value))) }
        }
        (figure.menu("Schedule", &setup::SCHEDULE, &Schedule::ALL.map(|it| (it.1, it.2)), schedule.name()))
    }
}

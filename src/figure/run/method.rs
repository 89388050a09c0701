//! The choice of update rule, its settings, and how the rate changes from step to step.

use crate::figure::instrument::{BLANK, Instrument, Place};
use crate::figure::{Figure, widgets};
use math::number::exact;
use maud::{Markup, html};
use optim::{Rule, Schedule};

pub const METHOD: Instrument = Instrument {
    name: "method",
    place: Place::Main,
    markup: |figure| html! { div.row { (choices(figure)) } },
    applies: |figure| !figure.is_lab,
    actions: &[("rule", choose_rule)],
    ..BLANK
};

fn choose_rule(figure: &mut Figure, _: usize, name: &str) {
    let old = figure.scene.rule;
    figure.act("optimizer", name);
    if !figure.is_locked("rate") {
        figure.scene.suit_rate_to_rule(old);
    }
}

fn symbol(setting: &str) -> &'static str {
    match setting {
        "momentum" => "μ",
        "decay" => "ρ",
        "beta1" => "β₁",
        "beta2" => "β₂",
        _ => "ε",
    }
}

pub fn choices(figure: &Figure) -> Markup {
    let (rule, schedule) = (figure.scene.rule, figure.scene.schedule);
    html! {
        (widgets::menu("Rule", "rule", &Rule::ALL.map(|rule| (rule.name(), rule.label())), rule.name()))
        @for (name, value) in rule.settings() {
            label { (symbol(name)) (widgets::field(&format!("{} {name}", rule.label()), name, &exact(value))) }
        }
        (widgets::menu("Schedule", "schedule", &Schedule::ALL.map(|it| (it.1, it.2)), schedule.name()))
    }
}

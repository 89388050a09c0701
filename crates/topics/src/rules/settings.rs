//! A slider and a field for each setting of the rule, and for each constant of backtracking.

use super::keys::{OPTIMIZER, SCHEDULE, write_rule, write_schedule};
use super::momentum::MOMENTUM;
use crate::descent::setup;
use figure::prelude::*;
use optim::{Armijo, Schedule};

pub static SETTINGS: Instrument =
    Instrument { name: "settings", verbs: &[&SLIDE, &TYPE, &SLIDE_SEARCH, &TYPE_SEARCH], ..PART };

static SLIDE: Verb = Verb::new("slide-setting", |figure, index, position| {
    let Some((name, _)) = setup(figure).rule.settings().get(index).cloned() else { return };
    set(figure, index, &exact(Ruler::of(&name).value(position)));
})
.locked_by(&OPTIMIZER);
pub static TYPE: Verb = Verb::new("setting", set).locked_by(&OPTIMIZER);
static SLIDE_SEARCH: Verb = Verb::new("slide-search", |figure, index, position| {
    set_search(figure, index, &exact(SEARCH[index.min(1)].2.value(position)))
})
.locked_by(&SCHEDULE);
static TYPE_SEARCH: Verb = Verb::new("search", set_search).locked_by(&SCHEDULE);

/// The symbol, the name and the scale of each of Armijo's constants.
const SEARCH: [(&str, &str, Ruler); 2] = [
    ("c", "Backtracking’s share", Ruler::Even([0.01, 0.9])),
    ("shrink", "Backtracking’s factor", Ruler::Even([0.1, 0.9])),
];

/// How a slider's positions stand for values.
#[derive(Clone, Copy)]
enum Ruler {
    Even([f64; 2]),
    /// 0, 0.9, 0.99 and so on are equally far apart.
    Nines,
    /// Between these powers of ten.
    Powers([f64; 2]),
}

impl Ruler {
    fn of(setting: &str) -> Self {
        match setting {
            "momentum" | "beta1" | "beta" | "gamma" => Self::Even([0.0, 0.99]),
            "decay" | "beta2" => Self::Nines,
            "eps" => Self::Powers([-12.0, 0.0]),
            _ => Self::Powers([-4.0, 2.0]),
        }
    }

    /// The lowest position, the highest and the step.
    fn positions(self) -> [f64; 3] {
        match self {
            Self::Even([low, high]) => [low, high, 0.01],
            Self::Nines => [0.0, 4.0, 0.05],
            Self::Powers([low, high]) => [low, high, 0.05],
        }
    }

    fn value(self, position: &str) -> f64 {
        let position = number::read(position).unwrap_or(0.0);
        match self {
            Self::Even(_) => position,
            Self::Nines => round_to(1.0 - round_to(0.1_f64.powf(position), 2), 8),
            Self::Powers(_) => round_to(10_f64.powf(position), 2),
        }
    }

    /// The nearest that the slider has.
    fn position(self, value: f64) -> f64 {
        let ([low, high, step], log) =
            (self.positions(), |value: f64| value.max(f64::MIN_POSITIVE).log10());
        let position = match self {
            Self::Even(_) => value,
            Self::Nines => -log(1.0 - value),
            Self::Powers(_) => log(value),
        };
        snap(position.clamp(low, high), step)
    }

    fn row(
        self,
        figure: &Figure,
        [symbol, name]: [&str; 2],
        [slide, typed]: [&Verb; 2],
        index: usize,
        value: f64,
    ) -> Markup {
        html! {
            div.row.constant {
                (figure.slider(symbol, &slide.at(index), self.positions(), self.position(value), &exact(value)))
                (figure.field(name, &typed.at(index), &exact(value)))
            }
        }
    }
}

pub fn set(figure: &mut Figure, index: usize, text: &str) {
    let rule = setup(figure).rule.clone();
    match values::number(text).and_then(|value| {
        if index < rule.values().len() { rule.with_nth(index, value) } else { Ok(rule) }
    }) {
        Ok(rule) => figure.set(&OPTIMIZER, &write_rule(&rule)),
        Err(message) => figure.refuse(message),
    }
}

fn set_search(figure: &mut Figure, index: usize, text: &str) {
    let Schedule::Backtracking(Armijo { share, shrink }) = setup(figure).schedule else { return };
    let with =
        |value| if index == 0 { Armijo::new(value, shrink) } else { Armijo::new(share, value) };
    match values::number(text).and_then(with) {
        Ok(armijo) => figure.set(&SCHEDULE, &write_schedule(&Schedule::Backtracking(armijo))),
        Err(message) => figure.refuse(message),
    }
}

/// All but a μ that has its own slider under the plot.
pub fn of_rule(figure: &Figure) -> Markup {
    let (rule, skipped) = (&setup(figure).rule, usize::from(figure.shows(&MOMENTUM)));
    let settings = rule.settings().into_iter().zip(rule.symbols()).enumerate().skip(skipped);
    html! {
        @for (index, ((name, value), symbol)) in settings.filter(|_| figure.shows(&SETTINGS)) {
            (Ruler::of(&name).row(figure, [&symbol, &format!("{} {name}", rule.label())], [&SLIDE, &TYPE], index, value))
        }
    }
}

pub fn of_search(figure: &Figure) -> Markup {
    html! {
        @if let Schedule::Backtracking(Armijo { share, shrink }) = setup(figure).schedule {
            @for (index, ((symbol, name, ruler), value)) in SEARCH.into_iter().zip([share, shrink]).enumerate() {
                (ruler.row(figure, [symbol, name], [&SLIDE_SEARCH, &TYPE_SEARCH], index, value))
            }
        }
    }
}

//! A slider for each letter of the formula that is not an axis, and the choice of axes.

use crate::descent::{ON_LANDSCAPE, formula, objective, problem_as};
use ::formula::name_text;
use figure::prelude::*;

pub static TOPIC: Topic = Topic { name: "constants", instruments: &[&CONSTANTS], ..Topic::BLANK };

static CONSTANTS: Instrument = Instrument {
    name: "constants",
    presence: Presence::Usual,
    applies,
    locked_by: Some(&formula::CONSTANTS),
    markup,
    verbs: &[&SLIDE, &TYPE, &CHOOSE_AXIS],
    ..ON_LANDSCAPE
};

static SLIDE: Verb = Verb::new("constant", |figure, index, text| set(figure, index, text, false));
static TYPE: Verb =
    Verb::new("type-constant", |figure, index, text| set(figure, index, text, true));
static CHOOSE_AXIS: Verb = Verb::new("axis", choose_axis);

/// In the lab, also where one of two letters looks like a constant, as the k of `k x^2` does.
fn applies(figure: &Figure) -> bool {
    let objective = objective(figure);
    let is_unusual = |name: &String| name.len() == 1 && !"btuvwxyz".contains(name.as_str());
    let may_choose = figure.has_panel()
        && objective.dimension() == 2
        && objective.variables().iter().any(is_unusual);
    problem_as::<formula::Formula>(figure).is_some()
        && (may_choose || !objective.constants().is_empty())
}

/// A slider holds its length once it has been moved.
fn set(figure: &mut Figure, index: usize, text: &str, is_typed: bool) {
    let Some(constant) = objective(figure).constants().get(index).cloned() else { return };
    match values::number(text) {
        Ok(value) => {
            formula::hold_reach(figure, &constant, !is_typed);
            figure.set(&formula::CONSTANTS, &format!("{}:{}", constant.0, exact(value)));
        }
        Err(message) => figure.refuse(message),
    }
}

/// The other axis gives way if it has the same letter.
fn choose_axis(figure: &mut Figure, axis: usize, letter: &str) {
    let objective = objective(figure).clone();
    let mut axes = [0, 1].map(|axis| objective.variables().get(axis).map_or("", String::as_str));
    let axis = axis.min(1);
    if axes[1 - axis] == letter {
        axes[1 - axis] = axes[axis];
    }
    axes[axis] = letter;
    figure.apply(&[
        (formula::VARIABLES.name.into(), axes.join(",")),
        (formula::F.name.into(), objective.text().into()),
    ]);
}

fn markup(figure: &Figure) -> Markup {
    let objective = objective(figure);
    let constants = objective.constants().iter().map(|constant| &constant.0);
    let letters = objective.variables().iter().chain(constants);
    let mut options: Vec<(String, String)> =
        letters.map(|name| (name.clone(), name_text(name))).collect();
    let across = figure.menu("Across", &CHOOSE_AXIS.at(0), &options, &objective.variables()[0]);
    options.push((String::new(), "none".into()));
    html! {
        @for (index, constant @ (name, value)) in objective.constants().iter().enumerate() {
            @let (name, reach) = (name_text(name), formula::reach(figure, constant));
            div.row.constant {
                (figure.slider(&name, &SLIDE.at(index), [-reach, reach, round_step(reach / 100.0)], *value, &exact(*value)))
                (figure.field(&format!("Value of {name}"), &TYPE.at(index), &exact(*value)))
            }
        }
        @if figure.has_panel() {
            div.row { (across) (figure.menu("Up", &CHOOSE_AXIS.at(1), &options, objective.variables().get(1).map_or("", String::as_str))) }
        }
    }
}

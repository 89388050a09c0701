//! A slider for each letter of the formula that is not an axis, and the choice of axes.

use crate::figure::instrument::{BLANK, Instrument, Place, Presence};
use crate::figure::{Figure, widgets};
use crate::formula::name_text;
use crate::geometry::round_step;
use crate::number::exact;
use crate::scene::{Source, values};
use maud::{Markup, html};

pub const CONSTANTS: Instrument = Instrument {
    name: "constants",
    presence: Presence::Usual,
    applies,
    place: Place::Side,
    markup,
    actions: &[
        ("constant", |figure, index, text| set(figure, index, text, false)),
        ("type-constant", |figure, index, text| set(figure, index, text, true)),
        ("axis", choose_axis),
    ],
    ..BLANK
};

/// In the lab, also where one of two letters looks like a constant, as the k of `k x^2` does.
fn applies(figure: &Figure) -> bool {
    let objective = figure.scene.objective();
    let is_unusual = |name: &String| name.len() == 1 && !"btuvwxyz".contains(name.as_str());
    let may_choose =
        figure.is_lab && objective.dimension() == 2 && objective.variables().iter().any(is_unusual);
    matches!(figure.scene.source(), Source::Formula(_))
        && (may_choose || !objective.constants().is_empty())
}

fn set(figure: &mut Figure, index: usize, text: &str, is_typed: bool) {
    let Some((name, _)) = figure.scene.objective().constants().get(index).cloned() else { return };
    match values::number(text) {
        Ok(value) => {
            let held = figure.held_reach.filter(|held| held.0 == index && !is_typed);
            figure.held_reach = held.or((!is_typed).then(|| (index, reach(figure, index))));
            figure.apply(&[("constants".into(), format!("{name}:{}", exact(value)))]);
        }
        Err(message) => figure.refuse(&name, message),
    }
}

/// How far a constant's slider runs each way from 0. It holds still once it has been moved.
fn reach(figure: &Figure, index: usize) -> f64 {
    let value = figure.scene.objective().constants()[index].1.abs();
    let held =
        figure.held_reach.filter(|held| held.0 == index && value <= held.1).map(|held| held.1);
    held.unwrap_or_else(|| {
        if value.is_normal() && !(0.2..=4.0).contains(&value) {
            round_step((2.0 * value).min(1e300))
        } else {
            5.0
        }
    })
}

/// The other axis gives way if it has the same letter.
fn choose_axis(figure: &mut Figure, axis: usize, letter: &str) {
    let objective = figure.scene.objective().clone();
    let mut axes = [0, 1].map(|axis| objective.variables().get(axis).map_or("", String::as_str));
    let axis = axis.min(1);
    if axes[1 - axis] == letter {
        axes[1 - axis] = axes[axis];
    }
    axes[axis] = letter;
    figure.apply(&[("variables".into(), axes.join(",")), ("f".into(), objective.text().into())]);
}

fn markup(figure: &Figure) -> Markup {
    let objective = figure.scene.objective();
    let letters = objective
        .variables()
        .iter()
        .chain(objective.constants().iter().map(|constant| &constant.0));
    let mut options: Vec<(String, String)> =
        letters.map(|name| (name.clone(), name_text(name))).collect();
    let across = widgets::menu("Across", "axis.0", &options, &objective.variables()[0]);
    options.push((String::new(), "none".into()));
    html! {
        @for (index, (name, value)) in objective.constants().iter().enumerate() {
            @let (name, reach) = (name_text(name), reach(figure, index));
            div.row.constant {
                (widgets::slider(&name, &format!("constant.{index}"), [-reach, reach, round_step(reach / 100.0)], *value, &exact(*value)))
                (widgets::field(&format!("Value of {name}"), &format!("type-constant.{index}"), &exact(*value)))
            }
        }
        @if figure.is_lab {
            div.row { (across) (widgets::menu("Up", "axis.1", &options, objective.variables().get(1).map_or("", String::as_str))) }
        }
    }
}

//! A slider for each letter of the formula that is not an axis, and the choice of axes.

use crate::figure::instrument::{BLANK, Instrument, Place, Presence};
use crate::figure::{Figure, widgets};
use crate::scene::{Source, values};
use formula::name_text;
use math::geometry::round_step;
use math::number::exact;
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

/// A slider holds its length once it has been moved.
fn set(figure: &mut Figure, index: usize, text: &str, is_typed: bool) {
    let Some(constant) = figure.scene.objective().constants().get(index).cloned() else { return };
    match values::number(text) {
        Ok(value) => {
            figure.scene.hold_reach(&constant, !is_typed);
            figure.apply(&[("constants".into(), format!("{}:{}", constant.0, exact(value)))]);
        }
        Err(message) => figure.refuse(message),
    }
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
        @for (index, constant @ (name, value)) in objective.constants().iter().enumerate() {
            @let (name, reach) = (name_text(name), figure.scene.constant_reach(constant));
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

//! The same objective under other constraints, as ridge regression stands beside the lasso.

use super::lowest::{self, LOWEST};
use super::pull::{self, PULL};
use super::typed::typeset;
use super::{ON_SET, region, set};
use crate::descent::formula::Formula;
use crate::descent::plots::map::{self, Sampling};
use crate::descent::{
    MAP, ON_LANDSCAPE, dimension, objective, per_objective, problem_as, variable, view, window,
};
use analysis::constrained::Feasible;
use figure::prelude::*;
use std::rc::Rc;

pub static BESIDE: Instrument = Instrument {
    name: "beside",
    switch: Some((Shelf::Shape, "Other constraints", "The same objective on a second set")),
    applies: |figure| dimension(figure) == 2,
    place: Place::Twin,
    markup: |figure| {
        let set = others(figure);
        let outcome = (*set)
            .as_ref()
            .ok()
            .filter(|_| figure.shows(&LOWEST))
            .map(|it| found(figure, it).1.clone());
        html! {
            p.title { @if let Ok(set) = &*set { "Subject instead to " (typeset(&set.constraints)) } @else { "Other constraints" } }
            (widgets::plot(&format!("The same contours, with the other constraints. {}", outcome.unwrap_or_default()), figure.shows(&PULL)))
        }
    },
    plot: Some(Plot {
        title: Some("Other constraints"),
        backdrop,
        press: |figure, at| figure.shows(&PULL).then(|| pull::press(figure, at))?,
        ..Plot::framed_by(|figure, size| view::over(figure, window(figure), size))
    }),
    layers: &[(&BESIDE, draw)],
    ..ON_SET
};

/// Draws the other constraints on the main plot of a scene that has none of its own. They bind nothing.
pub static OUTLINE: Instrument = Instrument {
    name: "outline",
    applies: |figure| {
        dimension(figure) == 2
            && set::feasible(figure).is_none()
            && problem_as::<Formula>(figure).is_some()
    },
    place: Place::Nowhere,
    order: Order::Early,
    layers: &[(&MAP, |figure, overlay| {
        if let Ok(set) = &*others(figure) {
            region::draw(figure, 0, set, &(map::PLOT.backdrop)(figure, overlay.view), overlay);
        }
    })],
    ..ON_LANDSCAPE
};

pub static FIELD: Instrument = Instrument {
    name: "other-constraints",
    presence: Presence::Usual,
    applies: |figure| figure.has_panel() && figure.shows(&BESIDE),
    place: Place::Problem,
    markup: |figure| {
        html! {
            (figure.text_input("objective constraints", "Other constraints", &OTHERS, &text(figure), None))
            @if let Err(cause) = &*others(figure) { p.note.warning { (cause) } }
        }
    },
    ..ON_SET
};

pub static OTHERS: Key = Key::new(
    "beside",
    Phase::View,
    |scene, text| {
        objective(scene).sharing_letters(text, &|_, _| Some(1.0))?;
        store(scene.part_mut(), Others(text.trim().into()))
    },
    |scene| values::unless_empty(scene.part::<Others>().0.clone()),
)
.of_formula();

#[derive(Clone, Default)]
struct Others(String);

/// The unit disc, until others are typed.
fn text(scene: &Scene) -> String {
    (OTHERS.write)(scene)
        .unwrap_or_else(|| format!("{}^2 + {}^2 <= 1", variable(scene, 0), variable(scene, 1)))
}

fn others(figure: &Figure) -> Rc<set::Reading> {
    per_objective(figure, text(figure), &|| set::read_set(figure, &text(figure)).map(Rc::new))
}

pub fn found(figure: &Figure, set: &Rc<Feasible>) -> Rc<lowest::Found> {
    let window = figure.view(&BESIDE).map_or(window(figure).to_vec(), |view| vec![view.x, view.y]);
    lowest::find(figure, 1, set, window)
}

fn backdrop(figure: &Figure, view: Viewport) -> Rc<Backdrop> {
    let objective = objective(figure);
    per_objective(figure, view, &|| {
        map::backdrop_of(figure, objective, &Sampling::of(objective, view), view)
    })
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    if let Ok(set) = &*others(figure) {
        region::draw(figure, 1, set, &backdrop(figure, overlay.view), overlay);
        if figure.shows(&LOWEST) {
            lowest::draw(figure, &found(figure, set), overlay);
        }
    }
    if figure.shows(&PULL) {
        pull::draw(figure, overlay);
    }
}

//! A handle on the free minimum, where the formula's first constants are its coordinates, as in (x − p)² + (y − q)².

use super::ON_SET;
use crate::descent::formula::CONSTANTS;
use crate::descent::plots::Press;
use crate::descent::{CURVE, MAP, objective, on_plot, per_objective};
use analysis::landscape::convexity;
use figure::prelude::*;
use formula::{Objective, name_text};

pub static PULL: Instrument = Instrument {
    name: "free-minimum",
    switch: Some((
        Shelf::Shape,
        "Free minimum",
        "Drag the point that would be lowest with no constraints",
    )),
    applies: |figure| *per_objective(figure, (), &|| follows_constants(objective(figure))),
    place: Place::Nowhere,
    order: Order::Late,
    offers: &[&Press(press)],
    layers: &[(&MAP, draw), (&CURVE, draw)],
    ..ON_SET
};

const DRAG: Drag = Drag::or_tap(drag);

fn centre(objective: &Objective) -> Option<Point> {
    Some(objective.constants().get(..objective.dimension())?.iter().map(|it| it.1).collect())
}

fn follows_constants(objective: &Objective) -> bool {
    let is_lowest = |it: &Objective| {
        centre(it).is_some_and(|at| it.gradient(&at).norm() <= it.rounding(&at).gradient.norm())
    };
    let shifted =
        |index: usize| objective.with_constant(index, objective.constants()[index].1 + 0.375);
    is_lowest(objective)
        && convexity::proof(objective).is_some()
        && (0..objective.dimension()).all(|index| {
            objective.mentions(&objective.constants()[index].0) && is_lowest(&shifted(index))
        })
}

pub fn press(figure: &mut Figure, at: Xy) -> Option<Drag> {
    drag(figure, 0, at);
    Some(DRAG)
}

fn drag(figure: &mut Figure, _: usize, to: Xy) {
    let objective = objective(figure).clone();
    let pairs = objective.constants().iter().zip([to.x, to.y]).take(objective.dimension());
    let text =
        Vec::from_iter(pairs.map(|(constant, value)| format!("{}:{}", constant.0, exact(value))));
    figure.set(&CONSTANTS, &text.join(","));
}

pub fn draw(figure: &Figure, overlay: &mut Overlay) {
    let objective = objective(figure);
    let Some(centre) = centre(objective) else { return };
    let names =
        Vec::from_iter(objective.constants()[..centre.len()].iter().map(|it| name_text(&it.0)))
            .join(", ");
    let (at, names) = (
        on_plot(&centre, objective.value(&centre)),
        if centre.len() == 1 { names } else { format!("({names})") },
    );
    overlay.handle(at, format!("Free minimum, {names} = {}", number::point(&centre)), DRAG);
    let pixel = overlay.view.handle_pixel(at);
    overlay.pixel_label(pixel + xy(0.0, -5.0), xy(0.0, -1.0), &names, Tone::Accent);
}

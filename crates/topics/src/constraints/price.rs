//! The lowest value J* against a constant of the constraints. By the envelope theorem its slope is
//! that of the Lagrangian in the constant, which for a plain bound is the multiplier.

use super::lowest::found;
use super::sweep::Sweep;
use super::{EDGE, ON_SET, feasible, numbered, set};
use crate::descent::formula::{self, CONSTANTS};
use crate::descent::{letter, objective, visible_window};
use ::formula::{Objective, name_text};
use analysis::constrained::{Feasible, Standing, point_of};
use figure::prelude::*;
use std::rc::Rc;

pub static PRICE: Instrument = Instrument {
    name: "price",
    switch: Some((
        Shelf::Theory,
        "Price",
        "The lowest value, as a constant of the constraints moves",
    )),
    applies: |figure| constant(figure).is_some(),
    is_outcome: true,
    place: Place::Twin,
    markup: |figure| {
        let title = format!("The lowest value {}*, for each {}", letter(figure), name(figure));
        let slope =
            slope(figure).map_or(String::new(), |it| format!(". Here its slope is {}", short(it)));
        html! { (widgets::title(&title)) (widgets::plot(&(title.clone() + &slope), true)) }
    },
    plot: Some(Plot { press: |_, _| Some(DRAG), ..Plot::framed_by(view) }),
    layers: &[(&PRICE, draw)],
    work: |figure| sweep(figure).advance(&|value| lowest_at(figure, value)),
    ..ON_SET
};

const DRAG: Drag = Drag::or_tap(drag);

/// The index of the first constant that a constraint has.
fn constant(scene: &Scene) -> Option<usize> {
    let constraints = &feasible(scene)?.constraints;
    objective(scene)
        .constants()
        .iter()
        .position(|(name, _)| constraints.iter().any(|it| it.g.mentions(name)))
}

fn present(scene: &Scene) -> &(String, f64) {
    &objective(scene).constants()[constant(scene).unwrap_or(0)]
}

fn name(scene: &Scene) -> String {
    name_text(&present(scene).0)
}

fn problem_at(scene: &Scene, value: f64) -> Option<(Objective, Feasible)> {
    let objective = objective(scene).with_constant(constant(scene)?, value);
    Feasible::read(set::text(scene), &objective).ok().map(|feasible| (objective, feasible))
}

fn lowest_at(figure: &Figure, value: f64) -> Option<(f64, Xy)> {
    let ((objective, feasible), window) = (problem_at(figure, value)?, visible_window(figure));
    let lowest = feasible.lowest_for_view(&objective, &window).ok()?;
    (lowest.standing != Standing::AtWindowEdge).then_some((lowest.value, lowest.at))
}

fn sweep(figure: &Figure) -> Rc<Sweep> {
    let (objective, reach) = (objective(figure), formula::reach(figure, present(figure)));
    let others = Vec::from_iter(
        objective.constants().iter().filter(|it| it.0 != present(figure).0).cloned(),
    );
    let problem = (
        objective.text().to_string(),
        objective.variables().to_vec(),
        set::text(figure).to_string(),
    );
    figure.remember((problem, others, reach, visible_window(figure)), &|| {
        Sweep::over(Range::around(0.0, reach))
    })
}

/// None where there are no multipliers, or J* has a corner because they are not the only ones.
pub fn slope(figure: &Figure) -> Option<f64> {
    let (found, value) = (found(figure), present(figure).1);
    let lowest = found.0.as_ref().ok()?;
    let (multipliers, step) = (lowest.multipliers()?, 1e-5 * value.abs().max(1e-2));
    let lagrangian = |value: f64| {
        let (objective, feasible) = problem_at(figure, value)?;
        Some(
            objective
                .lagrangian(&feasible.constraints, multipliers)
                .value(&point_of(&objective, lowest.at)),
        )
    };
    *figure.remember(Same(found.clone()), &|| {
        let slope =
            round_to((lagrangian(value + step)? - lagrangian(value - step)?) / (2.0 * step), 6);
        let agrees = |side: f64| {
            lowest_at(figure, value + side).is_some_and(|it| {
                ((it.0 - lowest.value) / side - slope).abs() <= 1e-2 * slope.abs().max(1e-2)
            })
        };
        let is_plain =
            lowest.balance.normals.len() <= 1 && !lowest.is_tied && !objective(figure).has_kinks();
        (is_plain || agrees(step) && agrees(-step)).then_some(slope)
    })
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let (sweep, now) = (sweep(figure), found(figure).0.as_ref().ok().map(|it| it.value));
    let y = Range::holding(sweep.curve().iter().map(|at| at.y).chain(now)).padded(0.2, 0.1);
    axes::with_gutter(Viewport { x: sweep.range, y, size }, Scale::Plain)
}

fn drag(figure: &mut Figure, _: usize, to: Xy) {
    let constant = present(figure).clone();
    let reach = formula::reach(figure, &constant);
    formula::hold_reach(figure, &constant, true);
    let value = snap(to.x.clamp(-reach, reach), round_step(reach / 100.0));
    figure.set(&CONSTANTS, &format!("{}:{}", constant.0, exact(value)));
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (name, value, found) = (name(figure), present(figure).1, found(figure));
    axes::plain(overlay, [&name, ""], true);
    overlay.line(&sweep(figure).curve(), Tone::Curve.pen(2.0));
    let lowest = found.0.as_ref().ok().filter(|it| it.standing != Standing::AtWindowEdge);
    let at = xy(value, lowest.map_or(overlay.view.y.at(0.08), |it| it.value));
    if let Some((lowest, slope)) = lowest.zip(slope(figure)) {
        let (pixel, way, all) = (
            overlay.view.to_pixel(at),
            overlay.view.heading(xy(1.0, slope)),
            &lowest.balance.multipliers,
        );
        overlay.pixel_line(&[pixel - way * 70.0, pixel + way * 70.0], EDGE.pen(1.8));
        let is_size = |a: &f64| (a.abs() - slope.abs()).abs() <= 1e-4 * slope.abs();
        let multiplier = all.iter().position(is_size).filter(|_| slope != 0.0 || all.len() == 1);
        let named = multiplier.map_or(String::new(), |index| {
            format!(
                "{}{} = ",
                if all[index] * slope < 0.0 { "−" } else { "" },
                numbered("a", index, all.len())
            )
        });
        let text = format!("slope = {named}{}", significant(slope, 3));
        overlay.pixel_label(pixel + xy(0.0, -8.0), way.perpendicular() * -1.0, &text, EDGE);
    } else if lowest.is_none() {
        overlay.label(at, xy(0.0, -1.0), "no lowest point", Tone::Muted);
    }
    overlay.handle(at, format!("{name} = {}", short(value)), DRAG);
}

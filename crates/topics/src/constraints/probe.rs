//! A point to test against the KKT conditions. It clings to edges, corners and tangencies, which a
//! hand could never hit, and it stays on any equality.

use super::conditions::{Inspection, State};
use super::{ON_SET, feasible};
use crate::descent::panels::verdict::VERDICT;
use crate::descent::plots::Press;
use crate::descent::{
    CURVE, MAP, dimension, letter, objective, on_plot, variables, visible_window, window,
};
use analysis::constrained::{Height, Ruler, in_plane, point_of};
use figure::prelude::*;

pub static PROBE: Instrument = Instrument {
    name: "probe",
    switch: Some((Shelf::Shape, "Test point", "The KKT conditions, wherever you drag it")),
    place: Place::Nowhere,
    order: Order::Late,
    offers: &[&Press(|figure, at| {
        drag(figure, 0, at);
        Some(DRAG)
    })],
    layers: &[(&MAP, draw), (&CURVE, draw)],
    ..ON_SET
};

/// Stands in the place of the verdict, where there is no run.
pub static FINDING: Instrument = Instrument {
    name: "probe-finding",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&PROBE) && !figure.shows(&VERDICT),
    is_outcome: true,
    place: Place::Verdict,
    markup: finding,
    ..ON_SET
};

pub static POINT: Key = Key::new(
    "probe",
    Phase::View,
    |scene, text| {
        let at = values::exactly(dimension(scene), &variables(scene), text)?;
        store(scene.part_mut(), Chosen(Point::new(&at)))
    },
    |scene| chosen(scene).map(|at| values::write_numbers(&at)),
);

#[derive(Clone, Default)]
struct Chosen(Point);

const DRAG: Drag = Drag::or_tap(drag);
/// In pixels, under a mouse and under a finger.
const CLING: [f64; 2] = [7.0, 14.0];

fn chosen(scene: &Scene) -> Option<Point> {
    Some(scene.part::<Chosen>().0).filter(|at| at.len() == dimension(scene))
}

pub fn point(figure: &Figure) -> Xy {
    let usual = || {
        window(figure).iter().map(|it| snap(it.at(0.7), round_step(it.width() / 50.0))).collect()
    };
    let at = in_plane(&chosen(figure).unwrap_or_else(usual));
    let on_curve = feasible(figure).filter(|it| it.constraints.iter().any(|it| it.is_equality()));
    on_curve.and_then(|feasible| feasible.nearest(at)).unwrap_or(at)
}

fn drag(figure: &mut Figure, _: usize, to: Xy) {
    put(figure, to, CLING[usize::from(figure.is_touched)]);
}

/// Moves it to `to`, or to a place of note within `cling` pixels of there.
pub fn put(figure: &mut Figure, to: Xy, cling: f64) {
    let (Some(feasible), objective) = (feasible(figure).cloned(), objective(figure).clone()) else {
        return;
    };
    let Some(pixel) = figure.view(&MAP).or(figure.view(&CURVE)).map(|view| view.unit()) else {
        return;
    };
    let here = point(figure);
    *figure.part_mut() = Chosen(point_of(&objective, to));
    let (to, ruler) = (point(figure), Ruler::of_window(&visible_window(figure)));
    let distance = |a: Xy, b: Xy| xy((a.x - b.x) / pixel.x, (a.y - b.y) / pixel.y).length();
    let is_near = |at: &Xy| distance(*at, to) < cling;
    let feet = feasible
        .edges
        .iter()
        .take(feasible.constraints.len())
        .filter_map(|edge| Some((edge, ruler.snap(edge, to).filter(is_near)?)));
    let (feet, mut places) = (Vec::from_iter(feet), Vec::new());
    let upturned = objective.times(-1.0);
    for &(edge, foot) in feet.iter().filter(|_| objective.dimension() == 2) {
        let corners = feasible.edges.iter().filter_map(|other| {
            ruler.meet([edge, other], foot).filter(|&at| {
                at != foot
                    && ruler.touches(other, at)
                    && (edge.kink_at(&[at.x, at.y])
                        || feet.iter().any(|it| std::ptr::eq(it.0, other)))
            })
        });
        places.extend(corners);
        for height in [&*objective, &upturned].map(Height::Of) {
            places.push(ruler.slide(edge, height, (foot, pixel.x), &|at| is_near(&at)));
        }
        // Along an edge on which the objective is level, the slide goes nowhere.
        places.retain(|&at| at != foot);
    }
    let stationary = analysis::landscape::stationary::nearby(
        &objective,
        &point_of(&objective, to),
        cling * pixel.x,
    );
    places.extend(stationary.map(|it| in_plane(&it.at)).filter(|_| feet.is_empty()));
    places.extend(feet.iter().map(|it| it.1));
    // A key must be able to leave a place of note, though its step along a curve be short.
    let is_held = |at: &Xy| is_near(at) && !(figure.is_keyed && distance(*at, here) < 0.01);
    let at = places.into_iter().find(is_held).unwrap_or(to);
    *figure.part_mut() = Chosen(point_of(&objective, at));
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let at = point_of(objective(figure), point(figure));
    let value = objective(figure).value(&at);
    let shown = on_plot(&at, if value.is_finite() { value } else { overlay.view.y.at(0.1) });
    overlay.handle(
        shown,
        format!("Test point, {} = {}", variables(figure), number::point(&at)),
        DRAG,
    );
}

fn finding(figure: &Figure) -> Markup {
    let Some(Inspection { at, holds, states, balance, .. }) = Inspection::of(figure) else {
        return html! {};
    };
    let (letter, point) = (letter(figure), point_of(objective(figure), at));
    let value = objective(figure).value(&point);
    let is_convex = feasible(figure).is_some_and(|it| it.is_convex_with(objective(figure)));
    let is_held = balance.multipliers.iter().any(|&a| a != 0.0);
    let finding = match holds {
        [_, false, ..] => "This point is not feasible.".into(),
        _ if balance.residual.is_nan() => format!("{letter} has no finite slope here."),
        [false, ..] if states.contains(&State::Active) => {
            format!("No multipliers balance ∇{letter} here.")
        }
        [false, ..] => format!("No constraint is active, so nothing balances ∇{letter}."),
        [_, _, false, _] => {
            "A balance needs a wall to pull, which it cannot. Going inside would be downhill."
                .into()
        }
        _ if is_convex => {
            "The conditions hold and the problem is convex, so no feasible point is lower.".into()
        }
        _ if objective(figure).kink_at(&point) => format!(
            "Some mix of the slopes of {letter} about this kink is in balance. That makes it a candidate for the minimum, and no more."
        ),
        _ if is_held => {
            "The gradients balance. That makes this a candidate for the minimum, and no more."
                .into()
        }
        _ => format!("∇{letter} is 0. That makes this a candidate for the minimum, and no more."),
    };
    html! {
        p role="status" aria-live="off" class=(if holds == [true; 4] { "direct" } else { "unknown" }) {
            span { @if value.is_finite() { (letter) " = " (short(value)) " at " (number::point(&point)) ". " } (finding) }
        }
    }
}

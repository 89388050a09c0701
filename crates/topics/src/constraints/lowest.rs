//! The lowest feasible point: its mark, what can be claimed of it, and its multipliers.

use super::conditions::Inspection;
use super::typed::typeset;
use super::{EDGE, ON_SET, feasible, numbered};
use crate::descent::panels::verdict::VERDICT;
use crate::descent::{CURVE, MAP, dimension, objective, on_plot, variables, visible_window};
use analysis::constrained::{Feasible, Lowest, Missing, Standing, point_of};
use figure::prelude::*;
use std::rc::Rc;

pub static LOWEST: Instrument = Instrument {
    name: "lowest",
    switch: Some((
        Shelf::Shape,
        "Lowest feasible point",
        "With its multipliers and the KKT conditions",
    )),
    presence: Presence::Usual,
    is_outcome: true,
    order: Order::Late,
    markup: |figure| html! { @if figure.shows(&VERDICT) { p.note { (found(figure).1) } } },
    layers: &[(&MAP, mark), (&CURVE, mark)],
    ..ON_SET
};

/// Stands in the place of the verdict, where there is no run.
pub static CLAIM: Instrument = Instrument {
    name: "claim",
    presence: Presence::Usual,
    applies: |figure| {
        figure.shows(&LOWEST) && !figure.shows(&VERDICT) && !figure.shows(&super::probe::FINDING)
    },
    is_outcome: true,
    place: Place::Verdict,
    markup: |figure| {
        let found = found(figure);
        let is_regular = found.0.as_ref().is_ok_and(|it| it.balance.is_balanced);
        html! { p role="status" aria-live="off" class=(if is_regular { "direct" } else { "unknown" }) { span { (found.1) } } }
    },
    ..ON_SET
};

pub static MULTIPLIERS: Instrument = Instrument {
    name: "multipliers",
    presence: Presence::Usual,
    applies: Inspection::is_wanted,
    is_outcome: true,
    is_listed: true,
    order: Order::Late,
    markup: list,
    ..ON_SET
};

/// The point or why there is none, and a sentence on it.
pub type Found = (Result<Lowest, Missing>, String);

pub fn found(figure: &Figure) -> Rc<Found> {
    let set = feasible(figure).expect("its instruments need a set");
    find(figure, 0, set, visible_window(figure))
}

/// `nth` tells apart the plots of one figure.
pub fn find(figure: &Figure, nth: usize, feasible: &Rc<Feasible>, window: Vec<Range>) -> Rc<Found> {
    let objective = objective(figure);
    figure.remember_nth(nth, (Same(feasible.clone()), window.clone()), &|| {
        let found = feasible.lowest_for_view(objective, &window);
        let sentence = match &found {
            Ok(lowest) => lowest.claim(objective),
            Err(missing) => missing.explanation(feasible, objective, &window),
        };
        (found, sentence)
    })
}

fn mark(figure: &Figure, overlay: &mut Overlay) {
    draw(figure, &found(figure), overlay);
}

pub fn draw(figure: &Figure, (found, _): &Found, overlay: &mut Overlay) {
    let Ok(lowest) = found else { return };
    let point = point_of(objective(figure), lowest.at);
    let (at, slope) = (
        on_plot(&point, lowest.value),
        analysis::constrained::slope_at(objective(figure), lowest.at).1,
    );
    // Uphill, away from the arrows.
    let side = if dimension(figure) == 2 && slope.is_finite() && slope.length() > 0.0 {
        overlay.view.heading(slope)
    } else {
        xy(0.6, -1.0)
    };
    let name = if lowest.standing == Standing::Global { "lowest" } else { "lowest in view" };

    let mut place = lowest.place(objective(figure), lowest.digits - 1);
    if dimension(figure) == 1 {
        place = format!("{} = {place}", variables(figure));
    }
    overlay.symbol(at, Shape::Diamond, 5.0, Tone::Ink);
    overlay.label_or_point(at, side, &format!("{name}: {}", place), Tone::Ink);
}

fn list(figure: &Figure) -> Markup {
    let (Some(feasible), inspection) = (feasible(figure), Inspection::of(figure)) else {
        return html! {};
    };
    let count = feasible.constraints.len();
    html! {
        dl.readings {
            @for index in 0..count {
                div {
                    dt.constraint { @if count > 1 { span.note { (numbered("g", index, count)) ": " } } (typeset(&feasible.constraints[index..=index])) }
                    @if let Some(inspection) = &inspection {
                        @let (state, multiplier) = (inspection.states[index], inspection.multiplier(index));
                        dd class=(if multiplier.is_some_and(|it| it != 0.0) { EDGE } else { Tone::Muted }.class()) {
                            span.note { (state.word(multiplier)) } " "
                            (numbered("a", index, count)) (multiplier.map_or(": none".into(), |it| format!(" = {}", significant(it, 3))))
                        }
                    } @else {
                        dd {}
                    }
                }
            }
        }
    }
}

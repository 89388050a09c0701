//! Each step of momentum as two parts: what is left of the old velocity, and the new gradient's push.

use super::laws::linear;
use crate::descent::{CURVE, MAP, ON_LANDSCAPE, cursor, objective, on_plot, run};
use figure::prelude::*;
use optim::Rule;

pub static VELOCITY: Instrument = Instrument {
    name: "velocity",
    switch: Some((
        Shelf::Theory,
        "Velocity",
        "Each step as what is carried on, plus a push downhill",
    )),
    applies: |figure| linear(figure).is_some_and(|method| method.rule != Rule::Gd),
    is_outcome: true,
    place: Place::Nowhere,
    order: Order::Late,
    layers: &[(&CURVE, draw), (&MAP, draw)],
    ..ON_LANDSCAPE
};

/// While the whole run shows, so many steps are drawn in parts, and the second is named.
const STEPS: usize = 8;

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (Some(method), run, view) = (linear(figure), run(figure), overlay.view) else { return };
    let push = method.rate.get()
        * if let Rule::Nesterov { momentum } = method.rule { 1.0 + momentum } else { 1.0 };
    let steps = cursor(figure).map_or(0..STEPS, |step| step as usize..step as usize + 1);
    let named = if steps.len() == 1 { steps.start } else { 1 };
    for step in steps.filter(|step| step + 1 < run.iterates.len()) {
        let (from, to) = (run.iterates[step], run.iterates[step + 1]);
        let corners = [from, to + objective(figure).gradient(&from) * push, to]
            .map(|at| view.to_pixel(on_plot(&at, run.values[step])));
        let (opacity, width) = if step == named { (1.0, 2.2) } else { (0.5, 1.2) };
        for (index, (name, tone)) in
            [("carried on", Tone::Violet), ("downhill push", Tone::Theory)].into_iter().enumerate()
        {
            // On a curve both lie along one line, so the second is set a little lower.
            let drop = xy(0.0, if from.len() == 1 { 7.0 * index as f64 } else { 0.0 });
            let (tail, head) = (corners[index] + drop, corners[index + 1] + drop);
            if (head - tail).length() > 7.0 {
                overlay.arrow(tail, head, tone.faded(opacity).pen(width));
                if step == named {
                    let (middle, inside) =
                        (tail.towards(head, 0.5), corners[0].towards(corners[2], 0.5));
                    let side = if from.len() == 1 {
                        xy(0.0, 2.0 * index as f64 - 1.0)
                    } else {
                        middle - inside
                    };
                    overlay.pixel_label(view.keep_inside(middle, 10.0), side, name, tone);
                }
            }
        }
    }
}

//! The curve that ever smaller steps from the start would follow.

use crate::descent::{CURVE, MAP, ON_LANDSCAPE, objective, on_plot, per_objective, setup};
use analysis::landscape::flow;
use figure::prelude::*;

pub static FLOW: Instrument = Instrument {
    name: "flow",
    is_outcome: true,
    switch: Some((Shelf::Run, "Gradient flow", "Where endlessly short steps would lead")),
    place: Place::Nowhere,
    layers: &[(&CURVE, draw), (&MAP, draw)],
    ..ON_LANDSCAPE
};

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (objective, start, unit) = (objective(figure), setup(figure).start, overlay.view.unit());
    let spacing = 3.0 * if start.len() == 1 { unit.x } else { unit.x.min(unit.y) };
    let points = per_objective(figure, (start, spacing), &|| -> Vec<Xy> {
        let curve = flow::trace(objective, start, spacing);
        curve.iter().map(|at| on_plot(at, objective.value(at))).collect()
    });
    overlay.line(&points, Tone::Theory.faded(0.45).pen(5.0));
    let shown: Vec<Xy> = points.iter().copied().filter(|&at| overlay.view.contains(at)).collect();
    if shown.len() > 20 {
        overlay.label(shown[shown.len() / 4], xy(-1.0, 1.0), "flow", Tone::Theory);
    }
}

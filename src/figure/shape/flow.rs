//! The curve that ever smaller steps from the start would follow.

use crate::figure::Figure;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Place, Shelf};
use crate::paint::Tone;
use analysis::landscape::flow;
use math::geometry::{Xy, xy};

pub const FLOW: Instrument = Instrument {
    name: "flow",
    switch: Some((Shelf::Run, "Gradient flow")),
    place: Place::Nowhere,
    layers: &[("curve", draw), ("map", draw)],
    ..BLANK
};

fn draw(figure: &Figure, board: &mut Board) {
    let (objective, start, unit) =
        (figure.scene.objective(), figure.scene.start, board.view.unit());
    let spacing = 3.0 * if start.len() == 1 { unit.x } else { unit.x.min(unit.y) };
    let points = figure.remember(FLOW.name, &[&start, &[spacing]], &|| -> Vec<Xy> {
        flow::trace(objective, start, spacing)
            .iter()
            .map(|at| figure.place(at, objective.value(at)))
            .collect()
    });
    board.line(&points, Tone::Theory.faded(0.45).pen(5.0));
    let shown: Vec<Xy> = points.iter().copied().filter(|&at| board.view.contains(at)).collect();
    if shown.len() > 20 {
        board.label(shown[shown.len() / 4], xy(-1.0, 1.0), "flow", Tone::Theory);
    }
}

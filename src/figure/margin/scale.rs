//! The free scale of (w, b): the line stays, and the lines where the score is ±1 move.

use super::{along_level, draw_level, fill_between, line::LINE};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Shelf};
use crate::figure::{Figure, widgets};
use crate::paint::Tone;
use math::number::short;
use maud::{Markup, html};

pub const SCALE: Instrument = Instrument {
    name: "scale",
    switch: Some((Shelf::Theory, "Scale k")),
    needs: Needs::Classes,
    applies: |figure| figure.shows(&LINE),
    place: Place::Main,
    markup: |figure| {
        let k = figure.scene.classifier.k;
        widgets::slider(
            "Scale k",
            "k",
            [k.min(-2.0).floor(), k.max(5.0).ceil(), 0.05],
            k,
            &short(k),
        )
    },
    layers: &[("plane", draw)],
    ..BLANK
};

pub const NORMALISE: Instrument = Instrument {
    name: "normalise",
    switch: Some((Shelf::Theory, "Normalise")),
    needs: Needs::Classes,
    applies: |figure| figure.shows(&SCALE),
    markup,
    actions: &[("normalise", |figure, _, _| normalise(figure))],
    ..BLANK
};

/// Chooses the k that makes the least functional margin 1.
fn normalise(figure: &mut Figure) {
    let classifier = figure.scene.classifier;
    let sign = if classifier.k < 0.0 { -1.0 } else { 1.0 };
    let reason = match figure.classes().functional_margin(classifier.line.scaled(sign)) {
        0.0 => "A point lies on the line. Its margin is 0 at every scale, so no k makes it 1.",
        ..0.0 => {
            "A point is on the wrong side. Its margin is negative, and no positive factor makes it 1."
        }
        margin if (1.0 / margin).is_finite() => return figure.scene.classifier.k = sign / margin,
        _ => "There are no points to measure a margin from.",
    };
    figure.notice = Some((NORMALISE.name, reason.into()));
}

fn markup(figure: &Figure) -> Markup {
    let line = figure.scene.classifier.scaled_line();
    let is_normal = (figure.classes().functional_margin(line) - 1.0).abs() < 1e-9;
    html! {
        (widgets::readings(&[("1/‖w‖", Tone::Gold, short(line.w.length().recip())), ("Band's width, 2/‖w‖", Tone::Gold, short(2.0 / line.w.length()))]))
        div.row { (widgets::button("Normalise", "normalise", "")) }
        p.note.claim aria-live="off" {
            @if let Some(reason) = figure.notice_from(NORMALISE.name) {
                b.warning { "It cannot be done. " } (reason)
            } @else if is_normal {
                b.theory { "Normalised. " } "The nearest point has a functional margin of 1, so the geometric margin is 1/‖w‖."
            } @else {
                b { "Not normalised. " } "The least functional margin is not 1, so 1/‖w‖ is not this line’s margin."
            }
        }
    }
}

fn draw(figure: &Figure, board: &mut Board) {
    let Some(line) = figure.own_line() else { return };
    fill_between(board, line, [-1.0, 1.0], Tone::Gold.faded(0.08));
    for (level, text) in [(1.0, "score +1"), (-1.0, "score −1")] {
        draw_level(board, line, level, Tone::Gold.pen(1.4).dashed());
        if let Some(at) = along_level(board, line, level, 0.5 + 0.42 * level) {
            let side = board.view.heading(line.w) * level;
            board.label(at, side, text, Tone::Gold);
        }
    }
}

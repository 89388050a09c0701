//! Each point's functional and geometric margin, with its perpendicular to the line.

use super::{line::LINE, style};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Shelf};
use crate::figure::{Figure, widgets};
use crate::paint::Tone;
use math::number::short;
use maud::{Markup, html};

pub const MARGINS: Instrument = Instrument {
    name: "margins",
    switch: Some((Shelf::Theory, "Margins")),
    needs: Needs::Classes,
    applies: |figure| figure.shows(&LINE),
    markup,
    layers: &[("plane", draw)],
    ..BLANK
};

const MOST_SHOWN: usize = 12;

/// Points with their functional margins: all of them, or those with the least.
fn shown(figure: &Figure) -> Vec<(usize, f64)> {
    let margins =
        figure.own_line().map(|line| figure.classes().functional_margins(line)).unwrap_or_default();
    let mut order: Vec<usize> = (0..margins.len()).collect();
    if order.len() > MOST_SHOWN {
        order = analysis::landscape::ascending(order, &margins);
        order.truncate(MOST_SHOWN);
    }
    order.into_iter().map(|index| (index, margins[index])).collect()
}

fn markup(figure: &Figure) -> Markup {
    let (shown, classes) = (shown(figure), figure.classes());
    let (size, least) = (
        figure.scene.classifier.scaled_line().w.length(),
        shown.iter().map(|it| it.1).fold(f64::NAN, f64::min),
    );
    let row = |&(index, margin): &(usize, f64)| {
        vec![
            (index + 1).to_string(),
            style(classes.is_positive[index]).2.into(),
            short(margin),
            short(margin / size),
        ]
    };
    let headings = ["Point", "Class", "Functional", "Geometric"].map(String::from);
    html! {
        (widgets::table(&headings, &shown.iter().map(row).collect::<Vec<_>>(), shown.iter().position(|it| it.1 == least)))
        @if classes.points.len() > MOST_SHOWN { (widgets::note("These are the twelve points with the least margins.")) }
    }
}

fn draw(figure: &Figure, board: &mut Board) {
    let Some(line) = figure.own_line() else { return };
    for (index, margin) in shown(figure) {
        let at = figure.classes().points[index];
        let (foot, tone) =
            (line.foot(at, 0.0), if margin < 0.0 { Tone::Warning } else { Tone::Muted });
        board.line(&[at, foot], tone.pen(1.2));
        let (corner, out) = (board.view.to_pixel(foot), board.view.heading(at - foot));
        let (up, side) = (out * 6.0, board.view.heading(line.w.perpendicular()) * 6.0);
        board.pixel_line(&[corner + up, corner + up + side, corner + side], tone.pen(0.8));
        board.label(at, out, &(index + 1).to_string(), Tone::Ink);
    }
}

//! Each point's functional and geometric margin, with its perpendicular to the line.

use super::drawing::style;
use super::line::LINE;
use super::plane::PLANE;
use super::problem::{classes, own_line};
use super::{ON_CLASSES, classifier};
use figure::prelude::*;

pub static MARGINS: Instrument = Instrument {
    name: "margins",
    is_listed: true,
    is_outcome: true,
    switch: Some((Shelf::Theory, "Margins", "Each point’s functional and geometric margin")),
    applies: |figure| figure.shows(&LINE),
    markup,
    layers: &[(&PLANE, draw)],
    ..ON_CLASSES
};

const MOST_SHOWN: usize = 12;

/// Points with their functional margins: all of them, or those with the least.
fn shown(figure: &Figure) -> Vec<(usize, f64)> {
    let margins =
        own_line(figure).map(|line| classes(figure).functional_margins(line)).unwrap_or_default();
    let mut order: Vec<usize> = (0..margins.len()).collect();
    if order.len() > MOST_SHOWN {
        order = analysis::landscape::ascending(order, &margins);
        order.truncate(MOST_SHOWN);
    }
    order.into_iter().map(|index| (index, margins[index])).collect()
}

fn markup(figure: &Figure) -> Markup {
    let (shown, classes) = (shown(figure), classes(figure));
    let size = classifier(figure).scaled_line().w.length();
    let least = shown.iter().map(|it| it.1).fold(f64::NAN, f64::min);
    let row = |&(index, margin): &(usize, f64)| {
        let (_, _, class) = style(classes.is_positive[index]);
        vec![(index + 1).to_string(), class.into(), short(margin), short(margin / size)]
    };
    let headings = ["Point", "Class", "Functional", "Geometric"].map(String::from);
    html! {
        (widgets::table(&headings, &shown.iter().map(row).collect::<Vec<_>>(), shown.iter().position(|it| it.1 == least)))
        @if classes.points.len() > MOST_SHOWN { (widgets::note("These are the twelve points with the least margins.")) }
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(line) = own_line(figure) else { return };
    for (index, margin) in shown(figure) {
        let at = classes(figure).points[index];
        let (foot, tone) =
            (line.foot(at, 0.0), if margin < 0.0 { Tone::Warning } else { Tone::Muted });
        overlay.line(&[at, foot], tone.pen(1.2));
        let (corner, out) = (overlay.view.to_pixel(foot), overlay.view.heading(at - foot));
        let (up, side) = (out * 6.0, overlay.view.heading(line.w.perpendicular()) * 6.0);
        overlay.pixel_line(&[corner + up, corner + up + side, corner + side], tone.pen(0.8));
        overlay.label(at, out, &(index + 1).to_string(), Tone::Ink);
    }
}

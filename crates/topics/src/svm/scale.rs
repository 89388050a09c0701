//! The free scale of (w, b): the line stays, and the lines where the score is ±1 move.

use super::drawing::{along_level, draw_level, fill_between};
use super::line::LINE;
use super::plane::PLANE;
use super::problem::{classes, own_line};
use super::{ON_CLASSES, classifier, classifier_mut};
use figure::prelude::*;

pub static SCALE: Instrument = Instrument {
    name: "scale",
    switch: Some((Shelf::Theory, "Scale k", "Multiplies w and b, and leaves the line in place")),
    applies: |figure| figure.shows(&LINE),
    place: Place::Knobs,
    markup: |figure| {
        let k = classifier(figure).k;
        let scale = [k.min(-2.0).floor(), k.max(5.0).ceil(), 0.05];
        figure.slider("Scale k", &classifier::K, scale, k, &short(k))
    },
    layers: &[(&PLANE, draw)],
    ..ON_CLASSES
};

pub static NORMALISE: Instrument = Instrument {
    name: "normalise",
    switch: Some((Shelf::Theory, "Normalise", "Finds the k that makes the least margin 1")),
    applies: |figure| figure.shows(&SCALE),
    markup,
    verbs: &[&CHOOSE_K],
    ..ON_CLASSES
};

static CHOOSE_K: Verb = Verb::new("normalise", |figure, _, _| normalise(figure));

/// Chooses the k that makes the least functional margin 1.
fn normalise(figure: &mut Figure) {
    let classifier = *classifier(figure);
    let sign = if classifier.k < 0.0 { -1.0 } else { 1.0 };
    let reason = match classes(figure).functional_margin(classifier.line.scaled(sign)) {
        0.0 => "A point lies on the line. Its margin is 0 at every scale, so no k makes it 1.",
        ..0.0 => {
            "A point is on the wrong side. Its margin is negative, and no positive factor makes it 1."
        }
        margin if (1.0 / margin).is_finite() => return classifier_mut(figure).k = sign / margin,
        _ => "There are no points to measure a margin from.",
    };
    figure.notify(&NORMALISE, reason);
}

fn markup(figure: &Figure) -> Markup {
    let line = classifier(figure).scaled_line();
    let is_normal = (classes(figure).functional_margin(line) - 1.0).abs() < 1e-9;
    html! {
        (widgets::readings(&[("1/‖w‖", Tone::Gold, short(line.w.length().recip())), ("Band's width, 2/‖w‖", Tone::Gold, short(2.0 / line.w.length()))]))
        div.row { (figure.button("Normalise", &CHOOSE_K, "")) }
        p.note.claim aria-live="off" {
            @if let Some(reason) = figure.notice(&NORMALISE) {
                b.warning { "It cannot be done. " } (reason)
            } @else if is_normal {
                b.theory { "Normalised. " } "The nearest point has a functional margin of 1, so the geometric margin is 1/‖w‖."
            } @else {
                b { "Not normalised. " } "The least functional margin is not 1, so 1/‖w‖ is not this line’s margin."
            }
        }
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(line) = own_line(figure) else { return };
    fill_between(overlay, line, [-1.0, 1.0], Tone::Gold.faded(0.08));
    for (level, text) in [(1.0, "score +1"), (-1.0, "score −1")] {
        draw_level(overlay, line, level, Tone::Gold.pen(1.4).dashed());
        if let Some(at) = along_level(overlay, line, level, 0.5 + 0.42 * level) {
            let side = overlay.view.heading(line.w) * level;
            overlay.label(at, side, text, Tone::Gold);
        }
    }
}

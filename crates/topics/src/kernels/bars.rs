//! The multipliers as bars, one for each point, while they are set by hand or by SMO.

use super::by_hand::{self, BY_HAND};
use super::fit::{best, shown};
use super::smo::{self, SMO};
use crate::svm::{ON_CLASSES, PLANE, classes, classifier, style};
use figure::prelude::*;

pub static BARS: Instrument = Instrument {
    name: "bars",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&BY_HAND) || figure.shows(&SMO),
    place: Place::Twin,
    markup,
    plot: Some(Plot { title: Some("Multipliers"), press, ..Plot::framed_by(view) }),
    layers: &[(&BARS, draw), (&PLANE, number_points)],
    ..ON_CLASSES
};

fn markup(figure: &Figure) -> Markup {
    let multipliers = shown(figure).map_or(Vec::new(), |it| it.multipliers.clone());
    let listed = values::listed(multipliers.iter().map(|&it| format!(" {}", significant(it, 3))));
    html! {
        (widgets::title("Multipliers"))
        (widgets::plot(&format!("The multipliers as bars:{}.", listed.unwrap_or(" none".into())), figure.shows(&BY_HAND)))
    }
}

/// The greatest multiplier that there is room for. It does not depend on those on show.
pub fn top(figure: &Figure) -> f64 {
    let largest = best(figure).map_or(1.0, |it| it.largest_multiplier());
    round_to(2.4 * largest, 1).min(classifier(figure).c.unwrap_or(f64::MAX))
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let x = Range::repaired(0.5, 0.5 + classes(figure).points.len() as f64);
    let y = Range::repaired(0.0, top(figure)).padded(0.0, 0.22);
    axes::with_gutter(Viewport { x, y, size }, Scale::Plain)
}

fn press(figure: &mut Figure, at: Xy) -> Option<Drag> {
    let last = classes(figure).points.len().checked_sub(1)?;
    figure.shows(&BY_HAND).then(|| by_hand::drag(((at.x - 0.5) as usize).min(last)))
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (view, classes) = (overlay.view, classes(figure));
    axes::vertical(overlay, "", Scale::Plain, true);
    overlay.rule(xy(0.0, 0.0), xy(1.0, 0.0), Tone::Muted.faded(0.55).pen(2.0));
    if let Some(c) = classifier(figure).c {
        overlay.line(&[xy(0.5, c), xy(view.x.high(), c)], Tone::Warning.pen(1.0).dashed());
        overlay.label(xy(view.x.high(), c), xy(-0.3, -1.0), "C", Tone::Warning);
    }
    let Some(fitted) = shown(figure) else { return };
    let (moved, half) = (smo::last_move(figure), (14.0 * view.unit().x).min(0.32));
    for (index, &multiplier) in fitted.multipliers.iter().enumerate() {
        let (x, (_, tone, class)) = (index as f64 + 1.0, style(classes.is_positive[index]));
        let corners = [
            xy(x - half, 0.0),
            xy(x - half, multiplier),
            xy(x + half, multiplier),
            xy(x + half, 0.0),
        ];
        overlay.area(&corners, tone.faded(0.55));
        let foot = xy(view.to_pixel(xy(x, 0.0)).x, view.size.y + 14.0);
        let sign = if view.unit().x < 1.0 / 30.0 { &class[..'●'.len_utf8()] } else { "" };
        if view.unit().x < 1.0 / 14.0 {
            overlay.text(
                foot,
                &format!("{sign}{}", number_of(figure, index)),
                tone,
                axes::TICK_SIZE,
                Align::Centre,
            );
        }
        if let Some(&(_, before)) = moved.iter().find(|it| it.0 == index) {
            let [from, to] = [before, multiplier].map(|it| view.to_pixel(xy(x, it)));
            overlay.arrow(from, to, Tone::Accent.pen(1.8));
        }
        if figure.shows(&BY_HAND) {
            let (at, value) = (xy(x, multiplier), significant(multiplier, 3));
            overlay.handle(
                at,
                format!("Multiplier {}, at {value}", number_of(figure, index)),
                by_hand::drag(index),
            );
            if view.unit().x < 1.0 / 48.0 && view.contains(at) {
                overlay.pixel_label(
                    view.to_pixel(at) + xy(4.0, -4.0),
                    xy(1.0, -0.6),
                    &value,
                    Tone::Ink,
                );
            }
        }
    }
}

/// A training point's number in the table of points, which counts the held-out ones too.
pub fn number_of(figure: &Figure, index: usize) -> usize {
    let count = crate::descent::problem(figure).point_count().unwrap_or(0);
    let split = || crate::dataset::data_settings(figure).split(count);
    crate::descent::per_objective(figure, (), &split).training[index] + 1
}

fn number_points(figure: &Figure, overlay: &mut Overlay) {
    let points = &classes(figure).points;
    for (index, &at) in points.iter().enumerate().filter(|_| points.len() <= 24) {
        if overlay.view.contains(at) {
            let pixel = overlay.view.to_pixel(at) + xy(5.0, -5.0);
            overlay.pixel_label(
                pixel,
                xy(1.0, -1.0),
                &number_of(figure, index).to_string(),
                Tone::Ink,
            );
        }
    }
}

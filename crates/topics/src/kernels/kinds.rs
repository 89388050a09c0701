//! Each point's multiplier against its margin. At the optimum all lie on one staircase.

use super::fit::shown;
use crate::dataset::{select, selected};
use crate::svm::{FEW, MOST_DRAWN, ON_CLASSES, PLANE, classes, classifier, style};
use data::split::is_in_share;
use figure::prelude::*;
use models::svm::kernel::MAX_ROWS;

pub static KINDS: Instrument = Instrument {
    name: "staircase",
    is_outcome: true,
    switch: Some((
        Shelf::Theory,
        "Three kinds of point",
        "Each multiplier against its point’s margin",
    )),
    applies: |figure| crate::descent::problem(figure).point_count() <= Some(MAX_ROWS),
    place: Place::Twin,
    markup,
    plot: Some(Plot {
        title: Some("Multiplier and margin"),
        press: |_, _| Some(Drag::or_tap(select_nearest)),
        ..Plot::framed_by(view)
    }),
    layers: &[(&KINDS, draw), (&PLANE, name_selected)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(crate::svm::legends::classes),
    ],
    ..ON_CLASSES
};

/// The margin and the multiplier of each point.
fn places(figure: &Figure) -> Vec<Xy> {
    let Some(it) = shown(figure) else { return Vec::new() };
    it.margins
        .iter()
        .zip(&it.multipliers)
        .map(|(&margin, &multiplier)| xy(margin, multiplier))
        .collect()
}

/// How many multipliers are 0, in between, and C.
pub fn counts(figure: &Figure) -> [usize; 3] {
    let (c, mut counts) = (classifier(figure).c.unwrap_or(f64::MAX), [0; 3]);
    for at in places(figure) {
        counts[usize::from(at.y > 0.0) + usize::from(at.y >= c * (1.0 - 1e-9))] += 1;
    }
    counts
}

fn markup(figure: &Figure) -> Markup {
    let [none, between, full] = counts(figure);
    let description = format!(
        "Multipliers against margins. {none} are zero, {between} are between zero and C, and {full} are C."
    );
    html! { (widgets::title("Multiplier against margin")) (widgets::plot(&description, false)) }
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let places = places(figure);
    let margins = places.iter().map(|at| at.x).chain([-1.0, 3.0]);
    let largest = places.iter().map(|at| at.y).fold(0.0, f64::max);
    // A C far above every multiplier would flatten them.
    let top = classifier(figure)
        .c
        .map_or(1.3 * largest, |c| if largest > 0.0 { c.min(4.0 * largest) } else { c });
    let (x, y) =
        (Range::holding(margins).padded(0.04, 0.04), Range::repaired(0.0, top).padded(0.16, 0.24));
    axes::with_gutter(Viewport { x, y, size }, Scale::Plain)
}

fn select_nearest(figure: &mut Figure, _: usize, to: Xy) {
    let Some(view) = figure.view(&KINDS) else { return };
    let distance = |&at: &Xy| (view.to_pixel(at) - view.to_pixel(to)).length();
    let distances: Vec<f64> = places(figure).iter().map(distance).collect();
    select(figure, math::order::ascending(&distances).first().copied());
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (view, places) = (overlay.view, places(figure));
    axes::plain(overlay, ["margin", "a"], false);
    let c = classifier(figure).c.unwrap_or(f64::MAX).min(2.0 * view.y.high());
    let left = view.to_point(xy(38.0, 0.0)).x;
    overlay.line(
        &[xy(left, c), xy(1.0, c), xy(1.0, 0.0), xy(view.x.high(), 0.0)],
        Tone::Gold.faded(0.35).pen(7.0),
    );
    let (is_few, share) = (places.len() <= FEW, MOST_DRAWN as f64 / places.len() as f64);
    for (index, &at) in places.iter().enumerate().filter(|it| is_in_share(it.0, share)) {
        let (shape, tone, _) = style(classes(figure).is_positive[index]);
        if selected(figure) == Some(index) {
            overlay.disc(at, 15.0, Tone::Accent.faded(0.25));
        }
        match is_few {
            true => overlay.symbol(at, shape, 4.5, tone),
            false => overlay.plain_symbol(at, shape, 2.4, tone.faded(0.7)),
        }
    }
    let [none, between, full] = counts(figure);
    for (at, side, text) in [
        (xy(left.midpoint(1.0), c), xy(0.0, -1.0), format!("{full} at C")),
        (xy(1.0, c.min(view.y.high()) * 0.55), xy(1.0, 0.0), format!("{between} in between")),
        (xy(view.x.high().midpoint(1.0), 0.0), xy(0.0, -1.0), format!("{none} at zero")),
    ] {
        if view.contains(at) && !places.is_empty() {
            overlay.pixel_label(view.to_pixel(at) + side * 4.0, side, &text, Tone::Gold);
        }
    }
}

fn name_selected(figure: &Figure, overlay: &mut Overlay) {
    let Some(index) = selected(figure) else { return };
    if let (Some(place), Some(&at)) = (places(figure).get(index), classes(figure).points.get(index))
    {
        let text = format!("a = {}, margin {}", significant(place.y, 3), significant(place.x, 3));
        overlay.disc(at, 15.0, Tone::Accent.faded(0.15));
        if overlay.view.contains(at) {
            let pixel = overlay.view.to_pixel(at) - xy(0.0, 8.0);
            overlay.urgent_label(pixel, xy(0.0, -1.0), &text, Tone::Accent);
        }
    }
}

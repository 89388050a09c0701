//! The plane of the points, and the points on it.

use super::drawing::style;
use super::problem::classes;
use super::{ON_CLASSES, classification, edit};
use crate::dataset::{column_name, data_settings, scaling_name, selected};
use crate::descent::{frame, per_objective, set_frame};
use data::split::is_in_share;
use figure::prelude::*;
use models::svm::Classes;

pub static PLANE: Instrument = Instrument {
    name: "plane",
    presence: Presence::Usual,
    place: Place::Stage,
    markup,
    plot: Some(Plot {
        backdrop: |figure, view| {
            per_objective(figure, (view, data_settings(figure).names.clone()), &|| {
                backdrop(figure, view)
            })
        },
        title: Some("Points"),
        press: edit::press,
        reframe: Some(|scene, view| set_frame(scene, [view.x, view.y])),
        ..Plot::framed_by(view)
    }),
    ..ON_CLASSES
};

/// Late, so that the points lie on top of the lines and bands.
pub static POINTS: Instrument = Instrument {
    name: "points",
    presence: Presence::Usual,
    place: Place::Nowhere,
    order: Order::Late,
    layers: &[(&PLANE, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(super::legends::points),
    ],
    ..ON_CLASSES
};

/// Past this many points, each is drawn small and has no name of its own.
pub const FEW: usize = 60;
/// Of more points than this, an even share is drawn.
pub const MOST_DRAWN: usize = 4000;
/// Of each class that has so many.
const FEWEST_DRAWN: usize = 200;

fn markup(figure: &Figure) -> Markup {
    let classes = classes(figure);
    let positives = classes.is_positive.iter().filter(|&&is_positive| is_positive).count();
    let hint = match figure.shows(&edit::EDIT) {
        true => {
            " Click or press Enter to add one. On a point, arrow keys move it, Enter switches its class and Delete removes it."
        }
        false => "",
    };
    let negatives = classes.points.len() - positives;
    widgets::plot(
        &format!("Plot of {positives} positive and {negatives} negative points.{hint}"),
        true,
    )
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    crate::descent::view::over(figure, &frame(figure), size)
}

fn backdrop(figure: &Figure, view: Viewport) -> Backdrop {
    let mut sketch = Sketch::new(view);
    let scaling = scaling_name(data_settings(figure).scaling);
    let units = scaling.map_or(String::new(), |name| format!(", {name}"));
    let names =
        [(0, "x₁"), (1, "x₂")].map(|(index, usual)| column_name(figure, index, usual) + &units);
    axes::plain(&mut sketch, [&names[0], &names[1]], false);
    Backdrop { shade: None, marks: sketch.finish() }
}

/// Each point to draw, with its index and its class. A rare class is thinned less, or not at all.
fn drawn(classes: &Classes) -> impl Iterator<Item = (usize, Xy, bool)> {
    let count = classes.points.len();
    let positives = classes.is_positive.iter().filter(|&&is_positive| is_positive).count();
    let shares = [count - positives, positives].map(|members| {
        (MOST_DRAWN as f64 / count as f64).max(FEWEST_DRAWN as f64 / members as f64)
    });
    let all = (0..count).map(|index| (index, classes.points[index], classes.is_positive[index]));
    all.filter(move |&(index, _, is_positive)| is_in_share(index, shares[usize::from(is_positive)]))
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let classes = classes(figure);
    let is_few = classes.points.len() <= FEW;
    let (selected, is_editable) = (selected(figure), edit::is_editable(figure));
    if let Some(at) = selected.filter(|_| is_editable).map(|index| classes.points[index]) {
        overlay.disc(at, 15.0, Tone::Accent.faded(0.25));
    }
    if let Some(test) = classification(figure).map(|rows| &rows.test) {
        for (_, at, is_positive) in drawn(test) {
            overlay.plain_symbol(at, style(is_positive).0, 3.6, style(is_positive).1.solid());
            overlay.plain_symbol(at, style(is_positive).0, 2.2, Tone::Paper.solid());
        }
    }
    for (index, at, is_positive) in drawn(classes) {
        let (shape, tone, _) = style(is_positive);
        match is_few {
            true => overlay.symbol(at, shape, 5.0, tone),
            false => overlay.plain_symbol(at, shape, 2.4, tone.faded(0.7)),
        }
        if overlay.view.contains(at) && is_editable {
            let class = if is_positive { "positive" } else { "negative" };
            let label = (index < FEW).then(|| {
                format!("Point {}, {class}, at {}", index + 1, number::point(&[at.x, at.y]))
            });
            let (label, has_halo) = (label.unwrap_or_default(), selected == Some(index));
            overlay.hold(Handle { at, label, drag: edit::point_drag(index), has_halo });
        }
    }
}

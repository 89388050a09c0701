//! The plane of the points, and the points on it.

use super::{edit, style};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Plot, Presence};
use crate::figure::{Backdrop, Figure, widgets};
use crate::paint::{Sketch, Tone, axes};
use crate::scene::study::SCALINGS;
use data::split::is_in_share;
use math::geometry::{Viewport, Xy};
use math::number;
use maud::Markup;
use models::svm::Classes;

pub const PLANE: Instrument = Instrument {
    name: "plane",
    presence: Presence::Usual,
    needs: Needs::Classes,
    place: Place::Stage,
    markup,
    plot: Some(Plot {
        backdrop,
        press: edit::press,
        reframe: Some(|scene, view| scene.frame = [view.x, view.y]),
        ..Plot::framed_by(view)
    }),
    ..BLANK
};

/// Listed after the lines and bands, so that the points lie on top of them.
pub const POINTS: Instrument = Instrument {
    name: "points",
    presence: Presence::Usual,
    needs: Needs::Classes,
    place: Place::Nowhere,
    layers: &[("plane", draw)],
    ..BLANK
};

/// Past this many points, each is drawn small and has no name of its own.
pub const FEW: usize = 60;
/// Of more points than this, an even share is drawn.
pub const MOST_DRAWN: usize = 4000;
/// Of each class that has so many.
const FEWEST_DRAWN: usize = 200;

fn markup(figure: &Figure) -> Markup {
    let classes = figure.classes();
    let positives = classes.is_positive.iter().filter(|&&is_positive| is_positive).count();
    let hint = match figure.shows(&edit::EDIT) {
        true => {
            " Click or press Enter to add one. On a point, arrow keys move it, Enter switches its class and Delete removes it."
        }
        false => "",
    };
    widgets::plot(
        &format!(
            "Plot of {positives} positive and {} negative points.{hint}",
            classes.points.len() - positives
        ),
        true,
    )
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    Viewport { x: figure.scene.frame[0], y: figure.scene.frame[1], size }.with_equal_scales()
}

fn backdrop(figure: &Figure, view: Viewport) -> Backdrop {
    let mut sketch = Sketch::new(view);
    let units = SCALINGS[1..]
        .iter()
        .find(|it| it.0 == figure.scene.study().scaling)
        .map_or(String::new(), |it| format!(", {}", it.1));
    let names =
        [(0, "x₁"), (1, "x₂")].map(|(index, usual)| figure.column_name(index, usual) + &units);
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

fn draw(figure: &Figure, board: &mut Board) {
    let classes = figure.classes();
    let is_few = classes.points.len() <= FEW;
    if let Some(at) = edit::selected(figure).map(|index| classes.points[index]) {
        board.disc(at, 15.0, Tone::Accent.faded(0.25));
    }
    if let Some(test) = figure.scene.classification().map(|rows| &rows.test) {
        for (_, at, is_positive) in drawn(test) {
            board.plain_symbol(at, style(is_positive).0, 3.6, style(is_positive).1.solid());
            board.plain_symbol(at, style(is_positive).0, 2.2, Tone::Paper.solid());
        }
    }
    for (index, at, is_positive) in drawn(classes) {
        let (shape, tone, _) = style(is_positive);
        match is_few {
            true => board.symbol(at, shape, 5.0, tone),
            false => board.plain_symbol(at, shape, 2.4, tone.faded(0.7)),
        }
        if board.view.contains(at) && edit::is_editable(figure) {
            let class = if is_positive { "positive" } else { "negative" };
            let label = (index < FEW).then(|| {
                format!("Point {}, {class}, at {}", index + 1, number::point(&[at.x, at.y]))
            });
            board.hold(at, label.unwrap_or_default(), edit::grip(index));
        }
    }
}

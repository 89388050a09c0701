//! The plane of the points, and the points on it.

use super::{edit, style};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Plot, Presence};
use crate::figure::{Backdrop, Figure, widgets};
use crate::geometry::{Viewport, Xy};
use crate::number;
use crate::paint::{Sketch, Tone, axes};
use maud::Markup;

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

fn markup(figure: &Figure) -> Markup {
    let classes = figure.classes();
    let positives = classes.is_positive.iter().filter(|&&is_positive| is_positive).count();
    let hint = match figure.has(&edit::EDIT) {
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

fn backdrop(_: &Figure, view: Viewport) -> Backdrop {
    let mut sketch = Sketch::new(view);
    axes::plain(&mut sketch, ["x₁", "x₂"], false);
    Backdrop { shade: None, marks: sketch.finish() }
}

fn draw(figure: &Figure, board: &mut Board) {
    let classes = figure.classes();
    let is_few = classes.points.len() <= FEW;
    if let Some(at) = edit::selected(figure).map(|index| classes.points[index]) {
        board.disc(at, 15.0, Tone::Accent.faded(0.25));
    }
    for (index, (&at, &is_positive)) in classes.points.iter().zip(&classes.is_positive).enumerate()
    {
        let (shape, tone, _) = style(is_positive);
        match is_few {
            true => board.symbol(at, shape, 5.0, tone),
            false => board.plain_symbol(at, shape, 2.4, tone.faded(0.7)),
        }
        if board.view.contains(at) {
            let class = if is_positive { "positive" } else { "negative" };
            let label = (index < FEW).then(|| {
                format!("Point {}, {class}, at {}", index + 1, number::point(&[at.x, at.y]))
            });
            board.hold(at, label.unwrap_or_default(), edit::grip(index));
        }
    }
}

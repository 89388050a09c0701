//! The points of a regression, with the curve that the present parameters stand for.

use super::handling;
use crate::data::model::Model;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Place, Plot, Presence, Shelf};
use crate::figure::run::path::PATH;
use crate::figure::{Backdrop, Figure, widgets};
use crate::geometry::{Point, Viewport, Xy, xy};
use crate::number;
use crate::paint::{Shape, Sketch, Tone, axes};
use crate::scene::study::Regression;
use maud::{Markup, html};

pub const DATA: Instrument = Instrument {
    name: "data",
    switch: Some((Shelf::View, "Data")),
    presence: Presence::Usual,
    applies: |figure| figure.scene.regression().is_some(),
    place: Place::Twin,
    markup,
    plot: Some(Plot {
        backdrop,
        still: |figure| vec![f64::from(shows_test(figure))],
        press: handling::press,
        reframe: Some(|scene, view| scene.frame = [view.x, view.y]),
        ..Plot::framed_by(|figure, size| Viewport {
            x: figure.scene.frame[0],
            y: figure.scene.frame[1],
            size,
        })
    }),
    layers: &[("data", draw)],
    actions: &[("remove-point", |figure, _, _| {
        figure.selected.into_iter().for_each(|index| handling::remove(figure, index))
    })],
    ..BLANK
};

/// Reveals the points that a lesson keeps out of the fit.
pub const UNSEEN: Instrument = Instrument {
    name: "unseen",
    applies: |figure| !figure.scene.unseen.is_empty(),
    place: Place::Nowhere,
    ..BLANK
};

/// Up to this many points have residuals and can be dragged. More are drawn once, as a cloud.
pub const FEW: usize = 60;
const MOST_DRAWN: usize = 4000;

pub fn shows_test(figure: &Figure) -> bool {
    figure.has(&UNSEEN) || figure.scene.study().test_share > 0.0
}

fn markup(figure: &Figure) -> Markup {
    let count = figure.scene.regression().map_or(0, |rows| rows.training.len());
    html! {
        (widgets::plot(&format!("The data, {count} points, and the model {}", super::results::equation(figure, &figure.focus().at)), true))
        @if count > MOST_DRAWN { (widgets::note(&format!("One point in {} is drawn. The fit uses them all.", count.div_ceil(MOST_DRAWN)))) }
        @if figure.is_lab && handling::is_editable(figure) {
            div.row {
                span.note { "Click to add a point." }
                span.pair { button type="button" data-do="remove-point" aria-disabled=[figure.selected.is_none().then_some("true")] { "Delete point" } }
            }
        }
    }
}

/// The training points, and the test points if they are on show, each with their look.
fn sets<'a>(figure: &Figure, rows: &'a Regression) -> [(&'a [Xy], Shape, Tone); 2] {
    let test = if shows_test(figure) { &rows.test[..] } else { &[] };
    [(&rows.training, Shape::Circle, Tone::Ink), (test, Shape::Diamond, Tone::Violet)]
}

fn backdrop(figure: &Figure, view: Viewport) -> Backdrop {
    let mut sketch = Sketch::new(view);
    axes::plain(&mut sketch, [&figure.column_name(0, "x"), &figure.column_name(1, "y")], true);
    for (points, shape, tone) in figure
        .scene
        .regression()
        .filter(|rows| rows.training.len() > FEW)
        .iter()
        .flat_map(|rows| sets(figure, rows))
    {
        let opacity = if points.len() > 1000 { 0.22 } else { 0.5 };
        for &point in points.iter().step_by(points.len().div_ceil(MOST_DRAWN).max(1)) {
            sketch.plain_symbol(point, shape, 2.2, tone.faded(opacity));
        }
    }
    Backdrop { shade: None, marks: sketch.finish() }
}

fn draw(figure: &Figure, board: &mut Board) {
    let Some(rows) = figure.scene.regression() else { return };
    let (at, range) = (figure.focus().at, board.view.x);
    if let Some(best) = super::results::best_on_show(figure) {
        board.graph(&|x| rows.predict(&best, x), Tone::Theory.pen(1.4));
    }
    let run = figure.run();
    let last = run.iterates.last().filter(|_| figure.has(&PATH) && figure.cursor().is_none());
    // The residuals are those of the line that the readout describes.
    let described = last.filter(|_| figure.is_from_lab()).unwrap_or(&at);
    if let Some(last) = last {
        board.graph(&|x| rows.predict(last, x), Tone::Accent.pen(1.8).dashed());
        // Named where it is well clear of the start's line.
        let gap = |x: &f64| {
            let is_in_view = board.view.y.contains(rows.predict(last, *x));
            f64::from(is_in_view) * (rows.predict(last, *x) - rows.predict(&at, *x)).abs()
        };
        let places = [0.75, 0.5, 0.3].map(|share| range.at(share));
        let end = places.into_iter().max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(places[0]);
        let start = range.at(0.55);
        let text = format!("after {} steps", figure.last_step());
        board.label_or_point(xy(end, rows.predict(last, end)), xy(-1.0, -1.0), &text, Tone::Accent);
        board.label(xy(start, rows.predict(&at, start)), xy(0.3, -1.0), "start", Tone::Accent);
    }
    let sets = sets(figure, rows).into_iter().filter(|_| rows.training.len() <= FEW);
    for (points, _, tone) in sets.clone() {
        draw_residuals(
            figure,
            board,
            points,
            described,
            if tone == Tone::Ink { Tone::Warning } else { tone },
        );
    }
    board.graph(&|x| rows.predict(&at, x), Tone::Accent.pen(2.0));
    super::batches::draw_batch(figure, board);
    handling::offer_handles(figure, board);
    for (points, shape, tone) in sets {
        points.iter().take(MOST_DRAWN).for_each(|&point| {
            board.symbol(point, shape, if rows.training.len() > 12 { 3.0 } else { 4.6 }, tone)
        });
    }
}

fn draw_residuals(figure: &Figure, board: &mut Board, points: &[Xy], at: &Point, tone: Tone) {
    let Some(rows) =
        figure.scene.regression().filter(|_| figure.scene.study().model != Model::Logistic)
    else {
        return;
    };
    for &point in points.iter().take(FEW) {
        let foot = xy(point.x, rows.predict(at, point.x));
        board.line(&[point, foot], tone.faded(0.7).pen(if points.len() > 12 { 0.7 } else { 1.5 }));
        if points.len() <= 4
            && (board.view.to_pixel(foot) - board.view.to_pixel(point)).length() > 24.0
        {
            let text = format!("r = {}", number::significant(foot.y - point.y, 3));
            board.label(point.towards(foot, 0.5), xy(1.0, 0.0), &text, tone);
        }
    }
}

//! The points of a regression, with the curve that the present parameters stand for.

use super::{handling, numbers, results};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Plot, Presence, Shelf};
use crate::figure::run::path::PATH;
use crate::figure::{Backdrop, Figure, widgets};
use crate::paint::{Shape, Sketch, Tone, axes};
use crate::scene::study::Regression;
use data::split::thinned;
use math::geometry::{Point, Viewport, Xy, xy};
use math::number;
use maud::{Markup, html};
use models::regression::Model;

pub const DATA: Instrument = Instrument {
    name: "data",
    switch: Some((Shelf::View, "Data")),
    presence: Presence::Usual,
    needs: Needs::Nothing,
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
    actions: &[
        ("remove-point", |figure, _, _| {
            figure.selected.into_iter().for_each(|index| handling::remove(figure, index))
        }),
        ("clear-data", |figure, _, _| handling::clear(figure, "data")),
    ],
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
    figure.shows(&UNSEEN) || figure.scene.study().test_share > 0.0
}

fn markup(figure: &Figure) -> Markup {
    let count = figure.scene.regression().map_or(0, |rows| rows.training.len());
    let description = match count {
        0 => "Plot of the data, with no points yet".into(),
        _ => format!(
            "The data, {count} points, and the model {}",
            numbers::equation(figure, &results::head(figure).1)
        ),
    };
    html! {
        (widgets::plot(&description, true))
        @if count > MOST_DRAWN { (widgets::note("Only some of the points are drawn. The fit uses them all.")) }
        @if figure.is_lab {
            div.row {
                span.note { (handling::why_closed(figure).unwrap_or("Click to add a point.")) }
                span.pair {
                    @if handling::is_editable(figure) {
                        button type="button" data-do="remove-point" aria-disabled=[figure.selected.is_none().then_some("true")] { "Delete point" }
                    }
                    button type="button" data-do="clear-data" aria-disabled=[(count == 0).then_some("true")] { "Clear points" }
                }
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
        for point in thinned(points, MOST_DRAWN) {
            sketch.plain_symbol(point, shape, 2.2, tone.faded(opacity));
        }
    }
    Backdrop { shade: None, marks: sketch.finish() }
}

fn draw(figure: &Figure, board: &mut Board) {
    let Some(rows) = figure.scene.regression().filter(|_| figure.scene.has_landscape()) else {
        return;
    };
    let (step, at) = results::head(figure);
    if let Some(best) = results::best_on_show(figure) {
        board.graph(&|x| rows.predict(&best, x), Tone::Theory.pen(1.4));
    }
    if figure.shows(&PATH) && figure.cursor().is_none() && step > 0 {
        draw_start(board, rows, &figure.scene.start, step, &at);
    }
    let sets = sets(figure, rows).into_iter().filter(|_| rows.training.len() <= FEW);
    for (points, _, tone) in sets.clone() {
        draw_residuals(
            figure,
            board,
            points,
            &at,
            if tone == Tone::Ink { Tone::Warning } else { tone },
        );
    }
    board.graph(&|x| rows.predict(&at, x), Tone::Accent.pen(2.0));
    super::batches::draw_batch(figure, board);
    handling::offer_handles(figure, board);
    for (points, shape, tone) in sets {
        thinned(points, MOST_DRAWN).into_iter().for_each(|point| {
            board.symbol(point, shape, if rows.training.len() > 12 { 3.0 } else { 4.6 }, tone)
        });
    }
}

/// While the whole run shows, the start stays beside its end, and each is named.
fn draw_start(board: &mut Board, rows: &Regression, start: &Point, steps: usize, end: &Point) {
    board.graph(&|x| rows.predict(start, x), Tone::Accent.faded(0.6).pen(1.2).dashed());
    // The end is named where it is well clear of the start.
    let (range, height) = (board.view.x, board.view.y);
    let gap = |x: &f64| {
        let y = rows.predict(end, *x);
        f64::from(height.contains(y)) * (y - rows.predict(start, *x)).abs()
    };
    let places = [0.75, 0.5, 0.3].map(|share| range.at(share));
    let x = places.into_iter().max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(places[0]);
    let text = format!("after {steps} step{}", if steps == 1 { "" } else { "s" });
    // The name lies across the curve from the start's, or it would seem to be that one's.
    let y = rows.predict(end, x);
    let down = if y < rows.predict(start, x) { 1.0 } else { -1.0 };
    let is_rising = rows.predict(end, x + 0.01 * range.width()) >= y;
    let side = xy(if is_rising { down } else { -down }, down);
    board.label_or_point(xy(x, y), side, &text, Tone::Accent);
    let x = range.at(0.55);
    let y = rows.predict(start, x);
    let side = xy(0.0, if y < rows.predict(end, x) { 1.0 } else { -1.0 });
    board.label(xy(x, y), side, "start", Tone::Accent);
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

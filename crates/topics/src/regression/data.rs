//! The points of a regression, with the curve that the present parameters stand for.

use super::{Fitting, Regression, handling, model, numbers, regression, results};
use crate::dataset::{CLEAR_POINTS, DELETE_POINT, column_name, data_settings, selected};
use crate::descent::{
    ON_LANDSCAPE, PATH, cursor, frame, has_landscape, per_objective, set_frame, setup,
};
use data::split::thinned;
use figure::legend::{Entry, Swatch};
use figure::prelude::*;
use models::regression::Model;

pub static DATA: Instrument = Instrument {
    name: "data",
    switch: Some((Shelf::View, "Data", "The points, and the model at the present step")),
    presence: Presence::Usual,
    applies: |figure| regression(figure).is_some(),
    place: Place::Twin,
    markup,
    locked_by: Some(&super::problem::DATA),
    plot: Some(Plot {
        backdrop: |figure, view| {
            let key = (view, shows_test(figure), data_settings(figure).names.clone());
            per_objective(figure, key, &|| backdrop(figure, view))
        },

        press: handling::press,
        reframe: Some(|scene, view| set_frame(scene, [view.x, view.y])),
        ..Plot::framed_by(|figure, size| Viewport {
            x: frame(figure)[0],
            y: frame(figure)[1],
            size,
        })
    }),
    layers: &[(&DATA, draw)],
    verbs: &[&DELETE_POINT, &CLEAR_POINTS],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(legend),
    ],
    ..BLANK
};

/// What can be done to the points, and what is not drawn of them.
pub static DATA_TOOLS: Instrument = Instrument {
    name: "data-tools",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&DATA),
    markup: tools,
    locked_by: Some(&super::problem::DATA),
    ..BLANK
};

/// Reveals the points that a lesson keeps out of the fit.
pub static UNSEEN: Instrument = Instrument {
    name: "unseen",
    applies: |figure| !figure.part::<Fitting>().unseen.is_empty(),
    place: Place::Nowhere,
    ..ON_LANDSCAPE
};

/// Up to this many points have residuals and can be dragged. More are drawn once, as a cloud.
pub const FEW: usize = 60;
const MOST_DRAWN: usize = 4000;

pub fn shows_test(figure: &Figure) -> bool {
    figure.shows(&UNSEEN) || data_settings(figure).test_share > 0.0
}

fn markup(figure: &Figure) -> Markup {
    let count = regression(figure).map_or(0, |rows| rows.training.len());
    let description = match count {
        0 => "Plot of the data, with no points yet".into(),
        _ => format!(
            "The data, {count} points, and the model {}",
            numbers::equation(figure, &results::head(figure).1)
        ),
    };
    widgets::plot(&description, true)
}

fn tools(figure: &Figure) -> Markup {
    let count = regression(figure).map_or(0, |rows| rows.training.len());
    html! {
        @if count > MOST_DRAWN { (widgets::note("Only some of the points are drawn. The fit uses them all.")) }
        @if figure.is_lab() {
            div.row {
                span.note { (handling::why_closed(figure).unwrap_or("Click to add a point.")) }
                span.pair {
                    @if handling::is_editable(figure) {
                        (figure.button_if("Delete point", &DELETE_POINT, selected(figure).is_some()))
                    }
                    (figure.button_if("Clear points", &CLEAR_POINTS, count > 0))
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
    axes::plain(&mut sketch, [&column_name(figure, 0, "x"), &column_name(figure, 1, "y")], true);
    let cloud = regression(figure).filter(|rows| rows.training.len() > FEW);
    for (points, shape, tone) in cloud.iter().flat_map(|rows| sets(figure, rows)) {
        let opacity = if points.len() > 1000 { 0.22 } else { 0.5 };
        for point in thinned(points, MOST_DRAWN) {
            sketch.plain_symbol(point, shape, 2.2, tone.faded(opacity));
        }
    }
    Backdrop { shade: None, marks: sketch.finish() }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(rows) = regression(figure).filter(|_| has_landscape(figure)) else {
        return;
    };
    let (step, at) = results::head(figure);
    if let Some(best) = results::best_on_show(figure) {
        overlay.graph(&|x| rows.predict(&best, x), Tone::Theory.pen(1.4));
    }
    if figure.shows(&PATH) && cursor(figure).is_none() && step > 0 {
        draw_start(overlay, rows, &setup(figure).start, step, &at);
    }
    let sets = sets(figure, rows).into_iter().filter(|_| rows.training.len() <= FEW);
    for (points, _, tone) in sets.clone() {
        let tone = if tone == Tone::Ink { Tone::Warning } else { tone };
        draw_residuals(figure, overlay, points, &at, tone);
    }
    overlay.graph(&|x| rows.predict(&at, x), Tone::Accent.pen(2.0));
    handling::offer_handles(figure, overlay);
    for (points, shape, tone) in sets {
        thinned(points, MOST_DRAWN).into_iter().for_each(|point| {
            overlay.symbol(point, shape, if rows.training.len() > 12 { 3.0 } else { 4.6 }, tone)
        });
    }
}

/// While the whole run shows, the start stays beside its end, and each is named.
fn draw_start(overlay: &mut Overlay, rows: &Regression, start: &Point, steps: usize, end: &Point) {
    overlay.graph(&|x| rows.predict(start, x), Tone::Accent.faded(0.6).pen(1.2).dashed());
    // The end is named where it is well clear of the start.
    let (range, height) = (overlay.view.x, overlay.view.y);
    let gap = |x: &f64| {
        let y = rows.predict(end, *x);
        f64::from(height.contains(y)) * (y - rows.predict(start, *x)).abs()
    };
    let places = [0.75, 0.5, 0.3].map(|share| range.at(share));
    let x = places.into_iter().max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(places[0]);
    let text = format!("after {}", values::counted(steps, "step"));
    // The name lies across the curve from the start's, or it would seem to be that one's.
    let y = rows.predict(end, x);
    let down = if y < rows.predict(start, x) { 1.0 } else { -1.0 };
    let is_rising = rows.predict(end, x + 0.01 * range.width()) >= y;
    let side = xy(if is_rising { down } else { -down }, down);
    overlay.label_or_point(xy(x, y), side, &text, Tone::Accent);
    let x = range.at(0.55);
    let y = rows.predict(start, x);
    let side = xy(0.0, if y < rows.predict(end, x) { 1.0 } else { -1.0 });
    overlay.label(xy(x, y), side, "start", Tone::Accent);
}

fn draw_residuals(figure: &Figure, overlay: &mut Overlay, points: &[Xy], at: &Point, tone: Tone) {
    let Some(rows) = regression(figure).filter(|_| *model(figure) != Model::Logistic) else {
        return;
    };
    for &point in points.iter().take(FEW) {
        let foot = xy(point.x, rows.predict(at, point.x));
        overlay
            .line(&[point, foot], tone.faded(0.7).pen(if points.len() > 12 { 0.7 } else { 1.5 }));
        if points.len() <= 4
            && (overlay.view.to_pixel(foot) - overlay.view.to_pixel(point)).length() > 24.0
        {
            let text = format!("r = {}", number::significant(foot.y - point.y, 3));
            overlay.label(point.towards(foot, 0.5), xy(1.0, 0.0), &text, tone);
        }
    }
}

fn legend(figure: &Figure) -> Vec<Entry> {
    let sets = regression(figure)
        .into_iter()
        .flat_map(|rows| sets(figure, rows))
        .zip(["training", "held out"]);
    let sets = sets
        .filter(|it| !it.0.0.is_empty())
        .map(|((_, shape, tone), words)| Swatch::Symbol(shape).means(tone, words));
    let own = has_landscape(figure).then(|| Swatch::Line.means(Tone::Accent, "the run’s fit"));
    let best = own
        .as_ref()
        .and_then(|_| results::best_on_show(figure))
        .map(|_| Swatch::Line.means(Tone::Theory, "the best fit"));
    sets.chain(own).chain(best).collect()
}

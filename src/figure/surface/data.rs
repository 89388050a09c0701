//! The points of a line fit, with the line that the present (w, b) stands for and its residuals.

use crate::data::least_squares::Moments;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Place, Plot, Presence, Shelf};
use crate::figure::run::path::PATH;
use crate::figure::{Figure, Grip, widgets};
use crate::geometry::{Point, Range, Viewport, Xy, round_step, snap, xy};
use crate::number::{self, short};
use crate::paint::{Shape, Tone, axes};
use crate::scene::Source;
use maud::{Markup, html};

pub const DATA: Instrument = Instrument {
    name: "data",
    switch: Some((Shelf::View, "Data")),
    presence: Presence::Usual,
    applies: |figure| !points(figure).is_empty(),
    place: Place::Twin,
    markup,
    plot: Some(Plot {
        press: |_, _| Some(Grip::new(0, lift_line)),
        reframe: Some(|scene, view| scene.frame = [view.x, view.y]),
        ..Plot::framed_by(|figure, size| Viewport {
            x: figure.scene.frame[0],
            y: figure.scene.frame[1],
            size,
        })
    }),
    layers: &[("data", draw)],
    actions: &[("best-fit", |figure, _, _| best_fit(figure))],
    ..BLANK
};

/// The points kept out of the fit.
pub const UNSEEN: Instrument = Instrument {
    name: "unseen",
    applies: |figure| figure.has(&DATA) && !figure.scene.unseen.is_empty(),
    place: Place::Nowhere,
    layers: &[("data", draw_unseen)],
    ..BLANK
};

/// Where across the plot the line's two handles sit.
const HANDLE_SHARES: [f64; 2] = [0.2, 0.88];

fn points(figure: &Figure) -> &[Xy] {
    if let Source::Data(points) = figure.scene.source() { points } else { &[] }
}

fn on_line(line: &Point, x: f64) -> Xy {
    xy(x, line[0] * x + line[1])
}

fn markup(figure: &Figure) -> Markup {
    let (focus, unseen) = (figure.focus(), &figure.scene.unseen);
    let [w, b] = [focus.at[0], focus.at[1]];
    let line = format!("y = {}", widgets::linear(&[(w, "x"), (b, "")]));
    let mut rows = vec![
        ("Line", Tone::Accent, line.clone()),
        ("Loss on the data", Tone::Ink, short(focus.value)),
    ];
    if let Ok(moments) = Moments::of(unseen) {
        let loss = if figure.has(&UNSEEN) { short(moments.loss(w, b)) } else { "?".into() };
        rows.push(("Loss on unseen points", Tone::Violet, loss));
    }
    html! {
        (widgets::plot(&format!("The data, and the line {line}"), true))
        (widgets::readings(&rows))
        div.row {
            @if figure.is_lab || !figure.has(&PATH) { (widgets::button("Best fit", "best-fit", "")) }
            @if !unseen.is_empty() { (widgets::choice("Unseen points", "switch", UNSEEN.name, figure.has(&UNSEEN))) }
        }
        @if let Some(reason) = figure.notice_from(DATA.name) { (widgets::note(reason)) }
    }
}

fn draw_residuals(board: &mut Board, points: &[Xy], line: &Point, tone: Tone) {
    let pen = tone.faded(0.7).pen(if points.len() > 40 { 0.6 } else { 1.5 });
    for &point in points {
        board.line(&[point, on_line(line, point.x)], pen);
    }
}

fn draw(figure: &Figure, board: &mut Board) {
    axes::plain(board, ["x", "y"], true);
    let (line, points, range) = (figure.focus().at, points(figure), board.view.x);
    let ends = |line: &Point| range.ends().map(|x| on_line(line, x));
    if let Some(last) =
        figure.run().iterates.last().filter(|_| figure.has(&PATH) && figure.cursor().is_none())
    {
        board.line(&ends(last), Tone::Accent.pen(1.5).dashed());
        let text = format!("after {} steps", figure.last_step());
        board.label(on_line(last, range.at(0.3)), xy(-1.0, -1.0), &text, Tone::Accent);
    }
    draw_residuals(board, points, &line, Tone::Warning);
    board.line(&ends(&line), Tone::Accent.pen(2.0));
    for (index, share) in HANDLE_SHARES.into_iter().enumerate() {
        let at = on_line(&line, range.at(share));
        let label =
            format!("{} end of the line, at height {}", ["Left", "Right"][index], short(at.y));
        board.offer(at, label, Grip::new(index, tilt_line));
    }
    for (index, &point) in points.iter().enumerate() {
        if points.len() <= 5 {
            let (foot, residual) = (on_line(&line, point.x), on_line(&line, point.x).y - point.y);
            if (board.view.to_pixel(foot) - board.view.to_pixel(point)).length() > 24.0 {
                board.label(
                    point.towards(foot, 0.5),
                    xy(1.0, 0.0),
                    &format!("r = {}", number::significant(residual, 3)),
                    Tone::Warning,
                );
            }
            board.disc(point, 12.0, Tone::Accent.faded(0.16));
        }
        board.symbol(point, Shape::Circle, if points.len() > 40 { 2.5 } else { 5.0 }, Tone::Ink);
        if board.view.contains(point) {
            let label =
                format!("Data point {}, at {}", index + 1, number::point(&[point.x, point.y]));
            board.hold(point, label, Grip::new(index, move_point));
        }
    }
}

fn draw_unseen(figure: &Figure, board: &mut Board) {
    draw_residuals(board, &figure.scene.unseen, &figure.focus().at, Tone::Violet);
    for &point in &figure.scene.unseen {
        board.symbol(point, Shape::Diamond, 4.0, Tone::Violet);
    }
}

/// Sets the line with slope `w` through a point, in numbers as round as the picture allows.
fn set_line(figure: &mut Figure, w: f64, through: Xy) {
    let [x, y]: [Range; 2] = figure.scene.frame;
    let w = snap(w, round_step(y.width() / x.width() / 400.0));
    let line = Point::new(&[w, snap(through.y - w * through.x, round_step(y.width() / 400.0))]);
    if line.is_finite() {
        figure.scene.choose_start(line);
        figure.pause_at(None);
    }
}

fn tilt_line(figure: &mut Figure, index: usize, to: Xy) {
    let range = figure.scene.frame[0];
    let pivot = on_line(&figure.focus().at, range.at(HANDLE_SHARES[1 - index]));
    set_line(figure, (to.y - pivot.y) / (range.at(HANDLE_SHARES[index]) - pivot.x), pivot);
}

fn lift_line(figure: &mut Figure, _: usize, to: Xy) {
    set_line(figure, figure.focus().at[0], to);
}

fn move_point(figure: &mut Figure, index: usize, to: Xy) {
    let mut moved = points(figure).to_vec();
    if let Some(point) = moved.get_mut(index) {
        *point = to;
    }
    if let Err(problem) = figure.scene.set_source(Source::Data(moved)) {
        figure.refuse("data", problem.message);
    }
}

fn best_fit(figure: &mut Figure) {
    match Moments::of(points(figure)).and_then(|moments| moments.fit()) {
        Ok(fit) => {
            figure.scene.choose_start(Point::new(&[fit.w, fit.b]));
            figure.pause_at(None);
        }
        Err(reason) => figure.notice = Some((DATA.name, reason)),
    }
}

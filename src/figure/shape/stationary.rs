//! Every stationary point in view, marked and named, and every line of them.

use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Shelf};
use crate::figure::surface::curve;
use crate::figure::{Figure, widgets};
use crate::geometry::{Point, Xy, xy};
use crate::landscape::curvature::PointKind;
use crate::landscape::grid::Grid;
use crate::landscape::stationary::{self, Flat, Stationary};
use crate::number::{self, short};
use crate::paint::{Shape, Tone};
use crate::scene::values::write_numbers;
use maud::{Markup, html};
use std::rc::Rc;

pub const STATIONARY: Instrument = Instrument {
    name: "stationary",
    switch: Some((Shelf::Shape, "Stationary points")),
    markup,
    layers: &[("curve", draw), ("map", draw)],
    ..BLANK
};

/// Past this many, points are marked but not named on the plot, and only the lowest are listed.
const MOST_NAMED: usize = 9;

fn found(figure: &Figure) -> Rc<Stationary> {
    let window = figure.visible_window();
    let ends: Vec<f64> = window.iter().flat_map(|range| range.ends()).collect();
    figure.remember(STATIONARY.name, &[&ends], &|| {
        let mut found = stationary::find(figure.scene.objective(), &window);
        found.points.sort_unstable_by(|a, b| a.value.total_cmp(&b.value));
        found
    })
}

fn style(kind: PointKind) -> (Shape, Tone, &'static str) {
    match kind {
        PointKind::Minimum => (Shape::TriangleDown, Tone::Theory, "▼"),
        PointKind::Maximum => (Shape::TriangleUp, Tone::Warning, "▲"),
        PointKind::Saddle => (Shape::Diamond, Tone::Violet, "◆"),
        PointKind::Undecided => (Shape::Square, Tone::Gold, "■"),
    }
}

fn name_of_flat(flat: &Flat, dimension: usize) -> &'static str {
    match (flat.kind, dimension) {
        (_, 1) => "a level stretch",
        _ if flat.is_region => "a level region",
        (PointKind::Minimum, _) => "a line of minima",
        (PointKind::Maximum, _) => "a line of maxima",
        _ => "a line of stationary points",
    }
}

/// Whether no other stationary point and no sample of the view is lower, rounding apart.
fn is_lowest(figure: &Figure, at: &Point, value: f64) -> bool {
    let floor = value - 8.0 * figure.scene.objective().rounding(at).value - 1e-12 * value.abs();
    let is_lower = |other: f64| other < floor;
    let window = figure.visible_window();
    let has_lower_sample = match window[..] {
        [x, y] => figure
            .remember(STATIONARY.name, &[&x.ends(), &y.ends()], &|| {
                Grid::sample(figure.scene.objective(), [x, y], [160, 160])
            })
            .values
            .iter()
            .copied()
            .any(is_lower),
        _ => curve::profile(figure).curve.iter().any(|sample| is_lower(sample.y)),
    };
    !has_lower_sample && !found(figure).points.iter().any(|point| is_lower(point.value))
}

fn markup(figure: &Figure) -> Markup {
    let (found, letter) = (found(figure), figure.letter());
    let unlisted = found.points.len().saturating_sub(MOST_NAMED);
    html! {
        (widgets::title("Stationary points in this view"))
        ul.points {
            @for point in found.points.iter().take(MOST_NAMED) {
                @let (_, tone, symbol) = style(point.kind);
                li {
                    b class=(tone.class()) { (symbol) " " (point.kind.name()) }
                    button.link type="button" data-do="start" value=(write_numbers(&point.at)) title="Start here" {
                        (number::point(&point.at))
                    }
                    span { (letter) " = " (short(point.value)) }
                }
            }
            @for flat in found.flats.iter().take(MOST_NAMED) {
                li {
                    b class=(style(flat.kind).1.class()) { (name_of_flat(flat, figure.scene.dimension())) }
                    span { (letter) " = " (short(flat.value)) }
                }
            }
        }
        @if let Some(lowest) = found.points.first().filter(|point| is_lowest(figure, &point.at, point.value)) {
            (widgets::note(&format!("{letter} = {} is the lowest in this view.", short(lowest.value))))
        }
        @if !found.is_complete {
            (widgets::note("There may be more than these. Zoom in to see them all."))
        } @else if unlisted > 0 {
            (widgets::note(&format!("These are the lowest. The other {unlisted} are marked on the plot.")))
        } @else if found.points.is_empty() && found.flats.is_empty() {
            (widgets::note("None. Nowhere in this view is the slope zero."))
        } @else if found.points.iter().any(|point| point.kind == PointKind::Undecided) {
            (widgets::note("Undecided means that the curvature test cannot tell: the point may be a minimum, a maximum or a shelf."))
        }
    }
}

fn draw(figure: &Figure, board: &mut Board) {
    let found = found(figure);
    for (index, flat) in found.flats.iter().enumerate() {
        let tone = style(flat.kind).1;
        let line: Vec<Xy> = flat.line.iter().map(|at| figure.place(at, flat.value)).collect();
        let is_area = flat.is_region && figure.scene.dimension() == 2;
        if is_area {
            board.area(&line, tone.faded(0.15));
        }
        board.line(&line, tone.pen(2.5));
        if let Some(&at) = line.get(line.len() / 3).filter(|_| index < 3) {
            let middle =
                line.iter().fold(xy(0.0, 0.0), |sum, &at| sum + at * (1.0 / line.len() as f64));
            board.label(
                if is_area { middle } else { at },
                xy(1.0, -1.0),
                name_of_flat(flat, figure.scene.dimension()),
                tone,
            );
        }
    }
    let is_crowded = found.points.len() > MOST_NAMED;
    for point in &found.points {
        let ((shape, tone, _), at) = (style(point.kind), figure.place(&point.at, point.value));
        board.symbol(at, shape, if is_crowded { 2.8 } else { 4.6 }, tone);
        if !is_crowded {
            let side = if point.kind == PointKind::Maximum { -1.0 } else { 1.0 };
            board.label(at, xy(0.0, side), point.kind.name(), tone);
        }
    }
}

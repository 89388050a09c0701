//! Every stationary point in view, marked and named, and every line of them. Minima at kinks are
//! shown too, since they may be the lowest of all.

use super::ON_SHAPE;
use crate::descent::plots::curve;
use crate::descent::{
    CURVE, MAP, dimension, letter, objective, on_plot, per_objective, setup, visible_window,
};
use analysis::landscape::grid::Grid;
use analysis::landscape::point_kind::PointKind;
use analysis::landscape::stationary::{self, Flat, StationaryPoint};
use figure::legend::{self, Swatch};
use figure::prelude::*;
use std::rc::Rc;

pub static STATIONARY: Instrument = Instrument {
    name: "stationary",
    is_listed: true,
    switch: Some((Shelf::Shape, "Stationary points", "The minima, maxima and saddles in view")),
    markup,
    layers: &[(&CURVE, draw), (&MAP, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(legend),
    ],
    ..ON_SHAPE
};

/// Past this many, points are marked but not named on the plot, and only the lowest are listed.
const MOST_NAMED: usize = 9;

struct Found {
    /// From the lowest up.
    points: Vec<Entry>,
    flats: Vec<Flat>,
    is_complete: bool,
}

#[derive(Clone)]
struct Entry {
    point: StationaryPoint,
    is_kink: bool,
}

impl Entry {
    fn name(&self) -> &'static str {
        if self.is_kink { "minimum at a kink" } else { self.point.kind.name() }
    }
}

fn found(figure: &Figure) -> Rc<Found> {
    per_objective(figure, visible_window(figure), &|| {
        let (objective, window) = (objective(figure), visible_window(figure));
        let smooth = stationary::find(objective, &window);
        let kinks = stationary::kinked_minima(objective, &window);
        let entries =
            |points: Vec<_>, is_kink| points.into_iter().map(move |point| Entry { point, is_kink });
        let points: Vec<Entry> =
            entries(smooth.points, false).chain(entries(kinks, true)).collect();
        let points = math::order::sorted_by(&points, &|entry| entry.point.value);
        Found { points, flats: smooth.flats, is_complete: smooth.is_complete }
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

fn name_of_flat(flat: &Flat) -> String {
    let (first, last) = (flat.line[0], flat.line[flat.line.len() - 1]);
    if flat.is_region {
        return if first.len() == 1 { "a level stretch" } else { "a level region" }.into();
    }
    let chord = Xy::of(&(last - first));
    let is_on_chord = |at: &Point| {
        Xy::of(&(*at - first)).dot(chord.perpendicular()).abs() <= 1e-4 * chord.dot(chord)
    };
    let shape = match first == last {
        true => "a ring",
        false if flat.line.iter().all(is_on_chord) => "a line",
        false => "a curve",
    };
    match flat.kind {
        PointKind::Minimum => format!("{shape} of minima"),
        PointKind::Maximum => format!("{shape} of maxima"),
        _ => format!("{shape} of stationary points"),
    }
}

/// Whether no flat and no sample of the view is lower, rounding apart.
fn is_lowest(figure: &Figure, at: &Point, value: f64) -> bool {
    let floor = value - 8.0 * objective(figure).rounding(at).value - 1e-12 * value.abs();
    let is_lower = |other: f64| other < floor;
    let window = visible_window(figure);
    let has_lower_sample = match window[..] {
        [x, y] => {
            let sample = || Grid::sample(objective(figure), [x, y], [160, 160]);
            per_objective(figure, (x, y), &sample).values.iter().copied().any(is_lower)
        }
        _ => curve::profile(figure).curve.iter().any(|sample| is_lower(sample.y)),
    };
    !has_lower_sample && !found(figure).flats.iter().any(|flat| is_lower(flat.value))
}

/// What the values around them say of the listed points that the curvature test leaves undecided.
fn about_undecided(figure: &Figure) -> Rc<String> {
    per_objective(figure, visible_window(figure), &|| {
        let (objective, window) = (objective(figure), visible_window(figure));
        let sentence = |entry: &Entry| {
            let at = Some(entry.point).filter(|point| point.kind == PointKind::Undecided)?.at;
            let ground = match stationary::kind_by_values(objective, &window, &at) {
                PointKind::Minimum => "the ground is higher every way, as at a minimum",
                PointKind::Maximum => "the ground is lower every way, as at a maximum",
                PointKind::Saddle if at.len() == 1 => {
                    "the ground is higher one way and lower the other: a shelf"
                }
                PointKind::Saddle => "there is both higher and lower ground: a saddle",
                PointKind::Undecided => "the values do not tell either",
            };
            Some(format!(" Close to {} {ground}.", number::point(&at)))
        };
        found(figure).points.iter().take(MOST_NAMED).filter_map(sentence).collect()
    })
}

fn markup(figure: &Figure) -> Markup {
    let (found, letter, undecided) = (found(figure), letter(figure), about_undecided(figure));
    let excess = |count: usize| count.saturating_sub(MOST_NAMED);
    let unlisted = excess(found.points.len()) + excess(found.flats.len());
    html! {
        (widgets::title("Stationary points in this view"))
        ul.points {
            @for entry @ Entry { point, .. } in found.points.iter().take(MOST_NAMED) {
                @let (_, tone, symbol) = style(point.kind);
                li {
                    b class=(tone.class()) { (symbol) " " (entry.name()) }
                    button.link type="button" data-do=(setup::START.name) disabled[figure.is_locked(&setup::START)]
                        value=(values::write_numbers(&point.at)) title="Start here" {
                        (number::point(&point.at))
                    }
                    span { (letter) " = " (short(point.value)) }
                }
            }
            @for flat in found.flats.iter().take(MOST_NAMED) {
                li {
                    b class=(style(flat.kind).1.class()) { (name_of_flat(flat)) }
                    span { (letter) " = " (short(flat.value)) }
                }
            }
        }
        @if let Some(Entry { point, .. }) = found.points.first().filter(|it| is_lowest(figure, &it.point.at, it.point.value)) {
            (widgets::note(&format!("{letter} = {} is the lowest in this view.", short(point.value))))
        }
        @if found.points.iter().take(MOST_NAMED).any(|entry| entry.is_kink) {
            (widgets::note("A kink is not stationary: it has no one slope."))
        }
        @if !undecided.is_empty() {
            (widgets::note(&format!("Undecided means that the curvature test cannot tell.{undecided}")))
        }
        @if !found.is_complete {
            (widgets::note("There may be more than these. Zoom in to see them all."))
        } @else if unlisted > 0 {
            (widgets::note(&format!("The plot marks {unlisted} more.")))
        } @else if found.points.is_empty() && found.flats.is_empty() {
            (widgets::note("None. Nowhere in this view is the slope zero."))
        }
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let found = found(figure);
    for (index, flat) in found.flats.iter().enumerate() {
        let tone = style(flat.kind).1;
        let line: Vec<Xy> = flat.line.iter().map(|at| on_plot(at, flat.value)).collect();
        let is_area = flat.is_region && dimension(figure) == 2;
        if is_area {
            overlay.area(&line, tone.faded(0.15));
        }
        overlay.line(&line, tone.pen(2.5));
        if let Some(&at) = line.get(line.len() / 3).filter(|_| index < 3) {
            let middle =
                line.iter().fold(xy(0.0, 0.0), |sum, &at| sum + at * (1.0 / line.len() as f64));
            let at = if is_area { middle } else { at };
            overlay.label(at, xy(1.0, -1.0), &name_of_flat(flat), tone);
        }
    }
    let is_crowded = found.points.len() > MOST_NAMED;
    for entry @ Entry { point, .. } in &found.points {
        let ((shape, tone, _), at) = (style(point.kind), on_plot(&point.at, point.value));
        overlay.symbol(at, shape, if is_crowded { 2.8 } else { 4.6 }, tone);
        if !is_crowded {
            let side = if point.kind == PointKind::Maximum { -1.0 } else { 1.0 };
            overlay.label(at, xy(0.0, side), entry.name(), tone);
        }
    }
}

fn legend(figure: &Figure) -> Vec<legend::Entry> {
    let (found, mut entries) = (found(figure), Vec::new());
    let points = found.points.iter().map(|it| {
        (Swatch::Symbol(style(it.point.kind).0), it.point.kind, it.point.kind.name().into())
    });
    let flats = found.flats.iter().map(|it| {
        (if it.is_region { Swatch::Patch } else { Swatch::Line }, it.kind, name_of_flat(it))
    });
    for entry in points.chain(flats).map(|(swatch, kind, words)| (swatch, style(kind).1, words)) {
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    }
    entries
}

//! The objective along the edge of a lone constraint, against the distance walked on it.

use super::probe::{self, PROBE};
use super::region::zero_lines;
use super::{EDGE, ON_SET, feasible};
use crate::descent::{dimension, letter, objective, visible_window};
use analysis::constrained::slope_at;
use analysis::landscape::grid::Grid;
use figure::prelude::*;
use std::rc::Rc;

pub static ALONG: Instrument = Instrument {
    name: "along",
    switch: Some((Shelf::Shape, "Along the edge", "The objective, on a walk along the constraint")),
    applies: |figure| {
        dimension(figure) == 2 && feasible(figure).is_some_and(|it| it.constraints.len() == 1)
    },
    is_outcome: true,
    place: Place::Twin,
    markup: |figure| {
        let title = format!("{} along the curve", letter(figure));
        html! { (widgets::title(&title)) (widgets::plot(&format!("{title}, against the distance along it"), figure.shows(&PROBE))) }
    },
    plot: Some(Plot { title: Some("Along the edge"), press, ..Plot::framed_by(view) }),
    layers: &[(&ALONG, draw)],
    ..ON_SET
};

const DRAG: Drag = Drag::or_tap(drag);
const CELLS: usize = 160;

/// Points of the edge, each with its distance and its value. Between pieces the value is NaN.
fn walk(figure: &Figure) -> Rc<Vec<(Xy, Xy)>> {
    let (feasible, window) = (feasible(figure).expect("it needs a set"), visible_window(figure));
    figure.remember((Same(feasible.clone()), window.clone()), &|| {
        let (g, mut walk, mut distance) = (&feasible.edges[0], Vec::new(), 0.0);
        for mut line in zero_lines(g, &Grid::sample(g, [window[0], window[1]], [CELLS; 2])) {
            // A loop is cut at its rightmost point, and walked anticlockwise if it encloses g < 0.
            line.reverse();
            if line.len() > 2 && line.first() == line.last() {
                line.pop();
                let rightmost =
                    math::order::ascending(&Vec::from_iter(line.iter().map(|at| -at.x)))[0];
                line.rotate_left(rightmost);
                line.push(line[0]);
            }
            for (index, &at) in line.iter().enumerate() {
                distance += (at - line[index.saturating_sub(1)]).length();
                walk.push((at, xy(distance, slope_at(objective(figure), at).0)));
            }
            walk.extend(line.last().map(|&at| (at, xy(distance, f64::NAN))));
            distance += 0.05 * window[0].width();
        }
        walk
    })
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let walk = walk(figure);
    let [x, y] =
        [|at: Xy| at.x, |at: Xy| at.y].map(|part| Range::holding(walk.iter().map(|it| part(it.1))));
    // The tracing of an edge leaves a little noise, which a level walk must not magnify.
    let y = Range::around(y.centre(), 0.5 * y.width().max(0.1 * y.centre().abs()));
    axes::with_gutter(Viewport { x, y: y.padded(0.2, 0.2), size }, Scale::Plain)
}

fn nearest(walk: &[(Xy, Xy)], distance: &dyn Fn(&(Xy, Xy)) -> f64) -> Option<(Xy, Xy)> {
    walk.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
}

fn press(figure: &mut Figure, _: Xy) -> Option<Drag> {
    figure.shows(&PROBE).then_some(DRAG)
}

fn drag(figure: &mut Figure, _: usize, to: Xy) {
    if let Some((at, _)) = nearest(&walk(figure), &|it| (it.1.x - to.x).abs()) {
        probe::put(figure, at, 9.0);
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (walk, at) = (walk(figure), probe::point(figure));
    if walk.is_empty() {
        let middle = overlay.view.size * 0.5;
        return overlay.pixel_label(
            middle,
            xy(0.0, -1.0),
            "no edge crosses this view",
            Tone::Muted,
        );
    }
    axes::plain(overlay, ["distance", ""], true);
    overlay.line(&Vec::from_iter(walk.iter().map(|it| it.1)), EDGE.pen(2.5));
    let reach = 2.0 * visible_window(figure)[0].width() / CELLS as f64;
    let foot = nearest(&walk, &|it| (it.0 - at).length()).filter(|it| (it.0 - at).length() < reach);
    let (Some((_, place)), Some(feasible)) =
        (foot.filter(|_| figure.shows(&PROBE)), feasible(figure))
    else {
        return;
    };
    let ((value, slope), normal) =
        (slope_at(objective(figure), at), slope_at(&feasible.edges[0], at).1);
    let rise = Some(slope.dot(normal.unit().perpendicular()))
        .filter(|it| it.abs() > 1e-7 * slope.length())
        .unwrap_or(0.0);
    let (pixel, way) =
        (overlay.view.to_pixel(xy(place.x, value)), overlay.view.heading(xy(1.0, rise)));
    overlay.pixel_line(&[pixel - way * 42.0, pixel + way * 42.0], Tone::Ink.pen(1.2));
    overlay.handle(
        xy(place.x, value),
        format!("Distance along the curve, {}", significant(place.x, 3)),
        DRAG,
    );
    let side = way.perpendicular() * if pixel.y < 0.5 * overlay.view.size.y { 1.0 } else { -1.0 };
    overlay.pixel_label(
        pixel + side * 8.0,
        side,
        &format!("slope {}", significant(rise, 2)),
        Tone::Ink,
    );
}

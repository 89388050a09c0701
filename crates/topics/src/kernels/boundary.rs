//! The score over the plane of the points: its shading, the boundary and the edges of the band.

use super::fit::shown;
use super::fitted::Fitted;
use crate::svm::{FEW, ON_CLASSES, PLANE, classes, style};
use analysis::landscape::contours::{Contour, trace_continuous};
use analysis::landscape::grid::Grid;
use figure::prelude::*;
use std::rc::Rc;

pub static BOUNDARY: Instrument = Instrument {
    name: "boundary",
    is_outcome: true,
    switch: Some((Shelf::View, "Boundary", "Where the score is 0 and ±1, and the support vectors")),
    presence: Presence::Usual,
    applies: super::is_in_use,
    place: Place::Nowhere,
    layers: &[(&PLANE, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(crate::svm::legends::solution),
    ],
    ..ON_CLASSES
};

/// The side of a cell of the grid, in pixels.
const CELL: f64 = 4.0;
/// Cells times support vectors. Past this the cells grow.
const MOST_WORK: f64 = 3e7;
/// Of the largest multiplier, or of 1: a smaller score has no sure sign.
const ROUNDING: f64 = 1e-12;
/// Of each sign.
const SHADES: u16 = 24;
const MOST_RINGED: usize = 400;
/// Past this many support vectors their multipliers are shown by size alone.
const MOST_LABELLED: usize = 5;

struct Drawing {
    shade: Rc<Shade>,
    /// At −1, 1 and 0.
    contours: Vec<Contour>,
}

pub fn scores(fitted: &Fitted, window: [Range; 2], cells: [usize; 2]) -> Grid {
    Grid::of(|xs, ys| fitted.score_grid(xs, ys), window, cells)
}

/// A score that is the same everywhere has no contours, whatever its rounding may suggest. Nor has
/// the sea between narrow bumps, where it is 0 to within rounding.
pub fn contours(fitted: &Fitted, grid: &Grid, levels: &[f64]) -> Vec<Contour> {
    if fitted.is_constant() {
        return Vec::new();
    }
    let (first, stride) = (grid.corner(0), grid.columns + 1);
    let (cell, noise) =
        (grid.corner(stride + 1) - first, ROUNDING * fitted.largest_multiplier().min(1.0));
    let is_level = |at: &&mut Xy| {
        let column = (((at.x - first.x) / cell.x) as usize).min(grid.columns - 1);
        let corner = (((at.y - first.y) / cell.y) as usize).min(grid.rows - 1) * stride + column;
        [0, 1, stride, stride + 1].iter().all(|offset| grid.values[corner + offset].abs() < noise)
    };
    let mut contours = trace_continuous(&|at| fitted.score(at), grid, levels).unwrap_or_default();
    for line in contours.iter_mut().flat_map(|it| &mut it.lines) {
        line.iter_mut().filter(is_level).for_each(|at| at.x = f64::NAN);
    }
    contours
}

fn shade(grid: &Grid) -> Shade {
    let code = |cell: usize| {
        let corner =
            (grid.rows - 1 - cell / grid.columns) * (grid.columns + 1) + cell % grid.columns;
        let [low, high] =
            [corner, corner + grid.columns + 1].map(|it| grid.values[it] + grid.values[it + 1]);
        // Half as deep on the band's edge as it can ever be.
        let depth = (low + high) / (4.0 + (low + high).abs());
        (f64::from(SHADES) * (1.0 + if depth.is_nan() { 0.0 } else { depth }) + 0.5) as u16
    };
    let colours = |palette: &Palette| {
        let colour = |code: u16| {
            let depth = f64::from(code) / f64::from(SHADES) - 1.0;
            let tone = style(depth > 0.0).1;
            Palette::mix(palette.colour(Tone::Paper), palette.colour(tone), 0.27 * depth.abs())
        };
        (0..=2 * SHADES).map(colour).collect()
    };
    Shade {
        columns: grid.columns,
        codes: (0..grid.columns * grid.rows).map(code).collect(),
        colours,
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(fitted) = shown(figure).filter(|_| super::lift::has_cut(figure)) else { return };
    let (view, support) = (overlay.view, fitted.support());
    let drawing = figure.remember((Same(fitted.clone()), view), &|| {
        let cell = CELL.max((view.size.x * view.size.y * support.len() as f64 / MOST_WORK).sqrt());
        let cells =
            [view.size.x, view.size.y].map(|length| (length / cell).ceil().max(1.0) as usize);
        let grid = scores(&fitted, [view.x, view.y], cells);
        Drawing {
            shade: shade(&grid).into(),
            contours: contours(&fitted, &grid, &[-1.0, 1.0, 0.0]),
        }
    });
    overlay.shade = Some(drawing.shade.clone());
    let is_few = fitted.multipliers.len() <= FEW;
    if support.len() <= MOST_RINGED {
        ring_support(figure, overlay, &fitted, &support);
    }
    for contour in &drawing.contours {
        let pen = match contour.level {
            0.0 => Tone::Ink.pen(1.8),
            _ => Tone::Curve.faded(if is_few { 1.0 } else { 0.7 }).pen(1.0).dashed(),
        };
        contour.lines.iter().for_each(|line| overlay.line(line, pen));
    }
}

fn ring_support(figure: &Figure, overlay: &mut Overlay, fitted: &Fitted, support: &[usize]) {
    let (points, largest) = (&classes(figure).points, fitted.largest_multiplier());
    if points.len() > FEW {
        // A canvas fills two discs far faster than it strokes a ring.
        for (radius, tone) in [(6.2, Tone::Gold), (5.2, Tone::Paper)] {
            support.iter().for_each(|&index| overlay.disc(points[index], radius, tone.solid()));
        }
        // A faint point in a ring would pass for a hollow one.
        for &index in support {
            let (shape, tone, _) = style(classes(figure).is_positive[index]);
            overlay.plain_symbol(points[index], shape, 3.2, tone.solid());
        }
        return;
    }
    let is_labelled = support.len() <= MOST_LABELLED
        && points.len() <= 4 * MOST_LABELLED
        && !fitted.is_constant()
        && !figure.shows(&super::bars::BARS);
    for &index in support {
        let (at, multiplier) = (points[index], fitted.multipliers[index]);
        let radius = 8.0 + 6.0 * (multiplier / largest).sqrt();
        let centre = overlay.view.to_pixel(at);
        if multiplier > 0.0 {
            overlay.disc(at, radius, Tone::Gold.faded(0.16));
        }
        overlay.ring(centre, radius, Tone::Gold.pen(1.1));
        if is_labelled && overlay.view.contains(at) {
            let (side, text) = (xy(0.0, -1.0), format!("a = {}", significant(multiplier, 3)));
            overlay.pixel_label(centre + side * (radius - 8.0), side, &text, Tone::Gold);
        }
    }
}

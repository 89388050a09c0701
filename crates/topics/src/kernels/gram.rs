//! The kernel of every pair of points, as a matrix with one class first.

use super::choice::Family;
use super::choice::choice;
use crate::dataset::{select, selected};
use crate::descent::per_objective;
use crate::svm::{ON_CLASSES, PLANE, classes, style};
use data::split::thinned;
use figure::prelude::*;
use std::rc::Rc;

pub static GRAM: Instrument = Instrument {
    name: "gram",
    switch: Some((Shelf::Theory, "Gram matrix", "The kernel of every pair of points")),
    place: Place::Twin,
    markup,
    plot: Some(Plot {
        title: Some("Gram matrix"),
        backdrop,
        press: |_, _| Some(Drag::or_tap(select_row)),
        ..Plot::framed_by(view)
    }),
    layers: &[(&GRAM, outline_row), (&PLANE, link_selected)],
    ..ON_CLASSES
};

const MOST_ROWS: usize = 150;
/// Of each sign.
const SHADES: u16 = 32;

struct Matrix {
    /// The point that each row stands for.
    rows: Vec<usize>,
    entries: Vec<f64>,
    /// The greatest size of an entry.
    greatest: f64,
}

fn matrix(figure: &Figure) -> Rc<Matrix> {
    let (classes, kernel) = (classes(figure), choice(figure));
    per_objective(figure, kernel, &|| {
        let some = thinned(&Vec::from_iter(0..classes.points.len()), MOST_ROWS);
        let class =
            |class| some.iter().copied().filter(move |&it| classes.is_positive[it] == class);
        let rows: Vec<usize> = class(true).chain(class(false)).collect();
        let entry = |cell: usize| {
            let [x, z] = [cell / rows.len(), cell % rows.len()].map(|it| classes.points[rows[it]]);
            kernel.between(x, z)
        };
        let entries: Vec<f64> = (0..rows.len().pow(2)).map(entry).collect();
        let greatest = entries.iter().fold(0.0, |most, it| it.abs().max(most));
        Matrix { rows, entries, greatest }
    })
}

fn markup(figure: &Figure) -> Markup {
    let matrix = matrix(figure);
    let (count, greatest) = (matrix.rows.len(), significant(matrix.greatest, 3));
    let pairs = if count < classes(figure).points.len() {
        format!("pairs of {count} of the points")
    } else {
        "each pair".into()
    };
    let title = match matrix.greatest.is_finite() {
        false => "K overflows at these points".into(),
        _ if matrix.entries.iter().any(|&it| it < 0.0) => {
            format!("K for {pairs}: up to {greatest}, and red below 0")
        }
        _ => format!("K for {pairs}: from 0 (blank) to {greatest}"),
    };
    html! { (widgets::title(&title)) (widgets::plot(&format!("The Gram matrix of {count} points, with the positive class first."), false)) }
}

/// A cell is one unit square. Row r lies between the heights −r − 1 and −r.
fn view(figure: &Figure, size: Xy) -> Viewport {
    let count = matrix(figure).rows.len().max(1) as f64;
    let x = Range::repaired(0.0, count).padded(0.09, 0.01);
    Viewport { x, y: Range::repaired(-count, 0.0).padded(0.01, 0.01), size }.with_equal_scales()
}

fn select_row(figure: &mut Figure, _: usize, at: Xy) {
    select(figure, matrix(figure).rows.get(-at.y as usize).copied());
}

fn shade(matrix: &Matrix, view: Viewport) -> Shade {
    let count = matrix.rows.len();
    let [columns, rows] = [view.size.x, view.size.y].map(|length| length.max(1.0) as usize);
    let cell = |place: f64| (0.0..count as f64).contains(&place).then_some(place as usize);
    let across =
        Vec::from_iter((0..columns).map(|it| cell(view.to_point(xy(it as f64 + 0.5, 0.0)).x)));
    let code = |entry: f64| {
        SHADES.saturating_add_signed((f64::from(SHADES) * entry / matrix.greatest).round() as i16)
    };
    let by_cell: Vec<u16> = matrix.entries.iter().map(|&it| code(it)).collect();
    let mut codes = Vec::with_capacity(columns * rows);
    for row in (0..rows).map(|it| cell(-view.to_point(xy(0.0, it as f64 + 0.5)).y)) {
        codes.extend(
            across
                .iter()
                .map(|&column| row.zip(column).map_or(SHADES, |(i, j)| by_cell[i * count + j])),
        );
    }
    let colours = |palette: &Palette| {
        let colour = |code: u16| {
            let depth = f64::from(code) / f64::from(SHADES) - 1.0;
            let tone = if depth < 0.0 { Tone::Warning } else { Tone::Curve };
            Palette::mix(palette.colour(Tone::Paper), palette.colour(tone), 0.62 * depth.abs())
        };
        (0..=2 * SHADES).map(colour).collect()
    };
    Shade { columns, codes, colours }
}

fn frame(sketch: &mut Sketch, [left, right]: [f64; 2], [top, bottom]: [f64; 2], pen: Pen) {
    sketch.line(
        &[xy(left, -top), xy(right, -top), xy(right, -bottom), xy(left, -bottom), xy(left, -top)],
        pen,
    );
}

fn backdrop(figure: &Figure, view: Viewport) -> Rc<Backdrop> {
    let matrix = matrix(figure);
    figure.remember((Same(matrix.clone()), view), &|| {
        let (mut sketch, count) = (Sketch::new(view), matrix.rows.len());
        let positives = matrix.rows.iter().filter(|&&it| classes(figure).is_positive[it]).count();
        frame(&mut sketch, [0.0, count as f64], [0.0, count as f64], Tone::Rule.pen(1.0));
        for (class, ends) in [(true, [0, positives]), (false, [positives, count])] {
            let (ends, (_, tone, name)) = (ends.map(|it| it as f64), style(class));
            if ends[1] > ends[0] {
                frame(&mut sketch, ends, ends, tone.pen(1.2));
                let middle = ends[0].midpoint(ends[1]);
                let [beside, under] =
                    [xy(0.0, -middle), xy(middle, -(count as f64))].map(|it| view.to_pixel(it));
                sketch.text(
                    beside - xy(3.0, 0.0),
                    &name[..'●'.len_utf8()],
                    tone,
                    axes::TICK_SIZE,
                    Align::Right,
                );
                sketch.text(under + xy(0.0, 13.0), name, tone, axes::TICK_SIZE, Align::Centre);
            }
        }
        if view.unit().x < 1.0 / 28.0 && matrix.greatest.is_normal() {
            // A Gaussian's entries are shares of 1, and need no more than three decimals.
            let is_share = choice(figure).family == Family::Gaussian;
            for (cell, &entry) in matrix.entries.iter().enumerate() {
                let centre = xy((cell % count) as f64 + 0.5, -((cell / count) as f64) - 0.5);
                let written = |digits: usize| match is_share {
                    true => significant(snap(entry, 0.1f64.powi(digits.min(3) as i32)), 3),
                    false => significant(entry, digits),
                };
                let fits = |text: &String| (axes::text_width(text) + 5.0) * view.unit().x < 1.0;
                if let Some(text) = (2..=6).rev().map(written).find(fits) {
                    sketch.tag(view.to_pixel(centre), &text);
                }
            }
        }
        Backdrop { shade: Some(shade(&matrix, view).into()), marks: sketch.finish() }
    })
}

fn selected_row(figure: &Figure) -> Option<usize> {
    matrix(figure).rows.iter().position(|&it| Some(it) == selected(figure))
}

fn outline_row(figure: &Figure, overlay: &mut Overlay) {
    if let Some(row) = selected_row(figure).map(|row| row as f64) {
        frame(
            overlay,
            [0.0, matrix(figure).rows.len() as f64],
            [row, row + 1.0],
            Tone::Accent.pen(1.8),
        );
    }
}

/// The selected point's row, as threads to the other points.
fn link_selected(figure: &Figure, overlay: &mut Overlay) {
    let (matrix, points) = (matrix(figure), &classes(figure).points);
    let Some(row) = selected_row(figure) else { return };
    let entries = &matrix.entries[row * matrix.rows.len()..];
    for (&other, entry) in matrix.rows.iter().zip(entries) {
        let share = entry / matrix.greatest;
        if share > 0.02 {
            overlay.line(
                &[points[matrix.rows[row]], points[other]],
                Tone::Accent.faded(0.15 + 0.7 * share).pen(0.6 + 3.0 * share),
            );
        }
    }
}

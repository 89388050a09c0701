//! The contour plot of an objective of two variables.

use crate::descent::view::{over, set_window};
use crate::descent::{ON_LANDSCAPE, dimension, objective, per_objective, variable, window};
use analysis::landscape::contours::{self, Contour};
use analysis::landscape::grid::Grid;
use analysis::landscape::levels;
use figure::prelude::*;
use formula::Objective;
use std::rc::Rc;

pub static MAP: Instrument = Instrument {
    name: "map",
    presence: Presence::Usual,
    applies: |figure| dimension(figure) == 2,
    place: Place::Stage,
    markup: |figure| super::described(figure, "contours"),
    plot: Some(Plot { title: Some("Contours"), ..PLOT }),
    offers: &[&super::Contours(&MAP)],
    ..ON_LANDSCAPE
};

pub const PLOT: Plot = Plot {
    backdrop: |figure, view| per_objective(figure, view, &|| backdrop(figure, view)),
    press: super::press,
    reframe: Some(|scene, view| set_window(scene, vec![view.x, view.y])),
    ..Plot::framed_by(view)
};

const LEVELS: usize = 15;
/// Operations spent on sampling. A long formula gets larger cells, so that panning keeps up.
const WORK: f64 = 2e7;

/// The objective sampled over a view, and the levels that suit it.
pub struct Sampling {
    pub grid: Grid,
    pub levels: Vec<f64>,
}

impl Sampling {
    pub fn of(objective: &Objective, view: Viewport) -> Self {
        let cell =
            (view.size.x * view.size.y * objective.cost() as f64 / WORK).sqrt().clamp(2.0, 8.0);
        let cells =
            [view.size.x, view.size.y].map(|length| (length / cell).ceil().max(2.0) as usize);
        let grid = Grid::sample(objective, [view.x, view.y], cells);
        Self { levels: levels::choose(objective, &grid, LEVELS), grid }
    }

    pub fn contours(&self, objective: &Objective) -> Vec<Contour> {
        contours::trace(objective, &self.grid, &self.levels).unwrap_or_default()
    }
}

pub fn sampling(figure: &Figure, view: Viewport) -> Rc<Sampling> {
    per_objective(figure, view, &|| Sampling::of(objective(figure), view))
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    over(figure, window(figure), size)
}

fn backdrop(figure: &Figure, view: Viewport) -> Backdrop {
    backdrop_of(figure, objective(figure), &sampling(figure, view), view)
}

/// For any objective in the scene's variables.
pub fn backdrop_of(
    figure: &Figure,
    objective: &Objective,
    sampling: &Sampling,
    view: Viewport,
) -> Backdrop {
    let mut sketch = Sketch::new(view);
    let mut labelled = Vec::new();
    for (index, contour) in sampling.contours(objective).iter().enumerate() {
        draw_contour(&mut sketch, contour, (index % 3 == 1).then_some(&mut labelled));
    }
    if !objective.is_total() {
        hatch_undefined(&mut sketch, &sampling.grid);
    }
    if let Some(value) = sampling.grid.constant(objective) {
        let text = format!("constant: {} throughout this view", short(value));
        sketch.pixel_label(xy(view.size.x / 2.0, 60.0), xy(0.0, -1.0), &text, Tone::Curve);
    }
    axes::plain(&mut sketch, [&variable(figure, 0), &variable(figure, 1)], false);
    Backdrop { shade: Some(Rc::new(shade(sampling))), marks: sketch.finish() }
}

/// With `labelled`, the pixels of the labels so far, a line is broken to hold its level.
fn draw_contour(sketch: &mut Sketch, contour: &Contour, labelled: Option<&mut Vec<Xy>>) {
    let size = sketch.view.size;
    let mut lines: Vec<Vec<Xy>> = contour.lines.iter().map(|line| sketch.pixels(line)).collect();
    if let Some(labelled) = labelled {
        let text = significant(contour.level, 6);
        let half = axes::text_width(&text) / 2.0 + 3.0;
        let has_room = |at: &&Xy| {
            (half + 44.0..size.x - half - 6.0).contains(&at.x)
                && (14.0..size.y - 14.0).contains(&at.y)
                && labelled.iter().all(|&other| (other - **at).length() > 2.0 * half + 14.0)
        };
        let distance = |at: &Xy| (*at - xy(0.85 * size.x, 0.12 * size.y)).length();
        let long = lines.iter().filter(|line| line.len() > 70).flatten();
        if let Some(&at) = long.filter(has_room).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        {
            let is_covered =
                |pixel: &&mut Xy| (pixel.x - at.x).abs() < half && (pixel.y - at.y).abs() < 7.0;
            lines.iter_mut().flatten().filter(is_covered).for_each(|pixel| pixel.x = f64::NAN);
            sketch.text(at, &text, Tone::Curve, 10.0, Align::Centre);
            labelled.push(at);
        }
    }
    for line in &lines {
        sketch.pixel_line(line, Tone::Curve.faded(0.36).pen(0.75));
    }
}

fn shade(sampling: &Sampling) -> Shade {
    let Sampling { grid, levels } = sampling;
    let stride = grid.columns + 1;
    let mut heights = Vec::with_capacity(grid.columns * grid.rows);
    let mut band = 0;
    for row in (0..grid.rows).rev() {
        let (lower, upper) = (&grid.values[row * stride..], &grid.values[(row + 1) * stride..]);
        for column in 0..grid.columns {
            let value =
                0.25 * (lower[column] + lower[column + 1] + upper[column] + upper[column + 1]);
            band = levels::band(levels, value, band);
            heights.push((255 * band).checked_div(levels.len()).unwrap_or(255) as u16);
        }
    }
    let colours = |palette: &Palette| {
        (0..=255).map(|height| palette.band(f64::from(height) / 255.0)).collect()
    };
    Shade { columns: grid.columns, codes: heights, colours }
}

/// Strokes along the grid's diagonals wherever the objective has no value.
fn hatch_undefined(sketch: &mut Sketch, grid: &Grid) {
    let stride = grid.columns + 1;
    let mut hatched = Vec::new();
    for offset in (0..grid.columns + grid.rows).step_by(4) {
        let rows =
            grid.rows.saturating_sub(offset)..=grid.rows.min(grid.rows + grid.columns - offset);
        let diagonal: Vec<usize> =
            rows.map(|row| row * stride + row + offset - grid.rows).collect();
        for stroke in
            diagonal.split(|&index| !grid.values[index].is_nan()).filter(|it| it.len() > 1)
        {
            let ends = [stroke[0], stroke[stroke.len() - 1]].map(|index| grid.corner(index));
            sketch.line(&ends, Tone::Muted.faded(0.25).pen(1.0));
            hatched.push((stroke.len(), ends[0].towards(ends[1], 0.5)));
        }
    }
    let longest = hatched.iter().map(|stroke| stroke.0).max().unwrap_or(0);
    hatched.retain(|stroke| stroke.0 + 2 >= longest);
    if let Some(&(_, middle)) = hatched.get(hatched.len() / 2) {
        sketch.label(middle, xy(0.0, -1.0), "not defined", Tone::Muted);
    }
}

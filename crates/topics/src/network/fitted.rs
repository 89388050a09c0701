//! What the network computes, over one or two features: its curve, or its shading and boundary.

use super::ON_TRAINING;
use super::chord::on_show;
use super::field::{FIELD, Kind, PICTURE_WORK, kind};
use super::look::{self, style};
use super::model::predicted;
use super::problem::fit;
use super::rows::{Task, table};
use super::unit::{self, looked_at};
use crate::descent::per_objective;
use analysis::landscape::contours::trace_continuous;
use analysis::landscape::grid::Grid;
use figure::legend::{Entry, Swatch};
use figure::prelude::*;
use std::rc::Rc;

pub static FITTED: Instrument = Instrument {
    name: "fitted",
    is_outcome: true,
    presence: Presence::Usual,
    place: Place::Nowhere,
    layers: &[(&FIELD, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(legend),
    ],
    ..ON_TRAINING
};

/// The side of a cell of the grid, in pixels.
const CELL: f64 = 4.0;
const FEWEST_CELLS: usize = 1600;

/// The features at the corners of so many cells of a view, row by row from the lowest.
pub fn lattice(view: Viewport, [columns, rows]: [usize; 2], width: usize) -> Vec<f64> {
    let mut features = Vec::new();
    for row in 0..=if width == 1 { 0 } else { rows } {
        for column in 0..=columns {
            let at =
                [view.x.at(column as f64 / columns as f64), view.y.at(row as f64 / rows as f64)];
            features.extend(&at[..width]);
        }
    }
    features
}

/// Between the four corners round a place, which is counted in cells.
pub fn interpolated(values: &[f64], [columns, rows]: [usize; 2], at: Xy) -> f64 {
    let (column, row) = ((at.x as usize).min(columns - 1), (at.y as usize).min(rows - 1));
    let along = |row: usize| {
        let corner = row * (columns + 1) + column;
        values[corner] + (values[corner + 1] - values[corner]) * (at.x - column as f64)
    };
    along(row) + (along(row + 1) - along(row)) * (at.y - row as f64)
}

/// The lines on which values at the corners of a view's cells have each level.
pub fn level_lines(
    values: &[f64],
    view: Viewport,
    cells: [usize; 2],
    levels: &[f64],
) -> Vec<Vec<Xy>> {
    let grid = Grid::of(|_, _| values.into(), [view.x, view.y], cells);
    let place =
        |at: Xy| xy(view.x.share(at.x) * cells[0] as f64, view.y.share(at.y) * cells[1] as f64);
    let contours = trace_continuous(&|at| interpolated(values, cells, place(at)), &grid, levels);
    contours.into_iter().flatten().flat_map(|contour| contour.lines).collect()
}

/// The network's outputs at these features, or those of the unit that is being looked at.
fn values_at(figure: &Figure, features: &[f64]) -> Vec<Vec<f64>> {
    let (fit, weights) = (fit(figure), &on_show(figure).0.weights);
    let inputs = fit.data.inputs.of(features);
    match looked_at(figure) {
        Some([layer, unit]) => {
            vec![fit.model.network.activations(weights, &inputs)[layer].swap_remove(unit)]
        }
        None => fit.model.network.outputs(weights, &inputs),
    }
}

/// How far one output stands above the best of the others. Two classes share one output.
fn lead(outputs: &[Vec<f64>], class: usize, place: usize) -> f64 {
    let others =
        (0..outputs.len()).filter(|&other| other != class).map(|other| outputs[other][place]);
    outputs[class][place] - others.reduce(f64::max).unwrap_or(0.0)
}

struct Map {
    shade: Rc<Shade>,
    lines: Vec<Vec<Xy>>,
    /// Whether the lines are where the class changes.
    is_boundary: bool,
}

fn map(figure: &Figure, view: Viewport) -> Map {
    let (fit, task, looked_at) = (fit(figure), table(figure).task, looked_at(figure));
    let most_cells = (PICTURE_WORK / fit.model.network.weight_count()).max(FEWEST_CELLS);
    let cell = CELL.max((view.size.x * view.size.y / most_cells as f64).sqrt());
    let cells = [view.size.x, view.size.y].map(|length| (length / cell).ceil().max(1.0) as usize);
    let mut outputs = values_at(figure, &lattice(view, cells, 2));
    let is_boundary = task != Task::Number && looked_at.is_none();
    match looked_at {
        Some([layer, _]) => unit::fit_to_colours(figure, layer, &mut outputs[0]),
        None if task == Task::Number => {
            outputs[0].iter_mut().for_each(|it| *it = 2.0 * fit.data.targets.share(*it) - 1.0)
        }
        None => {}
    }
    let code = |cell: usize| {
        let corner = (cells[1] - 1 - cell / cells[0]) * (cells[0] + 1) + cell % cells[0];
        let class = if outputs.len() == 1 { 0 } else { predicted(&outputs, corner) };
        let lead =
            lead(&outputs, class, corner).midpoint(lead(&outputs, class, corner + cells[0] + 2));
        let depth =
            if task == Task::Classes && is_boundary { lead / (1.0 + lead.abs()) } else { lead };
        if outputs.len() == 1 { look::signed_code(depth) } else { look::code(class, depth) }
    };
    let codes = (0..cells[0] * cells[1]).map(code).collect();
    let levels: &[f64] = if is_boundary { &[0.0] } else { &[-0.75, -0.25, 0.25, 0.75] };
    // Every border of the last class is another's too.
    let lines = (0..(outputs.len() - 1).max(1)).flat_map(|class| {
        let leads = Vec::from_iter((0..outputs[0].len()).map(|place| lead(&outputs, class, place)));
        level_lines(&leads, view, cells, levels)
    });
    Map {
        lines: lines.collect(),
        shade: Shade { columns: cells[0], codes, colours: look::pale }.into(),
        is_boundary,
    }
}

/// A unit's values are not in the units of the plot, so they fill its height and are labelled.
fn draw_unit(overlay: &mut Overlay, xs: &[f64], values: &[f64]) {
    let (own, view) = (Range::holding(values.iter().copied()).padded(0.25, 0.25), overlay.view);
    let point = |place: usize| xy(xs[place], view.y.at(own.share(values[place])));
    overlay.line(&Vec::from_iter((0..xs.len()).map(point)), Tone::Accent.pen(2.2));
    for place in [1, 4, 7].map(|eighths| xs.len() * eighths / 8) {
        overlay.symbol(point(place), Shape::Circle, 2.5, Tone::Accent);
        overlay.label(point(place), xy(0.0, -1.0), &significant(values[place], 2), Tone::Accent);
    }
}

fn draw_curves(figure: &Figure, overlay: &mut Overlay) {
    let xs = lattice(overlay.view, [240, 1], 1);
    let mut outputs = values_at(figure, &xs);
    if looked_at(figure).is_some() {
        return draw_unit(overlay, &xs, &outputs[0]);
    }
    let is_chance = table(figure).task == Task::Classes;
    if is_chance && outputs.len() == 1 {
        outputs.insert(0, vec![0.0; xs.len()]);
    }
    for (class, values) in outputs.iter().enumerate() {
        let height = |place: usize| match is_chance {
            true => {
                1.0 / outputs.iter().map(|other| (other[place] - values[place]).exp()).sum::<f64>()
            }
            false => values[place],
        };
        let points = Vec::from_iter(xs.iter().enumerate().map(|(place, &x)| xy(x, height(place))));
        overlay.line(&points, if is_chance { style(class).1 } else { Tone::Accent }.pen(2.2));
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (view, (moment, place)) = (overlay.view, on_show(figure));
    match kind(figure) {
        Kind::Curve => draw_curves(figure, overlay),
        Kind::Map => {
            let map =
                per_objective(figure, (Same(moment.clone()), view, looked_at(figure)), &|| {
                    map(figure, view)
                });
            overlay.shade = Some(map.shade.clone());
            let pen = if map.is_boundary {
                Tone::Accent.pen(2.0)
            } else {
                Tone::Curve.faded(0.4).pen(0.8)
            };
            map.lines.iter().for_each(|line| overlay.line(line, pen));
        }
        Kind::Scatter | Kind::Parity => {}
    }
    let subject = looked_at(figure).map_or(String::new(), |it| {
        unit::name(it) + if kind(figure) == Kind::Curve { " on its own scale, " } else { ", " }
    });
    let (text, [_, y_name]) = (subject + &place, super::field::axis_names(figure));
    // The lab has a button in the corner, and a narrow plot has no room beside the name of y.
    let corner = xy(view.size.x - if figure.is_from_lab() { 40.0 } else { 6.0 }, 11.0);
    let is_crowded = figure::paint::labels::width(&(y_name + &text), 12.5) + 14.0 > corner.x;
    let corner =
        if is_crowded || kind(figure) == Kind::Parity { view.size - xy(6.0, 11.0) } else { corner };
    overlay.text(corner, &text, Tone::Accent, 12.5, Align::Right);
}

fn legend(figure: &Figure) -> Vec<Entry> {
    match kind(figure) {
        Kind::Curve => vec![Swatch::Line.means(Tone::Accent, "the network’s output")],
        Kind::Map => vec![Swatch::Line.means(Tone::Accent, "the network’s boundary")],
        Kind::Scatter | Kind::Parity => Vec::new(),
    }
}

//! The network itself: each unit's own picture of the features, and the weights between the units.

use super::ON_TRAINING;
use super::chord::on_show;
use super::field::{Kind, kind};
use super::fitted::{interpolated, lattice};
use super::look::{self, tone_of_sign};
use super::problem::fit;
use super::rows::{Task, table};
use super::unit::{self, look_at, looked_at};
use crate::descent::{frame, per_objective};
use figure::legend::{Entry, Swatch};
use figure::prelude::*;
use std::rc::Rc;

pub static DIAGRAM: Instrument = Instrument {
    name: "diagram",
    is_outcome: true,
    switch: Some((Shelf::View, "Network", "Each unit’s own picture, and the weights")),
    presence: Presence::When(|scene| !super::design::design(scene).hidden.is_empty()),
    place: Place::Twin,
    markup,
    plot: Some(Plot {
        title: Some("Network"),
        press,
        ..Plot::framed_by(|_, size| Viewport::of_pixels(size))
    }),
    layers: &[(&DIAGRAM, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(legend),
    ],
    ..ON_TRAINING
};

/// Cells a side of a unit's picture.
const CELLS: usize = 16;
const LARGEST_TILE: f64 = 46.0;
/// A layer is set in several columns before its tiles get smaller than this.
const SMALLEST_TILE: f64 = 13.0;
/// More weights than this between two layers are drawn as their matrix.
const MOST_LINKS: usize = 300;

/// Where one layer's units stand, in pixels.
struct Column {
    /// The top left corner of each.
    corners: Vec<Xy>,
    side: f64,
    is_wrapped: bool,
}

impl Column {
    fn left(&self) -> f64 {
        self.corners[0].x
    }

    fn right(&self) -> f64 {
        self.corners[self.corners.len() - 1].x + self.side
    }
}

fn input_names(scene: &Scene) -> Vec<String> {
    let formulas = &fit(scene).data.inputs.formulas;
    match formulas.is_empty() {
        true => (0..table(scene).width()).map(|it| table(scene).column_name(it)).collect(),
        false => {
            formulas.iter().map(|it| crate::dataset::cut_name(it.0.text().trim(), "")).collect()
        }
    }
}

fn columns(scene: &Scene, size: Xy) -> Vec<Column> {
    let widths = &fit(scene).model.network.widths;
    let room = size.x / (widths.len() as f64 - 0.45);
    let largest = if table(scene).width() <= 2 { LARGEST_TILE } else { 20.0 };
    let column = |(layer, &count): (usize, &usize)| {
        // An input has its name over it.
        let name = if layer == 0 && count as f64 * 26.0 <= size.y { 13.0 } else { 0.0 };
        let side_with = |across: usize| {
            let pitch =
                (size.y / count.div_ceil(across) as f64 - name).min(0.62 * room / across as f64);
            (0.88 * pitch).min(largest).floor().max(1.0)
        };
        let better = |best: usize, across| {
            if side_with(best) < SMALLEST_TILE && side_with(across) > side_with(best) {
                across
            } else {
                best
            }
        };
        let across = (2..=8).fold(1, better);
        let (side, down) = (side_with(across), count.div_ceil(across));
        let pitch = xy(side + 1.0, (size.y / down as f64).min(1.3 * side + name + 1.0));
        let width = pitch.x * count.div_ceil(down) as f64;
        let left = 1.0 + (size.x - width - 1.0) * layer as f64 / (widths.len() - 1) as f64;
        let top = (size.y - pitch.y * (down - 1) as f64 - side + name) / 2.0;
        let corner = |unit: usize| {
            xy(
                (left + pitch.x * (unit / down) as f64).floor(),
                (top + pitch.y * (unit % down) as f64).floor(),
            )
        };
        Column { corners: (0..count).map(corner).collect(), side, is_wrapped: across > 1 }
    };
    widths.iter().enumerate().map(column).collect()
}

fn has_links([from, to]: [&Column; 2]) -> bool {
    !from.is_wrapped && !to.is_wrapped && from.corners.len() * to.corners.len() <= MOST_LINKS
}

/// From 0 to 1. It is the same for a weight at every step, so that growth is seen.
fn strength(weight: f64) -> f64 {
    1.0 - 1.0 / (1.0 + weight.abs())
}

/// Each unit's values over the frame, within ±1. None for more than two features.
fn pictures(figure: &Figure) -> Option<Vec<Vec<Vec<f64>>>> {
    let (fit, [x, y]) = (fit(figure), frame(figure));
    let width = Some(fit.data.width()).filter(|&width| width <= 2)?;
    let inputs =
        fit.data.inputs.of(&lattice(Viewport { x, y, size: xy(1.0, 1.0) }, [CELLS; 2], width));
    let mut layers = fit.model.network.activations(&on_show(figure).0.weights, &inputs);
    let (outputs, hidden) = layers.split_last_mut()?;
    for (layer, units) in hidden.iter_mut().enumerate() {
        units.iter_mut().for_each(|values| unit::fit_to_colours(figure, layer, values));
    }
    for value in outputs.iter_mut().flatten() {
        *value = match fit.model.task {
            Task::Classes => strength(*value).copysign(*value),
            _ => 2.0 * fit.data.targets.share(*value) - 1.0,
        };
    }
    Some(layers)
}

struct Drawing {
    shade: Rc<Shade>,
    /// With one feature a unit's picture is a curve.
    curves: Vec<Vec<Xy>>,
}

fn drawing(figure: &Figure, columns: &[Column], size: Xy) -> Drawing {
    let (width, height) = (size.x.ceil() as usize, size.y.ceil() as usize);
    let (mut codes, mut curves) = (vec![0; width * height], Vec::new());
    let mut paint = |corner: Xy, extent: Xy, value: &dyn Fn(Xy) -> f64| {
        for row in (0..extent.y as usize).take_while(|row| row + (corner.y as usize) < height) {
            for column in (0..extent.x as usize).take_while(|it| it + (corner.x as usize) < width) {
                let share = xy((column as f64 + 0.5) / extent.x, (row as f64 + 0.5) / extent.y);
                let pixel = (corner.y as usize + row) * width + corner.x as usize + column;
                codes[pixel] = look::signed_code(value(share));
            }
        }
    };
    for (column, units) in columns.iter().zip(pictures(figure).unwrap_or_default()) {
        for (&corner, values) in column.corners.iter().zip(units) {
            if kind(figure) == Kind::Curve {
                let point = |(nth, value): (usize, &f64)| {
                    xy(nth as f64 / CELLS as f64, 0.5 - 0.42 * value.clamp(-1.15, 1.15))
                };
                curves.push(
                    values.iter().enumerate().map(|it| corner + point(it) * column.side).collect(),
                );
            } else {
                let value =
                    |at: Xy| interpolated(&values, [CELLS; 2], xy(at.x, 1.0 - at.y) * CELLS as f64);
                paint(corner, xy(column.side, column.side), &value);
            }
        }
    }
    let (network, weights) = (&fit(figure).model.network, &on_show(figure).0.weights);
    for (layer, pair) in
        columns.windows(2).enumerate().filter(|it| !has_links([&it.1[0], &it.1[1]]))
    {
        let (matrix, [from, to]) =
            (&weights[network.layer(layer)[0].clone()], [0, 1].map(|it| pair[it].corners.len()));
        let gap = pair[1].left() - pair[0].right();
        let extent = xy(
            (gap - 8.0).min(8.0 * from as f64).floor(),
            (0.8 * size.y).min(8.0 * to as f64).floor(),
        );
        let corner = xy(pair[0].right() + (gap - extent.x) / 2.0, (size.y - extent.y) / 2.0);
        paint(corner, extent, &|at| {
            let weight = matrix[(at.y * to as f64) as usize * from + (at.x * from as f64) as usize];
            strength(weight * (from as f64).sqrt()).copysign(weight)
        });
    }
    Drawing { shade: Shade { columns: width, codes, colours: look::strong }.into(), curves }
}

fn draw_links(overlay: &mut Overlay, [from, to]: [&Column; 2], matrix: &[f64]) {
    let count = from.corners.len();
    let widest = (0.16 * from.side.min(to.side)).clamp(2.0, 4.5);
    for (index, &weight) in matrix.iter().enumerate() {
        let start = from.corners[index % count] + xy(from.side, from.side / 2.0);
        let end = to.corners[index / count] + xy(0.0, to.side / 2.0);
        let point = |part: u8| {
            let share = f64::from(part) / 8.0;
            xy(
                start.x + (end.x - start.x) * share,
                start.y + (end.y - start.y) * share * share * (3.0 - 2.0 * share),
            )
        };
        let strength = strength(weight);
        let pen = tone_of_sign(weight)
            .faded(0.08 + 0.72 * strength)
            .pen(0.4 + widest * strength * strength);
        overlay.pixel_line(&Vec::from_iter((0..=8).map(point)), pen);
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (size, moment, network) =
        (overlay.view.size, on_show(figure).0, &fit(figure).model.network);
    let columns = columns(figure, size);
    let drawing = per_objective(figure, (Same(moment.clone()), size, frame(figure)), &|| {
        drawing(figure, &columns, size)
    });
    overlay.shade = Some(drawing.shade.clone());
    for (layer, pair) in columns.windows(2).enumerate().filter(|it| has_links([&it.1[0], &it.1[1]]))
    {
        draw_links(overlay, [&pair[0], &pair[1]], &moment.weights[network.layer(layer)[0].clone()]);
    }
    drawing.curves.iter().for_each(|curve| overlay.pixel_line(curve, Tone::Curve.pen(1.4)));
    for (layer, column) in columns.iter().enumerate() {
        for (unit, &corner) in column.corners.iter().enumerate().filter(|_| column.side >= 6.0) {
            let ring = [xy(0.0, 0.0), xy(1.0, 0.0), xy(1.0, 1.0), xy(0.0, 1.0), xy(0.0, 0.0)];
            let pen = match looked_at(figure) == Some([layer, unit]) {
                true => Tone::Accent.pen(2.5),
                false => Tone::Muted.faded(0.7).pen(1.0),
            };
            overlay.pixel_line(&ring.map(|it| corner + it * column.side), pen);
        }
        let (name, align, x) = match layer {
            0 => ("in".into(), Align::Left, column.left()),
            _ if layer + 1 == columns.len() => ("out".into(), Align::Right, column.right()),
            _ if size.x < 70.0 * columns.len() as f64 => {
                (layer.to_string(), Align::Centre, column.left().midpoint(column.right()))
            }
            _ => (format!("layer {layer}"), Align::Centre, column.left().midpoint(column.right())),
        };
        overlay.text(xy(x, size.y + 12.0), &name, Tone::Muted, axes::TICK_SIZE, align);
    }
    if network.widths[0] as f64 * 26.0 <= size.y {
        for (&corner, name) in columns[0].corners.iter().zip(input_names(figure)) {
            let name = figure::paint::labels::cut(
                &name,
                axes::TICK_SIZE,
                columns[1].left() - corner.x - 2.0,
            );
            overlay.text(corner - xy(0.0, 7.0), &name, Tone::Ink, axes::TICK_SIZE, Align::Left);
        }
    }
}

/// A press on a hidden unit shows it on the main plot, and any other press shows the network again.
fn press(figure: &mut Figure, at: Xy) -> Option<Drag> {
    let view = figure.view(&DIAGRAM)?;
    let (pixel, columns) = (view.to_pixel(at), columns(figure, view.size));
    let under = columns.iter().enumerate().find_map(|(layer, column)| {
        let middle = xy(column.side, column.side) * 0.5;
        let holds =
            |&corner: &Xy| (pixel - corner - middle).to_point().max_norm() <= middle.x + 2.0;
        Some([layer, column.corners.iter().position(holds)?])
    });
    let chosen = under.filter(|&it| looked_at(figure) != Some(it));
    look_at(figure, chosen);
    None
}

fn markup(figure: &Figure) -> Markup {
    let widths = Vec::from_iter(fit(figure).model.network.widths.iter().map(usize::to_string));
    html! {
        p.title { "Network " span.note { "· " span.theory { "■ +" } " " span.violet { "■ −" } @if table(figure).width() > 2 { " · pictures need 1 or 2 features" } } }
        (widgets::plot(&format!("The network’s layers, of {} units, and its weights", widths.join(", ")), false))
    }
}

fn legend(_: &Figure) -> Vec<Entry> {
    [(1.0, "positive"), (-1.0, "negative")]
        .map(|(sign, words)| Swatch::Patch.means(super::look::tone_of_sign(sign), words))
        .into()
}

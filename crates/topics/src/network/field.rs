//! The main plot: the rows, and what the network makes of them.

use super::chord::on_show;
use super::look::{style, tone_of_sign};
use super::model::predicted;
use super::problem::{fit, trained};
use super::rows::{Task, class_of, table};
use super::training::has_run;
use super::{ON_NETWORK, edit};
use crate::dataset::{scaling_name, selected};
use crate::descent::{frame, per_objective, set_frame, view};
use data::split::thinned;
use figure::paint::labels;
use figure::prelude::*;
use std::rc::Rc;

pub static FIELD: Instrument = Instrument {
    name: "examples",
    presence: Presence::Usual,
    place: Place::Stage,
    class: Some("trained"),
    markup,
    plot: Some(Plot {
        backdrop: |figure, view| {
            per_objective(figure, (view, axis_names(figure)), &|| backdrop(figure, view))
        },
        title: Some("Data"),
        press: edit::press,
        reframe: Some(|scene, view| set_frame(scene, [view.x, view.y])),
        ..Plot::framed_by(view)
    }),
    ..ON_NETWORK
};

/// Late, so that the rows lie on top of what is fitted to them.
pub static DOTS: Instrument = Instrument {
    name: "dots",
    presence: Presence::Usual,
    place: Place::Nowhere,
    order: Order::Late,
    layers: &[(&FIELD, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(edit::marks),
    ],
    ..ON_NETWORK
};

/// Which two features a table of more is plotted against, counted from 1.
pub static AXES: Key = Key::new("axes", Phase::Problem, read_axes, |scene| {
    let chosen = plotted(scene).map(|feature| feature as f64 + 1.0);
    (trained(scene).is_some() && chosen != [1.0, 2.0]).then(|| values::write_numbers(&chosen))
});

#[derive(Clone, Default)]
struct Plotted(Option<[usize; 2]>);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The target against the only feature.
    Curve,
    /// The plane of the only two features.
    Map,
    /// Classes against two features of more.
    Scatter,
    /// The network's number against the target.
    Parity,
}

/// Past this many rows, each is drawn small.
const FEW: usize = 60;
const MOST_DRAWN: usize = 2000;
/// Rows times weights, for the outputs that one picture needs.
pub const PICTURE_WORK: usize = 12_000_000;

pub fn kind(scene: &Scene) -> Kind {
    match (table(scene).width(), table(scene).task) {
        (1, _) => Kind::Curve,
        (2, _) => Kind::Map,
        (_, Task::Number) => Kind::Parity,
        _ => Kind::Scatter,
    }
}

pub fn plotted(scene: &Scene) -> [usize; 2] {
    let width = table(scene).width();
    scene.part::<Plotted>().0.filter(|it| width > 2 && it[0].max(it[1]) < width).unwrap_or([0, 1])
}

fn read_axes(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let (numbers, width) =
        (values::exactly(2, "the features to plot", text)?, table(scene).width());
    if !numbers.iter().all(|it| it.fract() == 0.0 && (1.0..=width as f64).contains(it)) {
        return Err(format!("The features count from 1 to {width}.").into());
    }
    *scene.part_mut() = Plotted(Some([0, 1].map(|axis| numbers[axis] as usize - 1)));
    if trained(scene).is_some() {
        set_frame(scene, suited_frame(scene));
    }
    Ok(())
}

pub fn suited_frame(scene: &Scene) -> [Range; 2] {
    let data = &fit(scene).data;
    let targets = data.targets;
    let ranges = match kind(scene) {
        _ if table(scene).rows.targets.is_empty() => [Range::around(0.0, 2.5); 2],
        Kind::Curve if table(scene).task == Task::Classes => {
            [data.extent(0), Range::repaired(-0.15, 1.0)]
        }
        Kind::Curve => [data.extent(0), targets],
        Kind::Parity => [targets; 2],
        _ => plotted(scene).map(|feature| data.extent(feature)),
    };
    ranges.map(|range| range.padded(0.12, 0.12))
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let [x, y] = frame(figure);
    if kind(figure) == Kind::Map {
        view::over(figure, &[x, y], size)
    } else {
        Viewport { x, y, size }
    }
}

pub fn axis_names(scene: &Scene) -> [String; 2] {
    let table = table(scene);
    let units =
        scaling_name(fit(scene).data.scaling).map_or(String::new(), |name| format!(", {name}"));
    let (feature, target) = (
        |column| table.column_name(column) + &units,
        table.column_name(table.width()) + if table.task == Task::Number { &units } else { "" },
    );
    match kind(scene) {
        Kind::Curve if table.task == Task::Classes => [feature(0), "probability".into()],
        Kind::Curve => [feature(0), target],
        Kind::Parity => [target, "predicted".into()],
        _ => plotted(scene).map(feature),
    }
}

fn backdrop(figure: &Figure, view: Viewport) -> Backdrop {
    let (mut sketch, [x, y]) = (Sketch::new(view), axis_names(figure));
    if kind(figure) == Kind::Parity {
        sketch.rule(
            xy(view.x.centre(), view.x.centre()),
            xy(1.0, 1.0),
            Tone::Muted.pen(1.0).dashed(),
        );
    }
    // The units matter more than the end of a name. The rest of the room is for ticks, or for a button.
    let fit = |name: &str, room: f64| {
        let (column, units) = name.split_at(name.rfind(", ").unwrap_or(name.len()));
        let units = if labels::width(name, labels::SIZE) > room {
            units.replace("standardised", "std.")
        } else {
            units.into()
        };
        labels::cut(column, labels::SIZE, room - labels::width(&units, labels::SIZE)) + &units
    };
    axes::plain(&mut sketch, [&fit(&x, 0.55 * view.size.x), &fit(&y, view.size.x - 44.0)], false);
    Backdrop { shade: None, marks: sketch.finish() }
}

fn markup(figure: &Figure) -> Markup {
    let ([x, y], count) = (axis_names(figure), table(figure).rows.targets.len());
    let hint = match figure.shows(&edit::EDIT) {
        true => {
            " Click or press Enter to add one. On a point, arrow keys move it and Delete removes it."
        }
        false => "",
    };
    widgets::plot(
        &format!("Plot of {}, {y} against {x}.{hint}", values::counted(count, "row")),
        true,
    )
}

/// The rows of a set that are drawn, and where the plot needs them, the network's outputs there.
fn drawn(figure: &Figure, set: usize) -> Rc<(Vec<usize>, Vec<Vec<f64>>)> {
    let model = &fit(figure).model;
    let needs_outputs = matches!(kind(figure), Kind::Scatter | Kind::Parity)
        && has_run(figure)
        && figure.shows(&super::fitted::FITTED);
    let moment = needs_outputs.then(|| on_show(figure).0);
    figure.remember_nth(set, (Same(model.clone()), moment.clone().map(Same)), &|| {
        let affordable = (PICTURE_WORK / model.network.weight_count()).min(MOST_DRAWN);
        let all = Vec::from_iter(0..model.rows(set));
        let rows = thinned(&all, if needs_outputs { affordable } else { MOST_DRAWN });
        let count = model.network.widths[0];
        let outputs = moment.as_ref().map_or(Vec::new(), |moment| {
            let inputs =
                rows.iter().flat_map(|row| &model.sets[set].inputs[row * count..][..count]);
            model.network.outputs(&moment.weights, &Vec::from_iter(inputs.copied()))
        });
        (rows, outputs)
    })
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (data, kind, task) = (&fit(figure).data, kind(figure), table(figure).task);
    let (is_few, [across, up]) = (table(figure).rows.targets.len() <= FEW, plotted(figure));
    let (is_editable, range) = (edit::is_editable(figure), data.targets);
    let mut is_any_out = false;
    for set in [1, 0] {
        let (rows, outputs) = &*drawn(figure, set);
        for (nth, &row) in rows.iter().enumerate() {
            let (features, target) =
                (&data.features[set][row * data.width()..], data.sets[set].targets[row]);
            let class = class_of(target);
            let at = match (kind, outputs.first()) {
                // Each class has a row of its own, under the probabilities.
                (Kind::Curve, _) if task == Task::Classes => xy(
                    features[0],
                    -0.2 * (class + 1) as f64 / data.class_count.unwrap_or(2) as f64,
                ),
                (Kind::Curve, _) => xy(features[0], target),
                (Kind::Parity, Some(values)) => xy(target, values[nth]),
                (Kind::Parity, None) => continue,
                _ => xy(features[across], features[up]),
            };
            is_any_out |= !overlay.view.contains(at);
            let (shape, tone, size) = match (task, kind) {
                (Task::Number, Kind::Map) => {
                    let value = 2.0 * range.share(target) - 1.0;
                    (style(usize::from(value > 0.0)).0, tone_of_sign(value), 0.5 + value.abs())
                }
                (Task::Number, _) => (Shape::Circle, Tone::Curve, 1.0),
                _ => (style(class).0, style(class).1, 1.0),
            };
            if kind == Kind::Scatter && !outputs.is_empty() && predicted(outputs, nth) != class {
                overlay.disc(at, 9.0, Tone::Accent.faded(0.35));
            }
            if is_editable && selected(figure) == Some(row) {
                overlay.disc(at, 15.0, Tone::Accent.faded(0.25));
            }
            match (set, is_few) {
                (0, true) => overlay.symbol(at, shape, 4.6 * size, tone),
                (0, false) => overlay.plain_symbol(at, shape, 2.8 * size, tone.faded(0.85)),
                _ => {
                    let radius = if is_few { 4.4 } else { 3.3 } * size;
                    overlay.plain_symbol(at, shape, radius, tone.solid());
                    overlay.plain_symbol(at, shape, 0.6 * radius, Tone::Paper.solid());
                }
            }
            if is_editable && overlay.view.contains(at) {
                let label = (row < FEW)
                    .then(|| format!("Point {}, at {}", row + 1, number::point(&[at.x, at.y])));
                let (label, has_halo) = (label.unwrap_or_default(), selected(figure) == Some(row));
                overlay.hold(Handle { at, label, drag: edit::point_drag(row), has_halo });
            }
        }
    }
    if is_any_out && kind == Kind::Parity {
        overlay.text(
            xy(34.0, 30.0),
            "some are off the plot",
            Tone::Warning,
            labels::SIZE,
            Align::Left,
        );
    }
}

//! Drawing the rows by hand, and the key to their marks.

use super::ON_NETWORK;
use super::field::{Kind, kind};
use super::look::style;
use super::problem::{fit, trained};
use super::rows::{ROWS, Rows, Task, set_rows, table};
use crate::dataset::{TEST, data_settings, select, selected};
use figure::legend::{Entry, Swatch};
use figure::prelude::*;
use models::scaling::Axis;

pub static EDIT: Instrument = Instrument {
    name: "draw",
    presence: Presence::Usual,
    applies: is_editable,
    place: Place::Knobs,
    markup,
    verbs: &[&CHOOSE_CLASS, &DELETE, &CLEAR],
    ..ON_NETWORK
};

pub static LEGEND: Instrument = Instrument {
    name: "marks",
    presence: Presence::Usual,
    applies: |figure| !figure.shows(&EDIT) && !marks(figure).is_empty(),
    place: Place::Knobs,
    markup: |figure| html! { div.row.note { (legend(figure)) } },
    ..ON_NETWORK
};

static CHOOSE_CLASS: Verb =
    Verb::new("draw-class", |figure, class, _| figure.lasting.edit::<Drawing>().0 = class);
static DELETE: Verb = Verb::new("delete-drawn", |figure, _, _| {
    selected(figure).into_iter().for_each(|row| remove(figure, row))
});
pub static CLEAR: Verb = Verb::new("clear-rows", |figure, _, _| {
    let emptied = [ROWS.name, super::rows::COLUMNS.name, super::rows::CLASSES.name]
        .map(|key| (key.into(), String::new()));
    figure.set(&super::design::INPUTS, "");
    figure.apply(&[&emptied[..], &[(TEST.name.into(), "0".into())]].concat());
    select(figure, None);
})
.locked_by(&ROWS);

/// The class of the next point.
#[derive(Default)]
struct Drawing(usize);

pub const KEPT_CLASS: figure::Kept = figure::Kept {
    name: "drawing-class",
    write: |figure| values::unless_usual(figure.lasting.get::<Drawing>().0 as f64, 0.0),
    read: |figure, class| figure.lasting.edit::<Drawing>().0 = class.parse().unwrap_or(0),
};

/// Those that there are, and in the lab one more, while there is a colour left for it.
fn classes_on_offer(figure: &Figure) -> usize {
    let count = fit(figure).data.class_count.unwrap_or(0);
    count + usize::from(table(figure).task == Task::Classes && figure.is_lab() && count < 5)
}

fn drawing_class(figure: &Figure) -> usize {
    figure.lasting.get::<Drawing>().0.min(classes_on_offer(figure).saturating_sub(1))
}

/// Whether a place on the plot is all there is to a row, but for its class. While some rows are
/// held out, one more would shuffle the rest.
pub fn is_editable(figure: &Figure) -> bool {
    let is_number = table(figure).task == Task::Number;
    kind(figure) == if is_number { Kind::Curve } else { Kind::Map }
        && data_settings(figure).keeps_rows()
        && !figure.is_locked(&ROWS)
}

fn change(figure: &mut Figure, edit: &dyn Fn(&mut Rows)) {
    let (mut scene, mut rows) = (figure.scene.clone(), (*table(figure).rows).clone());
    if table(figure).task != Task::Number {
        rows.targets.iter_mut().for_each(|class| *class = class.max(0.0));
    }
    edit(&mut rows);
    let mut outcome = Change::default();
    match set_rows(&mut scene, rows) {
        Ok(()) => {
            // Another class brings more weights.
            super::problem::follow(&mut scene, &mut outcome);
            figure.scene = scene;
        }
        Err(refusal) => outcome.refusals.push(refusal),
    }
    outcome.refusals.into_iter().for_each(|refusal| figure.refuse(refusal.message));
}

/// A place on the plot, in the rows' own units. Moving a point changes the units of a scaled plot,
/// so a drag keeps those that it began with.
fn unscaled(figure: &Figure, at: Xy) -> [f64; 2] {
    let axes = trained(figure.history.scene()).map_or(&[][..], |fit| &fit.data.axes);
    [(0, at.x), (1, at.y)].map(|(feature, value)| match axes.get(feature) {
        None | Some(&Axis::RAW) => value,
        Some(axis) => snap(axis.original(value), round_step(axis.scale / 300.0)),
    })
}

fn place(rows: &mut Rows, row: usize, [x, y]: [f64; 2]) {
    match rows.features.len() == rows.targets.len() {
        true => (rows.features[row], rows.targets[row]) = (x, y),
        false => rows.features[2 * row..][..2].copy_from_slice(&[x, y]),
    }
}

pub fn point_drag(index: usize) -> Drag {
    let move_to = |figure: &mut Figure, row, to| {
        if is_editable(figure) && row < table(figure).rows.targets.len() {
            let to = unscaled(figure, to);
            change(figure, &|rows| place(rows, row, to));
            select(figure, Some(row));
        }
    };
    let key = |figure: &mut Figure, row, key: &str| {
        let deletes = matches!(key, "Delete" | "Backspace") && figure.shows(&EDIT);
        deletes.then(|| remove(figure, row)).is_some()
    };
    Drag { index, move_to, tap: |figure, row, _| select(figure, Some(row)), key }
}

fn remove(figure: &mut Figure, row: usize) {
    let width = table(figure).width();
    change(figure, &|rows| {
        if row < rows.targets.len() {
            rows.features.drain(row * width..(row + 1) * width);
            rows.targets.remove(row);
        }
    });
    select(figure, None);
}

pub fn press(figure: &mut Figure, at: Xy) -> Option<Drag> {
    let (row, width, class) =
        (table(figure).rows.targets.len(), table(figure).width(), drawing_class(figure));
    if !figure.shows(&EDIT) {
        if figure.is_lab() && width <= 2 && !data_settings(figure).keeps_rows() {
            figure.refuse("Points can be changed while none is held out.");
        }
        return None;
    }
    if row == values::MAX_POINTS {
        figure.refuse(values::TOO_MANY_POINTS);
        return None;
    }
    let at = unscaled(figure, at);
    change(figure, &|rows| {
        rows.features.resize((row + 1) * width, 0.0);
        rows.targets.push(class as f64);
        place(rows, row, at);
    });
    select(figure, Some(row));
    Some(point_drag(row))
}

fn class_label(scene: &Scene, class: usize) -> String {
    format!("{} {}", style(class).2, table(scene).class_name(class))
}

pub fn marks(figure: &Figure) -> Vec<Entry> {
    let (fit, kind) = (fit(figure), kind(figure));
    let entry = |class, words| (Swatch::Symbol(style(class).0), style(class).1, words);
    let classes = 0..fit.data.class_count.unwrap_or(0);
    let mut entries =
        Vec::from_iter(classes.map(|class| entry(class, table(figure).class_name(class))));
    if fit.data.class_count.is_none() && kind == Kind::Map {
        let ends = fit.data.targets.ends().into_iter().enumerate();
        entries
            .extend(ends.map(|(class, value)| entry(class, format!("towards {}", short(value)))));
    }
    if fit.model.rows(1) > 0 {
        entries.push(Swatch::None.means(Tone::Muted, "hollow: held out"));
    }
    if kind == Kind::Scatter && figure.shows(&super::fitted::FITTED) {
        entries.push(Swatch::None.means(Tone::Accent, "a halo marks a mistake"));
    }
    entries
}

fn legend(figure: &Figure) -> Markup {
    html! {
        @for (class, (swatch, tone, words)) in marks(figure).into_iter().enumerate() {
            span class=(tone.class()) { @if swatch != Swatch::None { (style(class).2) " " } (words) }
        }
    }
}

fn markup(figure: &Figure) -> Markup {
    html! {
        div.row {
            span.note { @if table(figure).task == Task::Number { "Click to add a point" } @else { "Add" } }
            @for class in 0..classes_on_offer(figure) {
                span class=(style(class).1.class()) {
                    (figure.choice(&class_label(figure, class), &CHOOSE_CLASS.at(class), "", drawing_class(figure) == class))
                }
            }
            span.pair { (figure.button_if("Delete", &DELETE, selected(figure).is_some())) }
        }
    }
}

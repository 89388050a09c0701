//! Adding, moving, relabelling and deleting points.

use super::drawing::style;
use super::problem::classes;
use super::{ON_CLASSES, classification};
use crate::dataset::{
    CLEAR_POINTS, DELETE_POINT, add_point, column_name, data_settings, edit_points, move_point,
    remove_point, select, selected,
};
use figure::prelude::*;
use models::scaling::Axis;

pub static EDIT: Instrument = Instrument {
    name: "edit",
    presence: Presence::Usual,
    applies: is_editable,
    place: Place::Knobs,
    markup,
    verbs: &[&CHOOSE_CLASS, &RELABEL, &DELETE_POINT, &CLEAR_POINTS],
    ..ON_CLASSES
};

static CHOOSE_CLASS: Verb = Verb::new("adding", |figure, class, _| {
    figure.lasting.edit::<Adding>().is_negative = class == 0
});
static RELABEL: Verb = Verb::new("relabel", |figure, _, _| {
    selected(figure).into_iter().for_each(|index| relabel(figure, index))
});

/// The class of the next point.
#[derive(Default)]
struct Adding {
    is_negative: bool,
}

pub const KEPT_CLASS: figure::Kept = figure::Kept {
    name: "adding-negatives",
    write: |figure| (!adds_positives(figure)).then(String::new),
    read: |figure, _| figure.lasting.edit::<Adding>().is_negative = true,
};

fn adds_positives(figure: &Figure) -> bool {
    !figure.lasting.get::<Adding>().is_negative
}

/// While some are held out, one more point would shuffle the rest.
pub fn is_editable(figure: &Figure) -> bool {
    data_settings(figure).keeps_rows() && !figure.is_locked(&super::problem::POINTS)
}

/// A place on the plot, in the points' own units. Moving a point changes the units of a scaled
/// plot, so a drag keeps those that it began with.
fn unscaled(figure: &Figure, at: Xy) -> Xy {
    let rows = classification(figure.history.scene());
    rows.map_or(at, |rows| {
        let unscale = |axis: Axis, value| match axis {
            Axis::RAW => value,
            _ => snap(axis.original(value), round_step(axis.scale / 300.0)),
        };
        xy(unscale(rows.plane.x, at.x), unscale(rows.plane.y, at.y))
    })
}

pub fn point_drag(index: usize) -> Drag {
    let move_to = |figure: &mut Figure, index, to| move_point(figure, index, unscaled(figure, to));
    Drag { index, move_to, tap: |figure, index, _| select(figure, Some(index)), key }
}

pub fn add(figure: &mut Figure, at: Xy) -> Option<Drag> {
    let (count, is_positive) = (classes(figure).points.len(), adds_positives(figure));
    if count == values::MAX_POINTS {
        figure.refuse(values::TOO_MANY_POINTS);
        return None;
    }
    add_point(figure, unscaled(figure, at), is_positive);
    Some(point_drag(count))
}

pub fn press(figure: &mut Figure, at: Xy) -> Option<Drag> {
    if figure.shows(&EDIT) {
        return add(figure, at);
    }
    let drag = super::line::press(figure);
    if drag.is_none() && !data_settings(figure).keeps_rows() {
        figure.refuse("Points can be changed while none is held out.");
    }
    drag
}

fn key(figure: &mut Figure, index: usize, key: &str) -> bool {
    match key {
        _ if !figure.shows(&EDIT) => return false,
        "Enter" | " " => relabel(figure, index),
        "Delete" | "Backspace" => remove_point(figure, index),
        _ => return false,
    }
    true
}

pub fn relabel(figure: &mut Figure, index: usize) {
    edit_points(figure, &|points| {
        points.labels().and_then(|it| it.get_mut(index)).into_iter().for_each(|it| *it ^= true)
    });
}

fn markup(figure: &Figure) -> Markup {
    let has_selection = selected(figure).is_some();
    html! {
        div.row {
            span.note { "Add" }
            @for class in [true, false] {
                @let (_, tone, name) = style(class);
                @let name = format!("{name} {}", column_name(figure, 3 + usize::from(class), ""));
                span class=(tone.class()) { (figure.choice(name.trim_end(), &CHOOSE_CLASS.at(class.into()), "", adds_positives(figure) == class)) }
            }
            span.pair {
                (figure.button_if("Switch class", &RELABEL, has_selection))
                (figure.button_if("Delete", &DELETE_POINT, has_selection))
                @if figure.is_lab() { (figure.button("Clear points", &CLEAR_POINTS, "")) }
            }
        }
    }
}

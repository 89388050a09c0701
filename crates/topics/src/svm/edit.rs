//! Adding, moving, relabelling and deleting points.

use super::drawing::style;
use super::problem::{classes, labelled};
use super::{ON_CLASSES, classification};
use crate::dataset::{Points, clear, column_name, data_settings, edit_points, select, selected};
use figure::prelude::*;
use models::scaling::Axis;
use models::svm::Classes;

pub static EDIT: Instrument = Instrument {
    name: "edit",
    presence: Presence::Usual,
    applies: is_editable,
    place: Place::Main,
    markup,
    verbs: &[&CHOOSE_CLASS, &RELABEL, &DELETE, &CLEAR],
    ..ON_CLASSES
};

static CHOOSE_CLASS: Verb = Verb::new("adding", |figure, class, _| {
    figure.lasting.edit::<Adding>().is_negative = class == 0
});
static RELABEL: Verb = Verb::new("relabel", |figure, _, _| {
    selected_point(figure).into_iter().for_each(|index| relabel(figure, index))
});
static DELETE: Verb = Verb::new("delete", |figure, _, _| {
    selected_point(figure).into_iter().for_each(|index| delete(figure, index))
});
static CLEAR: Verb = Verb::new("clear", |figure, _, _| clear(figure));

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

pub fn selected_point(figure: &Figure) -> Option<usize> {
    selected(figure).filter(|&index| index < classes(figure).points.len() && is_editable(figure))
}

pub fn change(figure: &mut Figure, edit: &dyn Fn(&mut Classes)) {
    if !is_editable(figure) {
        return;
    }
    let mut classes = labelled(figure).clone();
    edit(&mut classes);
    edit_points(figure, Points::Labelled(classes));
}

pub fn point_drag(index: usize) -> Drag {
    Drag { index, move_to: drag, tap: |figure, index, _| select(figure, Some(index)), key }
}

pub fn add(figure: &mut Figure, at: Xy) -> Option<Drag> {
    let (count, is_positive) = (classes(figure).points.len(), adds_positives(figure));
    if count == values::MAX_POINTS {
        figure.refuse(values::TOO_MANY_POINTS);
        return None;
    }
    let at = unscaled(figure, at);
    change(figure, &|classes| {
        classes.points.push(at);
        classes.is_positive.push(is_positive);
    });
    select(figure, Some(count));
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

fn drag(figure: &mut Figure, index: usize, to: Xy) {
    select(figure, Some(index));
    let to = unscaled(figure, to);
    change(figure, &|classes| classes.points.get_mut(index).into_iter().for_each(|at| *at = to));
}

fn key(figure: &mut Figure, index: usize, key: &str) -> bool {
    match key {
        _ if !figure.shows(&EDIT) => return false,
        "Enter" | " " => relabel(figure, index),
        "Delete" | "Backspace" => delete(figure, index),
        _ => return false,
    }
    true
}

pub fn relabel(figure: &mut Figure, index: usize) {
    change(figure, &|classes| {
        classes.is_positive.get_mut(index).into_iter().for_each(|class| *class ^= true)
    });
}

pub fn delete(figure: &mut Figure, index: usize) {
    if index < classes(figure).points.len() {
        change(figure, &|classes| {
            _ = (classes.points.remove(index), classes.is_positive.remove(index))
        });
    }
    select(figure, None);
}

fn markup(figure: &Figure) -> Markup {
    let has_selection = selected_point(figure).is_some();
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
                (figure.button_if("Delete", &DELETE, has_selection))
                @if figure.is_lab() { (figure.button("Clear points", &CLEAR, "")) }
            }
        }
    }
}

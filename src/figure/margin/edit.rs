//! Adding, moving, relabelling and deleting points.

use super::{NO_CLASSES, style};
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::regression::handling;
use crate::figure::{Figure, Grip, widgets};
use crate::scene::Source;
use crate::scene::values::MAX_POINTS;
use math::geometry::{Xy, round_step, snap, xy};
use maud::{Markup, html};
use models::scaling::Axis;
use models::svm::Classes;

pub const EDIT: Instrument = Instrument {
    name: "edit",
    presence: Presence::Usual,
    needs: Needs::Classes,
    applies: is_editable,
    place: Place::Main,
    markup,
    actions: &[
        ("adding", |figure, class, _| figure.is_adding_positives = class == 1),
        ("relabel", |figure, _, _| {
            selected(figure).into_iter().for_each(|index| relabel(figure, index))
        }),
        ("clear", |figure, _, _| handling::clear(figure, "points")),
        ("delete", |figure, _, _| {
            selected(figure).into_iter().for_each(|index| delete(figure, index))
        }),
    ],
    ..BLANK
};

/// While some are held out, one more point would shuffle the rest.
pub fn is_editable(figure: &Figure) -> bool {
    figure.scene.study().keeps_rows() && !figure.is_locked("points")
}

/// The points in their own units.
pub fn points(figure: &Figure) -> &Classes {
    if let Source::Classes(classes) = figure.scene.source() { classes } else { &NO_CLASSES }
}

/// A place on the plot, in the points' own units. Moving a point changes the units of a scaled
/// plot, so a drag keeps those that it began with.
fn unscaled(figure: &Figure, at: Xy) -> Xy {
    let rows = figure.history.present().scene.classification();
    rows.map_or(at, |rows| {
        let unscale = |axis: Axis, value| match axis {
            Axis::RAW => value,
            _ => snap(axis.original(value), round_step(axis.scale / 300.0)),
        };
        xy(unscale(rows.plane.x, at.x), unscale(rows.plane.y, at.y))
    })
}

pub fn selected(figure: &Figure) -> Option<usize> {
    figure.selected.filter(|&index| index < figure.classes().points.len() && is_editable(figure))
}

pub fn change(figure: &mut Figure, edit: &dyn Fn(&mut Classes)) {
    if !is_editable(figure) {
        return;
    }
    let mut classes = points(figure).clone();
    edit(&mut classes);
    if let Err(problem) = figure.scene.set_source(Source::Classes(classes)) {
        figure.refuse(problem.message);
    }
}

pub fn grip(index: usize) -> Grip {
    Grip { index, drag, tap: |figure, index, _| figure.selected = Some(index), key }
}

pub fn add(figure: &mut Figure, at: Xy) -> Option<Grip> {
    let (count, is_positive) = (figure.classes().points.len(), figure.is_adding_positives);
    if count == MAX_POINTS {
        figure.refuse("A figure takes at most 200,000 points.".into());
        return None;
    }
    let at = unscaled(figure, at);
    change(figure, &|classes| {
        classes.points.push(at);
        classes.is_positive.push(is_positive);
    });
    figure.selected = Some(count);
    Some(grip(count))
}

pub fn press(figure: &mut Figure, at: Xy) -> Option<Grip> {
    if figure.shows(&EDIT) {
        return add(figure, at);
    }
    let grip = super::line::press(figure);
    if grip.is_none() && !figure.scene.study().keeps_rows() {
        figure.refuse("Points can be changed while none is held out.".into());
    }
    grip
}

fn drag(figure: &mut Figure, index: usize, to: Xy) {
    figure.selected = Some(index);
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
    if index < figure.classes().points.len() {
        change(figure, &|classes| {
            _ = (classes.points.remove(index), classes.is_positive.remove(index))
        });
    }
    figure.selected = None;
}

fn markup(figure: &Figure) -> Markup {
    let disabled = selected(figure).is_none().then_some("true");
    html! {
        div.row {
            span.note { "Add" }
            @for class in [true, false] {
                @let (_, tone, name) = style(class);
                @let name = format!("{name} {}", figure.column_name(3 + usize::from(class), ""));
                span class=(tone.class()) { (widgets::choice(name.trim_end(), &format!("adding.{}", u8::from(class)), "", figure.is_adding_positives == class)) }
            }
            span.pair {
                button type="button" data-do="relabel" aria-disabled=[disabled] { "Switch class" }
                button type="button" data-do="delete" aria-disabled=[disabled] { "Delete" }
                @if figure.is_lab { (widgets::button("Clear points", "clear", "")) }
            }
        }
    }
}

//! Adding, moving, relabelling and deleting points.

use super::style;
use crate::data::scaling::Scaling;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::{Figure, Grip, widgets};
use crate::geometry::Xy;
use crate::scene::Source;
use crate::scene::values::MAX_POINTS;
use crate::svm::Classes;
use maud::{Markup, html};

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
        ("delete", |figure, _, _| {
            selected(figure).into_iter().for_each(|index| delete(figure, index))
        }),
    ],
    ..BLANK
};

/// Only the scene's own points can be changed, not a scaled copy or a part of them.
pub fn is_editable(figure: &Figure) -> bool {
    figure.scene.study().keeps_rows()
        && figure.scene.study().scaling == Scaling::Raw
        && !figure.is_locked("points")
}

pub fn selected(figure: &Figure) -> Option<usize> {
    figure.selected.filter(|&index| index < figure.classes().points.len() && figure.has(&EDIT))
}

pub fn change(figure: &mut Figure, edit: &dyn Fn(&mut Classes)) {
    if !is_editable(figure) {
        return;
    }
    let mut classes = figure.classes().clone();
    edit(&mut classes);
    if let Err(problem) = figure.scene.set_source(Source::Classes(classes)) {
        figure.refuse("points", problem.message);
    }
}

pub fn grip(index: usize) -> Grip {
    Grip { index, drag, tap: |figure, index, _| figure.selected = Some(index), key }
}

pub fn add(figure: &mut Figure, at: Xy) -> Option<Grip> {
    let (count, is_positive) = (figure.classes().points.len(), figure.is_adding_positives);
    if count == MAX_POINTS {
        figure.refuse("points", "A figure takes at most 200,000 points.".into());
        return None;
    }
    change(figure, &|classes| {
        classes.points.push(at);
        classes.is_positive.push(is_positive);
    });
    figure.selected = Some(count);
    Some(grip(count))
}

pub fn press(figure: &mut Figure, at: Xy) -> Option<Grip> {
    if figure.has(&EDIT) { add(figure, at) } else { super::line::press(figure) }
}

fn drag(figure: &mut Figure, index: usize, to: Xy) {
    figure.selected = Some(index);
    change(figure, &|classes| classes.points.get_mut(index).into_iter().for_each(|at| *at = to));
}

fn key(figure: &mut Figure, index: usize, key: &str) -> bool {
    match key {
        _ if !figure.has(&EDIT) => return false,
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
                span class=(tone.class()) { (widgets::choice(name, &format!("adding.{}", u8::from(class)), "", figure.is_adding_positives == class)) }
            }
            span.pair {
                button type="button" data-do="relabel" aria-disabled=[disabled] { "Switch class" }
                button type="button" data-do="delete" aria-disabled=[disabled] { "Delete" }
                @if !figure.is_lab { (widgets::undo(figure)) }
            }
        }
    }
}

//! The points as a table to type into, with what a fit makes of each.

use super::drawing::{frame_centre, style};
use super::problem::{OtherFit, labelled};
use super::{ON_CLASSES, edit};
use crate::dataset::{data_settings, move_point, remove_point};
use figure::prelude::*;

pub static LIST: Instrument = Instrument {
    name: "list",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&edit::EDIT) || !fit_headings(figure).is_empty(),
    place: Place::Foot,
    markup: |figure| figure.fold(LIST.name, "Table of points", &|| page(figure)),
    verbs: &[&CELL, &RELABEL, &DELETE, &ADD],
    ..ON_CLASSES
};

static CELL: Verb = Verb::new("cell", type_cell);
static RELABEL: Verb = Verb::new("relabel-row", |figure, index, _| edit::relabel(figure, index));
static DELETE: Verb = Verb::new("delete-row", |figure, index, _| remove_point(figure, index));
static ADD: Verb = Verb::new("add-row", |figure, _, _| {
    let centre = frame_centre(figure);
    edit::add(figure, xy(round_to(centre.x, 2), round_to(centre.y, 2)));
    figure.transient.edit::<widgets::FirstRow>().0 = usize::MAX;
});

/// Cells are numbered along the rows, two to a point.
fn type_cell(figure: &mut Figure, cell: usize, text: &str) {
    let index = cell / 2;
    match (values::number(text), labelled(figure).points.get(index)) {
        (Ok(x), Some(at)) if cell.is_multiple_of(2) => move_point(figure, index, xy(x, at.y)),
        (Ok(y), Some(at)) => move_point(figure, index, xy(at.x, y)),
        (Err(message), _) => {
            figure.refuse(format!("{message} Point {} stays where it was.", index + 1))
        }
        _ => {}
    }
}

fn fit_headings(figure: &Figure) -> &'static [&'static str] {
    figure.offer::<OtherFit>().map_or(&[], |fit| (fit.headings)(figure))
}

fn page(figure: &Figure) -> Markup {
    let (classes, is_typed) = (labelled(figure), figure.shows(&edit::EDIT));
    let (rows, pager) = figure.paged(classes.points.len());
    let (headings, count) = (fit_headings(figure), classes.points.len());
    let settings = data_settings(figure);
    let split = figure.remember((count, settings.clone()), &|| settings.split(count));
    let fitted = |row| match (figure.offer::<OtherFit>(), split.training.binary_search(&row)) {
        _ if headings.is_empty() => html! {},
        (Some(fit), Ok(index)) => {
            html! { @for cell in (fit.cells)(figure, index) { td { (cell) } } }
        }
        _ => html! { td.muted colspan=(headings.len()) { "held out" } },
    };
    html! {
        div.scroll tabindex=[(!is_typed).then_some(0)] {
            table.typed {
                thead { tr {
                    @for heading in ["Point", "x₁", "x₂", "Class"].iter().chain(headings) { th scope="col" { (heading) } }
                    @if is_typed { th scope="col" { "Delete" } }
                } }
                tbody {
                    @for index in rows {
                        @let (at, (_, tone, class), name) = (classes.points[index], style(classes.is_positive[index]), index + 1);
                        tr {
                            td { (name) }
                            @for (axis, (heading, value)) in [("x₁", at.x), ("x₂", at.y)].into_iter().enumerate() {
                                td { @if is_typed { (figure.field(&format!("{heading} of point {name}"), &CELL.at(2 * index + axis), &exact(value))) } @else { (exact(value)) } }
                            }
                            td class=(tone.class()) { @if is_typed { (figure.button(class, &RELABEL.at(index), "")) } @else { (class) } }
                            (fitted(index))
                            @if is_typed { td { (figure.icon(&format!("Delete point {name}"), &DELETE.at(index), widgets::CROSS, true)) } }
                        }
                    }
                }
            }
        }
        div.row { @if is_typed { (figure.button("Add a point", &ADD, "")) } (pager) }
    }
}

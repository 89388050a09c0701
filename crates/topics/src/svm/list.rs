//! The points as a table to type into.

use super::drawing::{frame_centre, style};
use super::problem::labelled;
use super::{ON_CLASSES, edit};
use crate::dataset::{move_point, remove_point};
use figure::prelude::*;

pub static LIST: Instrument = Instrument {
    name: "list",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&edit::EDIT),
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

fn page(figure: &Figure) -> Markup {
    let classes = labelled(figure);
    let (rows, pager) = figure.paged(classes.points.len());
    html! {
        div.scroll {
            table.typed {
                thead { tr { @for heading in ["Point", "x₁", "x₂", "Class", "Delete"] { th scope="col" { (heading) } } } }
                tbody {
                    @for index in rows {
                        @let (at, (_, tone, class), name) = (classes.points[index], style(classes.is_positive[index]), index + 1);
                        tr {
                            td { (name) }
                            @for (axis, (heading, value)) in [("x₁", at.x), ("x₂", at.y)].into_iter().enumerate() {
                                td { (figure.field(&format!("{heading} of point {name}"), &CELL.at(2 * index + axis), &exact(value))) }
                            }
                            td class=(tone.class()) { (figure.button(class, &RELABEL.at(index), "")) }
                            td { (figure.icon(&format!("Delete point {name}"), &DELETE.at(index), widgets::CROSS, true)) }
                        }
                    }
                }
            }
        }
        div.row { (figure.button("Add a point", &ADD, "")) (pager) }
    }
}

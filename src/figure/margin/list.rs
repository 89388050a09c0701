//! The points as a table to type into.

use super::{edit, style};
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::{Figure, widgets};
use crate::scene::values;
use math::geometry::xy;
use math::number::exact;
use maud::{Markup, html};

pub const LIST: Instrument = Instrument {
    name: "list",
    presence: Presence::Usual,
    needs: Needs::Classes,
    applies: |figure| figure.shows(&edit::EDIT),
    place: Place::Foot,
    markup: |figure| figure.fold(LIST.name, "Table of points", &|| page(figure)),
    actions: &[
        ("cell", type_cell),
        ("relabel-row", |figure, index, _| edit::relabel(figure, index)),
        ("delete-row", |figure, index, _| edit::delete(figure, index)),
        ("add-row", |figure, _, _| {
            let centre = figure.frame_centre();
            edit::add(
                figure,
                xy(math::number::round_to(centre.x, 2), math::number::round_to(centre.y, 2)),
            );
            figure.first_table_row = usize::MAX;
        }),
    ],
    ..BLANK
};

/// Cells are numbered along the rows, two to a point.
fn type_cell(figure: &mut Figure, cell: usize, text: &str) {
    match values::number(text) {
        Ok(value) => edit::change(figure, &|classes| {
            if let Some(point) = classes.points.get_mut(cell / 2) {
                *(if cell.is_multiple_of(2) { &mut point.x } else { &mut point.y }) = value;
            }
        }),
        Err(message) => {
            figure.refuse(format!("{message} Point {} stays where it was.", cell / 2 + 1))
        }
    }
}

fn page(figure: &Figure) -> Markup {
    let classes = edit::points(figure);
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
                                td { (widgets::field(&format!("{heading} of point {name}"), &format!("cell.{}", 2 * index + axis), &exact(value))) }
                            }
                            td class=(tone.class()) { (widgets::button(class, &format!("relabel-row.{index}"), "")) }
                            td { (widgets::icon(&format!("Delete point {name}"), &format!("delete-row.{index}"), widgets::CROSS, true)) }
                        }
                    }
                }
            }
        }
        div.row { (widgets::button("Add a point", "add-row", "")) (pager) }
    }
}

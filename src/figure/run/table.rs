//! The iterates as a table.

use crate::figure::instrument::{BLANK, Instrument, Place, Presence};
use crate::figure::{Figure, widgets};
use math::number::significant;
use maud::{Markup, html};

pub const TABLE: Instrument = Instrument {
    name: "table",
    presence: Presence::WithPath,
    place: Place::Foot,
    markup: |figure| figure.fold(TABLE.name, "Table of iterates", &|| page(figure)),
    actions: &[("page", |figure, _, row| figure.first_table_row = row.parse().unwrap_or(0))],
    ..BLANK
};

fn page(figure: &Figure) -> Markup {
    let (run, letter, dimension) = (figure.run(), figure.letter(), figure.scene.dimension());
    let (steps, pager) = figure.paged(run.iterates.len());
    let first = steps.start;
    let mut headings = vec!["t".to_string()];
    headings.extend((0..dimension).map(|index| figure.variable(index)));
    headings.extend([
        letter.clone(),
        if dimension == 1 { format!("{letter}′") } else { format!("‖∇{letter}‖") },
    ]);
    let row = |step: usize| {
        let (at, gradient) =
            (run.iterates[step], figure.scene.objective().gradient(&run.iterates[step]));
        let slope = if dimension == 1 { gradient[0] } else { gradient.norm() };
        let numbers = [&[step as f64], &at[..], &[run.values[step], slope]].concat();
        numbers.iter().map(|&number| significant(number, 7)).collect()
    };
    let rows: Vec<Vec<String>> = steps.map(row).collect();
    let current = figure.cursor().and_then(|step| (step as usize).checked_sub(first));
    html! {
        div.scroll tabindex="0" role="region" aria-label="Iterates" { (widgets::table(&headings, &rows, current)) }
        div.row { (pager) }
    }
}

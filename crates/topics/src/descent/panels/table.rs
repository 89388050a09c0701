//! The iterates as a table.

use crate::descent::{
    ON_LANDSCAPE, WITH_PATH, cursor, dimension, letter, objective, run, variable,
};
use figure::prelude::*;

pub static TABLE: Instrument = Instrument {
    name: "table",
    is_outcome: true,
    presence: WITH_PATH,
    place: Place::Foot,
    markup: |figure| figure.fold(TABLE.name, "Table of iterates", &|| page(figure)),
    ..ON_LANDSCAPE
};

fn page(figure: &Figure) -> Markup {
    let (run, letter, dimension) = (run(figure), letter(figure), dimension(figure));
    let (steps, pager) = figure.paged(run.iterates.len());
    let first = steps.start;
    let mut headings = vec!["t".to_string()];
    headings.extend((0..dimension).map(|index| variable(figure, index)));
    headings.extend([
        letter.clone(),
        if dimension == 1 { format!("{letter}′") } else { format!("‖∇{letter}‖") },
    ]);
    let row = |step: usize| {
        let (at, gradient) = (run.iterates[step], objective(figure).gradient(&run.iterates[step]));
        let slope = if dimension == 1 { gradient[0] } else { gradient.norm() };
        let numbers = [&[step as f64], &at[..], &[run.values[step], slope]].concat();
        numbers.iter().map(|&number| significant(number, 7)).collect()
    };
    let rows: Vec<Vec<String>> = steps.map(row).collect();
    let current = cursor(figure).and_then(|step| (step as usize).checked_sub(first));
    html! {
        div.scroll tabindex="0" role="region" aria-label="Iterates" { (widgets::table(&headings, &rows, current)) }
        div.row { (pager) }
    }
}

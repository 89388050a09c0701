//! A figure as text for other programs: a table, a script, or markup for another page. The host
//! saves these, and the pictures.

pub mod embed;
pub mod python;

use crate::descent::{problem, runs, whole_run};
use figure::prelude::*;
use figure::tools::Tool;

pub static TOPIC: Topic = Topic { name: "export", instruments: &[&EXPORT], ..Topic::BLANK };

/// A tool of a figure outside the lab.
static EXPORT: Instrument = Instrument {
    name: "export",
    presence: Presence::Usual,
    applies: |figure| !figure.is_from_lab(),
    place: Place::Nowhere,
    verbs: &[&SAVE_PNG, &SAVE_SVG, &SAVE_GIF, &SAVE_CSV, &SAVE_SCRIPT],
    offers: &[&Tool(tool)],
    ..BLANK
};

/// The value of these three names a plot. With none, a GIF that is under way is given up.
pub static SAVE_GIF: Verb = Verb::for_host("save-gif");
pub static SAVE_PNG: Verb = Verb::for_host("save-png");
pub static SAVE_SVG: Verb = Verb::for_host("save-svg");
pub static SAVE_CSV: Verb = Verb::for_host("save-csv");
pub static SAVE_SCRIPT: Verb = Verb::for_host("save-script");

/// Offered by a topic that poses a problem: its Python, or why it has none. None for any other problem.
pub struct Script(pub fn(&Figure) -> Option<Result<String, String>>);

/// Its name, and its text.
pub type CsvFile = (&'static str, String);

/// Offered by a topic whose CSV is not one of iterates: that, or why there is none. None for any other problem.
pub struct Table(pub fn(&Figure) -> Option<Result<CsvFile, String>>);

/// The share of its frames that a GIF has, while one is being made.
#[derive(Default)]
pub struct Recording(pub Option<f64>);

pub const FOLD: &str = "export";

fn tool(figure: &Figure) -> Markup {
    let is_open = figure.is_unfolded(FOLD);
    html! {
        button.icon type="button" data-do=(widgets::FOLD.name) value=(FOLD) aria-label="Export" title="Export"
            aria-expanded=(is_open) { (widgets::glyph("M8 2.5V10M5 7l3 3 3-3m-8 4v2h10v-2")) }
        @if is_open { (formats(figure)) }
    }
}

pub fn formats(figure: &Figure) -> Markup {
    let verbs = [("PNG", &SAVE_PNG), ("SVG", &SAVE_SVG), ("GIF", &SAVE_GIF)];
    let has_run = runs(figure).has_run(figure);
    html! {
        div.formats {
            @for instrument in figure.placed().into_iter().filter(|it| it.plot.is_some()) {
                @let (name, title) = (instrument.name, instrument.plot_title());
                span.note { (title) }
                @for (label, verb) in &verbs[..2 + usize::from(has_run)] {
                    button type="button" data-do=(verb.name) value=(name) aria-label={ (title) " as " (label) } { (label) }
                }
            }
            span.note { "Numbers" }
            @if has_run || !problem(figure).descends_objective() { (figure.button("CSV", &SAVE_CSV, "")) }
            (figure.button("Python", &SAVE_SCRIPT, ""))
            @if cfg!(feature = "scripts") && let Some(share) = figure.lasting.get::<Recording>().0 {
                progress.wait value=(share) aria-label="Making the GIF" style="width: 100%" {}
                (figure.button("Stop", &SAVE_GIF, ""))
            }
        }
    }
}

pub fn csv_file(figure: &Figure) -> Result<CsvFile, String> {
    let own = figure.offers::<Table>().iter().find_map(|table| table.0(figure));
    own.unwrap_or_else(|| Ok(("iterates.csv", csv(figure))))
}

/// The run's iterates, at full precision. The only words are the names in the formula. Each begins
/// with a letter and has no comma or quote, so no spreadsheet takes a cell for a formula.
pub fn csv(figure: &Figure) -> String {
    let (run, mut text) = (whole_run(figure), format!("step,{}\r\n", runs(figure).columns(figure)));
    for (step, (at, value)) in run.iterates.iter().zip(&run.values).enumerate() {
        text += &format!("{step},{}\r\n", values::write_numbers(&[&at[..], &[*value]].concat()));
    }
    text
}

/// Python that repeats what the figure computed.
pub fn script(figure: &Figure) -> Result<String, String> {
    let own = figure.offers::<Script>().iter().find_map(|script| script.0(figure));
    own.unwrap_or_else(|| match runs(figure).is_ordinary(figure) {
        true => python::run(figure, String::new()),
        false => Err("There is no script for this kind of run.".into()),
    })
}

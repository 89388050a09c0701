//! Any input, by any way in, gives a whole figure or a message.
//!
//! The fuzzers are seeded. Set `FUZZ` in the environment to run that many times as long.

mod dice;
mod finds;
mod formulas;
mod limits;
mod links;
mod practice;
mod tables;

use figure::Figure;
use figure::Role;
use figure::link;
use math::geometry::xy;
use topics::descent;
use topics::export;
use topics::export::embed;

/// Markup that must never reach a page or a file as it is.
const MARKUP: &str = "\"><script>";

fn lab(fragment: &str) -> Figure {
    Figure::open(topics::ALL, &link::read(fragment), Role::Lab)
}

/// Opens text as a file or a paste does.
fn open_file(figure: &mut Figure, text: &str) {
    topics::tables::files::open_text(figure, text.into());
    while topics::tables::files::loading(figure).is_some() {
        topics::tables::files::load_more(figure);
    }
    figure.settle();
}

/// Checks the figure, and all that it can be saved as.
fn check(figure: &mut Figure) {
    crate::figure::support::look(figure, xy(160.0, 100.0));
    let site = "https://example.edu/";
    let embedding =
        [embed::element(&figure.scene, site), embed::iframe(&figure.scene, site, [500, 900])];
    let pages = figure.markups().into_iter().map(|part| part.1);
    for markup in pages.chain(embedding) {
        assert!(!markup.contains("<script>"), "{markup}");
    }
    let (scene, script) = (&figure.scene, export::script(figure));
    let has_run = descent::problem(scene).descends_objective()
        && descent::objective(scene).value(&descent::setup(scene).start).is_finite();
    assert!(script.is_ok() || !has_run, "{script:?}");
    for text in [export::csv(figure), script.unwrap_or_default()] {
        crate::figure::support::check_text(&text);
        assert!(!text.contains("script"), "{text}");
    }
}

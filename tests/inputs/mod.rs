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

use downhill::export::embed;
use downhill::figure::Figure;
use downhill::scene::link;
use math::geometry::xy;

/// Markup that must never reach a page or a file as it is.
const MARKUP: &str = "\"><script>";

fn lab(fragment: &str) -> Figure {
    Figure::open(&link::read(fragment), true)
}

/// Opens text as a file or a paste does.
fn open_file(figure: &mut Figure, text: &str) {
    figure.open_text(text.into());
    while figure.is_loading() {
        figure.load_more();
    }
    figure.settle();
}

/// Checks the figure, and all that it can be saved as.
fn check(figure: &mut Figure) {
    crate::figure::support::look(figure, xy(160.0, 100.0));
    let site = "https://example.edu/";
    let embedding =
        [embed::element(&figure.scene, site), embed::iframe(&figure.scene, site, [500, 900])];
    let pages = figure.parts().into_iter().map(|part| part.1);
    for markup in pages.chain(embedding) {
        assert!(!markup.contains("<script>"), "{markup}");
    }
    let (scene, script) = (&figure.scene, figure.python());
    let has_run = !scene.is_classifier() && scene.objective().value(&scene.start).is_finite();
    assert!(script.is_ok() || !has_run, "{script:?}");
    for text in [figure.csv(), script.unwrap_or_default()] {
        crate::figure::support::check_text(&text);
        assert!(!text.contains("script"), "{text}");
    }
}

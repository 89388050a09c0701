//! What the instruments of shape and theory say, against what is known of each objective.

use downhill::figure::Figure;
use downhill::geometry::{Xy, xy};
use downhill::scene::link;

const SIZE: Xy = xy(480.0, 320.0);

fn open(scene: &str) -> Figure {
    let mut figure = Figure::open(&link::read(scene), true);
    assert_eq!(figure.problems(), [], "{scene}");
    for (name, _) in figure.plots() {
        figure.resize(name, SIZE);
    }
    figure
}

/// An instrument's text, with a bar wherever there were tags.
fn text(figure: &Figure, instrument: &str) -> String {
    let markup = figure.parts().into_iter().find(|part| part.0 == instrument).unwrap().1;
    let pieces = markup.split(['<', '>']).step_by(2).map(str::trim);
    pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join("|")
}

#[track_caller]
fn assert_says(instrument: &str, cases: &[(&str, &str)]) {
    for (scene, expected) in cases {
        let said = text(&open(&format!("{scene}&show={instrument}")), instrument);
        assert!(said.contains(expected), "{scene}: {said}");
    }
}

#[test]
fn a_chord_over_a_hole_refutes_convexity() {
    assert_says(
        "chord",
        &[
            ("f=1/w^2&chord=-1,1.5", "Not convex.|The objective rises above"),
            ("f=-1/w^2&chord=-1,1", "Not convex.|The objective has a value at both ends"),
            ("f=sqrt(w^2-1)&chord=-2,2", "Not convex."),
            ("f=1/w^2&chord=0.5,1.5", "This chord passes."),
            ("f=-ln(w)&chord=-1,1.5", "No test."),
        ],
    );
}

#[test]
fn pins_show_unless_they_are_hidden() {
    let mut figure = open("f=w^2&pins=0.25");
    assert!(text(&figure, "pins").contains("α = 0.25"));
    figure.act("unpin.0", "");
    assert!(text(&figure, "pins").contains("Pin this run"));
    assert_eq!(text(&open("f=w^2&pins=0.25&hide=pins"), "pins"), "");
    assert_eq!(text(&open("f=w^2"), "pins"), "");
}

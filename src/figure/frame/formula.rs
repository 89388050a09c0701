//! The lab's field for the objective, and the buttons that act on the whole scene.

use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::{Figure, widgets};
use crate::scene::{Scene, Source, link};
use maud::{Markup, html};

pub const FORMULA: Instrument = Instrument {
    name: "formula",
    presence: Presence::Usual,
    needs: Needs::Nothing,
    applies: |figure| figure.is_lab,
    place: Place::Head,
    markup,
    actions: &[
        ("mode", |figure, index, _| change_mode(figure, index)),
        ("copied", |figure, _, outcome| figure.notice = Some((FORMULA.name, outcome.into()))),
    ],
    ..BLANK
};

/// Each kind of problem, and the scene that it opens with.
pub const MODES: [(&str, &str); 3] = [
    ("Formula", "f=x^2 + 4y^2&start=-4,2&rate=0.2&auto=rate&window=-5,5,-2.6,2.6"),
    ("Data", "data=1,3;2,5&start=0,0&rate=0.5&auto=rate&window=-1,4.5,-1,3&frame=-0.5,4,-1.5,9"),
    (
        "Classifier",
        "points=2,4,1;4.5,1.5,1;4,4,1;5.5,3,1;1,1,-1;-0.5,1.5,-1;0,-0.5,-1;2,-1,-1&steps=200&schedule=sqrt&show=slack",
    ),
];

/// An index into [`MODES`].
pub fn mode(scene: &Scene) -> usize {
    match scene.source() {
        Source::Formula(_) | Source::Matrix(_) => 0,
        Source::Data(_) => 1,
        Source::Classes(_) => 2,
    }
}

fn change_mode(figure: &mut Figure, index: usize) {
    if index < MODES.len() && index != mode(&figure.scene) {
        let left = figure.left_scenes[index].as_deref().cloned();
        figure.replace_scene(left.unwrap_or_else(|| Scene::open(&link::read(MODES[index].1)).0));
    }
}

fn markup(figure: &Figure) -> Markup {
    html! {
        span.modes role="group" aria-label="Kind of problem" {
            @for (index, (label, _)) in MODES.iter().enumerate() {
                (widgets::choice(label, &format!("mode.{index}"), "", index == mode(&figure.scene)))
            }
        }
        @if mode(&figure.scene) == 0 {
            (widgets::text_input("objective", "Objective", "f", figure.scene.objective().text(), Some("A formula, such as x^2 + 4y^2")))
        } @else {
            span.spacer {}
        }
        (widgets::undo(figure))
        (widgets::icon("Redo", "redo", "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9", figure.history.can_move(1)))
        button.copy type="button" data-copy { "Copy link" }
        span.toast aria-live="polite" { (figure.notice_from(FORMULA.name).unwrap_or("")) }
    }
}

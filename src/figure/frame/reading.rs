//! The objective as it was read, typeset.

use crate::figure::Figure;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::margin::line::LINE;
use crate::scene::Source;
use formula::name_mathml;
use maud::{Markup, PreEscaped, html};
use models::regression::Model;

pub const READING: Instrument = Instrument {
    name: "reading",
    presence: Presence::Usual,

    needs: Needs::Nothing,
    place: Place::Head,
    markup,
    ..BLANK
};

const LEAST_SQUARES: &str = "<mfrac><mn>1</mn><mrow><mn>2</mn><mi>n</mi></mrow></mfrac><mo>∑</mo>\
    <msup><mrow><mo stretchy=\"false\">(</mo><mi>w</mi><msub><mi>x</mi><mi>i</mi></msub><mo>+</mo><mi>b</mi>\
    <mo>−</mo><msub><mi>y</mi><mi>i</mi></msub><mo stretchy=\"false\">)</mo></mrow><mn>2</mn></msup>";

/// What the figure is about so far: a line, or the problem that the best line solves.
fn classifier_problem(figure: &Figure) -> Vec<String> {
    const HALF_SQUARE: &str = "<mtext>min&nbsp;</mtext><mfrac><mn>1</mn><mn>2</mn></mfrac>\
        <msup><mrow><mtext>‖</mtext><mi>w</mi><mtext>‖</mtext></mrow><mn>2</mn></msup>";
    const MARGIN: &str = "<msub><mi>y</mi><mi>i</mi></msub><mtext>(</mtext><mi>w</mi><mo>⋅</mo>\
        <msub><mi>x</mi><mi>i</mi></msub><mo>+</mo><mi>b</mi><mtext>)</mtext>";
    match figure.price() {
        _ if figure.shows(&LINE) => {
            vec!["<mi>w</mi><mo>⋅</mo><mi>x</mi><mo>+</mo><mi>b</mi><mo>=</mo><mn>0</mn>".into()]
        }
        None => vec![
            format!("{HALF_SQUARE}<mtext>&nbsp;&nbsp;with&nbsp;&nbsp;</mtext>"),
            format!("{MARGIN}<mo>≥</mo><mn>1</mn>"),
        ],
        Some(_) => {
            vec![format!(
                "{HALF_SQUARE}<mo>+</mo><mi>C</mi><mo>∑</mo><msub><mi>ξ</mi><mi>i</mi></msub>"
            )]
        }
    }
}

fn markup(figure: &Figure) -> Markup {
    if figure.scene.is_classifier() {
        return html! { span { @for piece in classifier_problem(figure) { math { (PreEscaped(piece)) } } } };
    }
    let objective = figure.scene.objective();
    let pieces = figure.remember(READING.name, &[], &|| match figure.scene.source() {
        Source::Data(_) if figure.scene.study().model == Model::Line => vec![LEAST_SQUARES.into()],
        _ => objective.mathml_pieces(),
    });
    html! { span {
        math {
            (PreEscaped(name_mathml(objective.name().unwrap_or("J"))))
            mo stretchy="false" lspace="0" rspace="0" { "(" }
            @for (index, name) in objective.variables().iter().enumerate() {
                @if index > 0 { mo { "," } }
                (PreEscaped(name_mathml(name)))
            }
            mo stretchy="false" lspace="0" rspace="0" { ")" }
            mo form="infix" { "=" }
        }
        @for piece in pieces.iter() { math { (PreEscaped(piece)) } }
    } }
}

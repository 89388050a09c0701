//! The objective as it was read, typeset.

use crate::figure::Figure;
use crate::figure::instrument::{BLANK, Instrument, Place, Presence};
use crate::formula::name_mathml;
use crate::scene::Source;
use maud::{Markup, PreEscaped, html};

pub const READING: Instrument =
    Instrument { name: "reading", presence: Presence::Usual, place: Place::Head, markup, ..BLANK };

const LEAST_SQUARES: &str = "<mfrac><mn>1</mn><mrow><mn>2</mn><mi>n</mi></mrow></mfrac><mo>∑</mo>\
    <msup><mrow><mo stretchy=\"false\">(</mo><mi>w</mi><msub><mi>x</mi><mi>i</mi></msub><mo>+</mo><mi>b</mi>\
    <mo>−</mo><msub><mi>y</mi><mi>i</mi></msub><mo stretchy=\"false\">)</mo></mrow><mn>2</mn></msup>";

fn markup(figure: &Figure) -> Markup {
    let objective = figure.scene.objective();
    let body = figure.remember(READING.name, &[], &|| match figure.scene.source() {
        Source::Data(_) => LEAST_SQUARES.into(),
        _ => objective.mathml(),
    });
    html! {
        math {
            (PreEscaped(name_mathml(objective.name().unwrap_or("J"))))
            mo stretchy="false" lspace="0" rspace="0" { "(" }
            @for (index, name) in objective.variables().iter().enumerate() {
                @if index > 0 { mo { "," } }
                (PreEscaped(name_mathml(name)))
            }
            mo stretchy="false" lspace="0" rspace="0" { ")" }
            mo { "=" }
            (PreEscaped(body.as_str()))
        }
    }
}

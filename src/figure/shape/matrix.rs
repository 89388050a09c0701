//! A symmetric 2 × 2 matrix to edit, as the Hessian of the objective ½θᵀHθ.

use crate::figure::instrument::{BLANK, Instrument, Presence};
use crate::figure::{Figure, widgets};
use crate::scene::{Source, values};
use math::number::{exact, short};
use maud::{Markup, html};

pub const MATRIX: Instrument = Instrument {
    name: "matrix",
    presence: Presence::Usual,
    applies: |figure| entries(figure).is_some(),
    markup,
    actions: &[("entry", edit)],
    ..BLANK
};

fn entries(figure: &Figure) -> Option<[f64; 3]> {
    if let Source::Matrix(entries) = figure.scene.source() { Some(*entries) } else { None }
}

fn edit(figure: &mut Figure, index: usize, text: &str) {
    let Some(mut entries) = entries(figure) else { return };
    match values::number(text) {
        Ok(value) => {
            entries[index.min(2)] = value;
            figure.act("matrix", &values::write_numbers(&entries));
        }
        Err(message) => figure.refuse(message),
    }
}

fn shape(figure: &Figure) -> &'static str {
    let Some(curvature) = figure.scene.objective().curvature(&figure.scene.start) else {
        return "";
    };
    match (curvature.eigenvalues[0], curvature.eigenvalues[1]) {
        (0.0, 0.0) => "a level plane",
        (0.0, _) => "a flat valley",
        (_, 0.0) => "a flat ridge",
        (0.0.., _) => "a bowl",
        (_, ..0.0) => "a dome",
        _ => "a saddle",
    }
}

fn markup(figure: &Figure) -> Markup {
    let entries = entries(figure).unwrap_or_default();
    let reach = (2.0 * entries[0].abs().max(entries[2].abs()))
        .max(entries[1].abs())
        .clamp(1.0, 1e300)
        .ceil();
    html! {
        div.row.hessian {
            span { "H =" }
            span.matrix {
                @for (label, index) in [("Top left", 0), ("Top right", 1), ("Bottom left", 1), ("Bottom right", 2)] {
                    (widgets::field(&format!("{label} entry"), &format!("entry.{index}"), &exact(entries[index])))
                }
            }
            b.shape { (shape(figure)) }
        }
        (widgets::slider("Off-diagonal", "entry.1", [-reach, reach, 0.1], entries[1], &short(entries[1])))
    }
}

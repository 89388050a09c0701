//! A symmetric 2 × 2 matrix to edit, as the Hessian of the objective ½θᵀHθ.

use crate::descent::{Defaults, ON_LANDSCAPE, Posed, Problem, Runs, objective, problem_as, setup};
use figure::prelude::*;
use formula::Objective;
use std::rc::Rc;

pub static MATRIX: Instrument = Instrument {
    name: "matrix",
    presence: Presence::Usual,
    applies: |figure| entries(figure).is_some(),
    order: Order::Early,
    markup,
    locked_by: Some(&ENTRIES),
    verbs: &[&ENTRY],
    ..ON_LANDSCAPE
};

static ENTRY: Verb = Verb::new("entry", edit);

/// The entries H₁₁, H₁₂ and H₂₂.
struct Quadratic([f64; 3]);

impl Defaults for Quadratic {}
impl Runs for Quadratic {}
impl Problem for Quadratic {}

pub static ENTRIES: Key = Key::new("matrix", Phase::Source, read, |scene| {
    entries(scene).map(|entries| values::write_numbers(&entries))
});

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let h = values::exactly(3, "top left, off-diagonal and bottom right", text)?;
    let term = |(size, product): (f64, &str)| match size.abs() {
        0.0 => String::new(),
        1.0 => format!(" {} {product}", if size < 0.0 { '-' } else { '+' }),
        plain => format!(" {} {} {product}", if size < 0.0 { '-' } else { '+' }, exact(plain)),
    };
    let sum = [(h[0] / 2.0, "u^2"), (h[1], "u v"), (h[2] / 2.0, "v^2")].map(term).concat();
    let form =
        format!("J(u, v) = {}", if sum.is_empty() { "0" } else { sum.trim_start_matches(" +") });
    let (objective, mode) = (Objective::parse(&form, None)?.into(), &crate::descent::formula::MODE);
    let problem = Rc::new(Quadratic([h[0], h[1], h[2]]));
    store(scene.part_mut(), Posed { key: &ENTRIES, mode, objective, problem })
}

fn entries(scene: &Scene) -> Option<[f64; 3]> {
    problem_as::<Quadratic>(scene).map(|quadratic| quadratic.0)
}

fn edit(figure: &mut Figure, index: usize, text: &str) {
    let Some(mut entries) = entries(figure) else { return };
    match values::number(text) {
        Ok(value) => {
            entries[index.min(2)] = value;
            figure.set(&ENTRIES, &values::write_numbers(&entries));
        }
        Err(message) => figure.refuse(message),
    }
}

fn shape(figure: &Figure) -> &'static str {
    let Some(curvature) = objective(figure).curvature(&setup(figure).start) else {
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
    let [uu, uv, vv] = entries.map(f64::abs);
    let reach = (2.0 * uu.max(vv)).max(uv).clamp(1.0, 1e300).ceil();
    html! {
        div.row.hessian {
            span { "H =" }
            span.matrix {
                @for (label, index) in [("Top left", 0), ("Top right", 1), ("Bottom left", 1), ("Bottom right", 2)] {
                    (figure.field(&format!("{label} entry"), &ENTRY.at(index), &exact(entries[index])))
                }
            }
            b.shape { (shape(figure)) }
        }
        (figure.slider("Off-diagonal", &ENTRY.at(1), [-reach, reach, 0.1], entries[1], &short(entries[1])))
    }
}

//! The bound J(θₜ) − J* ≤ ‖θ₀ − θ*‖² / 2αt, drawn only where its conditions are proved.

use crate::descent::panels::loss::{Ceiling, Heights, LOSS};
use crate::descent::with_rate_symbol;
use crate::descent::{ON_LANDSCAPE, is_plain, objective, run, setup, steps_drawn};
use analysis::verdict::{Outcome, Verdict, thresholds};
use figure::prelude::*;
use optim::Rate;

pub static BOUND: Instrument = Instrument {
    name: "bound",
    is_outcome: true,
    switch: Some((
        Shelf::Theory,
        "1/t bound",
        "The promised pace on a convex quadratic, over the loss plot",
    )),
    applies: is_plain,
    markup,
    offers: &[&Ceiling(|figure| Some(of(figure).ok()?.at(1.0)))],
    layers: &[(&LOSS, draw)],
    ..ON_LANDSCAPE
};

pub struct Bound {
    lowest: f64,
    /// ‖θ₀ − θ*‖² / 2α.
    numerator: f64,
}

impl Bound {
    /// The most that the loss can be after `step` steps.
    pub fn at(&self, step: f64) -> f64 {
        self.lowest + self.numerator / step
    }
}

/// The bound, or the condition that fails.
pub fn of(figure: &Figure) -> Result<Bound, String> {
    let (objective, start, rate) =
        (objective(figure), setup(figure).start, setup(figure).rate.get());
    let Some([highest, _]) = thresholds(objective) else {
        return Err("No bound is drawn. It needs a convex objective with a minimum and a β that holds everywhere, and only a quadratic is checked for these.".into());
    };
    if rate > highest {
        return Err(with_rate_symbol(
            figure,
            &format!("No bound is drawn. It holds only for α ≤ 1/β = {}.", short(highest)),
        ));
    }
    match Verdict::of(objective, start, Rate::new(highest)?).outcome {
        Outcome::Converges { at, .. } => Ok(Bound {
            lowest: objective.value(&at),
            numerator: (start - at).norm().powi(2) / (2.0 * rate),
        }),
        _ => Err("No bound is drawn. It needs a minimum, and this objective has none.".into()),
    }
}

fn markup(figure: &Figure) -> Markup {
    let step = (steps_drawn(figure) as usize).max(1);
    html! {
        div.rows-2 {
            @match (of(figure), run(figure).values.get(step)) {
                (Ok(bound), Some(&loss)) => (widgets::readings(&[
                    (&format!("Bound at t = {step}"), Tone::Violet, short(bound.at(step as f64))),
                    (&format!("Loss at t = {step}"), Tone::Accent, short(loss)),
                ])),
                (Err(reason), _) => (widgets::note(&reason)),
                _ => (widgets::note("The bound applies from the first step on.")),
            }
        }
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Ok(bound) = of(figure) else { return };
    let (heights, last) = (Heights::of(figure), setup(figure).steps as f64);
    let height = |step: f64| {
        if (1.0..=last).contains(&step) { heights.height(bound.at(step)) } else { f64::NAN }
    };
    overlay.graph(&height, Tone::Violet.pen(1.6).dashed());
    overlay.label(xy(0.7 * last, height(0.7 * last)), xy(0.0, -1.0), "1/t bound", Tone::Violet);
}

//! How fast plain descent and momentum close in on a bowl. This is exact on a quadratic, and
//! elsewhere holds near the minimum.

use super::factors::FACTORS;
use super::tuning::TUNING;
use crate::descent::{ON_LANDSCAPE, bowl, method, objective, runs, setup};
use crate::rules::OPTIMIZER;
use analysis::verdict::Recurrence;
use figure::prelude::*;
use optim::{Method, Rule};

/// The factor at the present settings, and a button for the best ones.
pub static PACE: Instrument = Instrument {
    name: "pace",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&FACTORS) || figure.shows(&TUNING),
    markup,
    verbs: &[&TUNE],
    ..ON_LANDSCAPE
};

static TUNE: Verb = Verb::new("tune", |figure, with_momentum, _| {
    let Some(extremes) = bowl(figure).map(|bowl| bowl.extremes()) else { return };
    let best = if with_momentum == 1 { best_pair(extremes) } else { xy(best_rate(extremes), 0.0) };
    // The narrower the valley, the nearer these are to the edge, and the more digits they need.
    let digits = 3 + (extremes[1] / extremes[0]).log10() as usize;
    if with_momentum == 1 {
        figure.set(&OPTIMIZER, &format!("momentum({})", exact(round_to(best.y, digits))));
    }
    figure.set(&setup::RATE, &exact(round_to(best.x, digits)));
})
.locked_by(&setup::RATE);

pub const NO_BOWL: &str = "This start leads to no minimum that curves up in every direction, so there is no factor to draw.";

/// The scene's method, if it is plain descent or a form of momentum at a constant rate.
pub fn linear(figure: &Figure) -> Option<Method> {
    let own = method(figure);
    let method = own.as_built_in();
    // A typed rule that scales its rate has other units on its slider.
    let is_known = method.is_linear() && !method.rule.is_newton() && method.rate == own.rate;
    (is_known && runs(figure).is_ordinary(figure)).then_some(method)
}

/// What a step leaves of the error along an eigenvector, in the long run.
pub fn factor_along(method: &Method, curvature: f64) -> f64 {
    1.0 - Recurrence::of(method, 0).shrinkage(curvature)
}

/// The greater of those for the least curvature and the greatest.
pub fn factor(method: &Method, [least, greatest]: [f64; 2]) -> f64 {
    factor_along(method, least).max(factor_along(method, greatest))
}

/// Plain descent's, at which the two factors are opposite.
pub fn best_rate([least, greatest]: [f64; 2]) -> f64 {
    2.0 / (least + greatest)
}

/// Polyak's α and μ.
pub fn best_pair([least, greatest]: [f64; 2]) -> Xy {
    let (low, high) = (least.sqrt(), greatest.sqrt());
    xy(4.0 / (low + high).powi(2), ((high - low) / (high + low)).powi(2))
}

/// The steps in which this factor shrinks an error a hundredfold.
pub fn steps_to_hundredth(factor: f64) -> f64 {
    (0.01_f64.ln() / factor.ln()).ceil().max(1.0)
}

fn markup(figure: &Figure) -> Markup {
    let Some((method, bowl)) = linear(figure).zip(bowl(figure)) else {
        return widgets::note(NO_BOWL);
    };
    let factor = round_to(factor(&method, bowl.extremes()), 12);
    let (tone, steps) = if factor < 1.0 {
        (Tone::Theory, format!("about {}", short(steps_to_hundredth(factor))))
    } else {
        (Tone::Warning, "never".into())
    };
    let is_plain = method.rule == Rule::Gd && !figure.shows(&TUNING);
    html! {
        (widgets::readings(&[("The slower factor", tone, short(factor)), ("Steps per hundredfold fall", tone, steps)]))
        @if is_plain || !matches!(method.rule, Rule::Nesterov { .. }) && !setup(figure).rule.is_own() {
            div.row { (figure.button(if is_plain { "Best rate" } else { "Best pair" }, &TUNE.at(usize::from(!is_plain)), "")) }
        }
        @if !objective(figure).is_quadratic() { (widgets::note(&format!("These hold only near the minimum at {}.", number::point(&bowl.at)))) }
    }
}

//! The update rule with the present numbers filled in.

use crate::descent::{
    ON_LANDSCAPE, WITH_PATH, dimension, focus, is_plain, letter, objective, rate_symbol, runs,
    setup, variable,
};
use figure::prelude::*;

/// Offered by the topic that knows the arithmetic of a step of any other rule.
pub struct Working(pub fn(&Figure, usize) -> Markup);

pub static UPDATE: Instrument =
    Instrument { name: "update", is_outcome: true, presence: WITH_PATH, markup, ..ON_LANDSCAPE };

/// `0 − 0.1 × (−6) = 0.6`, with ≈ where the sum as written is not exact.
fn arithmetic(old: f64, rate: f64, slope: f64, new: f64) -> Markup {
    // A step far smaller than the iterate needs more digits to show at all.
    let digits =
        if old == new { 4.0 } else { ((old / (new - old)).abs().log10() + 2.0).clamp(4.0, 10.0) }
            as usize;
    let written = round_to(old, digits) - round_to(rate, 4) * round_to(slope, 4);
    let is_exact = (written - round_to(new, digits)).abs() <= 1e-12 * old.abs().max(new.abs());
    html! {
        (number::significant(old, digits)) " − " span.accent { (short(rate)) } " × "
        span.theory { (widgets::factor(slope)) } (if is_exact { " = " } else { " ≈ " })
        b { (number::significant(new, digits)) }
    }
}

fn markup(figure: &Figure) -> Markup {
    let (focus, letter) = (focus(figure), letter(figure));
    let slope_name = |name: &str| match dimension(figure) {
        1 => format!("{letter}′({name})"),
        _ => format!("∂{letter}/∂{name}"),
    };
    html! {
        (widgets::title(&format!("From step {} to step {}", focus.step, focus.step + 1)))
        @if let Some(description) = runs(figure).describe_step(figure) {
            (description)} @else if !runs(figure).is_ordinary(figure) {
            (widgets::note("This step is more than its rule, so its arithmetic is not shown."))
        } @else if !is_plain(figure) {
            @if let Some(working) = figure.offer::<Working>() { (working.0(figure, focus.step)) }
        } @else if focus.has_slope() && focus.plain_next.is_finite() {
            @for index in 0..dimension(figure) {
                @let name = variable(figure, index);
                p.sum {
                    span.rule { (name) " ← " (name) " − " span.accent { (rate_symbol(figure)) } " " span.theory { (slope_name(&name)) } }
                    " "
                    span { (arithmetic(focus.at[index], setup(figure).rate.get(), focus.gradient[index], focus.plain_next[index])) }
                }
            }
            @if objective(figure).kink_at(&focus.at) {
                (widgets::note("This point is a kink, which has no one slope. The step gives abs, relu and hypot the slope 0 at their kinks, and min and max the mean of their two slopes."))
            }
        } @else if focus.value.is_nan() {
            (widgets::note(&format!("{letter} is not defined here, so there is no step to take.")))
        } @else {
            (widgets::note("The slope here is too steep to compute a step."))
        }
    }
}

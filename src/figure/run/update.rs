//! The update rule with the present numbers filled in.

use crate::figure::instrument::{BLANK, Instrument, Presence};
use crate::figure::playback::Focus;
use crate::figure::regression::batches;
use crate::figure::{Figure, widgets};
use crate::paint::Tone;
use math::number::{self, round_to, short};
use maud::{Markup, html};
use optim::{Rule, working};

pub const UPDATE: Instrument =
    Instrument { name: "update", presence: Presence::WithPath, markup, ..BLANK };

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
    let (focus, letter) = (figure.focus(), figure.letter());
    let slope_name = |name: &str| match figure.scene.dimension() {
        1 => format!("{letter}′({name})"),
        _ => format!("∂{letter}/∂{name}"),
    };
    html! {
        (widgets::title(&format!("From step {} to step {}", focus.step, focus.step + 1)))
        @if figure.scene.batch().is_some() {
            (batch_step(figure, focus))
        } @else if !figure.is_plain() {
            (rule_working(figure, focus.step))
        } @else if focus.has_slope() && focus.next.is_finite() {
            @for index in 0..figure.scene.dimension() {
                @let name = figure.variable(index);
                p.sum {
                    span.rule { (name) " ← " (name) " − " span.accent { "α" } " " span.theory { (slope_name(&name)) } }
                    " "
                    span { (arithmetic(focus.at[index], figure.scene.rate.get(), focus.gradient[index], focus.next[index])) }
                }
            }
            @if figure.scene.objective().kink_at(&focus.at) {
                (widgets::note("This point is a kink, which has no one slope. The step gives abs, relu and hypot the slope 0 at their kinks, and min and max the mean of their two slopes."))
            }
        } @else if focus.value.is_nan() {
            (widgets::note(&format!("{letter} is not defined here, so there is no step to take.")))
        } @else {
            (widgets::note("The slope here is too steep to compute a step."))
        }
    }
}

/// Any other rule's own lines, under the name of each variable's slope g.
fn rule_working(figure: &Figure, step: usize) -> Markup {
    let (scene, letter) = (&figure.scene, figure.letter());
    let make = || working(scene.objective(), scene.start, &scene.method(), step);
    let lines = figure.remember(UPDATE.name, &[&figure.run_key(), &[step as f64]], &make);
    let (gradient, is_newton) = (figure.focus().gradient, scene.rule == Rule::Newton);
    html! {
        @for lines in lines.chunk_by(|a, b| a.variable == b.variable) {
            dl.working {
                @let index = lines[0].variable;
                dt.theory { "g" @if is_newton && gradient.len() == 2 { (["₁", "₂"][index]) } " = ∂" (letter) "/∂" (figure.variable(index)) }
                dd { (short(gradient[index])) }
                @for line in lines { dt { (line.rule) } dd { (line.numbers) } }
            }
        }
        @if lines.is_empty() { (widgets::note("This rule has no step to take from here.")) }
        @else if is_newton { (widgets::note("H is the Hessian at this iterate.")) }
    }
}

/// The batch's gradient beside the whole data's, and where it leads.
fn batch_step(figure: &Figure, focus: Focus) -> Markup {
    let taken = batches::gradient(figure, focus.step, &focus.at).unwrap_or(focus.gradient);
    let next = figure
        .run()
        .iterates
        .get(focus.step + 1)
        .map_or("the run has ended".into(), |next| number::point(next));
    widgets::readings(&[
        ("Gradient on this batch", Tone::Theory, number::point(&taken)),
        ("On all the rows", Tone::Ink, number::point(&focus.gradient)),
        ("Next iterate", Tone::Accent, next),
    ])
}

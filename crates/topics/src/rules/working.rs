//! One step of a rule, with the present numbers filled in.

use crate::descent::{focus, letter, method, objective, rate_symbol, run, setup, variable};
use figure::prelude::*;
use optim::worked_step;

/// The rule's own lines, under the name of each variable's slope g.
pub fn markup(figure: &Figure, step: usize) -> Markup {
    let (scene, letter) = (&figure.scene, letter(figure));
    let make =
        || worked_step(objective(scene), &run(figure), &method(scene), step, rate_symbol(scene));
    let lines = figure.remember((Same(run(figure)), step, rate_symbol(scene)), &make);
    let (gradient, is_newton) = (focus(figure).gradient, setup(scene).rule.is_newton());
    html! {
        @for lines in lines.chunk_by(|a, b| a.variable == b.variable) {
            dl.working {
                @let index = lines[0].variable;
                dt.theory { "g" @if is_newton && gradient.len() == 2 { (["₁", "₂"][index]) } " = ∂" (letter) "/∂" (variable(figure, index)) }
                dd { (short(gradient[index])) }
                @for line in lines { dt { (line.rule) } dd { (line.numbers) } }
            }
        }
        @if lines.is_empty() { (widgets::note("This rule has no step to take from here.")) }
        @else if is_newton { (widgets::note("H is the Hessian at this iterate.")) }
    }
}

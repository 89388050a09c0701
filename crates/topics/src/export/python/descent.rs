//! The loop of a run, with just the rule and the schedule that it uses.

use super::{array, indented};
use figure::prelude::*;
use optim::{MOST_HALVINGS, Method, Rule, SUFFICIENT_FALL, Schedule};

const REPORT: &str = "\
def report(points):
    with np.errstate(all=\"ignore\"):
        for step, point in enumerate(points):
            if not np.isfinite([*point, loss(point)]).all():
                break
            print(step, *point, loss(point), sep=\",\")
";

/// Defines each run from `loss` and `gradient`, and prints its rows. All but the first are pinned.
pub fn runs(runs: &[(Point, Method)], has_batches: bool) -> String {
    let (mut functions, mut calls) = (String::new(), String::new());
    for (index, (start, method)) in runs.iter().enumerate() {
        let name = if index == 0 { "descend".into() } else { format!("pinned{index}") };
        functions += &format!("{}\n\n", function(&name, method, has_batches));
        if index > 0 {
            calls += &format!("print(\"\\nPinned run {index}\")\n");
        }
        calls += &format!("report({name}({}))\n", array(start.iter().copied()));
    }
    format!("{functions}{REPORT}\n\n{calls}")
}

fn function(name: &str, method: &Method, has_batches: bool) -> String {
    let settings = method.rule.settings().into_iter();
    let settings: String =
        settings.map(|(name, value)| format!(", {name}={}", exact(value))).collect();
    let (memory, direction) = rule(method.rule);
    let batch = if has_batches { ", x[rows[t - 1]], y[rows[t - 1]]" } else { "" };
    let step = format!("g = gradient(point{batch})\n{direction}\n{}", schedule(method));
    format!(
        "def {name}(point, rate={rate}, steps={steps}{settings}):
{memory}    yield point
    for t in range(1, steps + 1):
{step}        point = point - alpha * direction
        yield point
",
        rate = exact(method.rate.get()),
        steps = method.steps,
        memory = indented(1, memory),
        step = indented(2, &step),
    )
}

/// What the rule remembers, and how it turns the gradient `g` into `direction`.
fn rule(rule: Rule) -> (&'static str, &'static str) {
    match rule {
        Rule::Gd => ("", "direction = g"),
        Rule::Momentum { .. } => {
            ("velocity = 0", "velocity = momentum * velocity + g\ndirection = velocity")
        }
        Rule::Nesterov { .. } => (
            "velocity = 0",
            "velocity = momentum * velocity + g\ndirection = momentum * velocity + g",
        ),
        Rule::AdaGrad { .. } => {
            ("squares = 0", "squares = squares + g**2\ndirection = g / (np.sqrt(squares) + eps)")
        }
        Rule::RmsProp { .. } => (
            "squares = 0",
            "squares = decay * squares + (1 - decay) * g**2\n\
             direction = g / (np.sqrt(squares) + eps)",
        ),
        Rule::Adam { .. } => (
            "mean = squares = 0",
            "mean = beta1 * mean + (1 - beta1) * g\n\
             squares = beta2 * squares + (1 - beta2) * g**2\n\
             direction = mean / (1 - beta1**t) / (np.sqrt(squares / (1 - beta2**t)) + eps)",
        ),
        Rule::Newton => (
            "",
            "try:\n    direction = np.linalg.solve(hessian(point), g)\n\
             except np.linalg.LinAlgError:\n    return",
        ),
    }
}

/// Sets `alpha`, the rate of step `t`.
fn schedule(method: &Method) -> String {
    match method.schedule {
        Schedule::Backtracking if method.backtracks() => format!(
            "# Armijo's condition. Where no rate meets it, there is no step.
promised, alpha = {SUFFICIENT_FALL} * (g @ direction), 0
for trial in rate * 0.5 ** np.arange({} if promised >= 0 else 0):
    if loss(point - trial * direction) <= loss(point) - trial * promised:
        alpha = trial
        break",
            MOST_HALVINGS + 1
        ),
        Schedule::None | Schedule::Backtracking => "alpha = rate".into(),
        Schedule::Sqrt => "alpha = rate / np.sqrt(t)".into(),
        Schedule::Square => "alpha = rate / t**2".into(),
        Schedule::Cosine => "alpha = rate * (0.5 + 0.5 * np.cos(np.pi * (t - 1) / steps))".into(),
    }
}

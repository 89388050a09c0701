//! The loop of a run, with just the rule and the schedule that it uses.

use super::{Scripted, array, indented};
use figure::prelude::*;
use formula::{Python, name_spelt};
use optim::program::Program;
use optim::{Method, Schedule};

const REPORT: &str = "\
def report(points):
    with np.errstate(all=\"ignore\"):
        for step, point in enumerate(points):
            if not np.isfinite([*point, loss(point)]).all():
                break
            print(step, *point, loss(point), sep=\",\")
";

const FIRST_MINIMUM: &str = "\
def first_minimum(point, direction):
    \"\"\"The least rate at which the loss stops falling along the line.\"\"\"
    height = lambda rate: loss(point - rate * direction)
    fall = lambda rate: gradient(point - rate * direction) @ direction
    falls = lambda rate: np.isfinite(height(rate)) and fall(rate) > 0
    if not falls(0):
        return 0
    low, stride = 0, 1e-3 * max(abs(point).max(), 1) / abs(direction).max()
    while falls(low + stride):
        gain, promised = height(low) - height(low + stride), (fall(low) + fall(low + stride)) * stride
        may_dip = promised > 3 * gain + 1e-12 * abs(height(low + stride)) and stride > 1e-9 * low
        low, stride = (low, stride / 2) if may_dip else (low + stride, 2 * stride)
    if np.isneginf(height(low + stride)):
        return -height(low + stride)  # No step is long enough.
    while low + stride > low:
        stride /= 2
        low += stride if falls(low + stride) else 0
    return low


";

/// Names that a run's function gives a meaning.
const TAKEN: [&str; 12] = [
    "alpha",
    "t",
    "g",
    "rate",
    "steps",
    "x",
    "y",
    "rows",
    "direction",
    "before",
    "trial",
    "promised",
];

fn name(index: usize) -> String {
    if index == 0 { "descend".into() } else { format!("pinned{index}") }
}

/// A generator of each run's iterates, from `loss` and `gradient`. All but the first are pinned.
pub fn definitions(runs: &[Scripted]) -> String {
    let search = if runs.iter().any(|run| run.method.is_exact()) { FIRST_MINIMUM } else { "" };
    let functions =
        runs.iter().enumerate().map(|(index, run)| function(&name(index), run) + "\n\n");
    functions.fold(search.into(), |all, function| all + &function)
}

/// Defines each run, and prints its rows.
pub fn runs(runs: &[Scripted]) -> String {
    let mut calls = String::new();
    for (index, run) in runs.iter().enumerate() {
        if index > 0 {
            calls += &format!("print(\"\\nPinned run {index}\")\n");
        }
        calls += &format!("report({}({}))\n", name(index), array(run.start.iter().copied()));
    }
    format!("{}{REPORT}\n\n{calls}", definitions(runs))
}

pub fn rows_seen(name: &str, rows: &str) -> String {
    format!("# The rows that each step sees.\n{name}_rows = {rows}\n\n\n")
}

/// One for each of a program's names: `given`, then any `usual` for its constants, and else its own spelling.
fn identifiers(program: &Program, given: &[&str], usual: &[String]) -> Vec<String> {
    let mut all: Vec<String> = given.iter().map(|&name| name.into()).collect();
    for (index, name) in program.procedure.names().iter().enumerate().skip(given.len()) {
        let name =
            index.checked_sub(program.first_constant).map_or(name, |constant| &usual[constant]);
        let mut identifier = Python::identifier(&name_spelt(name));
        while TAKEN.contains(&&*identifier) || all.contains(&identifier) {
            identifier.push('_');
        }
        all.push(identifier);
    }
    all
}

fn function(
    name: &str,
    Scripted { method, rows, noise, is_summed, is_projected, .. }: &Scripted,
) -> String {
    let (rule, program) = (&method.rule, method.rule.program());
    let has_direction = rule.is_newton() || rule.is_direct() && method.searches();
    let given = ["alpha", "t", "point", if has_direction { "direction" } else { "g" }];
    let names =
        identifiers(&program, &given, &Vec::from_iter(rule.settings().into_iter().map(|it| it.0)));
    let settings = names[program.first_constant..].iter().zip(rule.values());
    let settings: String =
        settings.map(|(name, value)| format!(", {name}={}", exact(value))).collect();
    let memory: String = program
        .memories
        .iter()
        .map(|it| format!("{} = np.zeros_like(point)\n", names[it[0]]))
        .collect();
    let (mut draws, mut gradient) = (String::new(), "g = gradient(point)".to_string());
    if let Some(rows) = rows {
        draws += &rows_seen(name, rows);
        gradient = format!("rows = {name}_rows[t - 1]\ng = gradient(point, x[rows], y[rows])");
        gradient += if *is_summed { " * len(rows) / len(x)" } else { "" };
    }
    if let Some(noise) = noise {
        draws += &format!("# The noise in each step's slopes.\n{name}_noise = {noise}\n\n\n");
        gradient += &format!(" + {name}_noise[t - 1]");
    }
    let mut lines = vec![gradient];
    lines.extend(float_step(method));
    lines.extend(has_direction.then(|| direction(method).into()));
    lines.extend(rate(method));
    let update = program.procedure.python(&names);
    if method.is_exact() && !rule.is_direct() {
        lines.push("before = point".into());
        lines.extend(update);
        lines.push("direction = (before - point) / rate\npoint = before - first_minimum(before, direction) * direction".into());
    } else {
        lines.extend(update);
    }
    lines.extend(is_projected.then(|| "point = project(point)".into()));
    format!(
        "{draws}def {name}(point, rate={rate}, steps={steps}{settings}):
{memory}    yield point
    for t in range(1, steps + 1):
{step}        yield point
",
        rate = exact(method.rate.get()),
        steps = method.steps,
        memory = indented(1, &memory),
        step = indented(2, &lines.join("\n")),
    )
}

/// Python's own numbers raise an error where NumPy's overflow or divide by 0.
pub fn float_step(method: &Method) -> Option<String> {
    (method.is_opaque() && !method.is_autonomous()).then(|| "t = np.float64(t)".into())
}

fn direction(method: &Method) -> &'static str {
    match method.rule.is_newton() {
        true => {
            "try:\n    direction = np.linalg.solve(hessian(point), g)\nexcept np.linalg.LinAlgError:\n    return"
        }
        false => "direction = g",
    }
}

/// Sets `alpha`, the rate of step `t`.
pub fn rate(method: &Method) -> Vec<String> {
    let first = match method.schedule {
        Schedule::Backtracking(armijo) if method.searches() => format!(
            "# Armijo's condition. Where no rate meets it, there is no step.
promised, alpha = {} * (g @ direction), 0
for trial in rate * {} ** np.arange({} if promised >= 0 else 0):
    if loss(point - trial * direction) <= loss(point) - trial * promised:
        alpha = trial
        break",
            exact(armijo.share),
            exact(armijo.shrink),
            armijo.most_tries()
        ),
        Schedule::Exact if method.rule.is_direct() => {
            "alpha = first_minimum(point, direction)".into()
        }
        _ => "alpha = rate".into(),
    };
    let formula = method.schedule.program().map(|program| {
        // A suffix keeps any names of its own apart from the rule's.
        let mut names = identifiers(&program, &["alpha", "t", "steps"], &[]);
        names[3..].iter_mut().for_each(|name| *name += "_for_rate");
        program.procedure.python(&names)
    });
    [vec![first], formula.unwrap_or_default()].concat()
}

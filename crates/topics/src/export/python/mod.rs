//! A short Python script that repeats what a figure computed, and prints it.
//!
//! Of a person's text it holds only the names in the formula, which is printed from its graph.

pub mod descent;
mod objective;

use crate::descent::pins::Pin;
use crate::descent::{has_landscape, objective, setup};
use figure::prelude::*;
use optim::{Method, Rule};

const LINE_WIDTH: usize = 88;

/// Descent on the scene's objective. It prints the rows of [`csv`](super::csv), and then those of each
/// pinned run under a heading. `data` defines any `x`, `y` and `rows` that it reads.
pub fn run(
    scene: &Scene,
    method: &Method,
    data: String,
    has_batches: bool,
) -> Result<String, String> {
    if !has_landscape(scene) {
        return Err("There is no run to repeat: add some points first.".into());
    }
    // NumPy may carry on through an infinity, and print a run that the figure does not have.
    if !objective(scene).value(&setup(scene).start).is_finite() {
        return Err(
            "There is no run to repeat: the objective has no finite value at the start.".into()
        );
    }
    let pinned = |pin: &Pin| {
        (
            pin.start.unwrap_or(setup(scene).start),
            Method { steps: method.steps, ..pin.method(scene) },
        )
    };
    let mut runs = vec![(setup(scene).start, *method)];
    runs.extend(setup(scene).pins.iter().map(pinned));
    let needs_hessian = runs.iter().any(|run| run.1.rule == Rule::Newton);
    let sections = [
        "\"\"\"A run from Downhill. Prints each step, its point and its loss.\"\"\"\n\nimport numpy as np".into(),
        objective::definitions(scene, data, [needs_hessian, has_batches]),
        descent::runs(&runs, has_batches),
    ];
    Ok(sections.join("\n\n"))
}

/// A list, which is broken into lines if it is long.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut lines = vec![String::new()];
    for item in items {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = item,
            Some(line) if line.len() + item.len() < LINE_WIDTH - 8 => *line += &format!(", {item}"),
            _ => lines.push(item),
        }
    }
    match &lines[..] {
        [only] => format!("[{only}]"),
        _ => format!("[\n    {},\n]", lines.join(",\n    ")),
    }
}

pub fn array(numbers: impl IntoIterator<Item = f64>) -> String {
    format!("np.array({}, dtype=float)", list(numbers.into_iter().map(exact)))
}

/// The lines of a block, `depth` levels in.
fn indented(depth: usize, text: &str) -> String {
    text.lines().map(|line| format!("{}{line}\n", "    ".repeat(depth))).collect()
}

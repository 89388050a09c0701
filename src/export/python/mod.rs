//! A short Python script that repeats what a figure computed, and prints it.
//!
//! Of a person's text it holds only the names in the formula, which is printed from its graph.

mod classifier;
mod descent;
mod objective;

pub use classifier::classifier;

use crate::scene::Scene;
use crate::scene::pins::Pin;
use math::number::exact;
use optim::{Method, Rule};

const LINE_WIDTH: usize = 88;

/// Descent on the scene's objective. It prints the rows of [`super::csv`], and then those of each
/// pinned run under a heading.
pub fn run(scene: &Scene, method: &Method) -> Result<String, String> {
    if !scene.has_landscape() {
        return Err("There is no run to repeat: add some points first.".into());
    }
    // NumPy may carry on through an infinity, and print a run that the figure does not have.
    if !scene.objective().value(&scene.start).is_finite() {
        return Err(
            "There is no run to repeat: the objective has no finite value at the start.".into()
        );
    }
    let pinned = |pin: &Pin| {
        (pin.start.unwrap_or(scene.start), Method { steps: method.steps, ..pin.method(scene) })
    };
    let mut runs = vec![(scene.start, *method)];
    runs.extend(scene.pins.iter().map(pinned));
    let needs_hessian = runs.iter().any(|run| run.1.rule == Rule::Newton);
    let sections = [
        "\"\"\"A run from Downhill. Prints each step, its point and its loss.\"\"\"\n\nimport numpy as np".into(),
        objective::definitions(scene, method.steps, needs_hessian),
        descent::runs(&runs, scene.batch().is_some()),
    ];
    Ok(sections.join("\n\n"))
}

/// A list, which is broken into lines if it is long.
fn list(items: impl IntoIterator<Item = String>) -> String {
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

fn array(numbers: impl IntoIterator<Item = f64>) -> String {
    format!("np.array({}, dtype=float)", list(numbers.into_iter().map(exact)))
}

/// The lines of a block, `depth` levels in.
fn indented(depth: usize, text: &str) -> String {
    text.lines().map(|line| format!("{}{line}\n", "    ".repeat(depth))).collect()
}

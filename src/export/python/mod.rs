//! A short Python script that repeats what a figure computed, and prints it.
//!
//! None of a person's text is copied into it: formulas are printed again from their graph.

mod classifier;
mod descent;
mod objective;

pub use classifier::classifier;

use crate::descent::Method;
use crate::formula::FormulaError;
use crate::number::exact;
use crate::scene::Scene;

const LINE_WIDTH: usize = 88;

/// Descent on the scene's objective. It prints the rows of [`super::csv`].
pub fn run(scene: &Scene, method: &Method) -> Result<String, FormulaError> {
    let sections = [
        "\"\"\"A run from Downhill. Prints each step, its point and its loss.\"\"\"\n\nimport numpy as np".into(),
        objective::definitions(scene, method)?,
        descent::descend(&scene.start, method, scene.batch().is_some()),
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

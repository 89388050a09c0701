//! A short Python script that repeats what a figure computed, and prints it.
//!
//! Of a person's text it holds only the names in the formula, which is printed from its graph.

pub mod descent;
mod objective;

use crate::descent::{has_landscape, method, objective, setup};
use figure::prelude::*;
use optim::Method;

const LINE_WIDTH: usize = 88;

/// One run of a script.
pub struct Scripted {
    pub start: Point,
    pub method: Method,
    /// Lists with an entry for each step: the rows that it sees, and the noise in its slopes.
    pub rows: Option<String>,
    pub noise: Option<String>,
    /// Whether a step follows the sum over its rows.
    pub is_summed: bool,
    pub is_projected: bool,
}

/// Offered by the topic that confines a run: defines `project`, in a scene that needs it.
pub struct Projection(pub fn(&Scene) -> Option<String>);

/// Offered by the topic that adds chance to a run: writes its draws, given the run's own scene.
pub struct Draws(pub fn(&Scene, &mut Scripted));

/// Descent on the scene's objective. It prints the rows of [`csv`](super::csv), and then those of each
/// pinned run under a heading. `data` defines any `x` and `y` that it reads.
pub fn run(scene: &Scene, data: String) -> Result<String, String> {
    if !has_landscape(scene) {
        return Err("There is no run to repeat: add some points first.".into());
    }
    // NumPy may carry on through an infinity, and print a run that the figure does not have.
    if !objective(scene).value(&setup(scene).start).is_finite() {
        return Err(
            "There is no run to repeat: the objective has no finite value at the start.".into()
        );
    }
    let projection = scene.offer::<Projection>().and_then(|it| it.0(scene));
    let scripted = |own: &Scene, start: Option<Point>, method| {
        let mut run = Scripted {
            start: start.unwrap_or(setup(scene).start),
            method,
            rows: None,
            noise: None,
            is_summed: false,
            is_projected: projection.is_some(),
        };
        scene.offer::<Draws>().into_iter().for_each(|draws| draws.0(own, &mut run));
        run
    };
    let mut runs = vec![scripted(scene, None, method(scene))];
    runs.extend(
        setup(scene)
            .pins
            .iter()
            .map(|pin| scripted(&pin.scene(scene), pin.start, pin.method(scene))),
    );
    let needs_hessian = runs.iter().any(|run| run.method.rule.is_newton());
    let has_batches = runs.iter().any(|run| run.rows.is_some());
    let sections = [
        "\"\"\"A run from Downhill. Prints each step, its point and its loss.\"\"\"\n\nimport numpy as np".into(),
        objective::definitions(scene, data, [needs_hessian, has_batches]),
        projection.map_or(String::new(), |it| it + "\n\n") + &descent::runs(&runs),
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
pub fn indented(depth: usize, text: &str) -> String {
    text.lines().map(|line| format!("{}{line}\n", "    ".repeat(depth))).collect()
}

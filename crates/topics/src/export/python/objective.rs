//! The functions `loss`, `gradient` and `hessian`, with the constants and the data that they read.

use super::indented;
use crate::descent::{dimension, has_points, objective};
use figure::prelude::*;
use formula::Python;

/// They follow `text`.
pub fn definitions(
    scene: &Scene,
    mut text: String,
    [needs_hessian, has_batches]: [bool; 2],
) -> String {
    let objective = objective(scene);
    let mut python = objective.python();
    for (name, value) in objective.constants() {
        text += &format!("{} = {:?}\n", Python::identifier(name), value);
    }
    let orders = if needs_hessian { 3 } else { 2 };
    for order in 0..orders {
        text += if text.is_empty() { "\n" } else { "\n\n" };
        text += &function(&mut python, order, scene, has_batches);
    }
    text
}

/// The objective, or its derivatives of order 1 or 2.
fn function(python: &mut Python, order: usize, scene: &Scene, has_batches: bool) -> String {
    let dimension = dimension(scene);
    let listing = python.derivatives(order, dimension);
    let mean = |result: &String| {
        if has_points(scene) { format!("np.mean({result})") } else { result.clone() }
    };
    let results: Vec<String> = listing.results.iter().map(mean).collect();
    let row = |entries: &[String]| format!("[{}]", entries.join(", "));
    let (name, result) = match order {
        0 => ("loss", results.concat()),
        1 => ("gradient", format!("np.array({})", row(&results))),
        _ => {
            let rows: Vec<String> = results.chunks(dimension).map(row).collect();
            ("hessian", format!("np.array({})", row(&rows)))
        }
    };
    let columns = if order == 1 && has_batches { ", x=x, y=y" } else { "" };
    let names: Vec<String> =
        objective(scene).variables().iter().map(|name| Python::identifier(name)).collect();
    let unpacking = match &names[..] {
        [only] => format!("{only} = point[0]"),
        several => format!("{} = point", several.join(", ")),
    };
    let body = [vec![unpacking], listing.statements, vec![format!("return {result}")]].concat();
    format!("def {name}(point{columns}):\n{}", indented(1, &body.join("\n")))
}

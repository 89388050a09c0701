//! The functions `loss`, `gradient` and `hessian`, with the constants and the data that they read.

use super::{array, indented, list};
use crate::scene::Scene;
use formula::Python;
use math::number::exact;
use models::regression::Model;
use optim::batches::Batches;

/// `steps` is how many batches to list.
pub fn definitions(scene: &Scene, steps: usize, needs_hessian: bool) -> String {
    let objective = scene.objective();
    let (mut python, mut text) = (objective.python(), data(scene, steps));
    for (name, value) in objective.constants() {
        text += &format!("{} = {:?}\n", Python::identifier(name), value);
    }
    let orders = if needs_hessian { 3 } else { 2 };
    for order in 0..orders {
        text += if text.is_empty() { "\n" } else { "\n\n" };
        text += &function(&mut python, order, scene);
    }
    text
}

fn data(scene: &Scene, steps: usize) -> String {
    let Some(rows) = scene.regression() else { return String::new() };
    let points = rows.axis.apply(&rows.training);
    let is_logistic = scene.study().model == Model::Logistic;
    let target = |y: f64| if is_logistic && y != 1.0 { -1.0 } else { y };
    let mut text = format!(
        "# The training rows, after any scaling.\nx = {}\ny = {}\n",
        array(points.iter().map(|at| at.x)),
        array(points.iter().map(|at| target(at.y))),
    );
    if let Some(size) = scene.batch() {
        let mut batches = Batches::new(points.len(), size, scene.study().seed);
        let batch = |step| list(batches.rows_at(step).iter().map(|&row| exact(row as f64)));
        text +=
            &format!("# The rows that each step sees.\nrows = {}\n", list((0..steps).map(batch)));
    }
    text
}

/// The objective, or its derivatives of order 1 or 2.
fn function(python: &mut Python, order: usize, scene: &Scene) -> String {
    let dimension = scene.dimension();
    let listing = python.derivatives(order, dimension);
    let mean = |result: &String| match scene.regression() {
        Some(_) => format!("np.mean({result})"),
        None => result.clone(),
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
    let columns = if order == 1 && scene.batch().is_some() { ", x, y" } else { "" };
    let names: Vec<String> =
        scene.objective().variables().iter().map(|name| Python::identifier(name)).collect();
    let unpacking = match &names[..] {
        [only] => format!("{only} = point[0]"),
        several => format!("{} = point", several.join(", ")),
    };
    let body = [vec![unpacking], listing.statements, vec![format!("return {result}")]].concat();
    format!("def {name}(point{columns}):\n{}", indented(1, &body.join("\n")))
}

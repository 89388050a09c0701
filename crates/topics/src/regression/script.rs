//! The rows of a fit, for the exported script.

use super::batches::{batch_size, cut_short};
use super::{batches, regression};
use crate::descent::method;
use crate::export::python;
use figure::prelude::*;
use models::regression::Model;

pub fn write(figure: &Figure) -> Option<Result<String, String>> {
    let rows = regression(figure)?;
    let points = rows.axis.apply(&rows.training);
    let target = |y: f64| if rows.model == Model::Logistic && y != 1.0 { -1.0 } else { y };
    let mut definitions = format!(
        "# The training rows, after any scaling.\nx = {}\ny = {}\n",
        python::array(points.iter().map(|at| at.x)),
        python::array(points.iter().map(|at| target(at.y))),
    );
    let mut method = method(figure);
    if let Some((mut batches, size)) = batches::batches(figure).zip(batch_size(figure)) {
        method = cut_short(method, size);
        let batch = |step| python::list(batches.rows_at(step).iter().map(|&row| exact(row as f64)));
        let rows = python::list((0..method.steps).map(batch));
        definitions += &format!("# The rows that each step sees.\nrows = {rows}\n");
    }
    Some(python::run(figure, &method, definitions, batch_size(figure).is_some()))
}

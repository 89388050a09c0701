//! The rows of a fit, for the exported script.

use super::regression;
use crate::export::python;
use figure::prelude::*;
use models::regression::Model;

pub fn write(figure: &Figure) -> Option<Result<String, String>> {
    let rows = regression(figure)?;
    let points = rows.axis.apply(&rows.training);
    let target = |y: f64| if rows.model == Model::Logistic && y != 1.0 { -1.0 } else { y };
    let definitions = format!(
        "# The training rows, after any scaling.\nx = {}\ny = {}\n",
        python::array(points.iter().map(|at| at.x)),
        python::array(points.iter().map(|at| target(at.y))),
    );
    Some(python::run(figure, definitions))
}

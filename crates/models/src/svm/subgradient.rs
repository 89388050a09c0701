//! Subgradient descent on the soft margin ½‖w‖² + CΣmax(0, 1 − yᵢ(w·xᵢ + b)).
//!
//! A point exactly on its margin is at a kink of the hinge, and counts as having no slope.

use super::{Classes, Line};
use math::geometry::Point;
use optim::{Method, Run, update};

/// The objective, and a subgradient with respect to w₁, w₂ and b.
pub fn objective(classes: &Classes, c: f64, line: Line) -> (f64, Point) {
    let (mut slack, mut pull) = (0.0, Line::default());
    for (index, &point) in classes.points.iter().enumerate() {
        let label = classes.label(index);
        let shortfall = 1.0 - label * (line.w.dot(point) + line.b);
        if shortfall > 0.0 {
            slack += shortfall;
            pull = Line { w: pull.w + point * label, b: pull.b + label };
        }
    }
    (
        line.w.dot(line.w) / 2.0 + c * slack,
        Line { w: line.w - pull.w * c, b: -c * pull.b }.numbers(),
    )
}

/// Each iterate is w₁, w₂ and b. Of `method` it takes the rates and the number of steps.
/// The run ends early if it overflows.
pub fn run(classes: &Classes, c: f64, start: Line, method: &Method) -> Run {
    let (mut run, mut at) = (Run::default(), start.numbers());
    for step in 0..=method.steps {
        let (value, subgradient) = objective(classes, c, Line::of(&at));
        if !(value.is_finite() && at.is_finite()) {
            break;
        }
        run.iterates.push(at);
        run.values.push(value);
        at = update(at, subgradient, method.pace(step).rate);
    }
    run
}

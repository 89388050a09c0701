//! Subgradient descent on the soft margin ½‖w‖² + CΣmax(0, 1 − yᵢ(w·xᵢ + b)).
//!
//! A point exactly on its margin is at a kink of the hinge, and counts as having no slope.

use super::{Classes, Line};
use math::geometry::Point;
use math::loss::Loss;
use optim::{Method, Rule, Run, Runner, Schedule};
use std::rc::Rc;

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

struct SoftMargin {
    classes: Classes,
    c: f64,
}

impl Loss for SoftMargin {
    fn value(&self, at: &[f64]) -> f64 {
        objective(&self.classes, self.c, Line::of(at)).0
    }

    fn value_and_gradient(&self, at: &[f64], gradient: &mut [f64]) -> f64 {
        let (value, subgradient) = objective(&self.classes, self.c, Line::of(at));
        gradient.copy_from_slice(&subgradient);
        value
    }

    fn cost(&self) -> usize {
        // A point costs about as much as two operations of a formula.
        2 * self.classes.points.len()
    }
}

/// What this descent takes of a method: its rates and its number of steps. It has no line search,
/// since a subgradient need not point downhill.
pub fn method(chosen: &Method) -> Method {
    let schedule =
        if chosen.schedule.reads_step() { chosen.schedule.clone() } else { Schedule::None };
    Method { rule: Rule::Gd, schedule, rate: chosen.rate, steps: chosen.steps }
}

/// Each iterate is w₁, w₂ and b.
pub fn runner(classes: &Classes, c: f64, start: Line, chosen: &Method) -> Runner {
    let loss = Rc::new(SoftMargin { classes: classes.clone(), c });
    Runner::new(loss, start.numbers(), &method(chosen), None)
}

/// The whole of that run.
pub fn run(classes: &Classes, c: f64, start: Line, chosen: &Method) -> Run {
    runner(classes, c, start, chosen).finish()
}

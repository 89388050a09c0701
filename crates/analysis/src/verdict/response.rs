//! How a rule responds to small displacements from a stationary point, at the greatest pull that
//! it will ever have there.

use super::ground::model::{Mode, Model};
use super::journey::Journey;
use super::recurrence::Recurrence;
use math::eigen::Curvature;
use math::geometry::Point;
use optim::Rule;
use optim::Walker;

pub struct Response {
    pub recurrence: Recurrence,
    /// The pull along a direction is `fixed` + `gain` × λ.
    fixed: f64,
    pub gain: f64,
    /// The length of step that a unit of velocity can cause.
    pub push: f64,
    /// The length of step that the present velocity can cause.
    pub coast: f64,
    /// A rise in curvature that every direction can bear.
    headroom: f64,
}

impl Response {
    pub fn near(journey: &Journey, centre: &Model) -> Option<Self> {
        let Walker { method, state, step, .. } = journey.walker;
        let (rate, recurrence) = (journey.rate(), Recurrence::of(method.rule));
        let mut headroom = f64::NEG_INFINITY;
        let (fixed, gain, push) = match method.rule {
            // The line search shortens any step that would be unstable.
            _ if method.backtracks() => (1.0, 0.0, 0.0),
            Rule::Newton => (rate, 0.0, 0.0),
            Rule::AdaGrad { eps } => {
                // A variable that has never had a slope takes no part.
                let own = |&s: &f64| if s == 0.0 { 0.0 } else { rate / (s.sqrt() + eps) };
                let rates: Point = state.squares.iter().map(own).collect();
                let pull = stiffest_pull(journey, centre, &rates)?;
                headroom = (2.0 - pull) / rates.max_norm();
                (pull, 0.0, 0.0)
            }
            Rule::RmsProp { eps, .. } => (0.0, rate / eps, 0.0),
            Rule::Adam { beta1, eps, .. } => {
                let push = rate * method.pace(step).corrections[0] / eps;
                (0.0, push * (1.0 - beta1), push)
            }
            _ => (0.0, rate, rate),
        };
        Some(Self { recurrence, fixed, gain, push, coast: push * state.velocity.norm(), headroom })
    }

    pub fn pull(&self, mode: &Mode) -> f64 {
        self.fixed + self.gain * mode.curvature
    }

    /// The change in curvature that the direction can bear.
    pub fn margin(&self, mode: &Mode) -> f64 {
        let pull = self.pull(mode);
        let own = mode.curvature.abs() * (self.recurrence.margin(pull) / pull.abs());
        if self.headroom > own { self.headroom.min(mode.curvature) } else { own }
    }
}

/// The largest eigenvalue of PH, where P holds AdaGrad's rate for each variable. P only shrinks.
fn stiffest_pull(journey: &Journey, centre: &Model, rates: &Point) -> Option<f64> {
    let roots: Point = rates.iter().map(|rate| rate.sqrt()).collect();
    let mut hessian = journey.walker.objective.hessian(&centre.at);
    for (row, own) in hessian.iter_mut().zip(roots.iter()) {
        *row = row.iter().zip(roots.iter()).map(|(entry, other)| entry * (own * other)).collect();
    }
    Some(Curvature::of(&hessian)?.beta())
}

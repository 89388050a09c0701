//! The gradient flow θ′ = −∇J(θ): the curve that descent follows as its steps shrink to nothing.
//!
//! Each move follows the quadratic model exactly for a time h. Along an eigenvector that is a move
//! of −g(1 − e^(−λh))/λ, which stays on the floor of a narrow valley where plain steps would zigzag.

use formula::Objective;
use math::eigen::Curvature;
use math::geometry::Point;

const MOST_MOVES: usize = 1500;
/// A flow that has stalled has its time doubled this often before it is taken to have ended.
const MOST_STALLS: usize = 60;

/// Points on the flow from `start`, no further apart than `spacing`. It ends at a stationary
/// point, at a kink, or at the edge of the domain, or else after 1,500 moves.
pub fn trace(objective: &Objective, start: Point, spacing: f64) -> Vec<Point> {
    let (mut points, mut at, mut stalls) = (vec![start], start, 0);
    let mut time = spacing / objective.gradient(&start).norm();
    while points.len() < MOST_MOVES && stalls < MOST_STALLS && time.is_finite() {
        let (value, gradient) = objective.value_and_gradient(&at);
        let Some(curvature) = Curvature::of(&objective.hessian(&at)) else { break };
        let travel = |time: f64| {
            let pairs = curvature.eigenvectors.iter().zip(curvature.eigenvalues.iter());
            pairs.fold(Point::zero(at.len()), |sum, (v, &lambda)| {
                let span = if lambda == 0.0 { time } else { -(-lambda * time).exp_m1() / lambda };
                sum - *v * (gradient.dot(v) * span)
            })
        };
        let is_short_and_downhill = |time: &f64| {
            travel(*time).norm() <= spacing && objective.value(&(at + travel(*time))) < value
        };
        let Some(taken) =
            (0..40).map(|halvings| 2.0 * time / 2f64.powi(halvings)).find(is_short_and_downhill)
        else {
            break;
        };
        stalls = if travel(taken).norm() < 0.01 * spacing { stalls + 1 } else { 0 };
        (at, time) = (at + travel(taken), taken);
        points.push(at);
    }
    points
}

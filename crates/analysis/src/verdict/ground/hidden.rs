//! Wells and bumps so narrow that they lie between two points at which the ground was read.
//!
//! A formula gives them away: the well −e^(−25(x − 20)²) is where its part x − 20 changes sign.
//! So the slope is read at every scale beside each such change.

use super::slope::stride;
use formula::Objective;
use math::geometry::Point;

/// The changes of sign that are examined along one way. A sine has no end of them.
const MOST_CROSSINGS: usize = 8;

/// Distances from a change of sign, as shares of the stretch on which it lies.
const BESIDE: [f64; 10] = [1e-8, 1e-6, 1e-5, 1e-4, 5e-4, 2e-3, 7e-3, 0.02, 0.06, 0.15];

/// A stretch shorter than this share of a stride hides nothing that could be drawn.
const SHORTEST: f64 = 1e-4;

/// Whether the way through `samples`, which all slope down along `direction`, rises between them.
pub fn hides_a_rise(objective: &Objective, samples: &[Point], direction: &Point) -> bool {
    suspects(objective, samples).iter().any(|at| objective.surely_rises(at, direction))
}

/// Whether the slope between `from` and `to` is anywhere far from those at both ends.
pub fn hides_a_feature(objective: &Objective, from: Point, to: Point) -> bool {
    if (to - from).norm() < SHORTEST * stride(&from) {
        return false;
    }
    let suspects = suspects(objective, &[from, to]);
    !suspects.is_empty() && {
        let [first, last] = [from, to].map(|at| objective.gradient(&at));
        let middle = (first + last) * 0.5;
        let allowed = 0.5 * middle.norm() + (last - first).norm();
        suspects.iter().any(|at| (objective.gradient(at) - middle).norm() > allowed)
    }
}

/// Points on `way` beside the places where a part of the formula changes sign. A polynomial
/// cannot change abruptly, and has none.
fn suspects(objective: &Objective, way: &[Point]) -> Vec<Point> {
    let (mut suspects, mut crossings) = (Vec::new(), 0);
    let Some(first) = way.first().filter(|_| objective.degree().is_none()) else { return suspects };
    let mut signs = objective.signs_of_parts(first);
    for ends in way.windows(2) {
        let at = |share: f64| ends[0] + (ends[1] - ends[0]) * share;
        let (mut near, signs_at_end) = (0.0, objective.signs_of_parts(&ends[1]));
        while signs != signs_at_end && near < 1.0 {
            if crossings == MOST_CROSSINGS {
                return suspects;
            }
            let mut far = 1.0;
            while far - near > 0.1 * BESIDE[0] {
                let middle = 0.5 * (near + far);
                let is_before = objective.signs_of_parts(&at(middle)) == signs;
                *(if is_before { &mut near } else { &mut far }) = middle;
            }
            let shares = BESIDE.iter().flat_map(|by| [far - by, far + by]);
            suspects.extend(shares.filter(|share| (0.0..=1.0).contains(share)).map(at));
            (near, signs, crossings) = (far, objective.signs_of_parts(&at(far)), crossings + 1);
        }
        signs = signs_at_end;
    }
    suspects
}

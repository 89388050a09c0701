//! The quadratic model of an objective at a point, split by eigen-direction.
//!
//! Along an eigenvector with curvature λ, a step multiplies the model's slope by 1 − αλ, whatever
//! happens along the others. We call αλ the pull: the share of the distance that a step covers.

use super::slope::{TILT, UNDERFLOW, slope_noise, stride};
use crate::landscape::point_kind::PointKind;
use formula::Objective;
use math::eigen::{Curvature, absolute_dot, apply};
use math::geometry::Point;

/// Pulls this close to 1 or 2 are equal to it: α and λ are each rounded.
pub const PULL_ROUNDING: f64 = 8.0 * f64::EPSILON;

/// Shares of a ball's radius, uneven so that a periodic objective does not look the same at each.
const PROBES: [f64; 5] = [1.0, -1.0, 0.618, -0.382, 0.146];

#[derive(Clone, Copy)]
pub struct Mode {
    pub direction: Point,
    pub curvature: f64,
    /// The slope along `direction`, or 0 if it is within `noise`.
    pub slope: f64,
    pub noise: f64,
    /// The gradient has no part in this direction at all, as on a line of symmetry.
    pub absent: bool,
}

#[derive(Clone)]
pub struct Model {
    pub at: Point,
    pub value: f64,
    pub gradient: Point,
    /// By ascending curvature.
    pub modes: Vec<Mode>,
}

impl Model {
    /// `None` where the objective or its derivatives are not finite.
    pub fn at(objective: &Objective, at: Point) -> Option<Self> {
        let (value, gradient) = objective.value_and_gradient(&at);
        if !(at.is_finite() && value.is_finite() && gradient.is_finite()) {
            return None;
        }
        let curvature = objective.curvature(&at).or_else(|| at_seam(objective, &at, &gradient))?;
        let rounding = slope_noise(objective, &at, &gradient);
        let beta = curvature.beta();
        let pairs = || (curvature.eigenvalues.iter().copied()).zip(&curvature.eigenvectors);
        let mode = |(lambda, v): (f64, &Point)| {
            // An eigenvector tilts towards another by ε·β/gap, and picks up that much of its slope.
            let leak = |(other, u): (f64, &Point)| {
                let tilt = TILT * (beta / (other - lambda).abs()).min(1e4);
                tilt * absolute_dot(u, v) * gradient.dot(u).abs()
            };
            let leaked: f64 = pairs().filter(|(_, u)| *u != v).map(leak).sum();
            let spacing = f64::EPSILON * lambda.abs() * absolute_dot(&at, v);
            let noise = leaked + spacing + absolute_dot(&rounding, v) + UNDERFLOW;
            let slope = gradient.dot(v);
            Mode {
                direction: *v,
                curvature: lambda,
                slope: if slope.abs() <= noise { 0.0 } else { slope },
                noise,
                absent: slope.abs() <= leaked,
            }
        };
        Some(Self { at, value, gradient, modes: pairs().map(mode).collect() })
    }

    /// The directions in which descent moves.
    pub fn sloping(&self) -> impl Iterator<Item = &Mode> {
        self.modes.iter().filter(|mode| mode.slope != 0.0)
    }

    pub fn is_stationary(&self) -> bool {
        self.sloping().next().is_none()
    }

    /// The largest curvature, with its sign.
    pub fn stiffest(&self) -> f64 {
        self.modes.last().map_or(0.0, |mode| mode.curvature)
    }

    /// The largest curvature of either sign.
    pub fn beta(&self) -> f64 {
        self.stiffest().max(-self.modes[0].curvature).abs()
    }

    /// A rate whose step is short beside the bend of the ground and the size of the point.
    pub fn short_rate(&self) -> f64 {
        0.1 / self.beta().max(self.gradient.norm() / stride(&self.at))
    }

    /// The vector with the given length along each eigen-direction.
    pub fn combine(&self, length: impl Fn(&Mode) -> f64) -> Point {
        let add = |sum, mode: &Mode| sum + mode.direction * length(mode);
        self.modes.iter().fold(Point::zero(self.at.len()), add)
    }

    /// The step to the model's stationary point, along directions that curve more than `least`.
    pub fn newton_step(&self, least: f64) -> Point {
        self.combine(|mode| {
            let curved = mode.curvature.abs() > least;
            if curved { -mode.slope / mode.curvature } else { 0.0 }
        })
    }

    /// The model at `at` with every coordinate smaller than `reach` set to 0, if that is a
    /// stationary point but for rounding. Doubles crowd together at 0, so iteration alone never
    /// arrives there.
    pub fn zeroed(objective: &Objective, at: &Point, reach: f64) -> Option<Self> {
        let zeroed = |&x: &f64| if x.abs() <= reach { 0.0 } else { x };
        let tidy = Self::at(objective, at.iter().map(zeroed).collect())?;
        // In a slanted valley, rounding along the floor leaves an error in several coordinates,
        // and taking it out of one leads up the wall.
        let is_rounding = |given: Self| {
            given.is_stationary()
                && (0..at.len()).all(|i| (at[i] - tidy.at[i]).abs() <= given.blur(i))
        };
        let holds = tidy.is_stationary()
            || tidy.at != *at && Self::at(objective, *at).is_some_and(is_rounding);
        holds.then_some(tidy)
    }

    /// How far rounding in the slopes can move a stationary point's coordinate number `i`.
    fn blur(&self, i: usize) -> f64 {
        let curved = self.modes.iter().filter(|mode| mode.curvature != 0.0);
        curved.map(|mode| (mode.direction[i] * mode.noise / mode.curvature).abs()).sum()
    }

    /// Whether the objective keeps to this model of a stationary point, to within half of each
    /// direction's `margin` of curvature, over the ball that reaches `offset`.
    pub fn holds_steady(
        &self,
        objective: &Objective,
        modes: &[Mode],
        offset: Point,
        margin: &dyn Fn(&Mode) -> f64,
    ) -> bool {
        let radius = offset.norm();
        let holds_at = |shift: Point| {
            let (value, gradient) = objective.value_and_gradient(&(self.at + shift));
            let hessian = objective.hessian(&(self.at + shift));
            let row_holds = |mode: &Mode| {
                let v = mode.direction;
                let change = apply(&hessian, &v) - v * mode.curvature;
                let share = |other: &Mode| {
                    change.dot(&other.direction).abs()
                        / (margin(mode).sqrt() * margin(other).sqrt())
                };
                // The Hessian does not show a kink, but the gradient does.
                let jump = (gradient.dot(&v) - mode.curvature * shift.dot(&v)).abs();
                modes.iter().map(share).sum::<f64>() <= 0.5
                    && jump <= 0.5 * margin(mode) * radius + 4.0 * mode.noise
            };
            value.is_finite() && modes.iter().all(row_holds)
        };
        let line_holds = |reach: Point| PROBES.iter().all(|&share| holds_at(reach * share));
        line_holds(offset) && modes.iter().all(|mode| line_holds(mode.direction * radius))
    }

    /// The limit of Newton's method, if its steps shrink by a steady factor, as they do only
    /// towards a flat stationary point: on wᵏ the factor is (k − 2)/(k − 1).
    pub fn flat_limit(&self, objective: &Objective) -> Option<Point> {
        let mut model = self.clone();
        let (mut step, mut factor) = (model.newton_step(0.0), 0.0);
        for round in 0..24 {
            let next = Self::at(objective, model.at + step)?;
            // Rounding hides the curvature or the slope of the flat direction before long.
            let flattest = next.modes[0];
            let hidden = flattest.curvature.abs() < 1e-11 * next.stiffest()
                || flattest.slope.abs() < 1e4 * flattest.noise;
            if hidden && round >= 3 {
                break;
            }
            let following = next.newton_step(0.0);
            let shrink = following.dot(&step) / step.dot(&step);
            let steady = round < 2 || (shrink - factor).abs() < 0.01;
            if !(flattest.curvature > 0.0 && steady && (0.45..0.95).contains(&shrink)) {
                return None;
            }
            (model, step, factor) = (next, following, shrink);
        }
        Some(model.at + step * (1.0 - factor).recip())
    }

    /// The regular minimum that Newton's method finds from here. From the wall of a curved valley
    /// it needs a few steps to become brisk.
    pub fn minimum_nearby(&self, objective: &Objective) -> Option<Self> {
        let nearer = |model: &Self| Self::at(objective, model.at + model.newton_step(0.0));
        let mut models = std::iter::successors(Some(self.clone()), nearer).take(4);
        let found = models.find_map(|model| model.polished(objective))?;
        (PointKind::at(objective, &found.at) == PointKind::Minimum).then_some(found)
    }

    /// The stationary point that Newton's method reaches, if it does so as briskly as it does
    /// where the Hessian is regular.
    pub fn polished(&self, objective: &Objective) -> Option<Self> {
        let mut model = self.clone();
        let mut previous = f64::INFINITY;
        let reach = 1e-13 * self.newton_step(0.0).norm();
        for _ in 0..12 {
            let step = model.newton_step(0.0);
            let length = step.norm();
            if length <= reach
                && let Some(zeroed) = Self::zeroed(objective, &model.at, reach)
            {
                return Some(zeroed);
            }
            if model.is_stationary() {
                return Some(model);
            }
            if length == 0.0 || length > 0.45 * previous {
                return None;
            }
            previous = length;
            model = Self::at(objective, model.at + step)?;
        }
        None
    }
}

/// Where the curvature jumps, as that of relu(x)² does at 0, it is taken as 0. So is an infinite
/// one where there is no slope, as for |x|^1.5.
fn at_seam(objective: &Objective, at: &Point, gradient: &Point) -> Option<Curvature> {
    let is_lost = |x: f64| {
        x.is_nan() && objective.has_kinks() || !x.is_finite() && gradient.max_norm() == 0.0
    };
    let mend = |row: &Point| row.iter().map(|&x| if is_lost(x) { 0.0 } else { x }).collect();
    Curvature::of(&objective.hessian(at).iter().map(mend).collect::<Vec<_>>())
}

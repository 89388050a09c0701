//! The second-order Taylor model of an objective at a point, split by eigen-direction.

use super::finding::require;
use super::slope::{TILT, UNDERFLOW, short_move, slope_noise};
use crate::landscape::point_kind::PointKind;
use formula::Objective;
use math::eigen::{Curvature, absolute_dot};
use math::geometry::Point;

/// The most that one of Newton's steps may be of the one before, on the way to a point where the
/// Hessian is regular, and to one where it is not: on wᵏ the share is (k − 2)/(k − 1).
pub const REGULAR: f64 = 0.45;
pub const FLAT: f64 = 0.95;
const MOST_NEWTON_STEPS: usize = 200;
/// Newton's method has all but arrived when its step is this share of its first.
const ARRIVED: f64 = 1e-9;
/// A downward curvature under this share of the largest is rounding.
pub const LEVEL: f64 = 1e-9;
/// Rounding is about to hide a curvature that is this share of the largest.
const LOST: f64 = 1e-11;
/// Curvature that grows so many times on the way may have no bound, as on |w|^1.5.
const STIFFENING: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Mode {
    pub direction: Point,
    pub curvature: f64,
    /// The slope along `direction`, or 0 if it is within `noise`.
    pub slope: f64,
    pub noise: f64,
}

#[derive(Clone)]
pub struct Taylor<'a> {
    pub objective: &'a Objective,
    pub at: Point,
    pub value: f64,
    pub gradient: Point,
    /// By ascending curvature.
    pub modes: Vec<Mode>,
}

impl<'a> Taylor<'a> {
    /// `None` where the objective or its derivatives are not finite.
    pub fn at(objective: &'a Objective, at: Point) -> Option<Self> {
        let (value, gradient) = objective.value_and_gradient(&at);
        require(at.is_finite() && value.is_finite() && gradient.is_finite())?;
        let curvature = objective.curvature(&at).or_else(|| at_seam(objective, &at, &gradient))?;
        let (rounding, beta) = (slope_noise(objective, &at, &gradient), curvature.beta());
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
            let slope = if gradient.dot(v).abs() <= noise { 0.0 } else { gradient.dot(v) };
            Mode { direction: *v, curvature: lambda, slope, noise }
        };
        Some(Self { objective, at, value, gradient, modes: pairs().map(mode).collect() })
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

    /// A rate whose step is short beside the curvature and the size of the point.
    pub fn short_rate(&self) -> f64 {
        0.1 / self.beta().max(self.gradient.norm() / short_move(&self.at))
    }

    /// The vector with the given length along each eigen-direction.
    pub fn combine(&self, length: &dyn Fn(&Mode) -> f64) -> Point {
        let add = |sum, mode: &Mode| sum + mode.direction * length(mode);
        self.modes.iter().fold(Point::zero(self.at.len()), add)
    }

    /// The step to the model's stationary point, along directions that curve more than `least`.
    pub fn newton_step(&self, least: f64) -> Point {
        let length = |mode: &Mode| -mode.slope / mode.curvature;
        self.combine(&|mode| if mode.curvature.abs() > least { length(mode) } else { 0.0 })
    }

    /// The stationary point that Newton's method reaches with steps that shrink by this `share`.
    pub fn stationary_point(&self, share: f64) -> Option<Self> {
        let (mut model, mut previous) = (self.clone(), f64::INFINITY);
        let first = self.newton_step(0.0).norm();
        for _ in 0..MOST_NEWTON_STEPS {
            let step = model.newton_step(0.0);
            let Mode { curvature, direction, .. } = model.modes[0];
            let is_lost = curvature.abs() < LOST * model.stiffest()
                && step.dot(&direction).abs() > 0.3 * previous;
            if model.is_stationary() {
                return Some(model);
            } else if step.norm() >= share * previous || model.beta() > STIFFENING * self.beta() {
                break;
            } else if is_lost {
                return Some(model.tidied(10.0 * previous));
            } else if step.norm() <= ARRIVED * first
                && let Some(round) = model.rounded(100.0 * ARRIVED * first)
            {
                return Some(round);
            }
            (model, previous) = (Self::at(self.objective, model.at + step)?, step.norm());
        }
        None
    }

    /// The regular minimum that Newton's method finds from here. From the wall of a curved valley
    /// it needs a few steps to become brisk.
    pub fn minimum_nearby(&self) -> Option<Self> {
        let nearer = |model: &Self| Self::at(self.objective, model.at + model.newton_step(0.0));
        let mut models = std::iter::successors(Some(self.clone()), nearer).take(4);
        let found = models.find_map(|model| model.stationary_point(REGULAR))?.tidied(0.0);
        (PointKind::at(self.objective, &found.at) == PointKind::Minimum).then_some(found)
    }

    /// A stationary point with rounder coordinates, each within `reach`. Doubles crowd together
    /// at 0, and a flat point is lost in noise, so iteration alone never arrives at either.
    pub fn rounded(&self, reach: f64) -> Option<Self> {
        [1e1, 1e4].into_iter().find_map(|grid: f64| {
            let round = |&x: &f64| {
                let round = (x * grid).round() / grid + 0.0;
                if (round - x).abs() <= reach { round } else { x }
            };
            let at = Some(self.at.iter().map(round).collect()).filter(|at| *at != self.at)?;
            Self::at(self.objective, at).filter(Self::is_stationary)
        })
    }

    /// This stationary point, rounded within `reach`, or else with 0 for each coordinate that
    /// rounding in the slopes could account for.
    pub fn tidied(self, reach: f64) -> Self {
        let zeroed = |i: usize| {
            let is_noise =
                self.at[i].abs() <= self.blur(i).min(reach.max(1e-12 * self.at.max_norm()));
            if is_noise { 0.0 } else { self.at[i] }
        };
        let at = (0..self.at.len()).map(zeroed).collect();
        self.rounded(reach).unwrap_or(Self { at, ..self })
    }

    /// How far rounding in the slopes can move a stationary point's coordinate number `i`.
    pub fn blur(&self, i: usize) -> f64 {
        let curved = self.modes.iter().filter(|mode| mode.curvature != 0.0);
        curved.map(|mode| (mode.direction[i] * mode.noise / mode.curvature).abs()).sum()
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

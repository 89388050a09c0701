//! The update rule θ ← θ − α∇J(θ), and its learning rate α.

use super::slope::slope_noise;
use crate::formula::Objective;
use crate::geometry::Point;
use crate::landscape::curvature::apply;
use crate::number;

/// A learning rate: positive and finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate(f64);

impl Rate {
    pub fn new(rate: f64) -> Result<Self, String> {
        if !rate.is_finite() {
            Err("The learning rate must be a finite number above 0.".into())
        } else if rate <= 0.0 {
            let given = number::short(rate);
            Err(format!("The learning rate must be above 0, not {given}."))
        } else {
            Ok(Self(rate))
        }
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

/// One step of plain descent, with every coordinate taken from the old point.
pub fn update(point: Point, gradient: Point, rate: f64) -> Point {
    point - gradient * rate
}

/// Descent as a map G(θ) = θ − α∇J(θ), whose long-run behaviour a verdict describes.
#[derive(Clone, Copy)]
pub(super) struct Descent<'a> {
    pub objective: &'a Objective,
    pub start: Point,
    pub rate: f64,
}

impl Descent<'_> {
    /// G applied `steps` times. Not finite if any step overflows or leaves the domain.
    pub fn after(&self, steps: usize, mut point: Point) -> Point {
        for _ in 0..steps {
            let (value, gradient) = self.objective.value_and_gradient(&point);
            if !value.is_finite() {
                return point * f64::NAN;
            }
            point = update(point, gradient, self.rate);
        }
        point
    }

    /// Carries small displacements from `point` through one step, by G′ = I − αH.
    pub fn carry(&self, point: &Point, displacements: &mut [Point]) {
        let hessian = self.objective.hessian(point);
        for displacement in displacements {
            *displacement = update(*displacement, apply(&hessian, displacement), self.rate);
        }
    }

    /// How far rounding alone can move one step from `point`.
    pub fn jitter(&self, point: &Point) -> f64 {
        let noise = slope_noise(self.objective, point, &self.objective.gradient(point));
        f64::EPSILON * point.max_norm() + self.rate * noise.max_norm() + f64::MIN_POSITIVE
    }
}

//! A run that carries an infinitesimal nudge to its point and its memory.
//!
//! The rule is applied to dual numbers. Two runs side by side would lose their difference to
//! rounding whenever they close in on a minimum.

use crate::descent::arithmetic::Arithmetic;
use crate::descent::step::{Coordinate, Pace};
use crate::descent::walker::Walker;
use crate::geometry::Point;
use crate::landscape::curvature::apply;

/// A nudge that outgrows this is scaled back by it.
const LARGEST: f64 = 1e50;

/// For any rule but Newton's, with no line search.
pub(super) struct Nudged<'a> {
    from: Walker<'a>,
    step: usize,
    coordinates: Vec<Coordinate<Dual>>,
    /// How widely each coordinate swings. One that rounding has frozen takes no nudge.
    swing: Point,
    /// The logarithm of the factor by which the nudge has been scaled back.
    scaled: f64,
}

impl<'a> Nudged<'a> {
    pub fn new(from: Walker<'a>, swing: &Point) -> Self {
        let state = &from.state;
        let coordinate = |i: usize| Coordinate {
            at: Dual { value: state.at[i], nudge: swing[i] / (i as f64 + 1.0).sqrt() },
            velocity: Dual::exact(state.velocity[i]),
            squares: Dual::exact(state.squares[i]),
        };
        let coordinates = (0..swing.len()).map(coordinate).collect();
        Self { from, step: from.step, coordinates, swing: *swing, scaled: 0.0 }
    }

    /// The next `steps` iterates, and the logarithm of the greatest nudge to any of them. `None`
    /// if the run breaks down.
    pub fn follow(&mut self, steps: usize) -> Option<(Vec<Point>, f64)> {
        let Walker { objective, method, .. } = self.from;
        let mut points = Vec::with_capacity(steps);
        let mut hessian = Vec::new();
        let mut peak: f64 = 0.0;
        for _ in 0..steps {
            let at: Point = self.coordinates.iter().map(|own| own.at.value).collect();
            let nudge: Point = self.coordinates.iter().map(|own| own.at.nudge).collect();
            let (value, gradient) = objective.value_and_gradient(&at);
            if !(value.is_finite() && nudge.is_finite()) {
                return None;
            }
            if hessian.is_empty() || !objective.is_quadratic() {
                hessian = objective.hessian(&at);
            }
            let change = apply(&hessian, &nudge);
            let Pace { rate, corrections } = method.pace(self.step);
            let pace = Pace { rate: Dual::exact(rate), corrections: corrections.map(Dual::exact) };
            for (i, own) in self.coordinates.iter_mut().enumerate() {
                let nudge = if self.swing[i] > 0.0 { change[i] } else { 0.0 };
                *own =
                    method.rule.step(&mut Duals, &pace, *own, Dual { value: gradient[i], nudge });
            }
            self.step += 1;
            points.push(at);
            peak = peak.max(nudge.max_norm());
            if peak > LARGEST {
                self.scale_back();
                peak /= LARGEST;
            }
        }
        Some((points, self.scaled + peak.ln()))
    }

    fn scale_back(&mut self) {
        for Coordinate { at, velocity, squares } in &mut self.coordinates {
            for part in [at, velocity, squares] {
                part.nudge /= LARGEST;
            }
        }
        self.scaled += LARGEST.ln();
    }
}

#[derive(Clone, Copy)]
struct Dual {
    value: f64,
    nudge: f64,
}

impl Dual {
    fn exact(value: f64) -> Self {
        Self { value, nudge: 0.0 }
    }
}

struct Duals;

impl Arithmetic for Duals {
    type Number = Dual;

    fn constant(&mut self, value: f64) -> Dual {
        Dual::exact(value)
    }

    fn add(&mut self, a: Dual, b: Dual) -> Dual {
        Dual { value: a.value + b.value, nudge: a.nudge + b.nudge }
    }

    fn sub(&mut self, a: Dual, b: Dual) -> Dual {
        Dual { value: a.value - b.value, nudge: a.nudge - b.nudge }
    }

    fn mul(&mut self, a: Dual, b: Dual) -> Dual {
        Dual { value: a.value * b.value, nudge: a.nudge * b.value + a.value * b.nudge }
    }

    fn div(&mut self, a: Dual, b: Dual) -> Dual {
        let value = a.value / b.value;
        Dual { value, nudge: (a.nudge - value * b.nudge) / b.value }
    }

    fn sqrt(&mut self, a: Dual) -> Dual {
        let value = a.value.sqrt();
        Dual { value, nudge: if value > 0.0 { 0.5 * a.nudge / value } else { 0.0 } }
    }
}

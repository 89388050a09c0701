//! Plain descent, momentum or Nesterov at a constant rate, as a map G that can be differentiated.
//!
//! Its state is θ, followed by αv where there is a velocity. These rules are linear in state and
//! slope, so the step that takes a state with ∇J also takes a nudge δ with Hδ.

use super::journey::Journey;
use math::eigen::apply;
use math::geometry::{MAX_DIMENSION, Point};
use optim::Rule;
use optim::{Coordinate, Pace};

pub struct Phase<'a> {
    journey: &'a Journey<'a>,
    /// The journey's present state.
    pub state: Point,
}

impl<'a> Phase<'a> {
    /// `None` for other methods, and for a state with more numbers than a [`Point`] holds.
    pub fn of(journey: &'a Journey<'a>) -> Option<Self> {
        let (method, state) = (journey.method, &journey.walker.state);
        let velocity = state.velocity * method.rate.get();
        let velocity = if method.is_plain() { &[][..] } else { &velocity };
        let fits = state.at.len() + velocity.len() <= MAX_DIMENSION;
        (fits && method.is_linear() && method.rule != Rule::Newton)
            .then(|| Self { journey, state: state.at.iter().chain(velocity).copied().collect() })
    }

    /// The θ of a state.
    pub fn point(&self, state: &Point) -> Point {
        Point::new(&state[..self.journey.start.len()])
    }

    /// G applied `steps` times.
    pub fn after(&self, steps: usize, state: Point) -> Point {
        let slopes = |state: &Point| self.journey.objective.gradient(&self.point(state));
        (0..steps).fold(state, |state, _| self.step(state, slopes(&state)))
    }

    /// Carries `nudges` to a state through the step from `at`.
    pub fn carry(&self, at: &Point, nudges: &mut [Point]) {
        let hessian = self.journey.objective.hessian(at);
        for nudge in nudges {
            *nudge = self.step(*nudge, apply(&hessian, &self.point(nudge)));
        }
    }

    fn step(&self, mut state: Point, slopes: Point) -> Point {
        let (method, pace) = (self.journey.method, Pace { rate: 1.0, corrections: [1.0; 2] });
        for (i, slope) in slopes.iter().enumerate() {
            let velocity = state.get(slopes.len() + i).copied().unwrap_or(0.0);
            let from = Coordinate { at: state[i], velocity, squares: 0.0 };
            let to = method.rule.step(&pace, from, slope * method.rate.get());
            state[i] = to.at;
            if let Some(velocity) = state.get_mut(slopes.len() + i) {
                *velocity = to.velocity;
            }
        }
        state
    }
}

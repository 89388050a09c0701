//! The steps on show, beside the long run.

use super::finding::{Approach, Finding, Limit, Place};
use super::outcome::{Divergence, Outcome};
use super::{onset::Onset, taylor::Taylor};
use crate::landscape::point_kind::PointKind;
use formula::Objective;
use math::{geometry::Point, number::round_to};
use optim::{Method, Run};

/// A run has neared a point once at most this share of the way there is left.
const NEARED: f64 = 0.5;
/// It has slowed down once its steps are this share of the first.
const SLOWED: f64 = 0.5;
/// A step under this share of the point's size is rest.
const AT_REST: f64 = 1e-12;

/// A run of at least one step.
pub struct Shown<'a> {
    objective: &'a Objective,
    method: &'a Method,
    run: &'a Run,
    pub steps: usize,
}

/// Where the steps on show have got to.
#[derive(Clone, Copy)]
pub enum Standing {
    Near { point: Point, place: Place, distance: f64 },
    Risen { from: f64, to: f64 },
    At(Point),
}

impl<'a> Shown<'a> {
    pub fn of(objective: &'a Objective, method: &'a Method, run: &'a Run) -> Option<Self> {
        let steps = run.iterates.len().checked_sub(1).filter(|&steps| steps > 0)?;
        Some(Self { objective, method, run, steps })
    }

    /// Whether the run goes further than the iterates that were `followed`, and there does
    /// something else than was found.
    pub fn contradicts(&self, finding: &Finding, followed: &[Point]) -> bool {
        let [_, .., last] = *followed else { return false };
        let is_cut = self.steps < self.method.steps;
        let is_at_rest = self.step_length(self.steps) <= AT_REST * self.end().norm();
        match finding.outcome() {
            _ if followed.len() > self.steps => false,
            Outcome::Converges { at, .. } => {
                let [before, after] = [last, self.end()].map(|point| (point - at).norm());
                after > AT_REST * (1.0 + at.norm()) && (is_cut || is_at_rest || after > before)
            }
            Outcome::Diverges { .. } => is_at_rest,
            _ => is_at_rest || is_cut,
        }
    }

    /// Whether a reader who sees only these steps would not guess the finding.
    pub fn tells_another_story(&self, finding: &Finding, onset: Option<Onset>) -> bool {
        let has_risen = self.run.values[self.steps] > self.run.values[0];
        let is_adaptive = self.method.rule.is_adaptive();
        // On a quadratic, small swings across a valley can hide under a descent along it.
        let has_descended =
            || self.has_slowed() || matches!(self.standing(finding), Standing::Near { .. });
        match (*finding, finding.outcome()) {
            (Finding::Settles(Limit { approach: Approach::Lands(step), .. }), _)
                if step <= self.steps =>
            {
                false
            }
            // Here the message gives what each of these very steps does.
            (
                Finding::Settles(Limit {
                    approach: Approach::Geometric { exact: true, .. }, ..
                }),
                _,
            ) if self.method.is_plain() => false,
            (Finding::Reflects, _) => has_descended(),
            (Finding::Swings(Some(_)), _) => !has_risen || has_descended(),
            (Finding::LeapsValleys, _) => self.has_slowed(),
            (Finding::Halts { .. } | Finding::ThrownOffByRounding { .. }, _)
            | (_, Outcome::Unknown) => true,
            (_, Outcome::Converges { at, .. }) => is_adaptive || !self.has_neared(at),
            (_, Outcome::Oscillates { .. }) => match onset {
                Some(onset) => is_adaptive || onset.step >= self.steps as f64,
                None => true,
            },
            (_, Outcome::Diverges { cause }) => match cause {
                Divergence::StepTooLong | Divergence::Climbs => !has_risen || self.has_slowed(),
                Divergence::FallsWithoutEnd => has_risen || self.has_slowed(),
                Divergence::NeverReachesLowest => has_risen,
            },
            (_, Outcome::Undefined { step }) => {
                step > self.steps + 1 || self.steps == self.method.steps
            }
        }
    }

    pub fn standing(&self, finding: &Finding) -> Standing {
        let (end, values) = (self.end(), &self.run.values);
        let minimum = |at: Point| (at, Place::Smooth(PointKind::Minimum));
        let own = match *finding {
            Finding::Settles(limit) => Some((limit.at, limit.place)),
            Finding::Jitters { minimum: at } => Some(minimum(at)),
            _ => None,
        };
        let nearby = || {
            let here =
                Taylor::at(self.objective, end).filter(|here| here.modes[0].curvature > 0.0)?;
            Some(minimum(here.minimum_nearby()?.at))
        };
        let is_neared = |landmark: &(Point, Place)| self.has_neared(landmark.0);
        match own.filter(is_neared).or_else(|| nearby().filter(is_neared)) {
            Some((point, place)) => Standing::Near { point, place, distance: (end - point).norm() },
            None if round_to(values[self.steps], 4) > round_to(values[0], 4) => {
                Standing::Risen { from: values[0], to: values[self.steps] }
            }
            None => Standing::At(end),
        }
    }

    fn end(&self) -> Point {
        self.run.iterates[self.steps]
    }

    fn step_length(&self, step: usize) -> f64 {
        (self.run.iterates[step] - self.run.iterates[step - 1]).norm()
    }

    fn has_slowed(&self) -> bool {
        self.step_length(self.steps) < SLOWED * self.step_length(1)
    }

    fn has_neared(&self, point: Point) -> bool {
        (self.end() - point).norm() <= NEARED * (self.run.iterates[0] - point).norm()
    }
}

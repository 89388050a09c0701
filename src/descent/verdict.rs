//! Where a run is heading, however few of its steps are shown.

use super::finding::Finding;
use super::method::Method;
use super::update::{Descent, Rate};
use super::{outlook, quadratic, search, wording};
use crate::IS_FULL;
use crate::formula::Objective;
use crate::geometry::Point;
use crate::landscape::curvature::PointKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub outcome: Outcome,
    /// The outcome and its reason, for a student.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The iterates approach a point. They overshoot if they cross it along an eigen-direction.
    Converges { at: Point, point: PointKind, overshoots: bool },
    /// They stay bounded and never settle. Only chaos has no period.
    Oscillates { period: Option<usize> },
    /// They leave every bounded region.
    Diverges { cause: Divergence },
    /// Iterate number `step` is the first outside the objective's domain.
    Undefined { step: usize },
    /// It cannot be told within the work budget.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Divergence {
    StepTooLong,
    FallsWithoutEnd,
    NeverReachesLowest,
}

impl Verdict {
    pub fn of(objective: &Objective, start: Point, rate: Rate) -> Self {
        let descent = Descent { objective, start, rate: rate.get() };
        // The small module has only quadratics, which go unsolved only where they overflow.
        let finding = quadratic::solve(descent).unwrap_or_else(|| {
            if IS_FULL { search::follow(descent) } else { Finding::StartTooLarge }
        });
        Self {
            outcome: finding.outcome(),
            message: wording::message(&finding, objective.variables()),
        }
    }

    /// As [`Self::of`] for any method.
    pub fn under(objective: &Objective, start: Point, method: &Method) -> Self {
        if method.is_plain() {
            return Self::of(objective, start, method.rate);
        }
        outlook::judge(objective, start, method)
    }
}

impl Outcome {
    /// The point that the run converges to.
    pub fn limit(&self) -> Option<Point> {
        match *self {
            Self::Converges { at, .. } => Some(at),
            _ => None,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Converges { .. } => "converges",
            Self::Oscillates { .. } => "oscillates",
            Self::Diverges { .. } => "diverges",
            Self::Undefined { .. } => "undefined",
            Self::Unknown => "unknown",
        }
    }
}

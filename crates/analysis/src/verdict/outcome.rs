//! What becomes of a run in the end.

use crate::landscape::point_kind::PointKind;
use math::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The iterates approach a point. They overshoot if they cross it along an eigen-direction.
    Converges { at: Point, point: PointKind, overshoots: bool },
    /// They stay bounded and never settle. Chaos and jitter have no period.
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
    /// Newton's steps lead uphill for ever.
    Climbs,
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

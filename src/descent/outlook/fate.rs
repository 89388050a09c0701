//! What the analysis of a method's run found.

use crate::descent::finding::{Finding, Limit};
use crate::descent::verdict::Outcome;
use crate::geometry::Point;
use crate::landscape::curvature::PointKind;

#[derive(Clone, Copy)]
pub(super) enum Fate {
    /// One that plain descent can have too. A geometric approach gives the share of the
    /// distance that a step removes in the long run, so its pull is at most 1.
    Common(Finding),
    /// Rates with a finite sum bring the run to a halt at about this point.
    Halts { at: Point, on_slope: bool, overshoots: bool },
    /// Newton's method has no step from this iterate.
    Singular { step: usize },
    /// The run is `within` this of a minimum that repels once the rule's memory has faded.
    Hovers { minimum: Point, within: f64 },
    /// Rounding has put the run exactly on such a minimum, from this iterate on.
    Sticks { limit: Limit, step: usize },
    /// The run is thrown off such a minimum again and again, chaotically.
    Bursts { minimum: Point },
    /// The rate is 0 from this iterate on.
    RateRunsOut { step: usize, at: Point },
    /// The line search finds no step from this iterate.
    Blocked { step: usize, at: Point, uphill: bool },
    /// Doubles cannot hold this iterate, though the exact run might come back.
    Overflows { step: usize },
    /// The budget ended at this iterate.
    Unsettled { step: usize, at: Point },
}

impl Fate {
    pub fn outcome(&self) -> Outcome {
        match *self {
            Self::Common(finding) => finding.outcome(),
            Self::Halts { at, overshoots, .. } => {
                Outcome::Converges { at, point: PointKind::Undecided, overshoots }
            }
            Self::Sticks { limit, .. } => Finding::Settles(limit).outcome(),
            Self::Bursts { .. } => Finding::Chaos.outcome(),
            Self::Singular { step } => Outcome::Undefined { step: step + 1 },
            _ => Outcome::Unknown,
        }
    }
}

//! What the analysis of a run found: an outcome with the reason that its message gives.

use super::verdict::{Divergence, Outcome};
use crate::geometry::Point;
use crate::landscape::curvature::PointKind;

#[derive(Clone, Copy)]
pub(super) enum Finding {
    Settles(Limit),
    /// A quadratic at α = 2/λ, where the error keeps its size and changes sign.
    Reflects,
    /// A cycle, with two successive points of it.
    Cycles {
        period: usize,
        through: [Point; 2],
    },
    /// Steps that never shrink carry the run back and forth across a kink.
    Chatters {
        period: Option<usize>,
    },
    Chaos,
    /// Bounded so far, with neither a period nor chaos to show that it will never settle.
    Restless,
    /// Ever wider swings; on a quadratic, by this factor a step.
    Swings {
        growth: Option<f64>,
    },
    /// Long steps carry the run one way over hill after hill.
    Hops,
    Falls,
    /// The objective levels off along an endless way down.
    LevelsOff,
    /// `step` is an estimate unless it was `counted`.
    LeavesDomain {
        step: f64,
        counted: bool,
    },
    /// The objective is defined at the start, but overflows there.
    StartTooLarge,
    /// A step is too long for doubles to follow, though the exact run might come back.
    Overflows,
    /// The slope is not zero, but too small to compute.
    Plateau,
    /// A tanh or a sigmoid has rounded to 1, where the objective needs it to be less.
    Saturates,
    OutOfBudget,
}

#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub at: Point,
    pub place: Place,
    pub approach: Approach,
    pub overshoots: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Smooth(PointKind),
    Kink,
    /// The objective is constant on at least one side.
    Flat,
    /// The slope touches zero without changing sign.
    Shelf,
    /// One of a continuum of minima, which has this many dimensions.
    Valley {
        dimensions: usize,
        straight: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Approach {
    /// The run is there after this many steps.
    Lands(usize),
    /// The slowest error is multiplied by 1 − `pull` a step: from the first step if `exact`,
    /// otherwise near the limit.
    Geometric { pull: f64, exact: bool },
    /// The limit repels along some direction, which this run happens to have no part in.
    Balanced,
    /// The run first spends about this many steps crossing nearly level ground.
    Delayed(f64),
    /// Nothing is known of the speed.
    Gradual,
}

impl Finding {
    pub fn outcome(&self) -> Outcome {
        let diverges = |cause| Outcome::Diverges { cause };
        let oscillates = |period| Outcome::Oscillates { period };
        match *self {
            Self::Settles(limit) => Outcome::Converges {
                at: limit.at,
                point: match limit.place {
                    Place::Smooth(kind) => kind,
                    _ => PointKind::Undecided,
                },
                overshoots: limit.overshoots,
            },
            Self::Reflects => oscillates(Some(2)),
            Self::Cycles { period, .. } => oscillates(Some(period)),
            Self::Chatters { period: Some(period) } => oscillates(Some(period)),
            Self::Chaos => oscillates(None),
            Self::Swings { .. } | Self::Hops => diverges(Divergence::StepTooLong),
            Self::Falls => diverges(Divergence::FallsWithoutEnd),
            Self::LevelsOff => diverges(Divergence::NeverReachesLowest),
            Self::LeavesDomain { step, .. } => Outcome::Undefined { step: step as usize },
            Self::Chatters { period: None }
            | Self::Restless
            | Self::StartTooLarge
            | Self::Overflows
            | Self::Plateau
            | Self::Saturates
            | Self::OutOfBudget => Outcome::Unknown,
        }
    }
}

//! What a detector found: an outcome with its reason, as a value.

use super::outcome::{Divergence, Outcome};
use crate::landscape::point_kind::PointKind;
use math::geometry::Point;

/// `require(condition)?` gives up a line of evidence.
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

#[derive(Clone, Copy)]
pub enum Finding {
    /// The run converges to a point with no slope.
    Settles(Limit),
    /// Rates with a finite sum, or a typed rule, bring the run to a halt at about this point.
    Halts { at: Point, on_slope: bool, overshoots: bool },
    /// On a quadratic at exactly the highest stable rate, the error keeps its size.
    Reflects,
    /// A cycle, with two successive points of it.
    Cycles { period: usize, through: [Point; 2] },
    /// The run stays in one region, where errors grow.
    Chaos,
    /// An adaptive rule is thrown off this minimum again and again.
    Jitters { minimum: Point },
    /// Ever wider swings; on a quadratic, by this factor a step.
    Swings(Option<f64>),
    /// A typed rule carries the run ever further off, for a reason that is not known.
    RunsAway,
    /// Long steps carry the run one way over valley after valley.
    LeapsValleys,
    /// The steps are too long, but short ones would fall without end.
    NoRateHelps,
    /// In exact arithmetic the run would converge to this point, which repels any error.
    ThrownOffByRounding { from: Point, cause: Divergence },
    /// The objective has no bound along the run's way down.
    Falls,
    /// The objective levels off along an endless way down.
    LevelsOff,
    /// Newton's steps lead uphill for ever.
    Climbs,
    /// `step` is an estimate unless it was `counted`.
    LeavesDomain { step: f64, counted: bool },
    /// Newton's method cannot make iterate number `step`.
    Singular { step: usize },
    /// A typed rule or schedule has no value for iterate number `step`.
    NoStep { step: usize },
    /// Noise keeps the run moving.
    Noisy,
    /// There is not enough evidence.
    Unknown(Doubt),
}

/// What keeps an outcome from being known.
#[derive(Clone, Copy)]
pub enum Doubt {
    /// Bounded so far, with neither a period nor chaos to show that it will never settle.
    Restless { at_kink: bool },
    /// The objective is defined at the start, but overflows there.
    StartTooLarge,
    /// Doubles cannot hold the run, though the exact one might come back.
    Overflows,
    /// The slope or the curvature is not zero, but too small to compute.
    Plateau,
    /// A tanh or a sigmoid has rounded to 1, where the objective needs it to be less.
    Saturates,
    /// In exact arithmetic the run would converge, but rounding may send it away.
    RoundingDecides,
    /// The rate falls to 0 with the run higher than it began, or on an endless way down.
    RateRunsOut,
    /// The line search cannot make iterate number `step`.
    Blocked { step: usize, uphill: bool },
    /// An exact search found no minimum on its line.
    NoMinimumOnLine,
    /// The budget ended with the run here.
    Unsettled { at: Point },
}

#[derive(Clone, Copy)]
pub struct Limit {
    pub at: Point,
    pub place: Place,
    pub approach: Approach,
    pub overshoots: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Named by the Hessian test.
    Smooth(PointKind),
    /// The slope jumps, and is taken as 0.
    Kink,
    /// The objective is constant on at least one side.
    Flat,
    /// The slope touches zero without changing sign.
    Shelf,
    /// One of a continuum of minima, which has this many dimensions.
    Valley { dimensions: usize, straight: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Approach {
    /// The run is there after this many steps.
    Lands(usize),
    /// The point would not hold the run, had rounding not put it exactly there at this step.
    Sticks(usize),
    /// A step removes the share `shrinkage` of the slowest error: from the first step if `exact`,
    /// otherwise near the limit. That error `alternates` if it changes sign.
    Geometric { shrinkage: f64, alternates: bool, exact: bool },
    /// The limit repels along some direction, which this run happens to have no part in.
    OnStableLine,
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
            Self::Settles(Limit { at, place, overshoots, .. }) => {
                let point =
                    if let Place::Smooth(kind) = place { kind } else { PointKind::Undecided };
                Outcome::Converges { at, point, overshoots }
            }
            Self::Halts { at, overshoots, .. } => {
                Outcome::Converges { at, point: PointKind::Undecided, overshoots }
            }
            Self::Reflects => oscillates(Some(2)),
            Self::Cycles { period, .. } => oscillates(Some(period)),
            Self::Chaos | Self::Jitters { .. } => oscillates(None),
            Self::Swings(_) | Self::RunsAway | Self::LeapsValleys | Self::NoRateHelps => {
                diverges(Divergence::StepTooLong)
            }
            Self::ThrownOffByRounding { cause, .. } => diverges(cause),
            Self::Falls => diverges(Divergence::FallsWithoutEnd),
            Self::LevelsOff => diverges(Divergence::NeverReachesLowest),
            Self::Climbs => diverges(Divergence::Climbs),
            Self::LeavesDomain { step, .. } => Outcome::Undefined { step: step as usize },
            Self::Singular { step } | Self::NoStep { step } => Outcome::Undefined { step },
            Self::Unknown(_) | Self::Noisy => Outcome::Unknown,
        }
    }
}

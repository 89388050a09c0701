//! Following a method's run, in stages of doubling length, until there is evidence of its end.

use super::fate::Fate;
use super::journey::Journey;
use super::{capture, halt, hover, repeat, slow};
use crate::descent::method::Method;
use crate::descent::model::Model;
use crate::descent::schedule::Schedule;
use crate::formula::Objective;
use crate::geometry::Point;

const FIRST_STAGE: usize = 32;
/// Stages stop doubling here, so that little work is done past the first evidence.
const LONGEST_STAGE: usize = 2048;
/// Single steps are exact, so this many are taken before anything is extrapolated.
const OPENING: usize = 512;
/// The budget for leaps.
const LEAPS: usize = 600;

pub(super) fn to_the_end(objective: &Objective, start: Point, method: &Method) -> Fate {
    let mut journey = Journey::new(objective, start, method);
    let mut leaps_left = LEAPS;
    let last_step = if method.decay == Schedule::Cosine { method.steps } else { usize::MAX };
    while !journey.is_over() {
        let steps = journey.trail.steps();
        let stage = steps.clamp(FIRST_STAGE, LONGEST_STAGE).min(last_step - steps);
        if let Some(fate) = journey.extend(stage) {
            return fate;
        }
        if journey.trail.steps() == last_step {
            let broken = !objective.value(&journey.here()).is_finite();
            let breakdown = broken.then(|| journey.extend(1)).flatten();
            return breakdown.unwrap_or_else(|| halt::at_last_step(&journey));
        }
        let Some(here) = Model::at(objective, journey.here()) else { continue };
        let fate = match method.decay {
            _ if never_moves(&journey, &here) => Some(Fate::Common(journey.arrival(start))),
            Schedule::Cosine => None,
            Schedule::Square => halt::under_finite_sum(&journey),
            _ => inspect(&journey, &here, &mut leaps_left),
        };
        if let Some(fate) = fate {
            return fate;
        }
    }
    let (step, at) = (journey.trail.steps(), journey.here());
    match journey.blocked {
        Some(uphill) => Fate::Blocked { step, at, uphill },
        None => hover::at_end(&journey).unwrap_or(Fate::Unsettled { step, at }),
    }
}

fn never_moves(journey: &Journey, here: &Model) -> bool {
    here.gradient.max_norm() == 0.0 && journey.trail.points.iter().all(|point| *point == here.at)
}

/// For rates that add up to any distance.
fn inspect(journey: &Journey, here: &Model, leaps_left: &mut usize) -> Option<Fate> {
    let method = journey.walker.method;
    let opening = journey.trail.steps() < OPENING && !journey.is_over();
    // Without a closed form, only the steps themselves show whether the run overshoots.
    if opening && !method.is_linear() {
        return slow::downhill_for_ever(journey, here).map(Fate::Common);
    }
    let caught = capture::by_regular_point(journey, here)
        .or_else(|| capture::at_rest(journey, here))
        .or_else(|| capture::by_flat_point(journey))
        .or_else(|| repeat::cycle(journey, here))
        .or_else(|| slow::downhill_for_ever(journey, here));
    if caught.is_some() || opening {
        return caught.map(Fate::Common);
    }
    if let Some(fate) = hover::stuck(journey, here) {
        return Some(fate);
    }
    let found = slow::down_a_quadratic(journey, here);
    found.or_else(|| slow::by_leaps(journey, here, leaps_left)).map(Fate::Common)
}

//! Evidence about a typed rule or schedule, of which there is no theory. Nothing is claimed unless
//! its steps have stopped depending on their number.
//!
//! A run that has stopped moving may yet start again, as Adam's does once its squares have faded.
//! So it is put in the state that it is heading for, and pushed.

use super::cycle::{ABOVE_ROUNDING, describe};
use crate::verdict::finding::{Approach, Finding, require};
use crate::verdict::slope::{oblique_direction, short_move};
use crate::verdict::taylor::{REGULAR, Taylor};
use crate::verdict::{arrival::arrival, extent::Extent, trajectory::Trajectory};
use math::geometry::Point;
use optim::{Stepper, Stop};

const LONGEST_PERIOD: usize = 1024;
/// A run is at rest if so many iterates lie within this share of its size.
const RESTING_STEPS: usize = 64;
const AT_REST: f64 = 1e-12;
/// The push, as a share of that size, and the steps in which it must die out.
const PUSH: f64 = 1e-9;
const TRIAL: usize = 2048;
/// A step's number by which every power βᵗ has faded.
const DISTANT_STEP: usize = 1 << 30;
/// A memory that keeps less than this share of itself over [`RESTING_STEPS`] is on its way to 0.
const FADING: f64 = 1.0 - 1e-9;

/// For a run that has come back to a state, memory and all.
pub fn repeats(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    let returns =
        |period: &usize| (0..*period).all(|back| run.back(back) == run.back(back + period));
    let period = (1..=LONGEST_PERIOD.min(run.steps() / 2)).find(returns)?;
    let (now, later) = (run.stepper(), after(run, run.stepper().clone(), period)?);
    // With no slope and nothing remembered, no built-in rule ever moves.
    let is_idle = !run.method.rule.is_typed()
        && here.gradient.max_norm() == 0.0
        && now.state.memory.iter().all(|it| it.max_norm() == 0.0);
    require(later.state == now.state && (is_idle || run.method.is_timeless_from(now.step)))?;
    let orbit = run.latest(period);
    match Extent::of(orbit).size.max_norm()
        > ABOVE_ROUNDING * run.rounding().max(f64::EPSILON * run.length())
    {
        true => describe(orbit),
        // On a slope the step may only be lost to rounding. A true rest there outlasts a push.
        false => Some(end_at(run, here)).filter(|end| {
            !matches!(end, Finding::Halts { .. }) || run.method.rate_at(run.stepper().step) == 0.0
        }),
    }
}

/// For a run that has stopped, and comes back after a push both now and in the distant future.
pub fn at_rest(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    let (size, now) = (here.at.norm().max(run.length()), run.stepper());
    require(run.steps() >= RESTING_STEPS && run.method.is_timeless_from(DISTANT_STEP / 1024))?;
    require(Extent::of(run.latest(RESTING_STEPS)).size.max_norm() <= AT_REST * size)?;
    // A schedule may do anything between now and then, but a power βᵗ only fades.
    require(!run.method.schedule.reads_step() || run.method.is_timeless_from(now.step))?;
    let mut distant = after(run, now.clone(), RESTING_STEPS)?;
    for (later, earlier) in distant.state.memory.iter_mut().zip(&now.state.memory) {
        later
            .iter_mut()
            .zip(earlier.iter())
            .filter(|(later, earlier)| later.abs() < FADING * earlier.abs())
            .for_each(|it| *it.0 = 0.0);
    }
    distant.step = DISTANT_STEP;
    let push = PUSH * if size > 0.0 { size } else { 1.0 };
    let comes_back = |mut stepper: Stepper, side: f64| {
        stepper.state.at = here.at + oblique_direction(&here.at) * (side * push);
        let mut distances = (0..TRIAL).map(|_| {
            stepper.step(run.objective).map_or(f64::NAN, |_| (stepper.state.at - here.at).norm())
        });
        distances.by_ref().take(TRIAL - RESTING_STEPS).all(|distance| distance < 1e3 * push)
            && distances.all(|distance| distance < 0.5 * push)
    };
    let is_held = [1.0, -1.0].into_iter().all(|side| comes_back(distant.clone(), side))
        && comes_back(now.clone(), 1.0);
    is_held.then(|| end_at(run, here))
}

fn after(run: &Trajectory, mut stepper: Stepper, steps: usize) -> Option<Stepper> {
    (0..steps).all(|_| stepper.step(run.objective).is_ok()).then_some(stepper)
}

/// A rule such as AdamW comes to rest beside a minimum, where there is still a slope.
fn end_at(run: &Trajectory, here: &Taylor) -> Finding {
    let blur = 1e-9 * here.at.norm().max(run.length()).min(short_move(&here.at));
    let is_near = |end: &Taylor| (end.at - here.at).norm() <= blur;
    let end = if here.is_stationary() {
        Some(here.clone())
    } else {
        here.minimum_nearby().or_else(|| here.stationary_point(REGULAR)).filter(is_near)
    };
    match end.map(|end| arrival(run, &end, 0.0)) {
        Some(Finding::Settles(mut limit)) => {
            if !matches!(limit.approach, Approach::Lands(_)) {
                limit.approach = Approach::Gradual;
            }
            Finding::Settles(limit)
        }
        Some(found) => found,
        None => Finding::Halts { at: here.at, on_slope: true, overshoots: false },
    }
}

/// For a run that can take no further step, though its objective is not to blame.
pub fn breakdown(run: &Trajectory) -> Option<Finding> {
    let size = |back: usize| run.back(back).max_norm();
    let is_far = size(0) > 1e30 * (1.0 + run.start.max_norm()) && size(0) > size(4);
    if run.stop == Some(Stop::NoStep) && !is_far {
        return Some(Finding::NoStep { step: run.steps() + 1 });
    }
    let value = |at: Point| run.objective.value(&at);
    let falls = value(run.back(1)) < value(run.back(2)).min(value(run.start));
    // Beyond the largest double, only a polynomial is sure to go on as it did before.
    let lasts = run.method.is_autonomous()
        && run.objective.degree().is_some()
        && !run.method.rule.is_adaptive();
    (is_far && lasts).then_some(if falls { Finding::Falls } else { Finding::RunsAway })
}

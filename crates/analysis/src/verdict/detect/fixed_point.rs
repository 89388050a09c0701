//! Evidence that a run is at rest, or caught by a stationary point.
//!
//! Where the slopes are small every rule is a linear recurrence. It must be stable at the greatest
//! pull that it will ever have, and the Hessian must stay within the recurrence's margin over a
//! ball that holds all the motion still to come.

use crate::landscape::point_kind::PointKind;
use crate::verdict::finding::{Approach, Finding, Limit, Place, require};
use crate::verdict::slope::{hides_a_feature, short_move, unit};
use crate::verdict::taylor::{LEVEL, Mode, REGULAR, Taylor};
use crate::verdict::trajectory::{OPENING, Trajectory};
use crate::verdict::{arrival::arrival, extent::Extent};
use math::{eigen::apply, geometry::Point};
use optim::{Rule, Schedule};

/// A run is at rest if so many iterates lie within this share of its size.
const RESTING_STEPS: usize = 16;
const AT_REST: f64 = 1e-13;
/// Rounding stops short steps up to so many times as far from the floor.
const SHORT_OF_FLOOR: f64 = 1e3;
/// In short moves: samples say little about a wider ball, and a narrower could miss a kink.
const WIDEST_BALL: f64 = 2.0;
const NARROWEST_BALL: f64 = 1e-6;
/// Shares of a ball's radius, uneven so that a periodic objective does not look the same at each.
const PROBES: [f64; 5] = [1.0, -1.0, 0.618, -0.382, 0.146];

/// For a run on a stationary point, of any kind, that neither slope nor velocity can ever move.
pub fn frozen(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    let (recurrence, has_stopped) = (run.recurrence(), run.here() == run.back(1));
    // A velocity only fades, but an adaptive rule may come to magnify it.
    let is_adaptive = run.method.rule.is_adaptive();
    let most =
        (here.gradient + run.state().velocity * f64::from(is_adaptive)) * (2.0 * recurrence.gain());
    let stays = run.is_stuck() || has_stopped && here.at - most == here.at || run.blocked.is_some();
    let mut found = (stays && here.is_stationary()).then(|| arrival(run, here, 0.0))?;
    if let Finding::Settles(limit) = &mut found
        && limit.place == Place::Smooth(PointKind::Minimum)
        && run.method.is_steady()
        && is_adaptive
        && recurrence.repels(here.stiffest())
        && let Some(last_off) = run.points.iter().rposition(|point| *point != here.at)
    {
        limit.approach = Approach::Sticks(last_off + 1);
    }
    Some(found)
}

/// For a run that only rounding still moves, where the objective is flat or in a valley of minima.
pub fn at_rest(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    let recurrence = run.recurrence();
    let extent = Extent::of(run.latest(RESTING_STEPS)).size.max_norm();
    require(!run.method.rule.is_newton() && extent <= 1e-9 * (1.0 + here.at.norm()))?;
    // Under a shrinking rate their squares fade, and later bursts carry them along a valley.
    let will_burst = matches!(run.method.rule, Rule::RmsProp { .. } | Rule::Adam { .. });
    require(!(will_burst && run.method.schedule == Schedule::Sqrt))?;
    // Near the highest stable rate, rounding errors pile up.
    let margin = (2.0 - recurrence.pull(here.stiffest())).clamp(1e-3, 1.0);
    let blur = (AT_REST * here.at.norm().max(run.length())).max(8.0 * run.rounding() / margin);
    let holds = |mode: &Mode| {
        mode.slope.abs() <= SHORT_OF_FLOOR * blur * mode.curvature.max(0.0)
            && mode.curvature >= -LEVEL * here.beta()
            && !recurrence.repels(mode.curvature.abs())
    };
    let is_spent = extent.max(recurrence.gain() * run.state().velocity.norm()) <= blur;
    require(is_spent && here.modes.iter().all(holds))?;
    let found = arrival(run, &Taylor::at(run.objective, here.at + here.newton_step(0.0))?, 0.0);
    // At a kink the least motion brings back a full step.
    (!matches!(found, Finding::Settles(Limit { place: Place::Kink, .. }))).then_some(found)
}

/// For a run in the bowl of a point with a regular Hessian.
pub fn captured(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    // Without an exact recurrence, only the steps themselves show whether the run overshoots.
    require(run.method.is_linear() || run.steps() >= OPENING || run.is_over())?;
    let (centre, recurrence) = (here.stationary_point(REGULAR)?, run.recurrence());
    let margin = |mode: &Mode| recurrence.margin(mode.curvature);
    let mut modes = centre.modes.clone();
    modes.retain(|mode| run.can_move_along(mode.direction));
    require(!modes.is_empty() && modes.iter().all(|mode| margin(mode) > 0.0))?;
    if !run.objective.is_quadratic() {
        let (offset, radius) = (here.at - centre.at, motion_to_come(run, here, centre.at, &modes));
        require(radius <= WIDEST_BALL * short_move(&centre.at))?;
        let ways =
            modes.iter().map(|mode| mode.direction).chain([unit(offset)]).filter(Point::is_finite);
        for shift in ways.flat_map(|way| PROBES.map(|share| way * (share * radius))) {
            let point = run.symmetric(centre.at + shift);
            let (value, gradient) = run.objective.value_and_gradient(&point);
            let hessian = run.objective.hessian(&point);
            for mode @ &Mode { direction, curvature, noise, .. } in &modes {
                let change = apply(&hessian, &direction) - direction * curvature;
                let share =
                    |other: &Mode| change.dot(&other.direction).abs() / margin(other).sqrt();
                require(modes.iter().map(share).sum::<f64>() <= 0.5 * margin(mode).sqrt())?;
                // The Hessian does not show a kink, but the gradient does.
                let jump = (gradient - (point - centre.at) * curvature).dot(&direction).abs();
                require(value.is_finite() && jump <= 0.5 * margin(mode) * radius + 4.0 * noise)?;
            }
        }
        require(!hides_a_feature(run.objective, here.at, centre.at))?;
    }
    Some(arrival(run, &centre, 0.0))
}

/// Plain descent comes nearer to `centre` at each step. Another run may go anywhere that is no
/// higher than here, further on its velocity, and as far as it has lately swung or tried to.
fn motion_to_come(run: &Trajectory, here: &Taylor, centre: Point, modes: &[Mode]) -> f64 {
    let (method, recurrence) = (run.method, run.recurrence());
    let least = modes.iter().map(|mode| mode.curvature.abs()).fold(f64::INFINITY, f64::min);
    let stretch = |mode: &Mode| if method.is_plain() { 1.0 } else { mode.curvature.abs() / least };
    let square = |mode: &Mode| (here.at - centre).dot(&mode.direction).powi(2) * stretch(mode);
    let slowest = modes.iter().map(|mode| recurrence.shrinkage(mode.curvature)).fold(1.0, f64::min);
    let push = recurrence.gain() * (1.0 - recurrence.momentum) * run.state().velocity.norm();
    let mut radius = modes.iter().map(square).sum::<f64>().sqrt() + push / slowest;
    if !method.is_linear() {
        radius += Extent::of(run.latest(1 + run.steps().min(OPENING) / 4)).size.norm();
        radius += f64::from(method.searches()) * run.rate() * here.gradient.norm();
    }
    radius.max(f64::from(run.objective.has_kinks()) * NARROWEST_BALL * short_move(&centre))
}

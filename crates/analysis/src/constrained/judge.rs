//! Where a projected run is heading. It is followed for a while, and a point where it comes to
//! rest is judged by its KKT residual.

use super::balance::Signs;
use super::edge::{Height, Ruler};
use super::lowest::Standing;
use super::projection::Projected;
use super::{in_plane, point_of, wording};
use crate::landscape::point_kind::PointKind;
use crate::verdict::{Divergence, Outcome, Verdict};
use math::geometry::{Point, Range};
use math::loss::Loss;
use optim::{Method, Run, Stepper, Stop};

/// How long a run is followed past its steps on show: so many steps, or so much work.
const MOST_STEPS: usize = 3000;
const MOST_WORK: usize = 3_000_000;
/// A run is at rest when it has stayed within this share of its size for so many steps. A rule's
/// memory may hold it in a corner for a while, so one that has any must stay longer.
pub(super) const STILL: f64 = 1e-12;
const RESTS: [usize; 2] = [12, 200];
const LONGEST_PERIOD: usize = 48;
/// A run that is so many times as far out as it began, with no wall ahead, has escaped.
const ESCAPED: f64 = 1e13;

pub(super) enum Finding {
    NoStart,
    NothingFeasible,
    /// With the residual, unless that is 0.
    Rests {
        at: Point,
        point: PointKind,
        is_global: bool,
        residual: Option<f64>,
    },
    Cycles(usize),
    Escapes {
        is_falling: bool,
    },
    Stops(Stop, usize),
    Unknown,
}

/// `run` is `method`'s on `loss`. One that `is_noisy` has no limit, so only its own steps are judged.
pub fn verdict(loss: &Projected, method: &Method, run: &Run, is_noisy: bool) -> Verdict {
    let method = &method.as_built_in();
    let finding = find(loss, method, run, is_noisy);
    let outcome = match finding {
        Finding::NoStart => Outcome::Undefined { step: 0 },
        Finding::Stops(Stop::Undefined, step) => Outcome::Undefined { step },
        Finding::Rests { at, point, .. } => {
            Outcome::Converges { at, point, overshoots: overshoots(run, at) }
        }
        Finding::Cycles(period) => Outcome::Oscillates { period: Some(period) },
        Finding::Escapes { is_falling: true } => {
            Outcome::Diverges { cause: Divergence::FallsWithoutEnd }
        }
        Finding::Escapes { .. } => Outcome::Diverges { cause: Divergence::StepTooLong },
        Finding::NothingFeasible | Finding::Stops(..) | Finding::Unknown => Outcome::Unknown,
    };
    let shown = run.iterates.last().filter(|_| run.iterates.len() > 1);
    let shown = shown.map(|&at| (run.iterates.len() - 1, at, residual(loss, run, at)));
    Verdict {
        outcome,
        message: wording::verdict(&loss.objective, method, &finding, shown, is_noisy),
    }
}

fn ruler(run: &Run) -> Ruler {
    let size = run.iterates.iter().take(3).fold(0.0, |most, at| at.max_norm().max(most));
    Ruler::of_size(if size > 0.0 { size } else { 1.0 })
}

/// None where it is 0.
fn residual(loss: &Projected, run: &Run, at: Point) -> Option<f64> {
    let balance =
        loss.feasible.balance(Height::Of(&loss.objective), &ruler(run), in_plane(&at), Signs::Kept);
    (!balance.is_balanced).then_some(balance.residual)
}

/// Whether a late step of the run crosses its limit.
fn overshoots(run: &Run, limit: Point) -> bool {
    let errors = Vec::from_iter(
        run.iterates
            .iter()
            .skip(1)
            .map(|&at| at - limit)
            .filter(|it| it.norm() > 1e-9 * limit.norm()),
    );
    errors.array_windows().any(|[before, after]| before.dot(after) < 0.0)
}

fn find(loss: &Projected, method: &Method, run: &Run, is_noisy: bool) -> Finding {
    let Some(&start) = run.iterates.first() else { return Finding::NoStart };
    if loss.feasible.nearest(in_plane(&start)).is_none() {
        return Finding::NothingFeasible;
    }
    let is_whole = run.iterates.len() > method.steps;
    if is_noisy {
        return if is_whole {
            Finding::Unknown
        } else {
            Finding::Stops(Stop::NoStep, run.iterates.len())
        };
    }
    let resumed = run.stepper.clone().filter(|_| is_whole);
    let mut path = if resumed.is_some() { run.iterates.clone() } else { vec![start] };
    let mut stepper = resumed.unwrap_or_else(|| Stepper::new(start, method));
    stepper.step = path.len() - 1;
    if let Some(finding) = by_theorem(loss, method, run) {
        return finding;
    }
    let (ruler, mut work) = (ruler(run), 0);
    let last =
        if method.schedule.reads_length() { method.steps } else { run.iterates.len() + MOST_STEPS };
    loop {
        let is_over = stepper.step >= last || work > MOST_WORK;
        if (is_over || stepper.step.is_multiple_of(8))
            && let Some(finding) = detect(loss, method, &ruler, &path)
        {
            return finding;
        } else if is_over {
            return Finding::Unknown;
        }
        match stepper.step(loss) {
            Ok(_) if stepper.state.at.is_finite() => path.push(stepper.state.at),
            Ok(_) => return Finding::Unknown,
            Err(Stop::Overflow) => return escape(loss, &path),
            Err(stop) => return Finding::Stops(stop, path.len() - 1),
        }
        work += if path.len() > run.iterates.len() { Loss::cost(loss) } else { 0 };
    }
}

/// On a convex set, plain descent at a rate under 2/β converges to the minimum of a strictly convex quadratic.
fn by_theorem(loss: &Projected, method: &Method, run: &Run) -> Option<Finding> {
    let (objective, last) = (&loss.objective, *run.iterates.last()?);
    let curvature =
        objective.curvature(&last).filter(|_| method.is_plain() && objective.is_quadratic())?;
    (curvature.eigenvalues[0] > 0.0
        && method.rate.get() * curvature.beta() < 2.0
        && loss.feasible.is_convex())
    .then_some(())?;
    // The answer does not depend on the start, so it is sought near the origin, and kept.
    let lowest = loss.minimum.get_or_init(|| {
        let window = vec![Range::around(0.0, 8.0); last.len()];
        loss.feasible
            .lowest_around(objective, &window)
            .filter(|it| it.standing == Standing::Global)
            .map(|it| it.at)
    });
    let at = point_of(objective, (*lowest)?);
    Some(Finding::Rests { at, point: PointKind::Minimum, is_global: true, residual: None })
}

fn escape(loss: &Projected, path: &[Point]) -> Finding {
    let values = Vec::from_iter(path.iter().rev().take(4).map(|at| loss.value(at)));
    Finding::Escapes { is_falling: values.len() > 1 && values.is_sorted() }
}

fn detect(loss: &Projected, method: &Method, ruler: &Ruler, path: &[Point]) -> Option<Finding> {
    let (&at, recent) = (path.last()?, |count: usize| path.get(path.len().checked_sub(count)?..));
    let is_near =
        |share: f64, a: Point, b: Point| ruler.is_within(share, in_plane(&(a - b)), in_plane(&at));
    let rest = RESTS[usize::from(!method.rule.is_direct() || !method.is_autonomous())];
    if recent(rest).is_some_and(|points| points.iter().all(|&it| is_near(STILL, it, at))) {
        return Some(loss.rest_at(method, ruler, at).unwrap_or(Finding::Unknown));
    }
    let is_far =
        at.norm() > ESCAPED * path.iter().take(2).fold(1.0, |most, it| it.norm().max(most));
    let is_open = || {
        loss.feasible
            .nearest(in_plane(&at) * ESCAPED)
            .is_some_and(|it| it.length() > 1e3 * at.norm())
    };
    if is_far && method.is_autonomous() && is_open() {
        return Some(escape(loss, path));
    }
    if drifts_for_ever(loss, method, recent(4)?) {
        return Some(Finding::Escapes { is_falling: true });
    }
    let repeats = |period: &usize| {
        recent(rest + 2 * period).is_some_and(|points| {
            let width =
                points.iter().rev().take(*period).map(|&it| (it - at).norm()).fold(0.0, f64::max);
            width > 1e-6 * ruler.size(in_plane(&at)).length()
                && points
                    .iter()
                    .zip(&points[*period..])
                    .all(|(&a, &b)| (a - b).norm() <= 1e-11 * width)
        })
    };
    (2..=LONGEST_PERIOD).find(repeats).filter(|_| method.is_autonomous()).map(Finding::Cycles)
}

/// In a linear programme, a step that repeats and nears no edge is repeated for ever.
fn drifts_for_ever(loss: &Projected, method: &Method, points: &[Point]) -> bool {
    let (at, step) = (points[3], points[3] - points[2]);
    let stays_inside = |g: &formula::Objective| {
        let normal = g.gradient(&at);
        g.degree() == Some(1) && normal.dot(&step) <= 1e-13 * normal.norm() * step.norm()
    };
    method.is_plain()
        && loss.objective.degree() == Some(1)
        && step.norm() > 1e-6 * at.norm()
        && points.array_windows().all(|&[a, b]| (b - a - step).norm() <= 1e-9 * step.norm())
        && loss.feasible.constraints.iter().all(|it| stays_inside(&it.g))
}

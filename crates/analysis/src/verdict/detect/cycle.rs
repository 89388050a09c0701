//! Evidence that a run is caught by a cycle.
//!
//! A cycle of period p is a fixed point of Gᵖ, and a near return of the run suggests p. Where G
//! can be differentiated, Newton's method finds the cycle, which attracts if its multiplier, the
//! spectral radius of M = ΠG′ around it, is below 1. Otherwise the run must come round, memory
//! and all, and go on doing so.

use super::{Bounds, Finding, Journey, Model, Phase, repeats};
use math::eigen::identity;
use math::geometry::Point;

const LONGEST_PERIOD: usize = 1024;
const LONGEST_POLISHED: usize = 64;
/// The near returns that are examined at each stage.
const MOST_TRIES: usize = 3;

/// Shares of a cycle's size: a near return, two points that are one, and a true return.
const NEAR_RETURN: f64 = 0.01;
const SAME_POINT: f64 = 1e-7;
const RETURN: f64 = 1e-9;
/// Without a multiplier, the points of a cycle must be this share of its size apart.
const DISTINCT: f64 = 1e-4;
/// A return must last this many steps, so that a swing that slowly dies out is not taken for one.
const TRIAL: usize = 512;
/// A swing must be so many times its rounding.
pub const ABOVE_ROUNDING: f64 = 1e3;

pub fn captured(journey: &mut Journey, here: &Model) -> Option<Finding> {
    let is_corrected =
        journey.method.pace(journey.walker.step).corrections.iter().all(|c| c - 1.0 < RETURN);
    let rounding = (journey.method.is_steady() && is_corrected).then(|| journey.rounding())?;
    // A multiplier says nothing of a run on the other side of a kink.
    let is_smooth = !journey.objective.has_kinks();
    let (mut size, mut tries) = (0.0_f64, 0);
    for period in 1..=LONGEST_PERIOD.min(journey.steps() / 2) {
        let gap = (here.at - journey.back(period)).max_norm();
        size = size.max(gap);
        if size <= ABOVE_ROUNDING * rounding || gap > NEAR_RETURN * size {
            continue;
        }
        if gap == 0.0 && journey.is_memoryless() {
            return describe(journey.latest(period));
        }
        tries += 1;
        let phase = Phase::of(journey)
            .filter(|_| is_smooth && period <= LONGEST_POLISHED && tries <= MOST_TRIES);
        // Beside a bifurcation, all there is to see is that the run is still closing in.
        let orbit =
            phase.and_then(|phase| attracting_cycle(&phase, period, size, journey.is_over()));
        if let Some(found) = orbit.and_then(|orbit| describe(&orbit)) {
            return Some(found);
        }
        let within = RETURN * size + 4.0 * period as f64 * rounding;
        if repeats(journey.latest(2 * period), period, within) {
            return comes_round(journey, period, rounding)
                .then(|| describe(journey.latest(period)))?;
        }
    }
    None
}

/// Whether the run keeps returning to its present state. This also finds the cycles that neither
/// attract nor repel in some direction, such as those across a kink.
fn comes_round(journey: &Journey, period: usize, rounding: f64) -> bool {
    let (orbit, now) = (journey.latest(period), journey.walker.state);
    let (sizes, steps) = (Bounds::of(orbit).size(), TRIAL.next_multiple_of(period));
    let mut later = journey.walker;
    let end = later.go_on(steps);
    // What is left of a swing that dies out, or of one about a shorter cycle, is no cycle.
    let blur = (DISTINCT * sizes.max_norm()).max(ABOVE_ROUNDING * steps as f64 * rounding);
    let is_distinct =
        (1..period).all(|shorter| !repeats(journey.latest(2 * period), shorter, blur));
    let returns = |i: usize| {
        // Squares that still fade or grow will change the steps, unless there is no slope to scale.
        let is_idle = || {
            now.velocity[i] == 0.0
                && orbit.iter().all(|at| journey.objective.gradient(at)[i] == 0.0)
        };
        (end[i] - now.at[i]).abs() <= 10.0 * RETURN * sizes[i] + steps as f64 * rounding
            && ((later.state.squares[i] - now.squares[i]).abs() <= 1e-6 * now.squares[i]
                || is_idle())
    };
    let attracts = |phase: Phase| multiplier(monodromy(&phase, orbit)) <= 1.0 + 1e-6;
    is_distinct
        && (later.state == now
            || (0..end.len()).all(returns) && Phase::of(journey).is_none_or(attracts))
}

/// The finding for one turn of a cycle, with its least period. `None` if that is 1.
fn describe(orbit: &[Point]) -> Option<Finding> {
    let same = SAME_POINT * Bounds::of(orbit).size().max_norm();
    let shifts_onto_itself = |shift: &usize| {
        let mut pairs = orbit.iter().zip(&orbit[*shift..]);
        orbit.len().is_multiple_of(*shift) && pairs.all(|(a, b)| (*a - *b).max_norm() <= same)
    };
    let period = (1..=orbit.len()).find(shifts_onto_itself)?;
    (period > 1).then(|| Finding::Cycles { period, through: [orbit[0], orbit[1]] })
}

fn attracting_cycle(
    phase: &Phase,
    period: usize,
    size: f64,
    is_last_chance: bool,
) -> Option<Vec<Point>> {
    let (state, orbit, matrix) = polish(phase, period, size)?;
    let offset = phase.state - state;
    let margin = 1.0 - multiplier(matrix.clone());
    // Newton's method may also slide to the stationary point that the run is swinging across.
    if margin.is_nan() || margin <= 1e-12 || Bounds::of(&orbit).size().max_norm() < 0.5 * size {
        return None;
    }
    let nonlinear = (phase.after(period, phase.state) - state - mix(&matrix, &offset)).norm();
    let is_linear =
        nonlinear <= 0.1 * margin * offset.norm() && offset.max_norm() <= 2.0 * NEAR_RETURN * size;
    let is_closing = || (phase.after(16 * period, phase.state) - state).norm() < offset.norm();
    (is_linear || is_last_chance && is_closing()).then_some(orbit)
}

/// The state of the cycle nearest to the run, the cycle's points, and the columns of its M.
fn polish(phase: &Phase, period: usize, size: f64) -> Option<(Point, Vec<Point>, Vec<Point>)> {
    let mut state = phase.state;
    for _ in 0..12 {
        let (mut orbit, mut end) = (Vec::new(), state);
        for _ in 0..period {
            orbit.push(phase.point(&end));
            end = phase.after(1, end);
        }
        let matrix = monodromy(phase, &orbit);
        let correction = solve_shifted(&matrix, end - state);
        if !correction.is_finite() || (state + correction - phase.state).max_norm() > 0.25 * size {
            return None;
        }
        if correction.max_norm() <= 0.01 * SAME_POINT * size {
            return Some((state, orbit, matrix));
        }
        state = state + correction;
    }
    None
}

/// The columns of ΠG′ along `orbit`.
fn monodromy(phase: &Phase, orbit: &[Point]) -> Vec<Point> {
    let mut columns = identity(phase.state.len());
    orbit.iter().for_each(|point| phase.carry(point, &mut columns));
    columns
}

/// The product of a matrix, given by columns, with `weights`.
fn mix(columns: &[Point], weights: &Point) -> Point {
    let terms = columns.iter().zip(weights.iter());
    terms.fold(Point::zero(weights.len()), |sum, (column, &weight)| sum + *column * weight)
}

/// The spectral radius, as the limit of ‖Mᵏ‖^(1/k) under repeated squaring.
fn multiplier(mut columns: Vec<Point>) -> f64 {
    let mut logarithm = 0.0;
    let mut weight = 1.0;
    for _ in 0..40 {
        if !columns.iter().all(Point::is_finite) {
            return f64::INFINITY;
        }
        let norm = columns.iter().map(Point::max_norm).fold(0.0, f64::max);
        if norm < f64::MIN_POSITIVE {
            return 0.0;
        }
        logarithm += weight * norm.ln();
        weight *= 0.5;
        let square = |column: &Point| mix(&columns, &(*column * norm.recip())) * norm.recip();
        columns = columns.iter().map(square).collect();
    }
    logarithm.exp()
}

/// Solves (I − M)x = `right` by Gauss–Jordan elimination. Not finite if I − M is singular.
fn solve_shifted(columns: &[Point], mut right: Point) -> Point {
    let n = right.len();
    let row = |i| (0..n).map(|j| f64::from(i == j) - columns[j][i]).collect();
    let mut rows: Vec<Point> = (0..n).map(row).collect();
    for k in 0..n {
        let larger = |a: usize, b: usize| if rows[b][k].abs() > rows[a][k].abs() { b } else { a };
        let pivot = (k..n).fold(k, larger);
        rows.swap(k, pivot);
        right.swap(k, pivot);
        for i in (0..n).filter(|&i| i != k) {
            let factor = rows[i][k] / rows[k][k];
            rows[i] = rows[i] - rows[k] * factor;
            right[i] -= right[k] * factor;
        }
    }
    (0..n).map(|i| right[i] / rows[i][i]).collect()
}

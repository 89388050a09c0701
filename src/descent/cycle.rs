//! Evidence that a run is caught by a cycle.
//!
//! A cycle of period p is a fixed point of Gᵖ. It attracts if its multiplier, the spectral radius
//! of M = Π(I − αH) around the cycle, is below 1. A near return in the trail suggests p, and
//! Newton's method on Gᵖ(θ) = θ finds the cycle.

use super::bounds::Bounds;
use super::finding::Finding;
use super::trail::Trail;
use super::update::Descent;
use crate::geometry::Point;
use crate::landscape::curvature::identity;

const LONGEST_PERIOD: usize = 1024;
const LONGEST_POLISHED: usize = 64;

/// Points of a cycle closer than this share of its size are one point.
const SAME_POINT: f64 = 1e-7;

/// On the `last_chance`, a run that is near an attracting cycle and still closing on it counts
/// as caught. That is all there is to see beside a bifurcation.
pub(super) fn capture(descent: Descent, trail: &Trail, last_chance: bool) -> Option<Finding> {
    let here = trail.back(0);
    let jitter = descent.jitter(&here);
    let mut size: f64 = 0.0;
    let mut tries = 0;
    for period in 1..=LONGEST_PERIOD.min(trail.steps() / 2) {
        let gap = (here - trail.back(period)).max_norm();
        size = size.max(gap);
        if size <= 1e3 * jitter || gap > 0.01 * size {
            continue;
        }
        let latest = &trail.points[trail.points.len() - period..];
        if gap == 0.0 {
            return describe(latest);
        }
        tries += 1;
        if tries > 3 || period > LONGEST_POLISHED {
            continue;
        }
        let orbit = attracting_cycle(descent, here, period, size, last_chance);
        if let Some(found) = orbit.and_then(|orbit| describe(&orbit)) {
            return Some(found);
        }
        if has_come_round(trail, period, jitter)
            && multiplier(monodromy(descent, latest)) <= 1.0 + 1e-6
        {
            return describe(latest);
        }
    }
    None
}

/// Whether the run has come round to within rounding, twice. This finds the cycles that neither
/// attract nor repel in some direction, such as those across a kink.
fn has_come_round(trail: &Trail, period: usize, jitter: f64) -> bool {
    let gap = |back| (trail.back(back) - trail.back(back + period)).max_norm();
    (0..=period).all(|back| gap(back) <= 4.0 * period as f64 * jitter)
}

/// The finding for one turn of a cycle, with its least period. `None` if that is 1.
pub(super) fn describe(orbit: &[Point]) -> Option<Finding> {
    let same = SAME_POINT * Bounds::of(orbit).size().max_norm();
    let shifts_onto_itself = |shift: &usize| {
        let mut pairs = orbit.iter().zip(&orbit[*shift..]);
        orbit.len().is_multiple_of(*shift) && pairs.all(|(a, b)| (*a - *b).max_norm() <= same)
    };
    let period = (1..=orbit.len()).find(shifts_onto_itself)?;
    (period > 1).then(|| Finding::Cycles { period, through: [orbit[0], orbit[1]] })
}

fn attracting_cycle(
    descent: Descent,
    here: Point,
    period: usize,
    size: f64,
    last_chance: bool,
) -> Option<Vec<Point>> {
    let (orbit, matrix) = polish(descent, here, period, size)?;
    let offset = here - orbit[0];
    let margin = 1.0 - multiplier(matrix.clone());
    // Newton's method may also slide to the stationary point that the run is swinging across.
    if margin.is_nan() || margin <= 1e-12 || Bounds::of(&orbit).size().max_norm() < 0.5 * size {
        return None;
    }
    let next = descent.after(period, here) - orbit[0];
    let nonlinear = (next - mix(&matrix, &offset)).norm();
    let linear = nonlinear <= 0.1 * margin * offset.norm() && offset.max_norm() <= 0.02 * size;
    let closing = || (descent.after(16 * period, here) - orbit[0]).norm() < offset.norm();
    (linear || last_chance && closing()).then_some(orbit)
}

/// The cycle near `here`, and the columns of its matrix M.
fn polish(
    descent: Descent,
    here: Point,
    period: usize,
    size: f64,
) -> Option<(Vec<Point>, Vec<Point>)> {
    let mut point = here;
    for _ in 0..12 {
        let mut orbit = vec![point];
        for step in 1..period {
            orbit.push(descent.after(1, orbit[step - 1]));
        }
        let miss = descent.after(1, orbit[period - 1]) - point;
        let matrix = monodromy(descent, &orbit);
        let correction = solve_shifted(&matrix, miss);
        point = point + correction;
        if !point.is_finite() || (point - here).max_norm() > 0.25 * size {
            return None;
        }
        if correction.max_norm() <= 0.01 * SAME_POINT * size {
            return Some((orbit, matrix));
        }
    }
    None
}

/// The columns of Π(I − αH) along `orbit`.
fn monodromy(descent: Descent, orbit: &[Point]) -> Vec<Point> {
    let mut columns = identity(orbit[0].len());
    for point in orbit {
        descent.carry(point, &mut columns);
    }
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

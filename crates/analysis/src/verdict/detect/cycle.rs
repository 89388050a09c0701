//! Evidence that a run is caught by a cycle.
//!
//! A cycle of period p is a fixed point of Gᵖ, where G is the run's map, and a near return of the
//! run suggests p. With M the Jacobian of Gᵖ and r the miss of that return, the run has about
//! r + Mr + M²r + … still to go. That sum is Newton's step towards the cycle, and it is finite only
//! if the cycle does not repel. Where that is too dear, the run must come round and go on doing so.

use crate::verdict::arrival::arrival;
use crate::verdict::extent::{Extent, repeats};
use crate::verdict::finding::{Finding, require};
use crate::verdict::slope::{oblique_direction, short_move, unit};
use crate::verdict::taylor::{REGULAR, Taylor};
use crate::verdict::trajectory::{OPENING, State, Trajectory};
use math::eigen::{apply, identity};
use math::geometry::{MAX_DIMENSION, Point};

const LONGEST_PERIOD: usize = 1024;
/// A longer cycle is solved for only when the budget is spent.
const LONGEST_SOLVED: usize = 64;
/// The near returns that are solved for at each stage, and the most Newton steps for each.
const MOST_TRIES: usize = 3;
const EARLY_ROUNDS: usize = 4;
const MOST_ROUNDS: usize = 24;
/// M comes from differences over this share of the state's size.
const DIFFERENCE: f64 = 1e-6;
/// The sum has 2 to this power terms, and no power of M among them may be larger than this.
const DOUBLINGS: usize = 26;
const LARGEST_POWER: f64 = 1e4;
/// Shares of a cycle's size: a swing that has died out, a near return, points that differ beyond
/// doubt, points that are one, and a true return.
const COLLAPSED: f64 = 0.05;
const NEAR_RETURN: f64 = 0.01;
const DISTINCT: f64 = 1e-4;
const SAME_POINT: f64 = 1e-7;
const RETURN: f64 = 1e-9;
/// A return must last this many steps, so that a swing that slowly dies out is not taken for one.
const TRIAL: usize = 512;
/// Weak chaos keeps to such narrow bands that only this growth of an error tells it from a cycle.
const WEAK_CHAOS: f64 = 1.0;
/// A swing must be so many times its rounding.
pub const ABOVE_ROUNDING: f64 = 1e3;

pub fn captured(run: &mut Trajectory, here: &Taylor) -> Option<Finding> {
    let rounding = (run.method.is_steady() && run.method.is_timeless_from(run.steps()))
        .then(|| run.rounding())?;
    let (mut size, mut tries) = (0.0_f64, 0);
    for period in 1..=LONGEST_PERIOD.min(run.steps() / 2) {
        let gap = (here.at - run.back(period)).max_norm();
        size = size.max(gap);
        if size <= ABOVE_ROUNDING * rounding || gap > NEAR_RETURN * size {
            continue;
        } else if gap == 0.0 && period <= LONGEST_SOLVED && run.is_memoryless() {
            return describe(run.latest(period));
        }
        let turns = run.latest(2 * period);
        let is_worth_solving = if period <= LONGEST_SOLVED {
            tries < MOST_TRIES && repeats(turns, period, 2.0 * NEAR_RETURN * size)
        } else {
            run.is_over() && tries <= MOST_TRIES && repeats(turns, period, DISTINCT * size)
        };
        tries += usize::from(is_worth_solving);
        if let Some(found) = is_worth_solving.then(|| solve(run, here, period, size)).flatten() {
            return Some(found);
        }
        if repeats(turns, period, RETURN * size + 4.0 * period as f64 * rounding) {
            return comes_round(run, period, rounding).then(|| describe(run.latest(period)))?;
        }
    }
    None
}

/// The finding for one turn of a cycle, with its least period. `None` if that is 1.
pub fn describe(orbit: &[Point]) -> Option<Finding> {
    let same = SAME_POINT * Extent::of(orbit).size.max_norm();
    let is_period =
        |shift: &usize| orbit.len().is_multiple_of(*shift) && repeats(orbit, *shift, same);
    let period = (1..=orbit.len()).find(is_period).filter(|&period| period > 1)?;
    Some(Finding::Cycles { period, through: [orbit[0], orbit[1]] })
}

/// Whether the run keeps returning to its present state, memory and all.
fn comes_round(run: &Trajectory, period: usize, rounding: f64) -> bool {
    let (orbit, now, steps) = (run.latest(period), run.state(), TRIAL.next_multiple_of(period));
    // A cycle that repels would not forgive a small push.
    let push = run.step(0) * if run.method.is_linear() { 10.0 * RETURN } else { 0.0 };
    let later = run.map(State { at: now.at + push, ..now }, steps);
    let (sizes, noise) = (Extent::of(orbit).size, steps as f64 * rounding);
    let returns = |i: usize| {
        // Squares that still fade or grow will change the steps, unless there is no slope to scale.
        let is_idle = || orbit.iter().all(|at| run.objective.gradient(at)[i] == 0.0);
        (later.at[i] - now.at[i]).abs() <= 15.0 * RETURN * sizes[i] + noise
            && later.at[i].abs() <= 2.0 * now.at[i].abs() + sizes[i]
            && ((later.squares[i] - now.squares[i]).abs() <= 1e-6 * now.squares[i] || is_idle())
    };
    // What is left of a swing that dies out, or of one about a shorter cycle, is no cycle.
    let blur = (DISTINCT * sizes.max_norm()).max(ABOVE_ROUNDING * noise);
    (1..period).all(|shorter| !repeats(run.latest(2 * period), shorter, blur))
        && (0..sizes.len()).all(returns)
        && !is_weakly_chaotic(run, period)
}

fn is_weakly_chaotic(run: &Trajectory, period: usize) -> bool {
    let points = run.latest(2 * TRIAL.next_multiple_of(period));
    run.method.is_plain() && growth_of_an_error(run, points) > WEAK_CHAOS
}

/// Σ ln‖(I − αH)u‖ for a unit vector u carried along `points`: the Lyapunov exponent × their number.
pub fn growth_of_an_error(run: &Trajectory, points: &[Point]) -> f64 {
    let (mut error, mut total) = (oblique_direction(&points[0]), 0.0);
    for point in points {
        error = error - apply(&run.objective.hessian(point), &error) * run.rate();
        total += error.norm().ln();
        error = unit(error);
    }
    total
}

/// The cycle that the run is closing in on, or the point, if its swing is dying out.
fn solve(run: &Trajectory, here: &Taylor, period: usize, size: f64) -> Option<Finding> {
    // Here a state is one vector: θ, followed by αv where there is a velocity.
    let (n, rate, now) = (here.at.len(), run.rate(), run.state());
    let width = if run.is_memoryless() { n } else { 2 * n };
    require(run.method.is_linear() && width <= MAX_DIMENSION)?;
    let pack = |state: State| {
        state.at.iter().chain(&*(state.velocity * rate)).take(width).copied().collect()
    };
    let map = |state: Point, steps: usize| -> Point {
        let velocity = Point::new(&state[width - n..]) * f64::from(width > n) * rate.recip();
        pack(run.map(State { at: Point::new(&state[..n]), velocity, ..now }, steps))
    };
    let first: Point = pack(now);
    let (mut state, mut previous) = (first, short_move(&here.at).max(0.25 * size));
    // Early on a passing likeness is too common to trust a long way ahead.
    let is_early = run.steps() < 2 * OPENING && !run.is_over();
    for _ in 0..if is_early { EARLY_ROUNDS } else { MOST_ROUNDS } {
        let h = DIFFERENCE * (size + state.max_norm());
        let column = |axis: Point| {
            (map(state + axis * h, period) - map(state - axis * h, period)) * (0.5 / h)
        };
        let miss = map(state, period) - state;
        let rest = sum_of_powers(identity(width).into_iter().map(column).collect(), miss)?;
        let turn = std::iter::successors(Some(state), |state| Some(map(*state, 1))).take(period);
        let orbit: Vec<Point> = turn.map(|state| Point::new(&state[..n])).collect();
        let Extent { middle, size: swing } = Extent::of(&orbit);
        if swing.max_norm() < COLLAPSED * size {
            // Swings shrink at every size down to this, so the point's own stability decides.
            let centre = Taylor::at(run.objective, middle)?.stationary_point(REGULAR)?;
            require(centre.modes[0].curvature > 0.0 && (centre.at - middle).max_norm() < size)?;
            return Some(match run.recurrence().repels(centre.stiffest()) {
                true => Finding::Cycles { period: 2, through: [centre.at; 2] },
                false => arrival(run, &centre, 0.0),
            });
        }
        let noise = 4.0 * period as f64 * f64::EPSILON * state.max_norm();
        if rest.max_norm() <= 0.1 * SAME_POINT * size || miss.max_norm() <= noise {
            let later = map(first, TRIAL.min(16 * period).next_multiple_of(period));
            require((later - state).norm() <= (first - state).norm() + RETURN * size)?;
            return describe(&orbit)
                .filter(|_| period <= LONGEST_SOLVED || !is_weakly_chaotic(run, period));
        }
        require(rest.max_norm() < previous)?;
        (state, previous) = (state + rest, 0.9 * rest.max_norm());
    }
    None
}

/// (I + M)(I + M²)(I + M⁴)… `first`, for the matrix with these `columns`. `None` if its powers grow.
fn sum_of_powers(mut columns: Vec<Point>, mut first: Point) -> Option<Point> {
    for _ in 0..DOUBLINGS {
        require(columns.iter().all(|column| column.norm() < LARGEST_POWER))?;
        let times =
            |v: &Point| (0..v.len()).fold(Point::zero(v.len()), |sum, j| sum + columns[j] * v[j]);
        if columns.iter().all(|column| column.max_norm() < f64::EPSILON) {
            break;
        }
        first = first + times(&first);
        columns = columns.iter().map(times).collect();
    }
    Some(first)
}

//! Newton's method for a zero of the gradient, taken one eigen-direction of the Hessian at a time
//! so that it also settles where the Hessian is singular.

use super::field::Field;
use math::eigen::{Curvature, absolute_dot, apply, identity};
use math::geometry::{MAX_DIMENSION, Point};

const MAX_STEPS: usize = 200;
/// A direction waits while a far stiffer one is unsettled. Otherwise the method would slide along
/// a line of minima, such as that of y²eˣ, and never drop into it.
const STIFFNESS_TO_MOVE: f64 = 0.01;
/// Just off a curve of stationary points, the slope along it is second order in the distance.
/// This bounds the coefficient, relative to the curvature across.
const SECOND_ORDER: f64 = 1e4;

#[derive(Clone, Copy, Debug)]
pub struct Root {
    pub at: Point,
    /// The offset on each axis within which the true zero lies.
    pub blur: Point,
}

/// The gradient and the Hessian along one eigenvector.
#[derive(Clone, Copy)]
pub struct Mode {
    pub direction: Point,
    pub lambda: f64,
    pub slope: f64,
    noise: f64,
    /// The largest slope that counts as zero.
    pub tolerance: f64,
    /// The part of that which is owed to the other modes' distance from their zeros.
    leaked: f64,
}

impl Mode {
    pub fn is_settled(&self) -> bool {
        self.slope.abs() <= self.tolerance
    }

    /// How far away the zero along this direction may be, up to `limit`.
    fn doubt(&self, limit: f64) -> f64 {
        ((self.slope.abs() + self.noise) / self.lambda.abs()).min(limit)
    }
}

/// The modes within the span of the orthonormal `basis`.
fn modes_within(field: &Field, at: &Point, basis: &[Point]) -> Option<Vec<Mode>> {
    let slopes = field.slopes(at)?;
    let (bends, noise, grain) = (field.bends(at), field.noise(at), field.grain(at));
    let reduced: Vec<Point> = basis.iter().map(|u| apply(basis, &apply(&bends, u))).collect();
    let curvature = Curvature::of(&reduced)?;
    let mut modes = Vec::new();
    for (weights, &lambda) in curvature.eigenvectors.iter().zip(curvature.eigenvalues.iter()) {
        let direction = field.each(&|i| basis.iter().zip(&**weights).map(|(u, w)| u[i] * w).sum());
        let noise = absolute_dot(&noise, &direction)
            + 8.0 * f64::EPSILON * absolute_dot(&slopes, &direction);
        let tolerance = noise + lambda.abs() * absolute_dot(&grain, &direction);
        let slope = slopes.dot(&direction);
        modes.push(Mode { direction, lambda, slope, noise, tolerance, leaked: 0.0 });
    }
    let leak = |mode: &Mode| SECOND_ORDER * mode.tolerance.min(mode.slope.abs()) * mode.doubt(1e-4);
    let leaked: f64 = modes.iter().filter(|mode| mode.is_settled()).map(leak).sum();
    modes
        .iter_mut()
        .for_each(|mode| (mode.tolerance, mode.leaked) = (mode.tolerance + leaked, leaked));
    Some(modes)
}

pub fn modes(field: &Field, at: &Point) -> Option<Vec<Mode>> {
    modes_within(field, at, &identity(at.len()))
}

pub fn is_settled(field: &Field, at: &Point) -> bool {
    modes(field, at).is_some_and(|modes| modes.iter().all(Mode::is_settled))
}

/// What to head for. Far from a bell-shaped well, plain Newton steps lead away from it.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Any,
    Minimum,
    Maximum,
}

/// A zero of the gradient within `leash` of `start`.
pub fn root(field: &Field, start: &Point, leash: f64, aim: Aim) -> Option<Root> {
    solve(field, start, leash, aim, &identity(start.len()))
}

/// A point within `leash` of `start` where the only slope left is along the unit `heading`,
/// reached without moving along it.
pub fn across(field: &Field, start: &Point, leash: f64, heading: &Point) -> Option<Point> {
    // The reflection that takes the first axis to ∓heading takes the others to its normals.
    let mut axes = identity(start.len());
    let mirror = axes.remove(0) * heading[0].signum() + *heading;
    for axis in &mut axes {
        *axis = *axis - mirror * (2.0 * mirror.dot(axis) / mirror.dot(&mirror));
    }
    Some(solve(field, start, leash, Aim::Any, &axes)?.at)
}

/// The latest steps in which one mode was the softest to move.
#[derive(Clone, Copy, Default)]
struct History {
    step: Point,
    ratio: f64,
    least_slope: Option<f64>,
}

impl History {
    /// At a degenerate zero the steps shrink by a steady ratio, so their sum can be taken at once.
    fn extrapolated(&mut self, step: Point) -> Point {
        let ratio = step.dot(&self.step) / self.step.dot(&self.step);
        let is_steady = (0.4..0.999).contains(&ratio)
            && (ratio - self.ratio).abs() < 0.003 * (1.0 - ratio)
            && (step - self.step * ratio).norm() < 0.03 * step.norm();
        (self.step, self.ratio) = (step, ratio);
        if is_steady { step * (1.0 - ratio).recip() } else { step }
    }

    fn improves(&mut self, slope: f64) -> bool {
        let improves = self.least_slope.is_none_or(|least| slope < 0.99 * least);
        if improves {
            self.least_slope = Some(slope);
        }
        improves
    }
}

fn solve(field: &Field, start: &Point, leash: f64, aim: Aim, basis: &[Point]) -> Option<Root> {
    let longest_step = (leash / 2.0).min(0.2);
    let patience = if aim == Aim::Any { 10 } else { 40 };
    let mut histories = [History::default(); MAX_DIMENSION];
    let (mut at, mut modes) = (*start, modes_within(field, start, basis)?);
    let (mut trust, mut idle, mut last) = (longest_step, 0, (0, Point::default()));
    for _ in 0..MAX_STEPS {
        let Some((softest, slope, step)) = newton_step(&modes, aim, longest_step) else {
            let root = polished(field, &at, &modes);
            // The wall of a very narrow valley excuses a slope along it, which shows on its floor.
            if modes.iter().all(|mode| mode.slope.abs() <= mode.tolerance - mode.leaked) {
                return Some(root);
            }
            (at, modes) = (root.at, modes_within(field, &root.at, basis)?);
            if modes.iter().all(Mode::is_settled) {
                return Some(root);
            }
            continue;
        };
        idle = if histories[softest].improves(slope) { 0 } else { idle + 1 };
        if idle > patience {
            return None;
        }
        let mut step = histories[softest].extrapolated(step);
        if softest != last.0 {
            trust = longest_step;
        } else if step.dot(&last.1) < -0.5 * last.1.dot(&last.1) {
            trust = last.1.norm() / 2.0;
        }
        step = step * (trust / step.norm()).min(1.0);
        // A step that leaves the domain is shortened until it does not.
        (at, modes, step) = [1.0, 0.5, 0.1, 0.01].into_iter().find_map(|share| {
            let next = field.moved(&at, step * share);
            Some((next, modes_within(field, &next, basis)?, step * share))
        })?;
        last = (softest, step);
        if field.offset(start, &at).max_norm() > leash || leash >= 1.0 && !field.is_near(&at) {
            return None;
        }
    }
    None
}

/// The softest mode that moves, the steepest slope among those that do, and their step.
/// `None` when all are settled.
fn newton_step(modes: &[Mode], aim: Aim, longest: f64) -> Option<(usize, f64, Point)> {
    let unsettled = || modes.iter().enumerate().filter(|(_, mode)| !mode.is_settled());
    let stiffest = unsettled().map(|(_, mode)| mode.lambda.abs()).reduce(f64::max)?;
    let (mut softest, mut slope) = ((0, f64::INFINITY), 0.0_f64);
    let mut step = modes[0].direction * 0.0;
    for (index, mode) in unsettled() {
        let stiffness = mode.lambda.abs();
        if stiffness >= STIFFNESS_TO_MOVE * stiffest {
            let lambda = match aim {
                Aim::Any => mode.lambda,
                Aim::Minimum => stiffness,
                Aim::Maximum => -stiffness,
            };
            step = step - mode.direction * (mode.slope / lambda).clamp(-longest, longest);
            slope = slope.max(mode.slope.abs());
            if stiffness < softest.1 {
                softest = (index, stiffness);
            }
        }
    }
    Some((softest.0, slope, step))
}

/// Takes the last short step, which the tolerances would let go.
fn polished(field: &Field, at: &Point, modes: &[Mode]) -> Root {
    let mut root = Root { at: *at, blur: field.grain(at) * 4.0 };
    for mode in modes {
        if mode.doubt(1.0) < 1e-9 {
            root.at = field.moved(&root.at, mode.direction * (-mode.slope / mode.lambda));
        }
        root.blur = field.each(&|i| root.blur[i] + mode.direction[i].abs() * mode.doubt(1e-3));
    }
    if field.slopes(&root.at).is_none() {
        root.at = *at;
    }
    root
}

/// A quadratic with no zero eigenvalue has one stationary point, however long its valley.
pub fn only_root_of_quadratic(field: &Field) -> Option<Root> {
    if !field.objective.is_quadratic() {
        return None;
    }
    let mut at = field.centre();
    let curvature = field.objective.curvature(&at)?;
    // One step is exact but for rounding, which the others remove.
    for _ in 0..4 {
        for (v, lambda) in curvature.eigenvectors.iter().zip(curvature.eigenvalues.iter()) {
            at = at - *v * (field.objective.gradient(&at).dot(v) / lambda);
        }
    }
    at.is_finite().then(|| Root { at, blur: field.grain(&at) })
}

//! Following slow plain descent by leaps of many steps at once.
//!
//! On the Taylor model, N steps move −slope × (1 − (1 − αλ)ᴺ)/λ along each eigen-direction. The
//! gradient at the landing point shows how far the objective strayed from the model. That gives a
//! correction, whose size accepts or shortens the leap: an exponential integrator for the map
//! itself, so a stiff direction does not hold back a slow one. Time is the span αN.

use super::finding::{Finding, Limit, Place, require};
use super::slope::{hides_a_feature, short_move, unit};
use super::taylor::{FLAT, LEVEL, Mode, Taylor};
use super::{arrival::arrival, ray, trajectory::Trajectory};
use math::geometry::Point;

/// The correction allowed in a leap, as a share of its length. Among a continuum of minima errors
/// along the way are never undone, and in one variable there is only one way to go.
const ORDINARY: f64 = 0.01;
pub const PRECISE: f64 = 2e-4;
const ON_A_LINE: f64 = 0.05;
/// A leap shorter than this many steps saves nothing.
const FEWEST_STEPS: f64 = 4.0;
/// The objective must hold steady for so many times the span that a velocity remembers.
const MEMORIES: f64 = 4.0;
/// Leaps between looks at the way ahead.
const STAGE: usize = 12;
/// Shares of the way so far: a visible move, and a gap to a valley's floor that does not matter.
const VISIBLE: f64 = 0.01;
const NEGLIGIBLE: f64 = 1e-7;
/// The cosine within which two stages go the same way.
const STRAIGHT: f64 = 0.999;
/// A run that bends as it goes has no ray, but has escaped at so many times the size of its start.
const FAR: f64 = 1e15;

pub struct Extrapolation<'a> {
    run: &'a Trajectory<'a>,
    rate: f64,
    pub tolerance: f64,
    span: f64,
    pub here: Taylor<'a>,
    /// The number of steps leapt over, and of those before the last visible move.
    pub steps: f64,
    visible_steps: f64,
    pub leaps_left: usize,
}

impl<'a> Extrapolation<'a> {
    /// `None` unless plain descent at `rate` is slow here, or swings just as the model says.
    pub fn begin(run: &'a Trajectory, here: &Taylor<'a>, rate: f64) -> Option<Self> {
        let (step, slope) = (here.at - here.gradient * rate - here.at, here.gradient.norm());
        let change = run.objective.gradient(&(here.at + step)) - here.gradient;
        let modelled = here.combine(&|mode| mode.curvature * step.dot(&mode.direction));
        let allowed = 0.1 * ORDINARY * (2.0 - rate * here.stiffest()).min(1.0) * slope;
        require(change.norm() <= 0.1 * slope || (change - modelled).norm() <= allowed)?;
        let (here, leaps_left, tolerance) = (here.clone(), run.leaps_left, ORDINARY);
        let span = (0.1 * here.short_rate()).max(2.0 * shortest_span(run, rate));
        Some(Self { run, rate, tolerance, span, here, steps: 0.0, visible_steps: 0.0, leaps_left })
    }

    /// Leaps to the run's end. `None` if it comes to need single steps, or the leaps run out.
    pub fn follow(&mut self) -> Option<Finding> {
        let (mut before, mut fall) = (Point::zero(self.here.at.len()), 0.0);
        let (mut looks, mut wait) = (0, 0);
        while self.leaps_left >= STAGE {
            let (from, height) = (self.here.at, self.here.value);
            for _ in 0..STAGE {
                if self.here.is_stationary() {
                    return self.arrival(&self.here);
                }
                self.leap()?;
            }
            if let Some(found) = self.limit_ahead() {
                return Some(found);
            }
            let (travel, trend) = (self.here.at - from, (height - self.here.value) / fall);
            let is_far = self.here.at.max_norm() > FAR * (1.0 + self.run.start.max_norm());
            let speeds_away =
                travel.norm() > 1.5 * before.norm() && travel.dot(&self.here.at) > 0.0;
            if is_far && speeds_away && !(0.8..=0.99).contains(&trend) {
                return Some(if trend > 0.99 { Finding::Falls } else { Finding::LevelsOff });
            }
            let is_straight = unit(before).dot(&unit(travel)) > STRAIGHT;
            wait -= 1;
            if is_straight && travel.norm() > 0.7 * before.norm() && wait <= 0 {
                let way = straightened(travel);
                if let Some(found) = ray::near(self.run.objective, self.here.at, way, self.rate) {
                    return Some(found);
                }
                (looks, wait) = (looks + 1, looks + 1);
            }
            (before, fall) = (travel, height - self.here.value);
        }
        None
    }

    /// The scale against which a distance is small.
    fn scale(&self) -> f64 {
        (self.here.at - self.run.start).norm().min(1.0)
    }

    /// `None` if `end` would not hold the run.
    fn arrival(&self, end: &Taylor) -> Option<Finding> {
        for mode in end.modes.iter().filter(|mode| self.run.can_move_along(mode.direction)) {
            require(mode.curvature >= -LEVEL * end.beta() && self.rate * mode.curvature <= 2.0)?;
        }
        Some(arrival(self.run, end, self.visible_steps))
    }

    /// The stationary point that the run has all but reached. Leaps never reach a flat one.
    fn limit_ahead(&self) -> Option<Finding> {
        let (here, gap) = (&self.here, self.here.newton_step(0.0).norm());
        let is_closing =
            gap <= VISIBLE * self.scale() && here.sloping().all(|mode| mode.curvature > 0.0);
        let end = is_closing.then(|| here.stationary_point(FLAT))??;
        require(!hides_a_feature(here.objective, here.at, end.at))?;
        // Newton's method and descent reach different points of a valley's floor.
        let found = self.arrival(&end)?;
        let is_valley =
            matches!(found, Finding::Settles(Limit { place: Place::Valley { .. }, .. }));
        (!is_valley || gap <= NEGLIGIBLE * self.scale()).then_some(found)
    }

    fn leap(&mut self) -> Option<()> {
        let mut too_stiff = self.here.modes.iter().filter(|mode| self.rate * mode.curvature >= 2.0);
        require(!too_stiff.any(|mode| self.run.can_move_along(mode.direction)))?;
        while self.span >= shortest_span(self.run, self.rate) && self.span.is_finite() {
            self.leaps_left = self.leaps_left.saturating_sub(1);
            // An even count keeps (1 − αλ)ᴺ positive.
            let steps = 2.0 * (0.5 * self.span / self.rate).round();
            let span = if steps.is_finite() { steps * self.rate } else { self.span };
            let attempt = self.attempt(span);
            self.span *= attempt.map_or(0.5, |(_, error)| (0.8 / error.sqrt()).clamp(0.2, 8.0));
            if let Some((landing, ..=1.0)) = attempt {
                self.steps += steps;
                if self.run.method.is_plain()
                    && (landing - self.here.at).norm() > VISIBLE * self.scale()
                {
                    self.visible_steps = self.steps;
                }
                self.here = Taylor::at(self.run.objective, landing)?;
                return Some(());
            }
        }
        None
    }

    /// Where a leap of `span` lands, and its error as a share of what is allowed.
    fn attempt(&self, span: f64) -> Option<(Point, f64)> {
        let (here, objective) = (&self.here, self.run.objective);
        let planned = here.combine(&|mode| travel(mode, self.rate, span));
        let (length, landing) = (planned.norm(), here.at + planned);
        require(planned.is_finite() && length <= short_move(&here.at))?;
        let (value, gradient) = objective.value_and_gradient(&landing);
        require(value.is_finite() && gradient.is_finite())?;
        // The gradient strays from the model like t², which averages to a third of its final
        // size in a slow direction. A stiff direction forgets all but the end.
        let (change, moved) = (gradient - here.gradient, landing - here.at);
        let correction = here.combine(&|mode| {
            let strayed = (change - moved * mode.curvature).dot(&mode.direction);
            let is_felt = strayed.abs() > 2.0 * mode.noise;
            if is_felt { -strayed / (3.0 / span + mode.curvature.max(0.0)) } else { 0.0 }
        });
        // Close to the end little can change.
        let slack = if planned.len() == 1 { ON_A_LINE } else { self.tolerance };
        let allowed = (slack * length).max((0.1 * length).min(0.01 * slack * slack * self.scale()));
        let error = correction.norm() / (allowed + f64::MIN_POSITIVE);
        let skips = error <= 1.0 && hides_a_feature(objective, here.at, landing);
        (correction.is_finite() && !skips)
            .then(|| (self.run.symmetric(landing + correction), error))
    }
}

/// The unit vector along `travel`, with ratios that are all but simple made exactly so. The least
/// error would carry a ray far off the floor of a straight valley.
fn straightened(travel: Point) -> Point {
    let simple = |&x: &f64| {
        let (ratio, round) = (x / travel.max_norm(), (12.0 * x / travel.max_norm()).round() / 12.0);
        if (ratio - round).abs() < 1e-4 + 1e-2 * round.abs() { round } else { ratio }
    };
    unit(travel.iter().map(simple).collect())
}

fn shortest_span(run: &Trajectory, rate: f64) -> f64 {
    let memory = run.recurrence().gain() / (1.0 - run.recurrence().momentum);
    (FEWEST_STEPS * rate).max(if run.method.rule.is_adaptive() { 0.0 } else { MEMORIES * memory })
}

/// How far the model moves along `mode` in an even number of steps that take `span`.
fn travel(mode: &Mode, rate: f64, span: f64) -> f64 {
    let exponent = match rate * mode.curvature {
        _ if mode.slope == 0.0 || mode.curvature == 0.0 => return -mode.slope * span,
        pull if pull.abs() < f64::EPSILON => -span * mode.curvature,
        pull => span / rate * (if pull < 1.0 { -pull } else { pull - 2.0 }).ln_1p(),
    };
    mode.slope * (exponent.exp_m1() / mode.curvature)
}

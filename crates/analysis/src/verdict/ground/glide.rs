//! Following a slow run by leaps of many steps at once.
//!
//! On the quadratic model, N steps move −slope × (1 − (1 − αλ)ᴺ)/λ along each eigen-direction.
//! The gradient at the landing point shows how far the objective strayed from the model. That
//! gives a correction, whose size accepts or shortens the leap: an exponential integrator for
//! the map itself, so a stiff direction does not hold back a slow one. Time is the span αN.

use super::hidden::hides_a_feature;
use super::model::{Mode, Model};
use super::ray::Lookout;
use super::slope::{Descent, stride};
use crate::verdict::finding::Finding;
use math::geometry::Point;
use optim::update;

/// The correction allowed in a leap, as a share of its length.
pub const ORDINARY: f64 = 0.01;
/// For a limit among a continuum of minima, where errors along the way are never undone.
pub const PRECISE: f64 = 2e-4;

/// A leap shorter than this many steps saves nothing.
const FEWEST_STEPS: f64 = 4.0;

/// Leaps between looks at the way ahead.
const STAGE: usize = 12;

pub enum End {
    Arrives,
    Escapes(Finding),
    /// The run is no longer slow, and needs single steps.
    Quickens,
    OutOfBudget,
}

pub struct Glide<'a> {
    descent: Descent<'a>,
    tolerance: f64,
    span: f64,
    shortest_span: f64,
    pub here: Model,
    /// The number of steps leapt over.
    pub steps: f64,
    /// The number of those before the last leap that went a visible part of the way.
    pub visible_steps: f64,
}

impl<'a> Glide<'a> {
    /// `None` unless the run is slow here, or swings just as the model says.
    pub fn begin(descent: Descent<'a>, here: &Model, tolerance: f64) -> Option<Self> {
        let next = update(here.at, here.gradient, descent.rate);
        let change = descent.objective.gradient(&next) - here.gradient;
        let modelled = here.combine(|mode| mode.curvature * (next - here.at).dot(&mode.direction));
        let slope = here.gradient.norm();
        let margin = 2.0 - descent.rate * here.stiffest();
        let slow = change.norm() <= 0.1 * slope;
        let linear = (change - modelled).norm() <= 0.1 * tolerance * margin.min(1.0) * slope;
        let cautious = 0.01 * (stride(&here.at) / slope).min(here.stiffest().abs().recip());
        (slow || linear).then(|| Self {
            descent,
            tolerance,
            span: cautious.max(2.0 * FEWEST_STEPS * descent.rate),
            shortest_span: FEWEST_STEPS * descent.rate,
            here: here.clone(),
            steps: 0.0,
            visible_steps: 0.0,
        })
    }

    /// Ends the glide where the ground changes within `span`, as a rule with a memory would notice.
    pub fn keep_longer_than(&mut self, span: f64) {
        self.shortest_span = self.shortest_span.max(span);
        self.span = self.span.max(2.0 * span);
    }

    /// Leaps until something happens, taking each attempt from `budget`.
    pub fn follow(&mut self, budget: &mut usize) -> End {
        let mut stage = self.here.clone();
        let mut heading = Point::zero(stage.at.len());
        let mut lookout = Lookout::default();
        while *budget >= STAGE {
            for _ in 0..STAGE {
                if self.here.is_stationary() {
                    return End::Arrives;
                }

                if self.swings_out() || self.leap(budget).is_none() {
                    return End::Quickens;
                }
            }
            if let Some(limit) = self.limit_at_zero(&stage).or_else(|| self.flat_limit(&stage)) {
                self.here = limit;
                return End::Arrives;
            }
            let travel = self.here.at - stage.at;
            if let Some(found) = lookout.watch(self.descent, &self.here, heading, travel) {
                return End::Escapes(found);
            }
            (stage, heading) = (self.here.clone(), travel);
        }
        End::OutOfBudget
    }

    /// Whether the step is too long for a direction that the run has a part in. A leap can wipe
    /// out a part that single steps only make small, so the start is asked too.
    fn swings_out(&self) -> bool {
        let Descent { objective, start, rate } = self.descent;
        let too_stiff = |mode: &&Mode| rate * mode.curvature >= 2.0;
        self.here.modes.iter().filter(too_stiff).any(|mode| {
            let first = objective.gradient(&start);
            !mode.absent || first.dot(&mode.direction).abs() > 1e-14 * first.norm()
        })
    }

    /// The scale against which a remaining distance is small.
    fn journey(&self) -> f64 {
        (self.here.at - self.descent.start).norm().min(1.0)
    }

    /// The stationary point with some coordinates 0 that the run has all but reached.
    fn limit_at_zero(&self, earlier: &Model) -> Option<Model> {
        let remaining = self.here.newton_step(0.0).norm();
        // Curvature that grows without bound, as on |w|^1.5, ends by throwing the run across.
        let closing = remaining <= 1e-9 * self.journey()
            && self.here.sloping().all(|mode| mode.curvature > 0.0)
            && self.here.stiffest() <= 1.001 * earlier.stiffest();
        let limit = closing
            .then(|| Model::zeroed(self.descent.objective, &self.here.at, 100.0 * remaining))??;
        let is_absent = |mode: &Mode| {
            let along = |own: &Mode| own.direction.dot(&mode.direction).abs() > 1.0 - 1e-9;
            self.here.modes.iter().any(|own| own.absent && along(own))
        };
        let holds = |mode: &Mode| (0.0..=2.0).contains(&(self.descent.rate * mode.curvature));
        limit.modes.iter().all(|mode| holds(mode) || is_absent(mode)).then_some(limit)
    }

    /// The flat stationary point that the run has all but reached. Leaps alone would stall where
    /// rounding in the steep directions swamps the flat one.
    fn flat_limit(&self, earlier: &Model) -> Option<Model> {
        let Descent { objective, rate, .. } = self.descent;
        let closing = self.here.at.len() > 1
            && self.here.newton_step(0.0).norm() <= 0.01 * self.journey()
            && self.here.modes[0].curvature < earlier.modes[0].curvature;
        let at = closing.then(|| self.here.flat_limit(objective))??;
        let reach = 1e-3 * (at - self.here.at).norm();
        let limit = Model::zeroed(objective, &at, reach).or_else(|| Model::at(objective, at))?;
        (rate * limit.stiffest() < 2.0).then_some(limit)
    }

    fn leap(&mut self, budget: &mut usize) -> Option<()> {
        let rate = self.descent.rate;
        loop {
            *budget = budget.saturating_sub(1);
            if self.span < self.shortest_span || !self.span.is_finite() {
                return None;
            }
            // An even count keeps (1 − αλ)ᴺ positive.
            let steps = 2.0 * (0.5 * self.span / rate).round();
            let span = if steps.is_finite() { steps * rate } else { self.span };
            let Some((landing, error)) = self.attempt(span) else {
                self.span *= 0.5;
                continue;
            };
            self.span *= (0.8 / error.sqrt()).clamp(0.2, 8.0);
            if error <= 1.0 {
                let moved = (landing - self.here.at).norm();
                self.here = Model::at(self.descent.objective, landing)?;
                self.steps += steps;
                if moved > 0.01 * self.journey() {
                    self.visible_steps = self.steps;
                }
                return Some(());
            }
        }
    }

    /// Where a leap of `span` lands, and its error as a share of what is allowed.
    fn attempt(&self, span: f64) -> Option<(Point, f64)> {
        let (here, rate) = (&self.here, self.descent.rate);
        let planned = here.combine(|mode| travel(mode, rate, span));
        let length = planned.norm();
        if !planned.is_finite() || length > stride(&here.at) {
            return None;
        }
        let landing = here.at + planned;
        let (value, gradient) = self.descent.objective.value_and_gradient(&landing);
        if !(value.is_finite() && gradient.is_finite()) {
            return None;
        }
        // The gradient strays from the model like t², which averages to a third of its final
        // size in a slow direction. A stiff direction forgets all but the end.
        let correction = here.combine(|mode| {
            let v = &mode.direction;
            let strayed =
                (gradient - here.gradient).dot(v) - mode.curvature * (landing - here.at).dot(v);
            let felt = strayed.abs() > 2.0 * mode.noise;
            if felt { -strayed / (3.0 / span + mode.curvature.max(0.0)) } else { 0.0 }
        });
        // In one variable there is only one way to go, and close to the end little can change.
        let slack = if planned.len() == 1 { 0.05 } else { self.tolerance };
        let allowed =
            (slack * length).max((0.1 * length).min(0.01 * slack * slack * self.journey()));
        let error = correction.norm() / (allowed + f64::MIN_POSITIVE);
        let skips = || error <= 1.0 && hides_a_feature(self.descent.objective, here.at, landing);
        (correction.is_finite() && !skips())
            .then(|| (keep_symmetry(here, landing + correction), error))
    }
}

/// How far the model moves along `mode` in an even number of steps that take `span`.
fn travel(mode: &Mode, rate: f64, span: f64) -> f64 {
    let pull = rate * mode.curvature;
    if mode.slope == 0.0 || mode.curvature == 0.0 {
        return -mode.slope * span;
    }
    let exponent = if pull.abs() < f64::EPSILON {
        -span * mode.curvature
    } else {
        span / rate * (if pull < 1.0 { -pull } else { pull - 2.0 }).ln_1p()
    };
    mode.slope * (exponent.exp_m1() / mode.curvature)
}

/// Single steps keep a run exactly on a diagonal of symmetry, which may lead to a saddle.
/// Rounding in the eigenvectors must not knock a leap off it.
fn keep_symmetry(from: &Model, mut to: Point) -> Point {
    for i in 0..to.len() {
        for (j, sign) in (0..i).flat_map(|j| [(j, 1.0), (j, -1.0)]) {
            let tied =
                from.at[i] == sign * from.at[j] && from.gradient[i] == sign * from.gradient[j];
            let size = to[i].abs() + from.at[i].abs();
            if tied && (to[i] - sign * to[j]).abs() <= 1e-12 * size {
                to[i] = sign * to[j];
            }
        }
    }
    to
}

//! Evidence that a run goes downhill for ever.
//!
//! In one variable, if the slope keeps its sign from here on, the iterates move one way and have
//! nowhere to stop. In more, the same is asked of the ray along which the run has settled into
//! travelling. The objective is bounded along it if ∫|slope| ds is finite, which is read from how
//! s × |slope| behaves as the distance s grows.

use super::hidden::hides_a_rise;
use super::model::{Mode, Model};
use super::slope::{Descent, arm, felt_slope, slope_noise, stride};
use crate::verdict::finding::Finding;
use math::eigen::{absolute_dot, apply};
use math::geometry::Point;

/// How far a ray is followed, in sizes of its first point.
pub const HORIZON: f64 = 1e90;

/// A ray from far out that passes the origin can need steps too fine for its length to register.
const MOST_SAMPLES: usize = 1000;

/// Watches a run that is followed by leaps.
#[derive(Default)]
pub struct Lookout {
    /// Stages to let pass before the next look along the ray.
    wait: usize,
    looks: usize,
    /// The fall in the objective over the previous stage, and the value at its end.
    fall: f64,
    value: f64,
}

impl Lookout {
    /// `before` and `latest` are the travel in the last two stages, which ended `here`.
    pub fn watch(
        &mut self,
        descent: Descent,
        here: &Model,
        before: Point,
        latest: Point,
    ) -> Option<Finding> {
        let fall = self.value - here.value;
        let trend = fall / self.fall;
        (self.fall, self.value) = (fall, here.value);
        // A run that bends as it goes has no ray, but can be followed out of all proportion.
        if here.at.max_norm() > 1e15 * (1.0 + descent.start.max_norm())
            && latest.norm() > 1.5 * before.norm()
        {
            if trend > 0.99 {
                return Some(Finding::Falls);
            } else if trend < 0.8 {
                return Some(Finding::LevelsOff);
            }
        }
        let direction = latest * latest.norm().recip();
        let onward = before.dot(&direction);
        let settled = onward > 0.999 * before.norm() && latest.norm() > 0.7 * onward;
        self.wait = self.wait.saturating_sub(1);
        if !settled || self.wait > 0 {
            return None;
        }
        self.looks += 1;
        self.wait = self.looks;
        // A coordinate that has all but stopped would be carried far off its floor.
        let moving = |&x: &f64| if x.abs() < 1e-4 { 0.0 } else { x };
        for_ever(descent, here.at, direction.iter().map(moving).collect())
    }
}

/// As [`along_ray`], for a run that may stray from the ray.
///
/// Where the objective levels off, a faint slope across the ray has all the time it needs: on aeᵇ
/// a run heads down the b axis, yet a reaches 0 and it turns. So on each side the ground must
/// rise, or level off too.
pub fn for_ever(descent: Descent, from: Point, direction: Point) -> Option<Finding> {
    let objective = descent.objective;
    let found = along_ray(descent, from, direction)?;
    // A convex objective with one endless way down has no minimum for the run to find.
    if !matches!(found, Finding::LevelsOff) || objective.is_convex_by_rules() {
        return Some(found);
    }
    let is_harmless = |way: Point| {
        let beside = from + way * arm(&from);
        felt_slope(objective, &beside, &way) >= 0.0
            || matches!(along_ray(descent, beside, way), Some(Finding::LevelsOff))
    };
    // Close to underflow, a slope to the side would go unfelt.
    let model = Model::at(objective, from).filter(|model| model.gradient.max_norm() > 1e-200)?;
    let mut sides =
        across(&model, &direction).flat_map(|mode| [mode.direction, mode.direction * -1.0]);
    sides.all(is_harmless).then_some(found)
}

fn across<'a>(model: &'a Model, direction: &'a Point) -> impl Iterator<Item = &'a Mode> {
    model.modes.iter().filter(|mode| mode.direction.dot(direction).abs() < 0.9)
}

/// What becomes of a run that leaves `from` along `direction`, if that is downhill all the way.
pub fn along_ray(descent: Descent, from: Point, direction: Point) -> Option<Finding> {
    let mut samples = Vec::new();
    let found = sample_ray(descent, from, direction, &mut samples)?;
    let objective = descent.objective;
    // A tail can also turn uphill where its slope has underflowed.
    let turns = |at: &Point| objective.surely_rises(at, &direction);
    let is_refuted = hides_a_rise(objective, &samples, &direction)
        || matches!(found, Finding::LevelsOff) && samples.iter().any(turns);
    (!is_refuted).then_some(found)
}

/// The finding from the slopes that doubles can hold. Adds each point visited to `samples`.
fn sample_ray(
    descent: Descent,
    from: Point,
    direction: Point,
    samples: &mut Vec<Point>,
) -> Option<Finding> {
    let objective = descent.objective;
    let scale = 1.0 + from.max_norm();
    // The first samples must not step over a shelf that the run has all but reached.
    let curvature = direction.dot(&apply(&objective.hessian(&from), &direction));
    let levelling = (objective.gradient(&from).dot(&direction) / curvature).abs();
    let first = (0.01 * stride(&from)).min(0.2 * levelling).max(1e-150);
    let mut profile = Profile::default();
    let mut distance = 0.0;
    let mut height = f64::INFINITY;
    for sample in 0..MOST_SAMPLES {
        let point = from + direction * distance;
        let (value, gradient) = objective.value_and_gradient(&point);
        if !(value.is_finite() && gradient.is_finite()) {
            let wall = value == f64::INFINITY;
            return (objective.overflows_at(&point) && !wall).then(|| profile.ending(false))?;
        }
        samples.push(point);
        let mut fall = -gradient.dot(&direction);
        if fall != 0.0 && fall <= 1e-9 * profile.steepest {
            fall = -felt_slope(objective, &point, &direction);
        }
        // A rise in value with none in slope is a pole.
        let rises = value > height && value - height > 4.0 * objective.rounding(&point).value;
        // With kinks the ground can become truly flat, and there the run stops.
        let flat = fall == 0.0 && objective.has_kinks() && {
            let noise = absolute_dot(&slope_noise(objective, &point, &gradient), &direction);
            profile.last > (8.0 * noise).clamp(1e-100 * profile.steepest, 1e-6 * profile.steepest)
        };
        let unstable = point.len() > 1
            && sample % 16 == 0
            && fall > 0.0
            && swings_across(descent, point, &direction);
        if fall < 0.0 || rises || flat || unstable || !profile.add(distance / scale, fall) {
            return None;
        }
        if distance > HORIZON * scale {
            return profile.ending(true);
        }
        height = value;
        distance += if fall == 0.0 && distance > 1e3 * scale {
            // The slope has faded, and all that is left to see is whether it comes back.
            distance * (distance / (1e3 * scale)).min(1e6)
        } else if fall == 0.0 {
            stride(&point)
        } else if distance < 1e7 * scale {
            stride(&point).min(first + distance)
        } else {
            30.0 * distance
        };
    }
    None
}

/// Whether the walls beside the ray are too steep for the step, so that the run cannot keep to it.
fn swings_across(descent: Descent, point: Point, direction: &Point) -> bool {
    Model::at(descent.objective, point).is_some_and(|model| {
        across(&model, direction).any(|mode| descent.rate * mode.curvature > 2.0)
    })
}

/// The downhill slopes met along a ray.
#[derive(Default)]
struct Profile {
    samples: usize,
    last: f64,
    steepest: f64,
    gentlest: f64,
    easing: bool,
    /// How often the slope eased and then steepened again.
    dips: usize,
    /// Distance × slope: the largest, the last two, and that two thirds of the way to the horizon.
    largest_drop: f64,
    drops: [f64; 2],
    midway_drop: f64,
}

impl Profile {
    /// False if the slope comes back after vanishing, as it does beyond a stationary point.
    fn add(&mut self, distance: f64, fall: f64) -> bool {
        if self.samples == 0 {
            self.gentlest = fall;
        } else if self.last == 0.0 {
            return fall == 0.0;
        } else if (fall - self.last).abs() > 1e-9 * fall {
            self.dips += usize::from(self.easing && fall > self.last);
            self.easing = fall < self.last;
        }
        self.samples += 1;
        self.last = fall;
        self.steepest = self.steepest.max(fall);
        self.gentlest = self.gentlest.min(fall);
        self.drops = [self.drops[1], distance * fall];
        self.largest_drop = self.largest_drop.max(distance * fall);
        if distance < 1e60 {
            self.midway_drop = distance * fall;
        }
        true
    }

    /// The finding for a ray that ended at the horizon, or else in overflow.
    fn ending(&self, at_horizon: bool) -> Option<Finding> {
        // The slope may touch zero between samples in a dip, unless a great many dips all stay
        // well clear of it.
        if self.dips > 0 {
            let clear = self.dips >= 30 && self.gentlest > 0.02 * self.steepest;
            return clear.then_some(Finding::Falls);
        }
        let [before, last] = self.drops;
        // At 0.6 the test puts −ln ln x among the unbounded and 1/ln x among the bounded.
        let unbounded = if at_horizon { last > 0.6 * self.midway_drop } else { last > before };
        if unbounded {
            Some(Finding::Falls)
        } else {
            let faded = at_horizon || last < 1e-6 * self.largest_drop;
            (faded && self.largest_drop > 0.0).then_some(Finding::LevelsOff)
        }
    }
}

//! An objective's gradient as the search sees it: through a window, and only as well as rounding
//! allows. Points keep the objective's coordinates. Offsets are in shares of the window.

use crate::landscape::samples::point_at;
use formula::Objective;
use math::eigen::{absolute_dot, identity};
use math::geometry::{Point, Range};
use std::cell::Cell;

/// Slopes below this have begun to lose digits to underflow.
const UNDERFLOW: f64 = 1e-305;
/// The search may spend this many operations, within these numbers of gradients.
const OPERATIONS: usize = 60_000_000;
const GRADIENTS: (usize, usize) = (30_000, 1_200_000);

pub struct Field<'a> {
    pub objective: &'a Objective,
    pub window: &'a [Range],
    /// Each side of the window over the longest. Slopes times this compare across the axes.
    pub shape: Point,
    longest: f64,
    gradients_left: Cell<usize>,
}

impl<'a> Field<'a> {
    pub fn new(objective: &'a Objective, window: &'a [Range]) -> Self {
        let widths: Point = window.iter().map(|range| range.width()).collect();
        let longest = widths.max_norm();
        let budget = (OPERATIONS / objective.cost().max(1)).clamp(GRADIENTS.0, GRADIENTS.1);
        let shape = widths * longest.recip();
        Self { objective, window, shape, longest, gradients_left: Cell::new(budget) }
    }

    pub fn is_spent(&self) -> bool {
        self.gradients_left.get() == 0
    }

    fn spend(&self, gradients: usize) {
        self.gradients_left.set(self.gradients_left.get().saturating_sub(gradients));
    }

    pub fn is_piecewise(&self) -> bool {
        self.objective.has_kinks() || self.objective.may_jump()
    }

    /// A point or offset with the given coordinate on each axis.
    pub fn each(&self, coordinate: &dyn Fn(usize) -> f64) -> Point {
        (0..self.window.len()).map(coordinate).collect()
    }

    /// Both ways along each axis.
    pub fn compass(&self) -> Vec<Point> {
        identity(self.window.len()).iter().flat_map(|&axis| [axis, axis * -1.0]).collect()
    }

    pub fn at(&self, shares: &[f64]) -> Point {
        point_at(self.window, shares)
    }

    pub fn centre(&self) -> Point {
        self.each(&|i| self.window[i].centre())
    }

    pub fn moved(&self, from: &Point, offset: Point) -> Point {
        self.each(&|i| from[i] + offset[i] * self.window[i].width())
    }

    pub fn offset(&self, from: &Point, to: &Point) -> Point {
        self.each(&|i| (to[i] - from[i]) / self.window[i].width())
    }

    /// The offset on each axis within which two positions are the same.
    pub fn grain(&self, at: &Point) -> Point {
        self.each(&|i| 1e-14 + 2.0 * f64::EPSILON * at[i].abs() / self.window[i].width())
    }

    pub fn contains(&self, at: &Point) -> bool {
        let (offset, grain) = (self.offset(&self.centre(), at), self.grain(at));
        (0..at.len()).all(|i| offset[i].abs() <= 0.5 + 4.0 * grain[i])
    }

    /// Whether `at` is in the window or the margin round it. Searches run on into the margin, so
    /// that the window's edge does not change what they make of a point.
    pub fn is_near(&self, at: &Point) -> bool {
        self.offset(&self.centre(), at).max_norm() <= 0.6
    }

    /// The gradient times [`Self::shape`], where the objective has one.
    pub fn slopes(&self, at: &Point) -> Option<Point> {
        self.spend(1);
        let mut slopes = self.objective.gradient(at);
        slopes.iter_mut().zip(self.shape.iter()).for_each(|(slope, side)| *slope *= side);
        let is_defined = self.objective.is_total() || self.objective.value(at).is_finite();
        if !slopes.is_finite() {
            // The formula has been evaluated again, slowly, in case only a part of it overflowed.
            self.spend(20);
        }
        (is_defined && slopes.is_finite()).then_some(slopes)
    }

    /// How [`Self::slopes`] change with an offset, or zeros where that is not finite.
    pub fn bends(&self, at: &Point) -> Vec<Point> {
        self.spend(2 * at.len());
        let mut rows = self.objective.hessian(at);
        for (row, side) in rows.iter_mut().zip(self.shape.iter()) {
            *row = self.each(&|j| row[j] * self.longest * side * self.shape[j]);
        }
        if !rows.iter().all(Point::is_finite) {
            rows.fill(Point::zero(at.len()));
        }
        rows
    }

    /// How far rounding may have moved each of [`Self::slopes`].
    pub fn noise(&self, at: &Point) -> Point {
        self.spend(4);
        let rounding = self.objective.rounding(at).gradient;
        self.each(&|i| 2.0 * finite_or_zero(rounding[i]) * self.shape[i] + UNDERFLOW)
    }

    /// Whether every slope is within `factor` times its rounding.
    pub fn is_within_noise(&self, at: &Point, slopes: &Point, factor: f64) -> bool {
        let noise = self.noise(at);
        (0..at.len()).all(|i| slopes[i].abs() <= factor * noise[i])
    }

    pub fn is_level(&self, at: &Point) -> bool {
        self.slopes(at).is_some_and(|slopes| self.is_within_noise(at, &slopes, 1.0))
    }

    /// The value, and how much of it may be rounding or a few grains of misplacement.
    pub fn value(&self, at: &Point) -> (f64, f64) {
        self.spend(6);
        let misplacement = self.moved(&Point::zero(at.len()), self.grain(at) * 16.0);
        let drift = finite_or_zero(absolute_dot(&self.objective.gradient(at), &misplacement));
        let rounding = finite_or_zero(self.objective.rounding(at).value);
        (self.objective.value(at), 2.0 * rounding + drift)
    }

    /// The value, or 0 where that is within its doubt.
    pub fn tidy_value(&self, at: &Point) -> f64 {
        let (value, doubt) = self.value(at);
        if value.abs() <= doubt { 0.0 } else { value }
    }

    /// 1 if the objective is higher at `to`, −1 if lower, 0 if that cannot be told.
    pub fn rise(&self, from: &Point, to: &Point) -> i8 {
        let ((before, doubt_before), (after, doubt_after)) = (self.value(from), self.value(to));
        let doubt = doubt_before + doubt_after;
        i8::from(after - before > doubt) - i8::from(before - after > doubt)
    }

    /// Whether the slopes die away towards `at` from every side. At a kink, a jump, a pole or
    /// the edge of the domain they do not, whatever the formula gives at the point itself.
    pub fn is_approached_smoothly(&self, at: &Point) -> bool {
        if self.objective.is_total() && !self.is_piecewise() {
            return true;
        }
        let step = 256.0 * self.grain(at).max_norm();
        let is_smooth_from = |side: &Point| {
            let [near, far] = [step, 1e4 * step].map(|reach| self.moved(at, *side * reach));
            let (Some(near_slopes), Some(far_slopes)) = (self.slopes(&near), self.slopes(&far))
            else {
                return false;
            };
            let ((here, doubt), (there, more_doubt)) = (self.value(at), self.value(&near));
            let climb = 2.0 * far_slopes.norm() * step * self.longest + doubt + more_doubt;
            let dies_away = near_slopes.norm() <= 0.9 * far_slopes.norm()
                || self.is_within_noise(&near, &near_slopes, 4.0);
            dies_away && (there - here).abs() <= climb
        };
        // Towards a hole such as that of sin(x)/x, rounding grows until it hides any slope.
        let is_as_noisy = |side: &Point| {
            self.noise(at).norm() <= 100.0 * self.noise(&self.moved(at, *side * 1e-4)).norm()
        };
        let sides = self.compass();
        sides.iter().all(is_smooth_from)
            && (self.objective.is_total()
                || sides.chunks(2).all(|axis| axis.iter().any(is_as_noisy)))
    }
}

fn finite_or_zero(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}

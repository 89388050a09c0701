//! Walking on an edge: a curve on which some function is 0.

use super::in_plane;
use formula::Objective;
use math::geometry::{Range, Xy, xy};
use math::loss::Loss;
use std::cell::Cell;

/// Points closer than this share of their size are one.
const GRAIN: f64 = 1e-13;
/// At a double root Newton's method only halves its error, and needs about 45 steps.
const NEWTON_STEPS: usize = 70;
const MOST_HALVINGS: usize = 12;
const SLIDE_STEPS: usize = 120;
/// The work of an evaluation besides its arithmetic, in the unit of [`Loss::cost`].
const CALL_COST: usize = 16;

pub fn slope_at(function: &Objective, at: Xy) -> (f64, Xy) {
    let (mut gradient, count) = ([0.0; 2], function.dimension());
    let value = Loss::value_and_gradient(function, &[at.x, at.y][..count], &mut gradient[..count]);
    (value, in_plane(&gradient))
}

pub(super) fn value_at(function: &Objective, at: Xy) -> f64 {
    function.value(&[at.x, at.y][..function.dimension()])
}

fn times(a: Xy, b: Xy) -> Xy {
    xy(a.x * b.x, a.y * b.y)
}

/// What is minimised.
#[derive(Clone, Copy)]
pub enum Height<'a> {
    Of(&'a Objective),
    /// Half the squared distance from a point.
    Distance(Xy),
}

impl Height<'_> {
    pub(super) fn slope_at(self, at: Xy) -> (f64, Xy) {
        match self {
            Self::Of(objective) => slope_at(objective, at),
            Self::Distance(from) => (0.0, at - from),
        }
    }

    /// Keeps its digits when the point to be near is far from both.
    pub(super) fn rise(self, from: Xy, to: Xy) -> f64 {
        match self {
            Self::Of(objective) => value_at(objective, to) - value_at(objective, from),
            Self::Distance(point) => (to - from).dot(from.towards(to, 0.5) - point),
        }
    }
}

/// What counts as small in each coordinate, and a count of the work done.
pub struct Ruler {
    /// Near 0, a coordinate is taken to be of this size.
    least: Xy,
    /// A step of y by `aspect.y` is as long as one of x by 1.
    aspect: Xy,
    pub(super) work: Cell<usize>,
}

impl Ruler {
    pub fn of_window(window: &[Range]) -> Self {
        let widths = xy(window[0].width(), window[window.len() - 1].width());
        let aspect = xy(1.0, widths.y / widths.x);
        Self { least: (widths * 0.1).least(xy(1.0, 1.0)), aspect, work: 0.into() }
    }

    /// For true distances, near a point of this size.
    pub fn of_size(size: f64) -> Self {
        let least = size.clamp(1e-290, 1.0);
        Self { least: xy(least, least), aspect: xy(1.0, 1.0), work: 0.into() }
    }

    /// The size of each coordinate.
    pub(super) fn size(&self, at: Xy) -> Xy {
        xy(at.x.abs(), at.y.abs()).greatest(self.least)
    }

    /// Whether `offset` is within this share of the size of `at`.
    pub(super) fn is_within(&self, share: f64, offset: Xy, at: Xy) -> bool {
        let size = self.size(at);
        offset.x.abs() <= share * size.x && offset.y.abs() <= share * size.y
    }

    /// How far from 0 a function with this slope may be at a point of its edge. An infinite slope gives no leeway.
    pub(super) fn leeway(&self, at: Xy, slope: Xy) -> f64 {
        let size = finite(times(slope, self.size(at)));
        0.1 * GRAIN * (size.x.abs() + size.y.abs())
    }

    /// Heights that differ by less are equal.
    pub(super) fn noise(&self, height: Height, at: Xy) -> f64 {
        let (value, slope) = height.slope_at(at);
        40.0 * self.leeway(at, slope) + 16.0 * f64::EPSILON * value.abs()
    }

    pub(super) fn measure(&self, function: &Objective, at: Xy) -> (f64, Xy) {
        self.work.update(|work| work.saturating_add(CALL_COST + function.cost()));
        slope_at(function, at)
    }

    /// A point of the edge near `at`, by Newton's method along the gradient.
    pub fn snap(&self, edge: &Objective, mut at: Xy) -> Option<Xy> {
        let (mut value, mut slope) = self.measure(edge, at);
        for _ in 0..NEWTON_STEPS {
            if value == 0.0 {
                return Some(at);
            }
            let normal = times(slope, self.aspect);
            let mut step = times(normal.unit(), self.aspect) * (value / normal.length());
            if self.is_within(GRAIN, step, at) {
                return Some(self.tidy(at - step));
            }
            let closer = (0..MOST_HALVINGS).take_while(|_| value.is_finite()).find_map(|_| {
                let next = at - step;
                step = step * 0.5;
                Some((next, self.measure(edge, next))).filter(|it| it.1.0.abs() < value.abs())
            });
            let Some(closer) = closer else { break };
            (at, (value, slope)) = closer;
        }
        is_rounding(edge, at, value).then_some(at)
    }

    /// The point nearest to both edges that Newton's method finds from `at`.
    pub fn meet(&self, edges: [&Objective; 2], mut at: Xy) -> Option<Xy> {
        const PATIENCE: usize = 5;
        let (mut best, mut least, mut improved) = (None, f64::INFINITY, 0);
        for round in 0..NEWTON_STEPS {
            let [(u, du), (v, dv)] = edges.map(|edge| self.measure(edge, at));
            let (du, dv) = (finite(du), finite(dv));
            let distance = |value: f64, slope: Xy| {
                if value == 0.0 { 0.0 } else { value.abs() / times(slope, self.aspect).length() }
            };
            let miss = distance(u, du) + distance(v, dv);
            if miss < least {
                (best, least, improved) = (Some(at), miss, round);
            }
            let step = (dv.perpendicular() * -u + du.perpendicular() * v) * (1.0 / cross(du, dv));
            if miss == 0.0 || round > improved + PATIENCE {
                break;
            } else if (u + v).is_nan() {
                at = best?.towards(at, 0.5);
            } else if !step.is_finite() || cross(du.unit(), dv.unit()).abs() < 0.1 * GRAIN {
                break;
            } else if self.is_within(GRAIN, step, at) {
                return Some(self.tidy(at - step));
            } else {
                at = self.tidy(at - step);
            }
        }
        best
    }

    /// Follows the edge downhill from a point of it while it is `near`, by the secant method on the
    /// slope along it. The first step is at most `stride` long.
    pub fn slide(
        &self,
        edge: &Objective,
        height: Height,
        (mut at, stride): (Xy, f64),
        near: &dyn Fn(Xy) -> bool,
    ) -> Xy {
        // The unit tangent that leads downhill, the fall along it, and the whole slope.
        let downhill = |at: Xy| {
            let along = times(self.measure(edge, at).1, self.aspect).unit().perpendicular();
            let slope = times(finite(height.slope_at(at).1), self.aspect);
            (along * -along.dot(slope).signum(), along.dot(slope).abs(), slope.length())
        };
        let (mut along, mut fall, mut slope) = downhill(at);
        let mut stride = if matches!(height, Height::Of(_)) { stride } else { stride.min(fall) };
        for _ in 0..SLIDE_STEPS {
            let step = times(along, self.aspect) * stride;
            let is_falling = fall > f64::EPSILON * slope && fall.is_finite();
            if !is_falling || self.is_within(0.003 * GRAIN, step, at) || !near(at) {
                break;
            }
            let Some(next) = self.snap(edge, at + step) else {
                stride *= 0.25;
                continue;
            };
            let there = downhill(next);
            let onward = there.1 * there.0.dot(along).signum();
            let moved = xy(next.x - at.x, (next.y - at.y) / self.aspect.y).length();
            let level = moved * fall / (fall - onward);
            let (rise, noise) = (height.rise(at, next), self.noise(height, at));
            if rise < -noise || rise <= noise && there.1 < fall {
                let wanted = if level > 0.0 { (level - moved).abs() } else { f64::INFINITY };
                (at, (along, fall, slope), stride) = (next, there, wanted.min(8.0 * stride));
            } else {
                stride = if onward < 0.0 { level } else { 0.0 }.max(0.1 * stride).min(0.5 * stride);
            }
        }
        at
    }

    /// A coordinate that is only rounding error is 0.
    fn tidy(&self, at: Xy) -> Xy {
        let part = |value: f64, least: f64| if value.abs() < 1e-15 * least { 0.0 } else { value };
        xy(part(at.x, self.least.x), part(at.y, self.least.y))
    }
}

pub(super) fn cross(a: Xy, b: Xy) -> f64 {
    a.perpendicular().dot(b)
}

/// At the end of a root's domain one slope is infinite, and the other still places the point.
fn finite(slope: Xy) -> Xy {
    let part = |value: f64| if value.is_finite() { value } else { 0.0 };
    xy(part(slope.x), part(slope.y))
}

/// Whether rounding alone can explain that the function has this value and not 0.
pub(super) fn is_rounding(function: &Objective, at: Xy, value: f64) -> bool {
    let bound = || function.rounding(&[at.x, at.y][..function.dimension()]).value;
    value.is_finite() && Some(bound()).is_some_and(|it| it.is_finite() && value.abs() <= 4.0 * it)
}

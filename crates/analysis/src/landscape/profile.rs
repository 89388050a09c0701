//! The graph of an objective along a straight line: its curve, broken at poles and jumps.

use super::samples;
use formula::Objective;
use math::geometry::{Point, Range, Xy, xy};

const INTERVALS: usize = 720;
/// Inner samples sit off the round numbers, which is where people put their poles.
const OFFSET: f64 = 0.381_966_011_250_105;
const HALVINGS: usize = 48;

pub struct Profile {
    /// Position and value, from left to right. A NaN value lifts the pen.
    pub curve: Vec<Xy>,
    /// From and to, for each stretch on which the objective is not defined.
    pub undefined: Vec<[f64; 2]>,
    /// The values worth showing: all of them, but for the ends of the spikes at poles.
    pub heights: Range,
    /// The objective's one value, where it is constant to within rounding.
    pub constant: Option<f64>,
}

impl Profile {
    /// The graph of an objective of one variable.
    pub fn of(objective: &Objective, range: Range) -> Self {
        Self::along(objective, Point::new(&[0.0]), Point::new(&[1.0]), range)
    }

    /// The graph of s ↦ J(origin + s·direction).
    pub fn along(objective: &Objective, origin: Point, direction: Point, range: Range) -> Self {
        let line = Line { objective, origin, direction };
        let shares = (0..=INTERVALS + 1).map(|index| (index as f64 - OFFSET) / INTERVALS as f64);
        let samples: Vec<Xy> =
            shares.map(|share| line.sample(range.at(share.clamp(0.0, 1.0)))).collect();
        let can_break = objective.may_jump() || !objective.is_total();
        let spikes: Vec<Xy> = samples
            .array_windows()
            .filter(|_| can_break)
            .filter_map(|it| line.find_spike(it))
            .collect();
        let mut curve = vec![samples[0]];
        for pair in samples.windows(2) {
            if can_break || !(pair[0].is_finite() && pair[1].is_finite()) {
                let tip = spikes.iter().find(|tip| (pair[0].x..pair[1].x).contains(&tip.x));
                let at_tip = tip.map(|&tip| [tip, xy(tip.x, f64::NAN), tip]);
                curve.extend(line.find_break(pair[0], pair[1]).or(at_tip).into_iter().flatten());
            }
            curve.push(pair[1]);
        }
        let values: Vec<f64> = samples.iter().map(|sample| sample.y).collect();
        let constant = samples::extremes(&values).and_then(|[lowest, highest]| {
            let noise = |index: usize| objective.rounding(&line.point(samples[index].x)).value;
            samples::shared_value(values[lowest], values[highest], noise(lowest) + noise(highest))
        });
        if let Some(value) = constant {
            curve.iter_mut().filter(|at| at.is_finite()).for_each(|at| at.y = value);
        }
        Self {
            undefined: line.undefined_stretches(&curve),
            heights: match constant {
                Some(value) => Range::repaired(value, value),
                None => line.heights(&samples, &values),
            },
            curve,
            constant,
        }
    }
}

struct Line<'a> {
    objective: &'a Objective,
    origin: Point,
    direction: Point,
}

impl Line<'_> {
    fn point(&self, position: f64) -> Point {
        self.origin + self.direction * position
    }

    fn sample(&self, position: f64) -> Xy {
        let value = self.objective.value(&self.point(position));
        xy(position, if value.is_finite() { value } else { f64::NAN })
    }

    /// The points on each side of a pole, a jump or an edge of the domain, with a break between.
    fn find_break(&self, mut left: Xy, mut right: Xy) -> Option<[Xy; 3]> {
        let rise = (right.y - left.y).abs();
        let noise = 1e-9 * left.y.abs().min(right.y.abs());
        for halving in 0..HALVINGS {
            let is_continuous = (right.y - left.y).abs() <= (rise / 3.0).max(noise);
            if (is_continuous && halving > 0) || !(left.is_finite() || right.is_finite()) {
                return None;
            }
            let middle = self.sample(left.x.midpoint(right.x));
            let is_on_left = match (left.is_finite(), middle.is_finite(), right.is_finite()) {
                (true, true, true) => (middle.y - left.y).abs() > (right.y - middle.y).abs(),
                (left, middle, _) => left != middle,
            };
            *(if is_on_left { &mut right } else { &mut left }) = middle;
        }
        // Cancellation makes steps of rounding noise, which are no jumps.
        let noise = |at: Xy| self.objective.rounding(&self.point(at.x)).value;
        let step = (right.y - left.y).abs();
        let is_noise = step <= 4.0 * rise && step <= noise(left).min(noise(right));
        (!is_noise).then_some([left, xy(left.x, f64::NAN), right])
    }

    /// A point far up a pole such as 1/x², which has no jump to find since both sides go one way.
    fn find_spike(&self, &[left, middle, right]: &[Xy; 3]) -> Option<Xy> {
        let sign = (middle.y - left.y).signum();
        (sign * (middle.y - right.y) >= 0.0).then_some(())?;
        let reach = right.x - left.x;
        let near = self.climb(middle, reach, sign, HALVINGS / 2);
        let tip = self.climb(near, reach / 2f64.powi(HALVINGS as i32 / 2), sign, HALVINGS / 2);
        // A peak or a cusp has all but stopped growing halfway through the climb.
        let noise = self.objective.rounding(&self.point(middle.x)).value;
        ((tip.y - near.y).abs() > ((near.y - left.y).abs() / 4.0).max(1e3 * noise)).then_some(tip)
    }

    fn undefined_stretches(&self, curve: &[Xy]) -> Vec<[f64; 2]> {
        let gaps = curve.split(|at| at.is_finite()).filter(|gap| gap.len() > 2);
        gaps.filter(|gap| !self.objective.overflows_at(&self.point(gap[gap.len() / 2].x)))
            .map(|gap| [gap[0].x, gap[gap.len() - 1].x])
            .collect()
    }

    fn heights(&self, samples: &[Xy], values: &[f64]) -> Range {
        let all = Range::holding(values.iter().copied());
        if self.objective.is_total() || !values.iter().any(|value| value.is_finite()) {
            return all;
        }
        let order = samples::ascending((0..values.len()).collect(), values);
        let spacing = (samples[samples.len() - 1].x - samples[0].x) / INTERVALS as f64;
        let trimmed = order.len() / 25;
        let end = |extreme: usize, inner: usize, sign: f64| {
            let sample = samples[order[extreme]];
            let is_pole =
                (self.climb(sample, spacing, sign, HALVINGS).y - sample.y).abs() > all.width();
            values[order[if is_pole { inner } else { extreme }]]
        };
        let last = order.len() - 1;
        Range::repaired(end(0, trimmed, -1.0), end(last, last - trimmed, 1.0))
    }

    /// The highest point near `best`, or the lowest where `sign` is negative.
    fn climb(&self, start: Xy, reach: f64, sign: f64, halvings: usize) -> Xy {
        self.sample(samples::climb(&|at| sign * self.sample(at).y, start.x, reach, halvings).x)
    }
}

//! A long run by the textbook's formulas, which shares only the objective's derivatives with the
//! verdict, and what such a run says of an outcome.

use analysis::verdict::{Divergence, Outcome};
use formula::Objective;
use math::geometry::Point;
use optim::{MAX_STEPS, Method, Rule, Run, Schedule};

pub struct LongRun<'a> {
    objective: &'a Objective,
    method: Method,
    pub points: Vec<Point>,
    /// Whether it overflowed, left the domain or met a singular Hessian.
    is_cut: bool,
}

impl<'a> LongRun<'a> {
    pub fn new(objective: &'a Objective, start: Point, method: &Method) -> Self {
        let steps = if method.schedule == Schedule::Cosine { method.steps } else { MAX_STEPS };
        let method = Method { steps, ..method.clone() };
        // Where the first two break down depends on the last digit of a solve or a comparison. Typed
        // rules are held to PyTorch elsewhere.
        let points = if method.rule == Rule::Newton || method.searches() || method.rule.is_typed() {
            Run::of(objective, start, &method).iterates
        } else {
            by_the_book(objective, start, &method)
        };
        Self { objective, method, is_cut: points.len() <= steps, points }
    }

    pub fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    fn quarter(&self, n: usize) -> &[Point] {
        let last = self.points.len() - 1;
        &self.points[n * last / 4..=(n + 1) * last / 4]
    }

    fn furthest(&self, quarter: usize, from: Point) -> f64 {
        self.quarter(quarter).iter().map(|point| (*point - from).norm()).fold(0.0, f64::max)
    }

    fn length(&self, quarter: usize) -> f64 {
        self.quarter(quarter).windows(2).map(|two| (two[1] - two[0]).norm()).sum()
    }

    /// Whether it goes back and forth as much at the end as halfway.
    fn swings(&self) -> bool {
        let length = self.length(3);
        length > 1e-6 && length > 10.0 * self.furthest(3, self.end()) && {
            length > 0.99 * self.length(2)
        }
    }

    /// Whether it is still on its way downhill, so that it has not shown its end.
    pub fn creeps(&self) -> bool {
        let value = |quarter| self.objective.value(&self.quarter(quarter)[0]);
        !self.is_cut && !self.swings() && self.length(3) > 1e-9 && value(3) <= value(2)
    }

    pub fn bears_out(&self, outcome: Outcome) -> bool {
        match outcome {
            Outcome::Undefined { step } if self.is_cut => step == self.points.len(),
            Outcome::Undefined { step } => step > self.method.steps,
            Outcome::Unknown => true,
            _ if self.points.is_empty() => false,
            Outcome::Converges { at, .. } => self.nears(at),
            Outcome::Oscillates { period } => !self.is_cut && self.repeats(period),
            Outcome::Diverges { cause } => self.leaves(cause),
        }
    }

    fn nears(&self, limit: Point) -> bool {
        let (end, last) = (self.end(), self.points.len() - 1);
        let close = 1e-3 * (1.0 + (limit - self.points[0]).norm());
        match self.method.schedule {
            Schedule::Cosine => !self.is_cut && (end - limit).norm() < 0.1 * close,
            // The steps still to come add up to t times the latest.
            Schedule::Square => {
                let to_come = (end - self.points[last.saturating_sub(1)]) * last as f64;
                (end + to_come - limit).norm() < 0.1 * close
            }
            _ if self.is_cut => (end - limit).norm() < close,
            _ => {
                let [earlier, later] = [2, 3].map(|quarter| self.furthest(quarter, limit));
                let is_above = self.objective.value(&end) >= self.objective.value(&limit);
                let slope = |at: &Point| self.objective.gradient(at).norm();
                let is_level = slope(&limit) <= 1e-6 * (1.0 + slope(&self.points[0]));
                // A slope can be too faint ever to move the computed run.
                let is_stalled = end == self.points[0] && slope(&end) > 0.0;
                later < close
                    || is_level && (later < earlier || (self.creeps() || is_stalled) && is_above)
            }
        }
    }

    fn repeats(&self, period: Option<usize>) -> bool {
        let (end, last) = (self.end(), self.points.len() - 1);
        let gap = |back: usize| {
            let gap = |step: usize| (self.points[step - back] - self.points[step]).norm();
            (last - period.unwrap_or(0)..=last).map(gap).fold(0.0, f64::max)
        };
        let Some(period) = period else {
            let [earlier, later] = [1, 3].map(|quarter| self.furthest(quarter, end));
            return later > 1e-9 && (0.1..10.0).contains(&(later / earlier));
        };
        let size = (1..period).map(gap).fold(0.0, f64::max);
        let is_least = (1..period).all(|back| gap(back) > 10.0 * gap(period));
        size > 1e-12 && gap(period) < 1e-3 * size && is_least
    }

    fn leaves(&self, cause: Divergence) -> bool {
        let (start, end) = (self.points[0], self.end());
        let value = |at: &Point| self.objective.value(at);
        let downhill =
            matches!(cause, Divergence::FallsWithoutEnd | Divergence::NeverReachesLowest);
        if self.is_cut || end.norm() > 1e12 {
            return true;
        }
        let reach = [1, 2, 3].map(|quarter| self.furthest(quarter, start));
        let [before, after] = [reach[1] - reach[0], reach[2] - reach[1]];
        // A run that closes in on a point gains less and less, by a steady factor.
        let goes_on = after > 0.3 * before.max(0.0);
        // On a tail the slope can be too faint to move the run. Unlike a minimum, it has no wall.
        let along = |axis: usize| (0..end.len()).map(|i| end[i] * f64::from(i == axis)).collect();
        let mut ways = (0..end.len()).map(along).chain([end - start]);
        let is_open = |way: Point| way.norm() > 0.1 && value(&(end + way)) <= value(&end) + 1e-9;
        let is_tail = self.length(3) < 1e-3 && ways.any(is_open);
        let marks = [1, 2, 3].map(|quarter| self.quarter(quarter)[0]);
        let creeps_off = |i: usize| {
            let [before, after] = [0, 1].map(|n| marks[n + 1][i] - marks[n][i]);
            after / before > 0.3
                && self.quarter(3).windows(2).all(|two| (two[1][i] - two[0][i]) * after > 0.0)
        };
        goes_on
            || downhill
                && (is_tail || (0..end.len()).any(creeps_off) || self.creeps() && after <= 0.0)
    }
}

fn by_the_book(objective: &Objective, start: Point, method: &Method) -> Vec<Point> {
    let (mut points, mut at) = (Vec::new(), start);
    let (mut m, mut s) = ([0.0; 8], [0.0_f64; 8]);
    for t in 1..=method.steps + 1 {
        let (value, gradient) = objective.value_and_gradient(&at);
        if !(at.is_finite() && value.is_finite()) {
            break;
        }
        points.push(at);
        let rate = method.schedule.rate(method.rate.get(), t - 1, method.steps);
        for (i, &g) in gradient.iter().enumerate() {
            let direction = match method.rule {
                Rule::Gd | Rule::Newton => g,
                Rule::Typed(_) => unreachable!("a typed rule is in no book"),
                Rule::Momentum { momentum } => {
                    m[i] = momentum * m[i] + g;
                    m[i]
                }
                Rule::Nesterov { momentum } => {
                    m[i] = momentum * m[i] + g;
                    momentum * m[i] + g
                }
                Rule::AdaGrad { eps } => {
                    s[i] += g * g;
                    g / (s[i].sqrt() + eps)
                }
                Rule::RmsProp { decay, eps } => {
                    s[i] = decay * s[i] + (1.0 - decay) * (g * g);
                    g / (s[i].sqrt() + eps)
                }
                Rule::Adam { beta1, beta2, eps } => {
                    m[i] = beta1 * m[i] + (1.0 - beta1) * g;
                    s[i] = beta2 * s[i] + (1.0 - beta2) * (g * g);
                    let [first, second] =
                        [beta1, beta2].map(|beta| 1.0 / (1.0 - beta.powi(t as i32)));
                    m[i] * first / ((s[i] * second).sqrt() + eps)
                }
            };
            at[i] -= rate * direction;
        }
    }
    points
}

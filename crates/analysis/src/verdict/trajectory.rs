//! A run as a map over θ and the rule's memory, followed within a budget and kept for the
//! detectors. Only `detect/watched.rs` also touches the stepper.
//!
//! Work is counted, never timed, so a verdict is the same on every machine.

use super::{recurrence::Recurrence, slope::slope_noise};
use formula::Objective;
use math::geometry::Point;
use optim::{Method, Rule, Run, Stepper, Stop};

/// The budget, in operations of the gradient's tape, and what a step costs besides.
const WORK: usize = 700_000;
const STEP_OVERHEAD: usize = 30;
/// However dear the formula, it gets so many evaluations and leaps.
const FEWEST_EVALUATIONS: usize = 1024;
const FEWEST_LEAPS: usize = 256;
/// What a leap costs for each variable, in evaluations.
const LEAP_COST: usize = 7;
/// Single steps are exact, so this many are taken before any leap.
pub const OPENING: usize = 512;

/// θ and the memories of a built-in rule, each 0 if it has none.
#[derive(Clone, Copy)]
pub struct State {
    pub at: Point,
    /// Of momentum and Nesterov, or Adam's mean of the slopes.
    pub velocity: Point,
    /// AdaGrad's sum of the squared slopes, or RMSProp's and Adam's mean of them.
    pub squares: Point,
}

pub struct Trajectory<'a> {
    pub objective: &'a Objective,
    pub method: &'a Method,
    stepper: Stepper,
    /// Whether the rule's first memory is a velocity, and whether its last is squares.
    keeps: [bool; 2],
    /// Why the stepper could go no further.
    pub stop: Option<Stop>,
    pub start: Point,
    /// Successive iterates, from the start or from the latest leap. Never empty.
    pub points: Vec<Point>,
    /// The estimated number of steps before the first of them.
    pub skipped: f64,
    before_leaps: Vec<Point>,
    /// Each (i, j, sign) for which θᵢ = sign × θⱼ has held exactly. (i, i, −1) says that θᵢ has
    /// never had a slope. These are the symmetries that even rounding keeps.
    ties: Vec<(usize, usize, f64)>,
    /// The budget in evaluations, and what is left of it.
    pub budget: usize,
    pub work_left: usize,
    pub leaps_left: usize,
    /// The number of steps at which leaps are next worth trying.
    pub next_leap: usize,
    /// Whether the line search changed a rate in the latest stage.
    pub has_halved: bool,
    /// Set once it has found no step: whether its direction was uphill.
    pub blocked: Option<bool>,
}

impl<'a> Trajectory<'a> {
    pub fn new(objective: &'a Objective, start: Point, method: &'a Method) -> Self {
        let n = start.len();
        let usual = (WORK / (objective.cost() + STEP_OVERHEAD)).max(FEWEST_EVALUATIONS);
        let budget = match method.rule {
            _ if method.schedule.reads_length() => usize::MAX,
            // A trial of a line search needs no gradient.
            Rule::Gd if method.searches() => 3 * usual,
            Rule::Newton => usual * (1 + n + usize::from(method.searches())) / (n * n).max(3),
            Rule::Adam { .. } => usual / 2,
            _ => usual,
        };
        let pairs = (0..n).flat_map(|i| (0..=i).map(move |j| (i, j)));
        let ties = pairs.flat_map(|(i, j)| [(i, j, -1.0), (i, j, 1.0)]);
        let has_velocity = matches!(
            method.rule,
            Rule::Momentum { .. } | Rule::Nesterov { .. } | Rule::Adam { .. }
        );
        let keeps = [has_velocity, !method.rule.is_typed() && method.rule.is_adaptive()];
        let mut run = Self {
            objective,
            method,
            stepper: Stepper::new(start, method),
            keeps,
            stop: None,
            start,
            points: vec![start],
            skipped: 0.0,
            before_leaps: Vec::new(),
            ties: ties.filter(|&(i, j, sign)| i != j || sign < 0.0).collect(),
            budget,
            work_left: budget,
            leaps_left: (usual / (LEAP_COST * (1 + n))).max(FEWEST_LEAPS),
            next_leap: OPENING,
            has_halved: false,
            blocked: None,
        };
        run.drop_broken_ties();
        run
    }

    /// Goes on from the end of `shown`, which has the same start and method.
    pub fn resume(&mut self, shown: &Run) {
        *self = Self::new(self.objective, self.start, self.method);
        let Some(stepper) = &shown.stepper else { return };
        if stepper.method != *self.method {
            // The same steps, taken by a typed rule with memories of its own.
            return self.resume(&Run::of(self.objective, self.start, self.method));
        }
        (self.stepper, self.points) = (stepper.clone(), shown.iterates.clone());
        // The run on show leaves out a point that has no value.
        if stepper.step > self.steps() && stepper.state.at.is_finite() {
            self.points.push(stepper.state.at);
        }
    }

    /// Takes `steps` more steps, or fewer if the run is over. False if it breaks down.
    pub fn extend(&mut self, steps: usize) -> bool {
        self.has_halved = false;
        for _ in 0..steps {
            if self.work_left == 0 || self.is_at_last_step() {
                break;
            }
            let before = self.stepper.state.at;
            let stride = match self.stepper.step(self.objective) {
                Ok(stride) if !self.keeps[1] || self.state().squares.is_finite() => stride,
                outcome => {
                    self.stop = outcome.err();
                    return false;
                }
            };
            if stride.rate == 0.0 && self.method.searches() && self.method.rule.is_direct() {
                self.blocked = Some(self.stepper.gradient.dot(self.stepper.slopes()) < 0.0);
                break;
            }
            self.has_halved |= stride.shrinkings > 0 || self.method.is_exact();
            self.work_left = self.work_left.saturating_sub(stride.evaluations);
            self.points.push(self.stepper.state.at);
            if self.stepper.state.at == before && self.is_stuck() {
                break;
            }
        }
        self.drop_broken_ties();
        self.stepper.state.at.is_finite() && self.objective.value(&self.here()).is_finite()
    }

    /// The map itself: where `steps` steps take `state`. θ is not finite if the run breaks down.
    pub fn map(&self, state: State, steps: usize) -> State {
        let mut stepper = self.stepper.clone();
        stepper.state.at = state.at;
        let kept = [state.velocity, state.squares].into_iter().zip(self.keeps).filter(|it| it.1);
        stepper.state.memory.iter_mut().zip(kept).for_each(|(memory, kept)| *memory = kept.0);
        let is_whole = (0..steps).all(|_| stepper.step(self.objective).is_ok());
        if is_whole { self.state_of(&stepper) } else { State { at: state.at * f64::NAN, ..state } }
    }

    pub fn state(&self) -> State {
        self.state_of(&self.stepper)
    }

    fn state_of(&self, stepper: &Stepper) -> State {
        let (at, memory) = (stepper.state.at, &stepper.state.memory);
        let kept = |found: Option<&Point>, is_kept| {
            found.filter(|_| is_kept).map_or(Point::zero(at.len()), |it| *it)
        };
        State {
            at,
            velocity: kept(memory.first(), self.keeps[0]),
            squares: kept(memory.last(), self.keeps[1]),
        }
    }

    /// For a rule whose memories have no known meaning.
    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    /// Where the run would be after `steps`, if it were moved to `at` with its memory.
    pub fn restarted(&self, at: Point, steps: usize) -> Point {
        self.map(State { at, ..self.state() }, steps).at
    }

    /// Goes on from `point`, about `steps` beyond here. For a rule with no memory.
    pub fn leap_to(&mut self, point: Point, steps: f64) {
        self.skipped += self.steps() as f64 + steps;
        self.stepper.state.at = point;
        let left = std::mem::replace(&mut self.points, vec![point]);
        if self.before_leaps.is_empty() {
            self.before_leaps = left;
        }
    }

    /// The iterates from the start on, up to any leap.
    pub fn opening(&self) -> &[Point] {
        if self.before_leaps.is_empty() { &self.points } else { &self.before_leaps }
    }

    /// Whether each step is the same function of the point alone.
    pub fn is_memoryless(&self) -> bool {
        self.method.is_linear() && self.recurrence().momentum == 0.0
    }

    /// Whether the latest step went nowhere, and so will every other.
    pub fn is_stuck(&self) -> bool {
        self.steps() > 0 && self.here() == self.back(1) && self.is_memoryless()
    }

    fn is_at_last_step(&self) -> bool {
        self.method.schedule.reads_length() && self.stepper.step >= self.method.steps
    }

    pub fn is_over(&self) -> bool {
        self.work_left == 0 || self.is_at_last_step() || self.blocked.is_some() || self.is_stuck()
    }

    pub fn steps(&self) -> usize {
        self.points.len() - 1
    }

    pub fn here(&self) -> Point {
        self.back(0)
    }

    /// The iterate `steps` before the latest.
    pub fn back(&self, steps: usize) -> Point {
        self.points[self.steps().saturating_sub(steps)]
    }

    /// The step that led to that iterate.
    pub fn step(&self, steps: usize) -> Point {
        self.back(steps) - self.back(steps + 1)
    }

    /// The latest `count` iterates, or all that there are.
    pub fn latest(&self, count: usize) -> &[Point] {
        &self.points[self.points.len().saturating_sub(count)..]
    }

    /// The last three quarters of the iterates, or of a budget of them.
    pub fn late(&self) -> &[Point] {
        self.latest(self.steps().min(self.budget) / 8 * 6)
    }

    /// The distance from the start.
    pub fn length(&self) -> f64 {
        (self.here() - self.start).norm()
    }

    /// The rate of the next step, before any backtracking.
    pub fn rate(&self) -> f64 {
        self.method.rate_at(self.stepper.step)
    }

    pub fn recurrence(&self) -> Recurrence {
        Recurrence::of(self.method, self.stepper.step)
    }

    /// How far rounding alone can move one step from here.
    pub fn rounding(&self) -> f64 {
        let (objective, here) = (self.objective, self.here());
        let noise = slope_noise(objective, &here, &objective.gradient(&here)).max_norm();
        let rate = if self.method.is_plain() { self.rate() } else { 0.0 };
        f64::EPSILON * here.max_norm() + rate * noise + f64::MIN_POSITIVE
    }

    fn drop_broken_ties(&mut self) {
        let (at, start, slope) = (self.here(), self.start, self.objective.gradient(&self.here()));
        self.ties.retain(|&(i, j, sign)| {
            slope[i] == sign * slope[j] && at[i] == if i == j { start[i] } else { sign * at[j] }
        });
    }

    /// `point` with the run's symmetries made exact again.
    pub fn symmetric(&self, mut point: Point) -> Point {
        for &(i, j, sign) in &self.ties {
            point[i] = if i == j { self.start[i] } else { sign * point[j] };
        }
        point
    }

    /// Whether the run's symmetries let it move along the unit vector `direction` at all.
    pub fn can_move_along(&self, mut direction: Point) -> bool {
        for &(i, j, sign) in self.ties.iter().rev() {
            direction[j] += sign * direction[i];
            direction[i] = 0.0;
        }
        direction.max_norm() > 1e-9
    }
}

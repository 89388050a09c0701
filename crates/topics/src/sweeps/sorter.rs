//! Sorts the runs of a fate map by how they end.
//!
//! The places where runs end are all found from the first, coarse picture. After that a run's
//! ending depends on that run alone, so the tiles may come in any order.

use super::ending;
use super::ending::Ending;
use super::jobs::extent;
use analysis::jit::{Fate, Job, Tile};
use analysis::landscape::ascending;
use analysis::landscape::point_kind::PointKind;
use analysis::landscape::stationary::{self, StationaryPoint};
use figure::prelude::*;
use formula::Objective;

/// How many of each run's last iterates are looked at.
pub const TAIL: usize = 5;

/// The search for places stops after this many, or this many ends with no isolated point nearby.
const MOST_PLACES: usize = 200;
const MOST_MISSES: usize = 24;

/// As a share of the reach: a step this short is an arrival, and points this close are one.
const CLOSE: f64 = 0.01;
/// Products of slopes this small begin to underflow.
const FADED: f64 = 1e-100;

pub struct Sorter {
    objective: Objective,
    reach: f64,
    may_jitter: bool,
    is_newton: bool,
    /// Whether the schedule ends with the job's last step, so that no run goes on.
    is_final: bool,
    /// The places with letters, in their order.
    pub places: Vec<Point>,
    /// Those and then the others, each with how near a run must stay. No two overlap.
    targets: Vec<(Xy, f64)>,
    /// The value on a line or patch of stationary points, and its change within the reach.
    flat: Option<(f64, f64)>,
}

/// A run's last iterates. A run of fewer steps repeats its start.
struct Tail([Xy; TAIL]);

impl Tail {
    fn of(job: &Job, tile: &Tile, index: usize) -> Self {
        let kept = job.tail();
        let row = |step: usize| kept * index + (step + kept).saturating_sub(TAIL);
        Self(std::array::from_fn(|step| Xy::of(&tile.tails[2 * row(step)..][..2])))
    }

    fn end(&self) -> Xy {
        self.0[TAIL - 1]
    }

    fn stride(&self) -> f64 {
        apart(self.end(), self.0[TAIL - 2])
    }

    /// A slowly fading zigzag nearly repeats too, but not to this many digits.
    fn repeats(&self) -> bool {
        self.0[..TAIL - 2].iter().any(|&at| apart(at, self.end()) < 1e-6 * self.stride())
    }

    /// Whether steps that shrink as these do add up to more than `distance`, as on a plateau.
    fn crawls_past(&self, distance: f64) -> bool {
        let (first, last) = (self.0[1] - self.0[0], self.end() - self.0[TAIL - 2]);
        let shrinkage = (first.length() - last.length()) / (TAIL - 2) as f64;
        first.dot(last) > 0.0 && last.dot(last) > distance * shrinkage
    }
}

fn apart(a: Xy, b: Xy) -> f64 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

impl Sorter {
    /// `tile` is the whole of the job.
    pub fn new(figure: &Figure, job: &Job, tile: &Tile) -> Self {
        let mut sorter = Self {
            objective: job.objective.clone(),
            reach: ending::reach(figure),
            may_jitter: ending::may_jitter(figure),
            is_newton: job.method.rule.is_newton(),
            is_final: job.method.schedule.reads_length(),
            places: Vec::new(),
            targets: Vec::new(),
            flat: None,
        };
        let (reached, same) = (sorter.search(job, tile), 1e-5 * extent(figure));
        sorter.places = ending::lettered(figure, &reached, same);
        let others = reached.iter().map(|it| it.at).filter(|at| !sorter.places.contains(at));
        let all: Vec<Xy> =
            sorter.places.iter().copied().chain(others).map(|at| Xy::of(&at)).collect();
        let target = |&at: &Xy| {
            let gaps = all.iter().map(|&other| apart(at, other)).filter(|&gap| gap > 0.0);
            (at, gaps.fold(sorter.reach, |reach, gap| reach.min(0.45 * gap)))
        };
        sorter.targets = all.iter().map(target).collect();
        sorter
    }

    /// The isolated points that runs have come to, searching from the lowest end up.
    fn search(&mut self, job: &Job, tile: &Tile) -> Vec<StationaryPoint> {
        let is_candidate = |&index: &usize| match tile.fates[index] {
            Fate::Settled { .. } => true,
            Fate::Moving => self.may_jitter || !Tail::of(job, tile, index).repeats(),
            _ => false,
        };
        let values: Vec<f64> = tile.ends.chunks(2).map(|end| self.objective.value(end)).collect();
        let (mut reached, mut tried) = (Vec::<StationaryPoint>::new(), Vec::new());
        for index in ascending((0..values.len()).filter(is_candidate).collect(), &values) {
            if reached.len() == MOST_PLACES || tried.len() - reached.len() == MOST_MISSES {
                break;
            }
            let tail = Tail::of(job, tile, index);
            let end = tail.end();
            let has_settled = matches!(tile.fates[index], Fate::Settled { .. });
            let spread = self.reach * if has_settled && !self.may_jitter { CLOSE } else { 1.0 };
            if tried.iter().rev().any(|&other| apart(other, end) < spread) || self.is_on_flat(&tail)
            {
                continue;
            }
            let Some(point) = stationary::nearby(&self.objective, &end.to_point(), self.reach)
            else {
                tried.push(end);
                continue;
            };
            let at = Xy::of(&point.at);
            // Only Newton's method is drawn to a saddle. Any other run that still moves is passing it.
            let holds = has_settled || point.kind == PointKind::Minimum || self.is_newton;
            let is_new = reached.iter().all(|old| apart(Xy::of(&old.at), at) > 1e-3 * self.reach);
            if point.kind == PointKind::Undecided {
                let change = |way: Xy| {
                    (self.objective.value(&(at + way * self.reach).to_point()) - point.value).abs()
                };
                self.flat
                    .get_or_insert((point.value, change(xy(1.0, 1.0)).max(change(xy(1.0, -1.0)))));
            } else if holds && is_new {
                reached.push(point);
                tried.push(at);
                continue;
            }
            tried.push(end);
        }
        reached
    }

    /// The ending of the tile's run number `index`, and the steps that it took, if it has ended.
    pub fn judge(&self, job: &Job, tile: &Tile, index: usize) -> (Ending, Option<usize>) {
        let tail = Tail::of(job, tile, index);
        match tile.fates[index] {
            Fate::Escaped { step } => (Ending::Diverges, Some(step)),
            Fate::Undefined { step } => (Ending::Undefined, Some(step)),
            Fate::Settled { step } => (self.of_stopped(&tail), Some(step)),
            Fate::Moving if self.is_final => (self.of_stopped(&tail), None),
            Fate::Moving => (self.of_moving(&tail), None),
        }
    }

    fn of_stopped(&self, tail: &Tail) -> Ending {
        match Self::target_holding(&self.targets[..self.places.len()], &[tail.end()]) {
            Some(letter) => Ending::At(letter as u8),
            None if self.is_on_flat(tail) => Ending::Unmarked,
            None if !self.is_final && tail.crawls_past(self.reach) => Ending::Unsettled,
            None if self.may_jitter || self.is_beside_a_zero(tail.end()) => Ending::Unmarked,
            None if !self.is_newton => Ending::Unsettled,
            // Newton's steps do not shrink with the slope: it runs on until they underflow.
            None if self.slope(tail.end()).length() < FADED => Ending::Diverges,
            None => Ending::Unmarked,
        }
    }

    fn slope(&self, at: Xy) -> Xy {
        Xy::of(&self.objective.gradient(&[at.x, at.y]))
    }

    /// Whether the slope changes sign close by. On a plateau it is tiny, but keeps its sign.
    fn is_beside_a_zero(&self, at: Xy) -> bool {
        let way = self.slope(at).unit();
        let turns = |side: f64| self.slope(at + way * (0.1 * side * self.reach)).dot(way) <= 0.0;
        turns(-1.0) || turns(1.0)
    }

    fn of_moving(&self, tail: &Tail) -> Ending {
        let may_have_arrived =
            self.may_jitter || tail.stride() < CLOSE * self.reach && !tail.repeats();
        match may_have_arrived.then(|| Self::target_holding(&self.targets, &tail.0)).flatten() {
            Some(letter) if letter < self.places.len() => Ending::At(letter as u8),
            Some(_) => Ending::Unmarked,
            None if may_have_arrived && self.is_on_flat(tail) => Ending::Unmarked,
            None if tail.repeats() => Ending::Cycles,
            None => Ending::Unsettled,
        }
    }

    fn is_on_flat(&self, tail: &Tail) -> bool {
        self.flat.is_some_and(|(value, change)| {
            tail.0.iter().all(|at| (self.objective.value(&[at.x, at.y]) - value).abs() <= change)
        })
    }

    fn target_holding(targets: &[(Xy, f64)], points: &[Xy]) -> Option<usize> {
        targets.iter().position(|&(at, reach)| points.iter().all(|&it| apart(it, at) < reach))
    }
}

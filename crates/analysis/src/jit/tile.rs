//! The results of consecutive runs of a job, from a module's output and from the tape.

use super::fate::Fate;
use super::job::Job;
use super::memory::LANES_A_BLOCK;
use math::geometry::Point;
use optim::{Run, solve_newton};
use std::ops::Range;

/// A run that stops this many times further out than it started is taken to have overflowed.
const FLUNG: f64 = 1e30;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// The numbers of its runs in the job.
    pub runs: Range<usize>,
    /// Each run's point after the last step. NaN where it overflowed or left the domain.
    pub ends: Vec<f64>,
    /// Empty unless the job is tracked.
    pub fates: Vec<Fate>,
    /// [`Job::tail`] points for each run, the last being its end. All NaN where the end is.
    pub tails: Vec<f64>,
    /// How many runs were left to the tape.
    pub runs_by_tape: usize,
}

/// A tile in which some runs may still be waiting for the tape.
pub struct PartialTile {
    tile: Tile,
    waiting: Vec<usize>,
}

impl PartialTile {
    /// Leaves every run to the tape.
    pub fn blank(job: &Job, runs: Range<usize>) -> Self {
        let (count, dimension) = (runs.len(), job.objective.dimension());
        let tile = Tile {
            ends: vec![0.0; count * dimension],
            fates: vec![Fate::Moving; job.tracking.map_or(0, |_| count)],
            tails: vec![0.0; count * dimension * job.tail()],
            runs,
            runs_by_tape: 0,
        };
        Self { tile, waiting: (0..count).collect() }
    }

    /// Reads the output of the [`TileInput`](super::TileInput) for these runs.
    pub fn read(job: &Job, runs: Range<usize>, output: &[f64]) -> Self {
        let (count, dimension) = (runs.len(), job.objective.dimension());
        let lanes = count.next_multiple_of(LANES_A_BLOCK);
        let (tails, rest) = output.split_at(job.tail() * dimension * lanes);
        let (ends, rest) = rest.split_at(dimension * lanes);
        let (stops, busy) = rest.split_at(lanes);
        let (ends, tails) = (by_run(ends, lanes, count), by_run(tails, lanes, count));
        let mut tile = Tile { runs, ends, tails, ..Tile::default() };
        if let Some(tracking) = job.tracking {
            let fate =
                |(end, &busy): (_, &f64)| tracking.fate(end, busy as usize, job.method.steps);
            tile.fates = tile.ends.chunks(dimension).zip(busy).map(fate).collect();
        }
        let mut waiting = Vec::new();
        for (index, &stop) in stops[..count].iter().enumerate() {
            if stop < 0.0 {
                continue;
            }
            let (step, at) =
                (stop as usize, Point::new(&tile.ends[index * dimension..][..dimension]));
            let busy = busy.get(index).map_or(step, |&busy| step.min(busy as usize));
            let fate =
                fate_at(job, tile.runs.start + index, &at, step, Fate::Escaped { step: busy });
            match fate.or_else(|| fate_if_singular(job, &at, step, busy)) {
                Some(fate) => tile.cut_short(job, index, fate, &at),
                None => waiting.push(index),
            }
        }
        Self { tile, waiting }
    }

    pub fn is_complete(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Takes up to `most` of the waiting runs from their starts, by the tape.
    pub fn advance(&mut self, job: &Job, most: usize) {
        for index in self.waiting.split_off(self.waiting.len().saturating_sub(most)) {
            self.tile.run_by_tape(job, index);
        }
    }

    pub fn finish(mut self, job: &Job) -> Tile {
        self.advance(job, usize::MAX);
        self.tile
    }
}

/// The fate of a run whose iterate number `step` is `at`, or None if it can go on from there.
fn fate_at(job: &Job, run: usize, at: &[f64], step: usize, escaped: Fate) -> Option<Fate> {
    let is_flung = |x: &f64| !x.is_finite() || x.abs() > FLUNG * (1.0 + job.start(run).max_norm());
    if at.iter().any(is_flung) {
        return Some(escaped);
    }
    match job.objective.value(at) {
        value if value.is_finite() => None,
        value if value.is_nan() && !job.objective.is_total() => Some(Fate::Undefined { step }),
        _ => Some(escaped),
    }
}

/// The fate of a tracked run of Newton's method, if it has no step from `at`, its iterate number
/// `step`.
fn fate_if_singular(job: &Job, at: &Point, step: usize, busy: usize) -> Option<Fate> {
    let Job { objective, method, .. } = job;
    let tracking = job.tracking.filter(|_| method.rule.is_newton() && step < method.steps)?;
    let mut slopes = tracking.holds(at).then(|| objective.gradient(at)).filter(Point::is_finite)?;
    solve_newton(objective, at, &mut slopes);
    // A smooth objective's Hessian is singular everywhere or next to nowhere, so a run that meets
    // such a point later has gone where it underflows: into a flat minimum, or far away.
    let has_faded = step > 0 && !objective.has_kinks();
    (!slopes.is_finite()).then(|| match tracking.fate(at, busy, step) {
        Fate::Moving if has_faded => Fate::Escaped { step },
        Fate::Moving => Fate::Undefined { step },
        fate => fate,
    })
}

/// From a plane for each quantity to a row for each run.
fn by_run(planes: &[f64], lanes: usize, count: usize) -> Vec<f64> {
    let width = planes.len() / lanes;
    let mut rows = vec![0.0; count * width];
    let cells = &mut rows[..];
    for (column, plane) in planes.chunks(lanes).enumerate() {
        let mut run = 0;
        while run < count {
            cells[run * width + column] = plane[run];
            run += 1;
        }
    }
    rows
}

impl Tile {
    /// Adds the runs that come right after its own.
    pub fn append(&mut self, mut next: Self) {
        self.runs.end = next.runs.end;
        self.ends.append(&mut next.ends);
        self.fates.append(&mut next.fates);
        self.tails.append(&mut next.tails);
        self.runs_by_tape += next.runs_by_tape;
    }

    /// For a run that got no further than `at`.
    fn cut_short(&mut self, job: &Job, index: usize, fate: Fate, at: &Point) {
        let end = if matches!(fate, Fate::Settled { .. }) { *at } else { *at * f64::NAN };
        for numbers in [&mut self.ends, &mut self.tails] {
            let width = numbers.len() / self.runs.len();
            let points = numbers[index * width..][..width].iter_mut();
            points.zip(end.iter().cycle()).for_each(|(number, &x)| *number = x);
        }
        if job.tracking.is_some() {
            self.fates[index] = fate;
        }
    }

    fn run_by_tape(&mut self, job: &Job, index: usize) {
        let (run, steps) = (self.runs.start + index, job.method.steps);
        let method = job.method.with_rate(job.rate(run));
        let start = job.start(run);
        let Run { iterates, stepper, .. } = Run::of(&job.objective, start, &method);
        let busy = job.tracking.map_or(0, |tracking| tracking.busy_steps(&iterates));
        self.runs_by_tape += 1;
        if iterates.len() <= steps {
            let (count, last) = (iterates.len(), iterates.last().unwrap_or(&start));
            // The step that ended the run is busy too, unless the run had already escaped.
            let is_busy = job.tracking.is_some_and(|tracking| tracking.holds(last));
            let escaped = Fate::Escaped { step: if is_busy { count } else { busy } };
            let fate = count
                .checked_sub(1)
                .and_then(|step| fate_if_singular(job, last, step, busy))
                .or_else(|| fate_at(job, run, &stepper?.state.at, count, escaped));
            return self.cut_short(job, index, fate.unwrap_or(escaped), last);
        }
        let (last, dimension, tail) = (iterates[steps], start.len(), job.tail());
        self.ends[index * dimension..][..dimension].copy_from_slice(&last);
        for (row, point) in (index * tail..).zip(&iterates[steps + 1 - tail..]) {
            self.tails[row * dimension..][..dimension].copy_from_slice(point);
        }
        if let Some(tracking) = job.tracking {
            self.fates[index] = tracking.fate(&last, busy, steps);
        }
    }
}

//! Follows a curve of stationary points: step along it, then return to it by Newton's method.

use super::field::Field;
use super::level_ground::{SHARP, VANISHING};
use super::newton::{self, Mode};
use math::eigen::identity;
use math::geometry::Point;

const LONGEST_STEP: f64 = 1.0 / 48.0;
pub const SHORTEST_STEP: f64 = 1e-6;
/// How far the curve may bow away from a segment, relative to the segment's length.
const BOW: f64 = 0.012;
const MAX_VERTICES: usize = 3000;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// Beyond the window, at the edge of the domain, or where the slope plainly stops being zero.
    Sharp,
    /// The slope creeps out of the rounding, so it was never truly zero.
    Faded,
    Closed,
    TooLong,
}

pub struct Curve {
    pub line: Vec<Point>,
    pub ends: [End; 2],
}

/// The curve through the stationary point `start`, or `None` if no step leads on from it.
pub fn through(field: &Field, start: &Point, modes: &[Mode]) -> Option<Curve> {
    let stiffest = modes.iter().fold(0.0, |stiffest, mode| mode.lambda.abs().max(stiffest));
    let soft = modes.iter().filter(|mode| mode.lambda.abs() <= 0.01 * stiffest);
    let stiff = modes.iter().filter(|mode| mode.lambda.abs() > 0.01 * stiffest);
    let mut headings = soft.chain(stiff).flat_map(|mode| [mode.direction, mode.direction * -1.0]);
    let second = headings.find_map(|heading| step(field, start, &heading, LONGEST_STEP))?;
    let mut line = vec![*start, second];
    let ahead = extend(field, &mut line);
    line.reverse();
    let behind = if ahead == End::Closed { ahead } else { extend(field, &mut line) };
    Some(Curve { line, ends: [ahead, behind] })
}

fn unit(offset: Point) -> Point {
    offset * offset.norm().recip()
}

fn shortest_step(field: &Field, at: &Point) -> f64 {
    SHORTEST_STEP.max(64.0 * field.grain(at).max_norm())
}

/// The stationary point that lies across `heading` from `guess`.
fn landing(field: &Field, guess: &Point, heading: &Point, leash: f64) -> Option<Point> {
    newton::across(field, guess, leash, heading).filter(|at| newton::is_settled(field, at))
}

/// The next vertex, by the longest step up to `length` whose middle is also on the curve.
fn step(field: &Field, from: &Point, heading: &Point, mut length: f64) -> Option<Point> {
    let attempt = |length: f64| {
        let to = landing(field, &field.moved(from, *heading * length), heading, 2.0 * length)?;
        let chord = field.offset(from, &to);
        // Not the very middle, where a row of evenly spaced points might have one.
        let guess = field.moved(from, chord * 0.47);
        let middle = landing(field, &guess, &unit(chord), length)?;
        let is_straight = field.offset(&guess, &middle).norm() <= BOW * length;
        // Crowded curves of minima and maxima lie within one step of each other.
        (is_straight && field.rise(from, &to) == 0 && field.rise(from, &middle) == 0).then_some(to)
    };
    while length >= shortest_step(field, from) {
        if let Some(to) = attempt(length) {
            return Some(to);
        }
        length /= 2.0;
    }
    None
}

/// Adds vertices after the last of at least two.
fn extend(field: &Field, line: &mut Vec<Point>) -> End {
    while line.len() < MAX_VERTICES && !field.is_spent() {
        let last = line.len() - 1;
        let (before, tip) = (line[last - 1], line[last]);
        if !field.is_near(&tip) {
            return End::Sharp;
        }
        let chord = field.offset(&before, &tip);
        let passes_start = gap(field, &line[0], &before, &tip).norm() <= 4.0 * BOW * chord.norm();
        if last > 3
            && passes_start
            && unit(chord).dot(&unit(field.offset(&line[0], &line[1]))) > 0.9
        {
            line[last] = line[0];
            return End::Closed;
        }
        let (heading, length) = (unit(chord), LONGEST_STEP.min(2.0 * chord.norm()));
        // Short steps can lose their way inside the band that rounding makes of a curve. A long
        // one finds it again.
        let anew = || (length < LONGEST_STEP).then(|| step(field, &tip, &heading, LONGEST_STEP))?;
        match step(field, &tip, &heading, length).or_else(anew) {
            Some(next) => line.push(next),
            None => return dead_end(field, &tip, &heading),
        }
    }
    End::TooLong
}

impl Curve {
    /// The pieces that lie in the window, each cut where the true curve meets the edge.
    pub fn clipped(&self, field: &Field) -> Vec<Vec<Point>> {
        let segments = self.line.len() - 1;
        // A ring is walked from a vertex outside, so that its start does not split a piece.
        let outside = self.line.iter().position(|at| !field.contains(at));
        let first = outside.filter(|_| self.ends[0] == End::Closed).unwrap_or(0);
        let mut pieces: Vec<Vec<Point>> = Vec::new();
        for index in (first..first + segments).map(|index| index % segments) {
            let (from, to) = (&self.line[index], &self.line[index + 1]);
            if let (Some(entry), Some(exit)) = (entry(field, from, to), entry(field, to, from)) {
                match pieces.last_mut() {
                    Some(piece) if piece.last() == Some(&entry) => piece.push(exit),
                    _ => pieces.push(vec![entry, exit]),
                }
            }
        }
        pieces.retain(|it| it.len() > 2 || field.offset(&it[0], &it[1]).norm() > SHORTEST_STEP);
        pieces
    }
}

/// The first point of the curve between two vertices that is in the window.
fn entry(field: &Field, from: &Point, to: &Point) -> Option<Point> {
    if field.contains(from) {
        return Some(*from);
    }
    field.window.iter().enumerate().find_map(|(i, range)| {
        let edge = from[i].clamp(range.low(), range.high());
        let share = (edge - from[i]) / (to[i] - from[i]);
        let mut guess = *from + (*to - *from) * share;
        guess[i] = edge;
        ((0.0..=1.0).contains(&share) && field.contains(&guess)).then(|| {
            let leash = field.offset(from, to).norm();
            let exact = landing(field, &guess, &identity(guess.len())[i], leash);
            exact.filter(|at| field.contains(at)).unwrap_or(guess)
        })
    })
}

fn dead_end(field: &Field, tip: &Point, heading: &Point) -> End {
    let reach = 4.0 * shortest_step(field, tip);
    let beyond = newton::across(field, &field.moved(tip, *heading * reach), LONGEST_STEP, heading);
    let is_faint = |mode: &Mode| mode.slope.abs() <= (SHARP * mode.tolerance).max(VANISHING);
    match beyond.and_then(|at| newton::modes(field, &at)) {
        Some(modes) if modes.iter().all(is_faint) => End::Faded,
        _ => End::Sharp,
    }
}

/// Whether the curve that `line` follows goes through the stationary point `at`.
pub fn passes(field: &Field, line: &[Point], at: &Point) -> bool {
    line.windows(2).any(|ends| {
        let gap = gap(field, at, &ends[0], &ends[1]);
        let bow = 4.0 * BOW * field.offset(&ends[0], &ends[1]).norm();
        let is_in_band = |share: &f64| newton::is_settled(field, &field.moved(at, gap * *share));
        gap.norm() <= bow + 4.0 * SHORTEST_STEP
            || gap.norm() < LONGEST_STEP && [0.3, 0.6].iter().all(is_in_band)
    })
}

/// Whether `at` is so near `line` that more curves could hide between them.
pub fn crowds(field: &Field, line: &[Point], at: &Point) -> bool {
    line.windows(2).any(|ends| gap(field, at, &ends[0], &ends[1]).norm() < LONGEST_STEP / 2.0)
}

/// The offset from `at` to the nearest point of a segment.
fn gap(field: &Field, at: &Point, from: &Point, to: &Point) -> Point {
    let (start, along) = (field.offset(at, from), field.offset(from, to));
    let share = -start.dot(&along) / along.dot(&along);
    start + along * if share > 0.0 { share.min(1.0) } else { 0.0 }
}

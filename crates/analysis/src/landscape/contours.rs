//! Contour lines by marching squares.
//!
//! A cell with an undefined corner draws nothing, so no line follows the edge of the domain. Where
//! the objective can jump, each crossing is checked by bisection, so no line follows a pole.

use super::grid::Grid;
use super::{levels, samples};
use formula::Objective;
use math::geometry::Xy;
use math::order;

/// Keeps the memory for a wildly oscillating objective on a fine grid to a few hundred megabytes.
const MAX_SEGMENTS: usize = 8_000_000;
const UNDEFINED: u8 = u8::MAX;

pub struct Contour {
    pub level: f64,
    /// A closed line ends on its first point.
    pub lines: Vec<Vec<Xy>>,
}

/// A piece of contour across one cell, with higher ground on its left. Sides count anticlockwise
/// from the bottom, and side `s` runs from corner `s` to corner `s + 1`.
#[derive(Clone, Copy)]
struct Segment {
    /// The index of the cell's lower left corner.
    cell: u32,
    entry: u8,
    exit: u8,
}

/// For each sample, how many of the ascending `levels` it reaches; `u8::MAX` where it is undefined.
fn bands(grid: &Grid, levels: &[f64]) -> Vec<u8> {
    let mut bands = vec![UNDEFINED; grid.values.len()];
    let (mut band, mut index) = (0usize, 0);
    while let Some(&value) = grid.values.get(index) {
        let mut end = index + 1;
        if value.is_finite() {
            band = levels::band(levels, value, band);
            let floor = band.checked_sub(1).map_or(f64::MIN, |below| levels[below]);
            let ceiling = levels.get(band).copied().unwrap_or(f64::MAX);
            end += samples::count_within(&grid.values[end..], floor, ceiling);
            bands[index..end].fill(band as u8);
        }
        index = end;
    }
    bands
}

/// One contour for each of `levels`, in their order. They are finite, and at most `MAX_LEVELS`.
pub fn trace(objective: &Objective, grid: &Grid, levels: &[f64]) -> Result<Vec<Contour>, String> {
    let can_break = objective.may_jump() || !objective.is_total();
    let tracer = Tracer { value: &|at| objective.value(&[at.x, at.y]), grid, can_break };
    tracer.trace(levels, grid.constant(objective).is_some())
}

/// As [`trace`], for a continuous function that is not a formula.
pub fn trace_continuous(
    value: &dyn Fn(Xy) -> f64,
    grid: &Grid,
    levels: &[f64],
) -> Result<Vec<Contour>, String> {
    Tracer { value, grid, can_break: false }.trace(levels, false)
}

struct Tracer<'a> {
    value: &'a dyn Fn(Xy) -> f64,
    grid: &'a Grid,
    can_break: bool,
}

impl Tracer<'_> {
    fn trace(&self, levels: &[f64], is_constant: bool) -> Result<Vec<Contour>, String> {
        let segments = match is_constant {
            true => vec![Vec::new(); levels.len()],
            false => self.segments(&order::sorted(levels))?,
        };
        let mut contours: Vec<Contour> =
            levels.iter().map(|&level| Contour { level, lines: Vec::new() }).collect();
        for (index, segments) in order::ascending(levels).into_iter().zip(segments) {
            contours[index].lines = self.join(&segments, levels[index]);
        }
        Ok(contours)
    }

    fn corners(&self, cell: usize) -> [usize; 4] {
        let above = cell + self.grid.columns + 1;
        [cell, cell + 1, above + 1, above]
    }

    /// For each level, its segments in the order of their cells.
    fn segments(&self, levels: &[f64]) -> Result<Vec<Vec<Segment>>, String> {
        let bands = bands(self.grid, levels);
        let mut segments = vec![Vec::new(); levels.len()];
        let mut count = 0;
        let stride = self.grid.columns + 1;
        for first in (0..self.grid.rows * stride).step_by(stride) {
            let (lower, upper) = (&bands[first..], &bands[first + stride..]);
            let mut columns = 0..self.grid.columns;
            while let Some(column) = columns.next() {
                // Most cells lie within one band, and are passed over seven at a time.
                if let (Some(&lower), Some(&upper)) =
                    (lower[column..].first_chunk(), upper[column..].first_chunk())
                {
                    let same = u64::from_ne_bytes([lower[0]; 8]);
                    if u64::from_ne_bytes(lower) == same && u64::from_ne_bytes(upper) == same {
                        columns.start += 6;
                        continue;
                    }
                }
                let [a, b, c, d] =
                    [lower[column], lower[column + 1], upper[column + 1], upper[column]];
                if (a ^ b) | (a ^ c) | (a ^ d) == 0 {
                    continue;
                }
                let highest = a.max(b).max(c).max(d);
                if highest == UNDEFINED {
                    continue;
                }
                for level in a.min(b).min(c).min(d)..highest {
                    let is_high = [a > level, b > level, c > level, d > level];
                    let level = usize::from(level);
                    self.cross_cell(first + column, is_high, levels[level], &mut segments[level]);
                    count += 1;
                }
            }
            if count > MAX_SEGMENTS {
                return Err("The contours pass the limit of 8 million points. Ask for fewer levels or a smaller size.".into());
            }
        }
        Ok(segments)
    }

    fn cross_cell(&self, cell: usize, is_high: [bool; 4], level: f64, out: &mut Vec<Segment>) {
        // With high corners on a diagonal, the value at the centre says whether they are joined.
        let is_saddle = is_high[0] == is_high[2] && is_high[1] == is_high[3];
        let highs_are_apart = is_saddle && {
            let [first, _, opposite, _] = self.corners(cell).map(|index| self.grid.corner(index));
            (self.value)(first.towards(opposite, 0.5)) < level
        };
        for entry in 0..4 {
            if is_high[entry] && !is_high[(entry + 1) % 4] {
                let mut exit = (entry + if highs_are_apart { 3 } else { 1 }) % 4;
                while !is_high[(exit + 1) % 4] {
                    exit = (exit + 1) % 4;
                }
                out.push(Segment { cell: cell as u32, entry: entry as u8, exit: exit as u8 });
            }
        }
    }

    /// For each segment, the index of the one that enters where it leaves.
    fn successors(&self, segments: &[Segment]) -> Vec<Option<usize>> {
        let stride = self.grid.columns as i32 + 1;
        // The cells beyond any one side come in order too, so each search goes on from the last.
        let mut searches = [0; 4];
        let successor = |segment: &Segment| {
            let side = usize::from(segment.exit);
            let cell = segment.cell.checked_add_signed([-stride, 1, stride, -1][side])?;
            let first = &mut searches[side];
            while segments.get(*first)?.cell < cell {
                *first += 1;
            }
            (*first..segments.len().min(*first + 2)).find(|&index| {
                segments[index].cell == cell && segments[index].entry == (segment.exit + 2) % 4
            })
        };
        segments.iter().map(successor).collect()
    }

    fn join(&self, segments: &[Segment], level: f64) -> Vec<Vec<Xy>> {
        let next = self.successors(segments);
        let mut is_head = vec![true; segments.len()];
        for &index in next.iter().flatten() {
            is_head[index] = false;
        }
        let mut is_used = vec![false; segments.len()];
        let mut lines = Vec::new();
        // Open lines go first, from their heads. What is left is loops.
        let heads = (0..segments.len()).filter(|&index| is_head[index]);
        for first in heads.chain(0..segments.len()) {
            if is_used[first] {
                continue;
            }
            let mut points =
                vec![self.crossing(segments[first].cell, segments[first].entry, level)];
            let mut current = Some(first);
            while let Some(index) = current.filter(|&index| !is_used[index]) {
                is_used[index] = true;
                points.push(self.crossing(segments[index].cell, segments[index].exit, level));
                current = next[index];
            }
            points.dedup();
            let pieces = points.split(Option::is_none).filter(|piece| piece.len() > 1);
            lines.extend(pieces.map(|piece| piece.iter().flatten().copied().collect()));
        }
        lines
    }

    /// Where the objective takes the value `level` on a cell's side; none where it jumps past it.
    fn crossing(&self, cell: u32, side: u8, level: f64) -> Option<Xy> {
        let corners = self.corners(cell as usize);
        let end = |corner: u8| {
            let index = corners[usize::from(corner % 4)];
            (self.grid.corner(index), self.grid.values[index])
        };
        let (mut low, mut high) = (end(side), end(side + 1));
        if low.1 > high.1 {
            (low, high) = (high, low);
        }
        // Halving the side shrinks a continuous rise. It keeps a jump and grows a pole. A rise that
        // is far from linear, beside the values themselves, is halved too, to place the line.
        let is_steep = |low: f64, high: f64| low * high > 0.0 && (low / high).max(high / low) > 2.0;
        let rise = high.1 - low.1;
        let mut halvings = 0;
        while (self.can_break && high.1 - low.1 > rise / 8.0)
            || (is_steep(low.1, high.1) && halvings < 8)
        {
            let middle = low.0.towards(high.0, 0.5);
            let value = (self.value)(middle);
            halvings += 1;
            if !value.is_finite() || halvings > 40 {
                return None;
            }
            *(if value < level { &mut low } else { &mut high }) = (middle, value);
        }
        Some(low.0.towards(high.0, (level - low.1) / (high.1 - low.1))).filter(|at| at.is_finite())
    }
}

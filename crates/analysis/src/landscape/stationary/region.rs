//! Stretches and regions where the objective is level, as max(0, x) is for x < 0.

use super::field::Field;
use super::findings::Findings;
use super::level_ground::{VANISHING, edge, fades};
use math::geometry::Point;

/// Samples along each row, in one variable and in two.
const SAMPLES: [usize; 2] = [1021, 61];

/// The left and right ends of a region in each row that it crosses.
type Outline = Vec<[Point; 2]>;

/// Adds every region. Returns whether one fills the window, which leaves nothing more to find.
pub fn search(findings: &mut Findings) -> bool {
    let field = findings.field;
    let anywhere = field.at(&field.each(&|i| 0.618 / (1.0 + 0.37 * i as f64)));
    // A formula without pieces is analytic: level in one region, it is level throughout.
    if !field.is_piecewise() {
        if !field.is_level(&anywhere) || fades(field, &anywhere) {
            return false;
        }
        if field.objective.degree().is_none() && field.noise(&anywhere).max_norm() < VANISHING {
            // No terms cancel here, so the slope has underflowed, and its edge is out of sight.
            findings.give_up();
            return false;
        }
        if field.window.len() > 2 {
            findings.add_flat(vec![field.centre()], true);
        }
    }
    if field.window.len() > 2 {
        return !field.is_piecewise();
    }
    let mut fills_window = false;
    for rows in outlines(field) {
        let middle = |row: usize| rows[row][0] + (rows[row][1] - rows[row][0]) * 0.43;
        let is_line = field.window.len() == 2 && rows.len() == 1;
        if is_line || [0, rows.len() / 2, rows.len() - 1].iter().any(|&i| fades(field, &middle(i)))
        {
            continue;
        }
        let is_whole = |[left, right]: &[Point; 2]| field.offset(left, right)[0] >= 1.0 - 1e-9;
        fills_window = rows.len() == row_count(field) && rows.iter().all(is_whole);
        findings.add_flat(boundary(field, &rows), true);
    }
    fills_window && !field.is_piecewise()
}

/// Down the left ends, along the bottom, up the right ends and back along the top.
fn boundary(field: &Field, rows: &Outline) -> Vec<Point> {
    if field.window.len() == 1 {
        return rows[0].to_vec();
    }
    // The true bottom and top lie beyond the last rows that met the region.
    let cap = |from: Point, to: Point, rows_beyond: f64| {
        [1e-9, 0.25, 0.5, 0.75, 1.0 - 1e-9].map(|share| {
            let (inside, heights) = (from + (to - from) * share, field.window[1]);
            let mut outside = inside;
            outside[1] += rows_beyond * heights.width() / SAMPLES[1] as f64;
            outside[1] = outside[1].clamp(heights.low(), heights.high());
            edge(inside, outside, &|at| field.is_level(at))
        })
    };
    let (bottom, top) = (rows[0], rows[rows.len() - 1]);
    let mut line: Vec<Point> = rows.iter().rev().map(|ends| ends[0]).collect();
    line.extend(cap(bottom[0], bottom[1], -1.0));
    line.extend(rows.iter().map(|ends| ends[1]));
    line.extend(cap(top[1], top[0], 1.0));
    line.push(line[0]);
    line
}

fn row_count(field: &Field) -> usize {
    if field.window.len() == 1 { 1 } else { SAMPLES[1] + 1 }
}

/// Stacks the stretches of successive rows. A region that forks continues in one branch, and the
/// other becomes a region of its own.
fn outlines(field: &Field) -> Vec<Outline> {
    let (mut finished, mut growing) = (Vec::new(), Vec::<Outline>::new());
    for row in 0..row_count(field) {
        let mut below = std::mem::take(&mut growing);
        for ends in stretches(field, row as f64 / SAMPLES[1] as f64) {
            let is_joined = |outline: &Outline| {
                let [left, right] = outline[outline.len() - 1];
                let overlaps = left[0] < ends[1][0] && ends[0][0] < right[0];
                overlaps && field.rise(&((left + right) * 0.5), &((ends[0] + ends[1]) * 0.5)) == 0
            };
            let joined = below.iter().position(is_joined);
            let mut outline = joined.map_or_else(Vec::new, |index| below.remove(index));
            outline.push(ends);
            growing.push(outline);
        }
        finished.append(&mut below);
    }
    finished.append(&mut growing);
    finished
}

/// The level stretches of the row at a share `height` of the window.
fn stretches(field: &Field, height: f64) -> Vec<[Point; 2]> {
    let count = SAMPLES[field.window.len() - 1];
    let sample = |index: usize| field.at(&[index as f64 / count as f64, height]);
    let (mut found, mut first) = (Vec::new(), 0);
    while first < count {
        let (anchor, mut last) = (sample(first), first);
        let belongs = |at: &Point| field.is_level(at) && field.rise(&anchor, at) == 0;
        if field.is_level(&anchor) {
            let between = |index: usize| sample(index) + (sample(index + 1) - sample(index)) * 0.43;
            while last < count && belongs(&sample(last + 1)) && belongs(&between(last)) {
                last += 1;
            }
        }
        if last > first {
            let left = edge(anchor, sample(first.saturating_sub(1)), &belongs);
            found.push([left, edge(sample(last), sample(count.min(last + 1)), &belongs)]);
        }
        first = last + 1;
    }
    found
}

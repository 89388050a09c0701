//! The search in one or two variables: split the window until each cell holds no zero or one.

use super::cell::{Cell, Open, Verdict, examine};
use super::census::Census;
use super::field::Field;
use super::newton::Aim;
use math::geometry::Point;

/// Cells along each axis at first, in one variable and in two.
const FIRST_CELLS: [usize; 2] = [400, 32];
/// The cells start this far before the window and end a little after it, so that no sample lands
/// on a round number or a diagonal, where kinks and poles tend to be.
const OVERHANG: [f64; 2] = [0.003_183, 0.004_343];
/// Cells along a kink, a pole or a line of minima never resolve, so splits are rationed. The first
/// round shares out this many, and later rounds more for a landscape with more points.
const FIRST_SPLITS: usize = 800;
const SPLITS_PER_POINT: usize = 100;
const MANY_POINTS: usize = 30;
const LEAST_SPLITS: usize = 6;
const SMALLEST_RADIUS: f64 = 1e-10;

pub fn search(census: &mut Census) {
    let field = census.field;
    let count = FIRST_CELLS[field.window.len() - 1];
    let radius = 0.505 / count as f64;
    let mut open = Vec::new();
    let mut extremes = [(f64::NEG_INFINITY, field.centre()); 2];
    for place in lattice(field, count) {
        let centre = field.at(&field.each(&|i| (2.0 * place[i] + 1.0) * radius - OVERHANG[i]));
        sift(census, Cell { centre, radius }, &mut open);
        let value = field.objective.value(&centre);
        for (extreme, height) in extremes.iter_mut().zip([-value, value]) {
            if height > extreme.0 {
                *extreme = (height, centre);
            }
        }
    }
    // A well far narrower than a cell is most often at the origin, or below the lowest sample.
    census.probe(&Point::zero(field.window.len()), radius, Aim::Any);
    census.probe(&extremes[0].1, 4.0 * radius, Aim::Minimum);
    census.probe(&extremes[1].1, 4.0 * radius, Aim::Maximum);
    // One probe from each cell finds the flats, and most of the points.
    for first in &open {
        // A quadratic has one line of stationary points at most.
        if field.objective.is_quadratic() && census.count() > 0 {
            return;
        }
        census.probe(&first.start, 4.0 * radius, Aim::Any);
    }
    let mut frontiers: Vec<Vec<Open>> = open.into_iter().map(|first| vec![first]).collect();
    let mut shared_splits = FIRST_SPLITS;
    // Each round that finds something is followed by another, over the cells that it left open.
    while !frontiers.is_empty() {
        let (known, splits) = (census.point_count(), shared_splits / frontiers.len());
        for frontier in &mut frontiers {
            *frontier = refine(census, std::mem::take(frontier), splits.max(LEAST_SPLITS));
        }
        frontiers.retain(|frontier| !frontier.is_empty());
        if census.point_count() == known {
            break;
        }
        shared_splits = SPLITS_PER_POINT * census.point_count().min(100);
    }
    // Beside a pole, as in sin(1/x), the points may never end.
    if !frontiers.is_empty() && field.objective.may_jump() && census.point_count() > MANY_POINTS {
        census.give_up();
    }
}

/// The points with whole coordinates from 0 to below `count`.
fn lattice(field: &Field, count: usize) -> Vec<Point> {
    let place = |index: usize| field.each(&|i| (index / count.pow(i as u32) % count) as f64);
    (0..count.pow(field.window.len() as u32)).map(place).collect()
}

/// Typed formulas have their detail within a few units of the origin, however wide the window.
fn is_coarse_at_origin(field: &Field, cell: Cell) -> bool {
    let to_origin = field.offset(&cell.centre, &Point::zero(cell.centre.len()));
    to_origin.max_norm() < 3.0 * cell.radius
        && field.window.iter().all(|range| cell.radius * range.width() > 0.5)
}

/// Deals with the cell, or adds it to `open`. Returns whether it is level.
fn sift(census: &mut Census, cell: Cell, open: &mut Vec<Open>) -> bool {
    if census.must_stop() {
        return false;
    }
    if is_coarse_at_origin(census.field, cell) {
        open.push(Open { cell, start: cell.centre, slope: f64::INFINITY, must_split: true });
        return false;
    }
    match examine(census.field, cell) {
        Verdict::Empty => {}
        Verdict::Simple => _ = census.probe(&cell.centre, 3.0 * cell.radius, Aim::Any),
        Verdict::Level => return true,
        Verdict::Open(cell) => open.push(cell),
    }
    false
}

/// Splits the `frontier` breadth first, and returns the cells left open. When its splits are used
/// up, Newton's method starts from what is left. Anything new earns more splits. Otherwise only
/// the cells that must be split go on.
fn refine(census: &mut Census, mut frontier: Vec<Open>, splits: usize) -> Vec<Open> {
    let field = census.field;
    let (corners, leash) = (lattice(field, 2), 2.0 / FIRST_CELLS[field.window.len() - 1] as f64);
    let (mut spent, mut level, mut left_open) = (0, None, Vec::new());
    while let Some(&Open { cell: Cell { radius, centre }, .. }) = frontier.first() {
        let is_smallest = radius < SMALLEST_RADIUS.max(16.0 * field.grain(&centre).max_norm());
        if is_smallest || spent + frontier.len() > splits {
            let has_found = probe_some(census, &frontier, leash);
            if is_smallest {
                break;
            } else if has_found {
                spent = 0;
            } else {
                left_open.extend(frontier.iter().filter(|open| !open.must_split));
                frontier.retain(|open| open.must_split);
            }
        }
        spent += frontier.len();
        let known = census.count();
        for Open { cell: parent, .. } in std::mem::take(&mut frontier) {
            for corner in &corners {
                let offset = field.each(&|i| (corner[i] - 0.5) * parent.radius);
                let centre = field.moved(&parent.centre, offset);
                if sift(census, Cell { centre, radius: parent.radius / 2.0 }, &mut frontier) {
                    level = Some(centre);
                }
            }
        }
        if census.count() > known {
            spent = 0;
        }
    }
    if let Some(start) = level {
        census.probe(&start, leash, Aim::Any);
    }
    left_open
}

/// Starts from the flattest of `cells` and from two more. Returns whether that found anything.
fn probe_some(census: &mut Census, cells: &[Open], leash: f64) -> bool {
    let flattest = cells.iter().reduce(|a, b| if b.slope < a.slope { b } else { a });
    let chosen = flattest.into_iter().chain(cells.iter().skip(1).step_by(cells.len() / 2 + 1));
    chosen.filter(|open| census.probe(&open.start, leash, Aim::Any)).count() > 0
}

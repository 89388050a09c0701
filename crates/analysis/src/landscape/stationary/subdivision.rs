//! The search in one or two variables: split the window until each cell holds no zero or one.

use super::cell::{Cell, Contents, Open, examine};
use super::field::Field;
use super::findings::Findings;
use super::newton::Aim;
use crate::landscape::samples::{extremes, lattice};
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

pub fn search(findings: &mut Findings) {
    let field = findings.field;
    let count = FIRST_CELLS[field.window.len() - 1];
    let radius = 0.505 / count as f64;
    let middles = |axis: usize| {
        let shares = (0..count).map(|index| (2 * index + 1) as f64 * radius - OVERHANG[axis]);
        shares.map(|share| field.window[axis].at(share)).collect()
    };
    let (centres, mut open) = (lattice(field.window.len(), &middles), Vec::new());
    centres.iter().for_each(|&centre| sift(findings, Cell { centre, radius }, &mut open));
    // A well far narrower than a cell is most often at the origin, or below the lowest sample.
    findings.probe(&Point::zero(field.window.len()), radius, Aim::Any);
    let values: Vec<f64> = centres.iter().map(|at| field.objective.value(at)).collect();
    if let Some([lowest, highest]) = extremes(&values) {
        findings.probe(&centres[lowest], 4.0 * radius, Aim::Minimum);
        findings.probe(&centres[highest], 4.0 * radius, Aim::Maximum);
    }
    // One probe from each cell finds the flats, and most of the points.
    for first in &open {
        // A quadratic has one line of stationary points at most.
        if field.objective.is_quadratic() && findings.count() > 0 {
            return;
        }
        findings.probe(&first.start, 4.0 * radius, Aim::Any);
    }
    let mut frontiers: Vec<Vec<Open>> = open.into_iter().map(|first| vec![first]).collect();
    let mut shared_splits = FIRST_SPLITS;
    // Each round that finds something is followed by another, over the cells that it left open.
    while !frontiers.is_empty() {
        let (known, splits) = (findings.point_count(), shared_splits / frontiers.len());
        for frontier in &mut frontiers {
            *frontier = refine(findings, std::mem::take(frontier), splits.max(LEAST_SPLITS));
        }
        frontiers.retain(|frontier| !frontier.is_empty());
        if findings.point_count() == known {
            break;
        }
        shared_splits = SPLITS_PER_POINT * findings.point_count().min(100);
    }
    // Beside a pole, as in sin(1/x), the points may never end.
    if !frontiers.is_empty() && field.objective.may_jump() && findings.point_count() > MANY_POINTS {
        findings.give_up();
    }
}

/// Typed formulas have their detail within a few units of the origin, however wide the window.
fn is_coarse_at_origin(field: &Field, cell: Cell) -> bool {
    let to_origin = field.offset(&cell.centre, &Point::zero(cell.centre.len()));
    to_origin.max_norm() < 3.0 * cell.radius
        && field.window.iter().all(|range| cell.radius * range.width() > 0.5)
}

/// Deals with the cell, or adds it to `open`.
fn sift(findings: &mut Findings, cell: Cell, open: &mut Vec<Open>) {
    if findings.must_stop() {
        return;
    }
    if is_coarse_at_origin(findings.field, cell) {
        return open.push(Open {
            cell,
            start: cell.centre,
            slope: f64::INFINITY,
            must_split: true,
        });
    }
    match examine(findings.field, cell) {
        Contents::Empty => {}
        Contents::Simple => _ = findings.probe(&cell.centre, 3.0 * cell.radius, Aim::Any),
        Contents::Open(cell) => open.push(cell),
    }
}

/// Splits the `frontier` breadth first, and returns the cells left open. When its splits are used
/// up, Newton's method starts from what is left. Anything new earns more splits. Otherwise only
/// the cells that must be split go on.
fn refine(findings: &mut Findings, mut frontier: Vec<Open>, splits: usize) -> Vec<Open> {
    let field = findings.field;
    let corners = lattice(field.window.len(), &|_| vec![-0.5, 0.5]);
    let leash = 2.0 / FIRST_CELLS[field.window.len() - 1] as f64;
    let (mut spent, mut left_open) = (0, Vec::new());
    while let Some(&Open { cell: Cell { radius, centre }, .. }) = frontier.first() {
        let is_smallest = radius < SMALLEST_RADIUS.max(16.0 * field.grain(&centre).max_norm());
        if is_smallest || spent + frontier.len() > splits {
            let has_found = probe_some(findings, &frontier, leash);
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
        for Open { cell: parent, .. } in std::mem::take(&mut frontier) {
            for &corner in &corners {
                let centre = field.moved(&parent.centre, corner * parent.radius);
                sift(findings, Cell { centre, radius: parent.radius / 2.0 }, &mut frontier);
            }
        }
    }
    left_open
}

/// Starts from the flattest of `cells` and from two more. Returns whether that found anything.
fn probe_some(findings: &mut Findings, cells: &[Open], leash: f64) -> bool {
    let flattest = cells.iter().reduce(|a, b| if b.slope < a.slope { b } else { a });
    let chosen = flattest.into_iter().chain(cells.iter().skip(1).step_by(cells.len() / 2 + 1));
    chosen.filter(|open| findings.probe(&open.start, leash, Aim::Any)).count() > 0
}

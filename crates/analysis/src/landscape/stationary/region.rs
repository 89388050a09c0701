//! Stretches and regions where the objective is level, as max(0, x) is for x < 0.
//!
//! The far tail of a bell curve also computes as level, because its slope underflows. The edge
//! tells them apart: beyond a true flat the slope is at once far larger than its rounding.

use super::census::Census;
use super::field::Field;
use math::geometry::{Point, xy};

/// A slope this many times its rounding is plainly not zero,
pub const SHARP: f64 = 1e3;
/// unless it is so small that a factor of it may just have underflowed.
pub const VANISHING: f64 = 1e-200;
/// Samples along each row, in one variable and in two.
const SAMPLES: [usize; 2] = [1021, 61];
/// A level set this thick is no curve.
const THICK: f64 = 0.03;

/// The left and right ends of a region in each row that it crosses.
type Outline = Vec<[Point; 2]>;

/// Adds every region. Returns whether one fills the window, which leaves nothing more to find.
pub fn search(census: &mut Census) -> bool {
    let field = census.field;
    let anywhere = field.at(&field.each(&|i| 0.618 / (1.0 + 0.37 * i as f64)));
    // A formula without pieces is analytic: level in one region, it is level throughout.
    if !field.is_piecewise() && (!field.is_level(&anywhere) || fades(field, &anywhere)) {
        return false;
    }
    let is_unseen =
        field.objective.degree().is_none() && field.noise(&anywhere).max_norm() < VANISHING;
    if !field.is_piecewise() && is_unseen {
        // No terms cancel here, so the slope has underflowed, and its edge is out of sight.
        census.give_up();
        return false;
    }
    if field.window.len() > 2 {
        let is_constant = !field.is_piecewise();
        if is_constant {
            census.add_flat(vec![field.centre()], true);
        }
        return is_constant;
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
        census.add_flat(boundary(field, &rows), true);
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
    let sample = |index: usize| {
        let shares = xy(index as f64 / count as f64, height);
        field.at(&field.each(&|i| if i == 0 { shares.x } else { shares.y }))
    };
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

/// The last point that `belongs` on the way from `inside` to `outside`, by bisection.
fn edge(mut inside: Point, mut outside: Point, belongs: &dyn Fn(&Point) -> bool) -> Point {
    for _ in 0..44 {
        if inside == outside {
            break;
        }
        let middle = (inside + outside) * 0.5;
        *(if belongs(&middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}

/// Whether the level ground at `at` is an artefact of rounding. Its edge may lie far outside the
/// window, so this looks along each axis in growing steps, and towards the origin.
pub fn fades(field: &Field, at: &Point) -> bool {
    let fades_along = |path: &dyn Fn(f64) -> Point| {
        let is_level = |at: &Point| field.is_level(at);
        let mut inside = *at;
        for doubling in -8..32 {
            let outside = path(1.03 * 2_f64.powi(doubling));
            if !is_level(&outside) {
                let edge = edge(inside, outside, &is_level);
                let beyond = edge + (outside - inside) * 1e-6;
                return field.slopes(&beyond).is_some_and(|slopes| {
                    slopes.max_norm() < VANISHING || field.is_within_noise(&beyond, &slopes, SHARP)
                });
            }
            inside = outside;
        }
        false
    };
    fades_along(&|distance| *at * (1.0 + distance).recip())
        || field.compass().iter().any(|way| fades_along(&|far| field.moved(at, *way * far)))
}

/// A point well inside a level region that `at` is in or borders, if there is one.
pub fn interior_near(field: &Field, at: &Point) -> Option<Point> {
    (0..1_usize << at.len()).find_map(|orthant| {
        let reach = field.each(&|i| if orthant >> i & 1 == 0 { THICK } else { -THICK });
        let inner = field.moved(at, field.each(&|i| reach[i] * (0.83 + 0.021 * i as f64)));
        let side = |axis: usize| {
            field.moved(at, field.each(&|i| reach[i] * if i == axis { 0.97 } else { 0.31 }))
        };
        let is_level = field.is_level(&inner) && (0..at.len()).all(|i| field.is_level(&side(i)));
        is_level.then_some(inner)
    })
}

/// Whether the level ground at `at` ends inside the window in every direction.
pub fn is_enclosed(field: &Field, at: &Point) -> bool {
    field.compass().iter().all(|&way| {
        let path = (1..).map(|steps| field.moved(at, way * (THICK * f64::from(steps))));
        path.take_while(|at| field.contains(at)).any(|at| !field.is_level(&at))
    })
}

/// Whether `at` is in the sliver of underflow along a pole, as in tanh(x/y), which is thin enough
/// to pass for a curve.
pub fn is_beside_a_pole(field: &Field, at: &Point) -> bool {
    let vanishes = |way: &Point| {
        field.slopes(&field.moved(at, *way * 1e-7)).is_none_or(|it| it.max_norm() < VANISHING)
    };
    field.objective.may_jump() && field.compass().iter().all(vanishes)
}

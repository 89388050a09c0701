//! Tells ground that is truly level from ground that only computes as level.
//!
//! The far tail of a bell curve is of the second kind, because its slope underflows. The edge
//! tells them apart: beyond a true flat the slope is at once far larger than its rounding.

use super::field::Field;
use math::geometry::Point;

/// A slope this many times its rounding is plainly not zero,
pub const SHARP: f64 = 1e3;
/// unless it is so small that a factor of it may just have underflowed.
pub const VANISHING: f64 = 1e-200;
/// A level set this thick is no curve.
const THICK: f64 = 0.03;

/// The last point that `belongs` on the way from `inside` to `outside`, by bisection.
pub fn edge(mut inside: Point, mut outside: Point, belongs: &dyn Fn(&Point) -> bool) -> Point {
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

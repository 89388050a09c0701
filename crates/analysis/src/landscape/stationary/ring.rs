//! The ground on a small ring about a point, in one or two variables. Its values tell what the
//! derivatives cannot: at a kink, or where the Hessian is singular.

use super::field::Field;
use crate::landscape::point_kind::PointKind;
use crate::landscape::samples::climb;
use formula::Objective;
use math::geometry::{Point, Range, Xy, xy};

const SAMPLES: usize = 48;
/// Each dip among the samples is followed down, since a valley may be far narrower than their spacing.
const MOST_DIPS: usize = 4;
const HALVINGS: usize = 44;

/// In shares of the window. The first at which a rise or a fall shows through the rounding counts.
pub(super) const RADII: [f64; 5] = [1e-5, 1e-4, 1e-3, 1e-2, 3e-2];

/// The angle in degrees at which `height` is least. It passes over heights that are NaN.
pub fn lowest_angle(height: &dyn Fn(f64) -> f64) -> f64 {
    let spacing = 360.0 / SAMPLES as f64;
    let depth = |angle: f64| -height(angle).min(f64::INFINITY);
    let angles = (0..SAMPLES).map(|index| spacing * index as f64);
    let samples: Vec<Xy> = angles.map(|angle| xy(angle, depth(angle))).collect();
    let is_dip = |&index: &usize| {
        let beside = |by: usize| samples[(index + by) % SAMPLES].y;
        beside(0) > beside(SAMPLES - 1) && beside(0) >= beside(1)
    };
    let dips = (0..SAMPLES).filter(is_dip).take(MOST_DIPS);
    let bottoms = dips.map(|index| climb(&depth, samples[index].x, spacing, HALVINGS));
    let deeper = |a: Xy, b: Xy| if b.y > a.y { b } else { a };
    samples.iter().copied().chain(bottoms).fold(samples[0], deeper).x.rem_euclid(360.0)
}

/// The point `radius` from `at` where `sign` times the objective is least.
pub(super) fn lowest(field: &Field, at: &Point, radius: f64, sign: f64) -> Point {
    let on_ring = |angle: f64| {
        let way = Xy::at_degrees(angle).to_point();
        field.moved(at, field.each(&|i| way[i] * radius))
    };
    let height = |angle: f64| sign * field.objective.value(&on_ring(angle));
    on_ring(match at.len() {
        1 if height(180.0) < height(0.0) => 180.0,
        1 => 0.0,
        _ => lowest_angle(&height),
    })
}

/// What the values close to `at` make it: a saddle if some are higher and some lower. Undecided
/// where they stay level in some direction, as along a line of minima.
pub fn kind_by_values(objective: &Objective, window: &[Range], at: &Point) -> PointKind {
    let field = &Field::new(objective, window);
    let first_change = |sign: f64| {
        let rise = |radius| field.rise(at, &lowest(field, at, radius, sign));
        RADII.into_iter().map(rise).find(|&rise| rise != 0)
    };
    match [1.0, -1.0].map(first_change) {
        [Some(1), _] => PointKind::Minimum,
        [_, Some(-1)] => PointKind::Maximum,
        [Some(-1), Some(1)] => PointKind::Saddle,
        _ => PointKind::Undecided,
    }
}

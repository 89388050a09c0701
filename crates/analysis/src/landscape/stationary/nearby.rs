//! Quick searches for the places where runs come to rest, in one or two variables.

use super::census::Census;
use super::field::Field;
use super::newton::{self, Aim};
use super::{StationaryPoint, evenly_spread, kind_by_values, kink, region};
use crate::landscape::point_kind::PointKind;
use formula::Objective;
use math::geometry::{Point, Range};

/// A search's reach, as a share of the window that it is given.
const LEASH: f64 = 0.02;

/// The stationary point or kinked minimum within `reach` of `at`. The values around it give its
/// kind where the Hessian cannot, so it is undecided only on a flat.
pub fn nearby(objective: &Objective, at: &Point, reach: f64) -> Option<StationaryPoint> {
    let window: Vec<Range> = at.iter().map(|&x| Range::around(x, 0.5 * reach / LEASH)).collect();
    let field = &Field::new(objective, &window);
    let has_faded =
        |at: &Point| region::interior_near(field, at).is_some_and(|it| region::fades(field, &it));
    let smooth = newton::root(field, at, LEASH, Aim::Any).and_then(|root| {
        let mut census = Census::new(field);
        census.add_point(root, PointKind::at(objective, &root.at));
        census.finish().points.pop()
    });
    match smooth {
        None => kink::minimum_near(field, at, LEASH).filter(|it| it.kind != PointKind::Saddle),
        Some(point) if point.kind != PointKind::Undecided => Some(point),
        Some(point) if has_faded(&point.at) => None,
        Some(point) => {
            Some(StationaryPoint { kind: kind_by_values(objective, &window, &point.at), ..point })
        }
    }
}

/// The minima that Newton's method finds from so many `starts`, which crowd towards the middle of
/// the window.
pub fn some_minima(objective: &Objective, window: &[Range], starts: usize) -> Vec<StationaryPoint> {
    let field = &Field::new(objective, window);
    let mut census = Census::new(field);
    for shares in (0..starts).map(|index| evenly_spread(index, window.len())) {
        let crowded = field.each(&|i| 0.5 + (shares[i] - 0.5) * (2.0 * shares[i] - 1.0).abs());
        census.probe(&field.at(&crowded), 1.0, Aim::Minimum);
    }
    let mut points = census.finish().points;
    points.retain(|point| point.kind == PointKind::Minimum);
    points
}

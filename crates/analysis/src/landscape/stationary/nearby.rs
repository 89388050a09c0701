//! A quick search for the place where a run comes to rest, in one or two variables.

use super::field::Field;
use super::findings::Findings;
use super::newton::{self, Aim};
use super::{StationaryPoint, kink, level_ground, ring};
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
    let has_faded = |at: &Point| {
        level_ground::interior_near(field, at).is_some_and(|it| level_ground::fades(field, &it))
    };
    let smooth = newton::root(field, at, LEASH, Aim::Any).and_then(|root| {
        let mut findings = Findings::new(field);
        findings.add_point(root, PointKind::at(objective, &root.at));
        findings.finish().points.pop()
    });
    match smooth {
        None => kink::minimum_near(field, at, LEASH).filter(|it| it.kind != PointKind::Saddle),
        Some(point) if point.kind != PointKind::Undecided => Some(point),
        Some(point) if has_faded(&point.at) => None,
        Some(point) => Some(StationaryPoint {
            kind: ring::kind_by_values(objective, &window, &point.at),
            ..point
        }),
    }
}

//! Where the gradient vanishes in a window: isolated points, and whole curves or regions.
//!
//! No tolerance is absolute. Lengths are shares of the window, and a slope counts as zero only
//! when rounding can explain it, so an objective times 10⁻¹² has the same stationary points.
//!
//! `region` outlines level ground. `subdivision` and `multistart` choose where to start `newton`.
//! `findings` tells what each zero is, and follows it by `curve` if the Hessian is singular there.

mod cell;
mod curve;
mod field;
mod findings;
mod kink;
mod level_ground;
mod multistart;
mod nearby;
mod newton;
mod region;
mod ring;
mod subdivision;

pub use kink::kinked_minima;
pub use multistart::some_minima;
pub use nearby::nearby;
pub use ring::{kind_by_values, lowest_angle};

use crate::landscape::point_kind::PointKind;
use field::Field;
use findings::Findings;
use formula::Objective;
use math::geometry::{Point, Range};

/// The search stops once it has this many points.
pub const MAX_POINTS: usize = 1000;
/// The search stops once it has this many curves and regions.
pub const MAX_FLATS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stationary {
    /// The isolated ones, ascending by each coordinate in turn.
    pub points: Vec<StationaryPoint>,
    pub flats: Vec<Flat>,
    /// False when the search stopped early, or met a stationary point that it could not place.
    pub is_complete: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StationaryPoint {
    pub at: Point,
    pub value: f64,
    /// By the Hessian test.
    pub kind: PointKind,
}

/// A connected set of stationary points.
#[derive(Clone, Debug, PartialEq)]
pub struct Flat {
    /// The vertices of a curve, the two ends of a stretch in one variable, or the outline of a
    /// region in two. A closed line ends with its first point.
    pub line: Vec<Point>,
    pub value: f64,
    /// By the values beside it, since the Hessian test is undecided all along it.
    pub kind: PointKind,
    /// Whether the objective is level all over a stretch or region, not just along a curve.
    pub is_region: bool,
}

/// `window` has a range for each variable, and includes its edges. A kink is not stationary,
/// since there is no gradient there to vanish.
pub fn find(objective: &Objective, window: &[Range]) -> Stationary {
    let field = Field::new(objective, window);
    let mut findings = Findings::new(&field);
    if window.is_empty() {
        return findings.finish();
    }
    if let Some(root) = newton::only_root_of_quadratic(&field) {
        findings.add_point(root, PointKind::at(objective, &root.at));
    } else if !region::search(&mut findings) {
        match window.len() {
            1 | 2 => subdivision::search(&mut findings),
            _ => multistart::search(&mut findings),
        }
    }
    findings.finish()
}

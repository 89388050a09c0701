//! A point at which a projected run has stopped moving: whether it will stay, and what it is.

use super::balance::{Balance, Signs};
use super::edge::{Height, Ruler};
use super::judge::{Finding, STILL};
use super::projection::Projected;
use super::{in_plane, point_of};
use crate::landscape::point_kind::PointKind;
use math::eigen::rayleigh_quotient;
use math::geometry::{Point, Range, Xy};
use optim::{Method, Rule};

impl Projected {
    /// None where the run may yet move on.
    pub(super) fn rest_at(&self, method: &Method, ruler: &Ruler, at: Point) -> Option<Finding> {
        let size = point_of(&self.objective, ruler.size(in_plane(&at)));
        let tidy = |(&value, size): (&f64, &f64)| {
            if value.abs() < 100.0 * STILL * size { 0.0 } else { value }
        };
        let at: Point = at.iter().zip(size.iter()).map(tidy).collect();
        let balance =
            self.feasible.balance(Height::Of(&self.objective), ruler, in_plane(&at), Signs::Kept);
        let residual = (!balance.is_balanced).then_some(balance.residual);
        let is_lasting = match method.rule {
            _ if method.is_opaque() || self.has_lost_slope(at, size) => false,
            Rule::AdaGrad { .. } => residual.is_none(),
            _ if method.rule.is_adaptive() => {
                balance.normals.len() >= at.len() && self.holds_signed_step(method, ruler, at)
            }
            // Steps that are lost to rounding only look like rest.
            _ => residual.is_none_or(|slope| {
                method.is_autonomous() && method.rate.get() * slope > 1e3 * STILL * size.norm()
            }),
        };
        let is_global = residual.is_none() && self.feasible.is_convex_with(&self.objective);
        let point = match residual {
            Some(_) => PointKind::Undecided,
            None if is_global => PointKind::Minimum,
            None => self
                .kind_by_curvature(&balance, at)
                .unwrap_or_else(|| self.kind_by_values(ruler, in_plane(&at))),
        };
        is_lasting.then_some(Finding::Rests { at, point, is_global, residual })
    }

    /// Whether a slope is too slight to move the run, and yet no curvature is about to end it, as far along eˣ.
    fn has_lost_slope(&self, at: Point, size: Point) -> bool {
        let (slope, hessian) = (self.objective.gradient(&at), self.objective.hessian(&at));
        math::eigen::identity(at.len()).into_iter().enumerate().any(|(axis, way)| {
            let bend = hessian[axis][axis];
            slope[axis].abs() <= 1e-13 * slope.norm()
                && !(bend > 0.0 && slope[axis].abs() <= 1e-9 * size[axis] * bend)
                && [way, way * -1.0].iter().any(|way| self.objective.surely_rises(&at, way))
        })
    }

    /// An adaptive rule's step tends to α in each coordinate, and where a slope is 0 it comes to jitter.
    /// So its rest lasts only in a corner that also holds such a step.
    fn holds_signed_step(&self, method: &Method, ruler: &Ruler, at: Point) -> bool {
        let (slope, here) = (self.objective.gradient(&at), in_plane(&at));
        let step: Point = slope.iter().map(|it| it.signum() * method.rate.get()).collect();
        slope.iter().all(|it| it.abs() > 1e-6 * slope.norm().max(1.0))
            && self
                .feasible
                .nearest(in_plane(&(at - step)))
                .is_some_and(|to| ruler.is_within(STILL, to - here, here))
    }

    /// The second-order test: the curvature of the Lagrangian along whatever the walls leave free.
    fn kind_by_curvature(&self, balance: &Balance, at: Point) -> Option<PointKind> {
        let constraints = &self.feasible.constraints;
        let lagrangian = self.objective.lagrangian(constraints, &balance.multipliers);
        let holds =
            |it: &&(usize, Xy)| balance.multipliers[it.0] != 0.0 || constraints[it.0].is_equality();
        let held = Vec::from_iter(balance.normals.iter().filter(holds));
        let is_kink =
            self.objective.kink_at(&at) || balance.normals.array_windows().any(|[a, b]| a.0 == b.0);
        match held[..] {
            _ if is_kink => None,
            [] => Some(PointKind::at(&self.objective, &at)).filter(|&kind| {
                kind == PointKind::Minimum
                    || balance.normals.is_empty() && kind != PointKind::Undecided
            }),
            [&(_, a), &(_, b)] if super::edge::cross(a.unit(), b.unit()).abs() > 1e-6 => {
                Some(PointKind::Minimum)
            }
            [_] if at.len() == 1 => Some(PointKind::Minimum),
            [&(_, normal)] => {
                let bend =
                    rayleigh_quotient(&lagrangian.hessian(&at), &normal.perpendicular().to_point());
                (bend > 1e-9 * self.objective.gradient(&at).norm() / at.norm().max(1.0))
                    .then_some(PointKind::Minimum)
            }
            _ => None,
        }
    }

    /// Feasible points round it can show that it is no minimum, and cannot show that it is one.
    fn kind_by_values(&self, ruler: &Ruler, at: Xy) -> PointKind {
        let (height, radius) = (Height::Of(&self.objective), 1e-3 * ruler.size(at).length());
        let around = (0..32).map(|turn| at + Xy::at_degrees(11.25 * f64::from(turn)) * radius);
        let feasible =
            around.filter_map(|it| self.feasible.nearest(in_plane(&point_of(&self.objective, it))));
        let apart = feasible.filter(|&it| (it - at).length() > 0.05 * radius);
        let (rises, noise) =
            (Vec::from_iter(apart.map(|it| height.rise(at, it))), ruler.noise(height, at));
        match [1.0, -1.0].map(|sign| rises.iter().any(|&rise| sign * rise > noise)) {
            [false, true] => PointKind::Maximum,
            [true, true] => PointKind::Saddle,
            _ => PointKind::Undecided,
        }
    }

    /// A minimum within `reach` of `at` along each axis.
    pub fn rest_near(&self, at: &Point, reach: f64) -> Option<(Point, PointKind)> {
        let window = Vec::from_iter(at.iter().map(|&it| Range::around(it, reach)));
        let lowest = self
            .feasible
            .lowest(&self.objective, &window)
            .ok()
            .filter(|it| it.balance.is_balanced)?;
        Some((point_of(&self.objective, lowest.at), PointKind::Minimum))
    }
}

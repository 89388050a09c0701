//! The points that meet every constraint.

use super::edge::{Ruler, is_rounding};
use crate::landscape::convexity;
use formula::{Constraint, FormulaError, Objective};
use math::geometry::{Point, Xy};
use std::cell::OnceCell;

/// Of one formula, and of all the constraints together. A search gives each edge one bit of 128.
pub(super) const MOST_SEAMS: usize = 28;
const MOST_EDGES: usize = 96;
/// A constraint touches points that are within so many times its leeway: 10⁻⁹ of their size.
const TOUCHING: f64 = 1e5;

pub struct Feasible {
    pub constraints: Vec<Constraint>,
    /// Each constraint's g, and then their seams.
    pub edges: Vec<Objective>,
    /// Whether each g is proved convex.
    pub(super) are_convex: Vec<bool>,
    /// The feasible point nearest the origin, if one was found.
    pub(super) anchor: OnceCell<Option<Xy>>,
}

impl Feasible {
    /// The objective must [share](Objective::sharing_letters) the constraints' letters.
    pub fn read(text: &str, objective: &Objective) -> Result<Self, FormulaError> {
        Ok(Self::new(Constraint::read_all(text, objective)?))
    }

    pub fn new(constraints: Vec<Constraint>) -> Self {
        let mut edges: Vec<Objective> = constraints.iter().map(|it| it.g.clone()).collect();
        for seam in constraints
            .iter()
            .filter(|it| !is_proper_conic(&it.g))
            .flat_map(|it| it.g.seams(true, MOST_SEAMS))
        {
            if edges.len() < MOST_EDGES && edges.iter().all(|edge| edge.text() != seam.text()) {
                edges.push(seam);
            }
        }
        let are_convex = constraints.iter().map(|it| convexity::proof(&it.g).is_some()).collect();
        Self { constraints, edges, are_convex, anchor: OnceCell::new() }
    }

    /// False proves nothing.
    pub fn is_convex(&self) -> bool {
        self.constraints.iter().zip(&self.are_convex).all(|(it, &is_convex)| {
            if it.is_equality() {
                it.g.degree().is_some_and(|degree| degree < 2)
            } else {
                is_convex
            }
        })
    }

    /// Whether the problem of minimising `objective` here is proved convex.
    pub fn is_convex_with(&self, objective: &Objective) -> bool {
        self.is_convex() && convexity::proof(objective).is_some()
    }

    /// Up to rounding.
    pub fn holds(&self, ruler: &Ruler, at: Xy) -> bool {
        at.is_finite() && self.constraints.iter().all(|it| ruler.meets(it, at))
    }
}

/// An ellipse or a hyperbola that misses its centre has a gradient all along it, and needs no seams.
fn is_proper_conic(g: &Objective) -> bool {
    let origin = Point::zero(g.dimension());
    let (value, slope) = g.value_and_gradient(&origin);
    g.is_quadratic()
        && g.curvature(&origin).is_some_and(|it| {
            let falls = it
                .eigenvalues
                .iter()
                .zip(&it.eigenvectors)
                .map(|(bend, way)| slope.dot(way).powi(2) / (2.0 * bend));
            let (fall, size) =
                falls.fold((0.0, value.abs()), |(sum, size), it| (sum + it, size + it.abs()));
            (value - fall).abs() > 1e-6 * size
        })
}

impl Ruler {
    pub fn meets(&self, constraint: &Constraint, at: Xy) -> bool {
        let (value, slope) = self.measure(&constraint.g, at);
        value <= 0.0 && !constraint.is_equality()
            || value.abs() <= self.leeway(at, slope)
            || is_rounding(&constraint.g, at, value)
    }

    /// Whether `at` is on the edge where `g` is 0.
    pub fn touches(&self, g: &Objective, at: Xy) -> bool {
        let (value, slope) = self.measure(g, at);
        value.abs() <= TOUCHING * self.leeway(at, slope) || is_rounding(g, at, value / 16.0)
    }
}

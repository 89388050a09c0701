//! Labelled points, a line among them, and the margins between the two.

use super::hull;
use math::geometry::{Point, Xy, xy};
use math::order;
use std::f64::consts::TAU;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Classes {
    pub points: Vec<Xy>,
    pub is_positive: Vec<bool>,
}

/// The line w·x + b = 0, with the positive class on the side that w points to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Line {
    pub w: Xy,
    pub b: f64,
}

impl Line {
    /// From w₁, w₂ and b.
    pub fn of(numbers: &[f64]) -> Self {
        Self { w: Xy::of(numbers), b: numbers[2] }
    }

    pub fn through(point: Xy, w: Xy) -> Self {
        Self { w, b: -w.dot(point) }
    }

    pub fn numbers(self) -> Point {
        Point::new(&[self.w.x, self.w.y, self.b])
    }

    pub fn scaled(self, k: f64) -> Self {
        Self { w: self.w * k, b: self.b * k }
    }

    /// w·x + b, which is exactly zero for a point that is on the line but for rounding.
    pub fn score(self, point: Xy) -> f64 {
        let (score, size) =
            (self.w.dot(point) + self.b, (self.w.x * point.x).abs() + (self.w.y * point.y).abs());
        if score.abs() <= 4.0 * f64::EPSILON * size { 0.0 } else { score }
    }

    /// The point nearest to `point` whose score is `level`.
    pub fn foot(self, point: Xy, level: f64) -> Xy {
        point + self.w.unit() * ((level - self.score(point)) / self.w.length())
    }
}

impl Classes {
    /// yᵢ.
    pub fn label(&self, index: usize) -> f64 {
        if self.is_positive[index] { 1.0 } else { -1.0 }
    }

    pub fn members(&self, is_positive: bool) -> Vec<Xy> {
        let own = (0..self.points.len()).filter(|&index| self.is_positive[index] == is_positive);
        own.map(|index| self.points[index]).collect()
    }

    /// γ̂ᵢ = yᵢ(w·xᵢ + b) for each point. Divided by ‖w‖, it is the geometric margin.
    pub fn functional_margins(&self, line: Line) -> Vec<f64> {
        (0..self.points.len())
            .map(|index| self.label(index) * line.score(self.points[index]) + 0.0)
            .collect()
    }

    /// γ̂, the least of them. NaN where there are no points.
    pub fn functional_margin(&self, line: Line) -> f64 {
        self.functional_margins(line).into_iter().fold(f64::NAN, f64::min)
    }

    /// How many points the line puts in the wrong class. A score of zero counts as positive.
    pub fn mistakes(&self, line: Line) -> usize {
        let sides = self.points.iter().map(|&at| line.score(at) >= 0.0);
        sides.zip(&self.is_positive).filter(|(side, is_positive)| side != *is_positive).count()
    }

    /// The hull of the positive class, then of the negative.
    pub fn hulls(&self) -> Hulls {
        Hulls([true, false].map(|is_positive| hull(&self.members(is_positive))))
    }
}

pub struct Hulls(pub [Vec<Xy>; 2]);

impl Hulls {
    /// Of the lines with the normal w, the one with the greatest functional margin, and that margin.
    /// It lies halfway between the classes. None without both classes.
    pub fn centred(&self, w: Xy) -> Option<(Line, f64)> {
        let lowest = self.0[0].iter().map(|&at| w.dot(at)).reduce(f64::min)?;
        let highest = self.0[1].iter().map(|&at| w.dot(at)).reduce(f64::max)?;
        Some((Line { w, b: -lowest.midpoint(highest) }, (lowest - highest) / 2.0))
    }

    /// The corners of the set of all differences x₊ − x₋. Some b gives every point a functional
    /// margin of 1 exactly when w·d ≥ 2 for each of these d.
    ///
    /// That set is a Minkowski sum, whose edges are those of its two parts in order of angle.
    pub fn differences(&self) -> Vec<Xy> {
        let (mut corner, mut edges) = (xy(0.0, 0.0), Vec::new());
        for (hull, sign) in self.0.iter().zip([1.0, -1.0]) {
            let corners = || hull.iter().map(move |&at| at * sign);
            let Some(lowest) = corners().reduce(|a, b| if (b.y, b.x) < (a.y, a.x) { b } else { a })
            else {
                return Vec::new();
            };
            corner = corner + lowest;
            edges.extend(corners().zip(corners().cycle().skip(1)).map(|(from, to)| to - from));
        }
        let turn = |edge: &Xy| (edge.y + 0.0).atan2(edge.x).rem_euclid(TAU);
        let walk = |edge: Xy| {
            corner = corner + edge;
            corner
        };
        order::sorted_by(&edges, &turn).into_iter().map(walk).collect()
    }
}

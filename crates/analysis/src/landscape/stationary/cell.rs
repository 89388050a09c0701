//! What one cell of the window can hold: no zero of the gradient, at most one, or perhaps more.
//!
//! A cell compares the gradient with its linear model at the corners and the middles of the
//! sides. The gap between them stands in for the remainder in Krawczyk's interval test.

use super::field::Field;
use math::eigen::{Curvature, absolute_dot, apply, identity};
use math::geometry::{Point, Xy};
use std::f64::consts::{PI, TAU};

/// Where a cell is sampled: the centre, then round the rim from a corner, then off the lattice,
/// where a wave that fits the lattice exactly still shows. There is a list for each axis.
const ON_A_LINE: &[&[f64]] = &[&[0.0, -1.0, 1.0, -0.38, 0.71]];
const ON_A_SQUARE: &[&[f64]] = &[
    &[0.0, -1.0, 0.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, -0.38],
    &[0.0, -1.0, -1.0, -1.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.59],
];

#[derive(Clone, Copy)]
pub struct Cell {
    pub centre: Point,
    pub radius: f64,
}

/// A cell that needs splitting, with its flattest sample and the slope there.
#[derive(Clone, Copy)]
pub struct Open {
    pub cell: Cell,
    pub start: Point,
    pub slope: f64,
    /// Set where the gradient turns full circle around the cell, so that a zero or a singularity
    /// is inside.
    pub must_split: bool,
}

pub enum Contents {
    /// No zero, or none that shows through the rounding.
    Empty,
    /// The gradient is so nearly linear that it has one zero at most.
    Simple,
    Open(Open),
}

/// The offset of a sample from the centre, and the slopes there.
type Sample = (Point, Point);

pub fn examine(field: &Field, cell: Cell) -> Contents {
    let stencil = if cell.centre.len() == 1 { ON_A_LINE } else { ON_A_SQUARE };
    let count = stencil[0].len();
    let mut samples: Vec<Sample> = Vec::with_capacity(count);
    for index in 0..count {
        let offset: Point = stencil.iter().map(|axis| axis[index] * cell.radius).collect();
        samples.extend(field.slopes(&field.moved(&cell.centre, offset)).map(|it| (offset, it)));
    }
    if samples.len() == count {
        let bends = field.bends(&cell.centre);
        let model = Model { samples: &samples, bends: &bends, radius: cell.radius };
        let is_faint = |(offset, slopes): &Sample| {
            field.is_within_noise(&field.moved(&cell.centre, *offset), slopes, 1.0)
        };
        if identity(bends.len()).iter().any(|it| model.keeps_sign(it))
            || samples.iter().all(is_faint)
        {
            return Contents::Empty;
        }
        if let Some(Curvature { eigenvectors, .. }) = Curvature::of(&bends) {
            if eigenvectors.iter().any(|v| model.keeps_sign(v)) {
                return Contents::Empty;
            }
            if eigenvectors.iter().all(|v| model.is_nearly_linear(v)) {
                return Contents::Simple;
            }
        }
    }
    let flattest = samples.iter().reduce(|a, b| if b.1.norm() < a.1.norm() { b } else { a });
    flattest.map_or(Contents::Empty, |&(offset, slopes)| {
        let start = field.moved(&cell.centre, offset);
        let must_split = samples.len() == count && winds(&samples);
        Contents::Open(Open { cell, start, slope: slopes.norm(), must_split })
    })
}

/// A reversal between neighbouring samples, as across a line of minima, could have turned either
/// way, and does not count.
fn winds(samples: &[Sample]) -> bool {
    if let [_, (_, left), (_, right), _, _] = samples {
        return (left[0] < 0.0) != (right[0] < 0.0);
    }
    let mut angle = 0.0;
    for index in 1..=8 {
        let (from, to) = (Xy::of(&samples[index].1), Xy::of(&samples[index % 8 + 1].1));
        let turn = (to.angle() - from.angle() + PI).rem_euclid(TAU) - PI;
        if turn.abs() > PI - 0.3 || from == Xy::default() {
            return false;
        }
        angle += turn;
    }
    angle.abs() > PI
}

/// A cell's samples, the centre first, and the Hessian there.
struct Model<'a> {
    samples: &'a [Sample],
    bends: &'a [Point],
    radius: f64,
}

impl Model<'_> {
    /// The largest `gap` between the slope along `v` and its predicted change from the centre.
    fn worst(&self, v: &Point, gap: &dyn Fn(f64, f64) -> f64) -> f64 {
        let change = apply(self.bends, v);
        let gaps = self.samples.iter().map(|(at, slopes)| gap(slopes.dot(v), change.dot(at)));
        gaps.fold(0.0, |worst, gap| if gap.is_nan() { f64::INFINITY } else { gap.abs().max(worst) })
    }

    fn remainder(&self, v: &Point) -> f64 {
        let middle = self.samples[0].1.dot(v);
        self.worst(v, &|slope, change| slope - middle - change)
    }

    /// Whether the slope along `v` stays clear of zero all over the cell.
    fn keeps_sign(&self, v: &Point) -> bool {
        let middle = self.samples[0].1.dot(v);
        let corner = self.samples[1].0;
        let swing = absolute_dot(&apply(self.bends, v), &corner);
        // The tail of a bell curve falls too fast for a line to follow, but its logarithm does not.
        let is_exponential = || {
            let gap = self.worst(v, &|slope, change| (slope / middle).ln() - change / middle);
            gap < 0.1 * (swing / middle).abs()
        };
        middle.abs() > swing + 2.0 * self.remainder(v) || is_exponential()
    }

    fn is_nearly_linear(&self, eigenvector: &Point) -> bool {
        self.remainder(eigenvector) < 0.15 * apply(self.bends, eigenvector).norm() * self.radius
    }
}

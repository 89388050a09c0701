//! What one cell of the window can hold: no zero of the gradient, at most one, or perhaps more.
//!
//! A cell compares the gradient with its linear model at the corners and the middles of the
//! sides. The gap between them stands in for the remainder in Krawczyk's interval test.

use super::field::Field;
use math::eigen::{Curvature, absolute_dot, apply, identity};
use math::geometry::{Point, Xy};

/// Where a cell is sampled, in one variable and in two: the centre, then round the rim from a
/// corner, then off the lattice, where a wave that fits the lattice exactly still shows.
#[rustfmt::skip]
const STENCILS: [&[&[f64]]; 2] = [
    &[&[0.0], &[-1.0], &[1.0], &[-0.38], &[0.71]],
    &[
        &[0.0, 0.0],
        &[-1.0, -1.0], &[0.0, -1.0], &[1.0, -1.0], &[1.0, 0.0],
        &[1.0, 1.0], &[0.0, 1.0], &[-1.0, 1.0], &[-1.0, 0.0],
        &[-0.38, 0.59],
    ],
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

pub enum Verdict {
    Empty,
    /// The gradient is so nearly linear that it has one zero at most.
    Simple,
    /// Every slope is lost in rounding.
    Level,
    Open(Open),
}

/// The offset of a sample from the centre, and the slopes there.
type Sample = (Point, Point);

pub fn examine(field: &Field, cell: Cell) -> Verdict {
    let stencil = STENCILS[cell.centre.len() - 1];
    let count = stencil.len();
    let mut samples: Vec<Sample> = Vec::with_capacity(count);
    for place in stencil {
        let offset = Point::new(place) * cell.radius;
        samples.extend(field.slopes(&field.moved(&cell.centre, offset)).map(|it| (offset, it)));
    }
    if samples.len() == count {
        let bends = field.bends(&cell.centre);
        let model = Model { samples: &samples, bends: &bends, radius: cell.radius };
        if identity(bends.len()).iter().any(|axis| model.keeps_sign(axis)) {
            return Verdict::Empty;
        }
        let is_faint = |(offset, slopes): &Sample| {
            field.is_within_noise(&field.moved(&cell.centre, *offset), slopes, 1.0)
        };
        if samples.iter().all(is_faint) {
            return Verdict::Level;
        }
        if let Some(Curvature { eigenvectors, .. }) = Curvature::of(&bends) {
            if eigenvectors.iter().any(|v| model.keeps_sign(v)) {
                return Verdict::Empty;
            }
            if eigenvectors.iter().all(|v| model.is_nearly_linear(v)) {
                return Verdict::Simple;
            }
        }
    }
    let flattest = samples.iter().reduce(|a, b| if b.1.norm() < a.1.norm() { b } else { a });
    flattest.map_or(Verdict::Empty, |&(offset, slopes)| {
        let start = field.moved(&cell.centre, offset);
        let must_split = samples.len() == count && winds(&samples);
        Verdict::Open(Open { cell, start, slope: slopes.norm(), must_split })
    })
}

/// A reversal between neighbouring samples, as across a line of minima, could have turned either
/// way, and does not count.
fn winds(samples: &[Sample]) -> bool {
    if let [_, (_, left), (_, right), _, _] = samples {
        return (left[0] < 0.0) != (right[0] < 0.0);
    }
    let mut crossings = 0;
    for index in 1..=8 {
        let [from, to] = [index, index % 8 + 1].map(|index| Xy::of(&samples[index].1).unit());
        if (from + to).length() < 0.3 || from.length() == 0.0 {
            return false;
        }
        // Counts the passes over the positive x axis, anticlockwise less clockwise.
        let is_anticlockwise = from.x * to.y > from.y * to.x;
        if (from.y < 0.0) != (to.y < 0.0) && is_anticlockwise == (from.y < 0.0) {
            crossings += if is_anticlockwise { 1 } else { -1 };
        }
    }
    crossings != 0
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

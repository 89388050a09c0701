//! The multipliers that come closest to ∇J + Σaᵢ∇gᵢ = 0 at a point.
//!
//! In a plane, two of the ∇gᵢ are enough to balance whatever all of them can (Carathéodory), so every
//! choice of none, one or two is tried. At a kink a function has the hull of the gradients beside it.

use super::edge::{Height, Ruler, cross, slope_at};
use super::feasible::Feasible;
use super::point_of;
use formula::Objective;
use math::geometry::{Point, Xy, xy};

/// A coordinate of the residual is 0 under this share of its own terms, or the second of all the gradient.
const BALANCED: [f64; 2] = [1e-7, 1e-14];
/// Gradients at a smaller angle are parallel. Where two edges only touch, rounding leaves about 10⁻⁸.
const PARALLEL: f64 = 1e-6;
/// A kink's gradients are sampled at this share of the point's size from it, in so many directions.
const BESIDE: f64 = 1e-9;
const DIRECTIONS: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Signs {
    /// As the KKT conditions ask.
    Kept,
    /// An inequality may pull as well as push, and one that is broken may too.
    Free,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Balance {
    /// One for each constraint. Where several choices balance, the one with the least pushes.
    pub multipliers: Vec<f64>,
    /// ‖∇J + Σaᵢ∇gᵢ‖: the KKT residual of a feasible point. NaN where J has no finite slope.
    pub residual: f64,
    pub is_balanced: bool,
    /// The constraints that may push, with their gradients: several at a kink, and none where it is 0.
    pub normals: Vec<(usize, Xy)>,
}

/// A vector to add to the gradient, and the constraint and sign that it belongs to. One of no
/// constraint leads to another of J's own gradients, so its share is at most 1.
type Push = (Xy, Option<(usize, f64)>);

type Shares = [(Push, f64)];

impl Feasible {
    pub fn balance(&self, height: Height, ruler: &Ruler, at: Xy, signs: Signs) -> Balance {
        let (mut normals, mut pushes): (_, Vec<Push>) = (Vec::new(), Vec::new());
        let mut noises = vec![0.0; self.constraints.len()];
        for (index, constraint) in self.constraints.iter().enumerate() {
            if ruler.touches(&constraint.g, at)
                || signs == Signs::Free && !ruler.meets(constraint, at)
            {
                let (own, noise) = gradients(&constraint.g, ruler, at);
                noises[index] = noise;
                for normal in own.into_iter().filter(|it| it.length() > 100.0 * noise) {
                    normals.push((index, normal));
                    pushes.push((normal, Some((index, 1.0))));
                    if constraint.is_equality() || signs == Signs::Free {
                        pushes.push((normal * -1.0, Some((index, -1.0))));
                    }
                }
            }
        }
        let (slopes, noise) = match height {
            Height::Of(objective) => gradients(objective, ruler, at),
            Height::Distance(from) => (
                vec![at - from],
                BALANCED[0] * (at - from).length() + BALANCED[1] * ruler.size(at).length(),
            ),
        };
        let (mut best, mut least) = ((f64::NAN, false, Vec::new()), [f64::INFINITY; 2]);
        for &slope in &slopes {
            let others =
                slopes.iter().filter(|&&other| other != slope).map(|&other| (other - slope, None));
            choices(slope, &Vec::from_iter(pushes.iter().copied().chain(others)), &mut |shares| {
                let (mut residual, mut terms, mut doubt) =
                    (slope, absolute(slope), noise + BALANCED[1] * slope.length());
                for &((push, owner), share) in shares {
                    (residual, terms) = (residual + push * share, terms + absolute(push * share));
                    doubt += owner.map_or(0.0, |(index, _)| share * noises[index]);
                }
                let excess = absolute(residual) - terms * BALANCED[0];
                let is_balanced = excess.x.max(excess.y) <= doubt;
                // A pull counts for far more, so that signs are kept wherever they can be.
                let size = |&((push, owner), share): &(Push, f64)| {
                    owner.map_or(0.0, |(index, sign)| {
                        let is_pull = sign < 0.0 && !self.constraints[index].is_equality();
                        share * push.length() * if is_pull { 1e9 } else { 1.0 }
                    })
                };
                let effort: f64 = shares.iter().map(size).sum();
                let miss = if is_balanced { 0.0 } else { residual.length() };
                if miss < least[0] || miss == least[0] && effort < least[1] * (1.0 - 1e-9) {
                    (best, least) =
                        ((residual.length(), is_balanced, shares.to_vec()), [miss, effort]);
                }
            });
        }
        let mut multipliers = vec![0.0; self.constraints.len()];
        for ((_, owner), share) in best.2 {
            owner.into_iter().for_each(|(index, sign)| multipliers[index] += sign * share);
        }
        Balance { multipliers, residual: best.0, is_balanced: best.1, normals }
    }
}

fn absolute(vector: Xy) -> Xy {
    xy(vector.x.abs(), vector.y.abs())
}

/// Gives each set of up to two pushes, with the shares that best cancel `slope`, if none is negative.
fn choices(slope: Xy, pushes: &[Push], take: &mut dyn FnMut(&Shares)) {
    take(&[]);
    for (index, &a) in pushes.iter().enumerate() {
        let share = -slope.dot(a.0.unit()) / a.0.length();
        if share > 0.0 && (a.1.is_some() || share < 1.0) {
            take(&[(a, share)]);
        }
        for &b in pushes[..index].iter().filter(|b| cross(a.0.unit(), b.0.unit()).abs() > PARALLEL)
        {
            let area = cross(a.0, b.0);
            let shares = [(a, cross(b.0, slope) / area), (b, cross(slope, a.0) / area)];
            let own: f64 = shares.iter().filter(|it| it.0.1.is_none()).map(|it| it.1).sum();
            if shares.iter().all(|it| it.1 > 0.0) && own <= 1.0 {
                take(&shares);
            }
        }
    }
}

/// The gradient, or at a kink those on each side of it. None that is not finite. Also how far
/// they may be out, at a point that is itself only nearly right.
fn gradients(function: &Objective, ruler: &Ruler, at: Xy) -> (Vec<Xy>, f64) {
    let (own, size) = (slope_at(function, at).1, ruler.size(at) * BESIDE);
    let mut beside: Vec<Xy> = Vec::new();
    for turn in (0..DIRECTIONS).filter(|_| function.has_kinks() && own.is_finite()) {
        let way = Xy::at_degrees(7.0 + 360.0 * f64::from(turn) / f64::from(DIRECTIONS));
        let slope = slope_at(function, at + xy(way.x * size.x, way.y * size.y)).1;
        let differs = |&known: &Xy| (known - slope).length() > PARALLEL * slope.length();
        if slope.is_finite() && beside.iter().all(differs) {
            beside.push(slope);
        }
    }
    let (point, is_kink) = (point_of(function, at), beside.len() > 1);
    let mut noise = [0.0; 2];
    if function.degree().is_none_or(|degree| degree > 1) {
        let bend = |row: &Point| math::eigen::absolute_dot(row, &point_of(function, size));
        // At a kink, the bound on rounding takes in the whole jump.
        let rounding = if is_kink { 0.0 } else { 4.0 * function.rounding(&point).gradient.norm() };
        noise = [function.hessian(&point).iter().map(bend).sum(), rounding];
    }
    let slopes =
        if is_kink { beside } else { Vec::from_iter(Some(own).filter(|it| it.is_finite())) };
    (slopes, noise.into_iter().filter(|part| part.is_finite()).sum())
}

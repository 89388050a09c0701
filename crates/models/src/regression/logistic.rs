//! Logistic regression on one feature, with no penalty.
//!
//! A minimiser exists exactly when the classes overlap. See Albert and Anderson, On the existence
//! of maximum likelihood estimates in logistic regression models, Biometrika 71 (1984).

use super::logistic_rows::LogisticRows;
use super::{ModelError, mean_loss, names, rows};
use crate::scaling::{Axis, Scaling};
use formula::Objective;
use math::geometry::{Point, Xy, xy};
use math::number;

const MOST_STEPS: usize = 500;
const MOST_HALVINGS: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LogisticFit {
    Minimum {
        w: f64,
        b: f64,
        loss: f64,
    },
    /// There is no minimiser: the loss falls towards `infimum` as the curve steepens into a step at
    /// x = `boundary`. That is 0 unless both classes have points on the boundary itself.
    Separable {
        boundary: f64,
        /// Whether the positive class lies at the greater x, so that w grows without end.
        rises: bool,
        infimum: f64,
    },
}

/// The points with y as −1 or +1.
fn signed(points: &[Xy]) -> Result<Vec<Xy>, String> {
    let negative = if points.iter().any(|at| at.y == -1.0) { -1.0 } else { 0.0 };
    let sign = |(index, at): (usize, &Xy)| match at.y {
        1.0 => Ok(*at),
        y if y == negative => Ok(xy(at.x, -1.0)),
        y => Err(format!(
            "Logistic regression needs two classes, written 0 and 1 or −1 and 1, and point {} has \
             y = {}.",
            index + 1,
            number::short(y)
        )),
    };
    points.iter().enumerate().map(sign).collect()
}

pub fn objective(points: &[Xy]) -> Result<Objective, ModelError> {
    let points = signed(points)?;
    let rows = rows(&points)?;
    let digest = Box::new(LogisticRows::of(&points));
    mean_loss("ln(1 + e^(-y*(w*x + b)))", &names(["w", "b"]), rows, Some(digest))
}

pub fn fit_logistic(points: &[Xy]) -> Result<LogisticFit, String> {
    let points = signed(points)?;
    rows(&points)?;
    let [negative, positive] = [-1.0, 1.0].map(|label| {
        let xs = points.iter().filter(|at| at.y == label).map(|at| at.x);
        xs.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], x| [low.min(x), high.max(x)])
    });
    if negative[0] > negative[1] || positive[0] > positive[1] {
        return Err("Logistic regression needs two classes, and these points have one.".into());
    }
    if negative == positive && negative[0] == negative[1] {
        return Err(format!(
            "Every point has the same x, {}, so the loss has a flat valley and no single lowest \
             point.",
            number::short(negative[0])
        ));
    }
    let overlap = [negative[0].max(positive[0]), negative[1].min(positive[1])];
    let middle = overlap[0].midpoint(overlap[1]);
    let rises = negative[1] <= positive[0];
    if rises || positive[1] <= negative[0] {
        let infimum = if overlap[0] == overlap[1] { loss_of_ties(&points, middle) } else { 0.0 };
        return Ok(LogisticFit::Separable { boundary: middle, rises, infimum });
    }
    // The curvature comes from where the classes overlap, so measuring from there keeps its digits.
    let inside = |at: &&Xy| (overlap[0]..=overlap[1]).contains(&at.x);
    let mixed: Vec<Xy> = points.iter().filter(inside).copied().collect();
    let axis = Axis {
        shift: Axis::of(Scaling::Centred, &mixed).shift,
        scale: Axis::of(Scaling::Standardised, &points).scale,
    };
    let loss = objective(&axis.apply(&points)).map_err(|error| error.message)?;
    newton(&loss)
        .map(|at| (axis.original_line([at[0], at[1]]), loss.value(&at)))
        .filter(|(line, _)| line.iter().all(|it| it.is_finite()))
        .map(|([w, b], loss)| LogisticFit::Minimum { w, b, loss })
        .ok_or("The values of x span too many orders of magnitude for an exact fit.".into())
}

/// Points on the boundary are best given the share of their own class there as its probability.
fn loss_of_ties(points: &[Xy], boundary: f64) -> f64 {
    let count = |label| points.iter().filter(|&&at| at == xy(boundary, label)).count() as f64;
    let (negative, positive) = (count(-1.0), count(1.0));
    let surprise = |own: f64| own * ((negative + positive) / own).ln();
    (surprise(negative) + surprise(positive)) / points.len() as f64
}

/// Damped Newton, as in Boyd and Vandenberghe, Convex Optimization, section 9.5. It stops when the
/// gradient is no more than its own rounding.
fn newton(loss: &Objective) -> Option<Point> {
    let mut at = Point::zero(2);
    for _ in 0..MOST_STEPS {
        let ((value, g), h, noise) =
            (loss.value_and_gradient(&at), loss.hessian(&at), loss.rounding(&at));
        let determinant = h[0][0] * h[1][1] - h[0][1] * h[0][1];
        let step = Point::new(&[h[0][1] * g[1] - h[1][1] * g[0], h[0][1] * g[0] - h[0][0] * g[1]])
            * determinant.recip();
        if g.iter().zip(noise.gradient.iter()).all(|(slope, noise)| slope.abs() <= *noise) {
            return Some(at);
        }
        let falls = |&length: &f64| {
            loss.value(&(at + step * length))
                <= value + length * g.dot(&step) / 4.0 + 2.0 * noise.value
        };
        at = at + step * (0..MOST_HALVINGS).map(|halvings| 0.5f64.powi(halvings)).find(falls)?;
    }
    None
}

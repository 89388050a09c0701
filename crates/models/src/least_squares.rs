//! The line fit J(w, b) = Σ(wxᵢ + b − yᵢ)² / 2n, reduced to five numbers.
//!
//! With means x̄ and ȳ, the standard deviation σ of x and the best slope w*,
//!
//! ```text
//! J(w, b) = ((x̄w + b − ȳ)² + σ²(w − w*)²) / 2 + J*
//! ```
//!
//! No term is negative, so nothing cancels however far the data lie from the origin.

use math::geometry::{Xy, xy};
use math::number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moments {
    count: usize,
    mean: Xy,
    /// σ, which is zero exactly when every x is the same.
    spread: f64,
    /// w*, or zero where every slope is as good.
    slope: f64,
    least_loss: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub w: f64,
    pub b: f64,
    pub loss: f64,
    /// Of the Hessian, ascending.
    pub eigenvalues: [f64; 2],
}

/// One coordinate of the data, as mean + unit × deviation.
struct Centred {
    mean: f64,
    /// A power of two, so that dividing by it is exact.
    unit: f64,
    deviations: Vec<f64>,
}

impl Centred {
    fn of(points: &[Xy], coordinate: fn(&Xy) -> f64) -> Self {
        const EXPONENT_BITS: u64 = 0x7ff << 52;
        let largest = points.iter().map(coordinate).fold(f64::MIN_POSITIVE, |a, x| a.max(x.abs()));
        let unit = f64::from_bits(largest.to_bits() & EXPONENT_BITS);
        let mut deviations: Vec<f64> = points.iter().map(|at| coordinate(at) / unit).collect();
        let mut mean = 0.0;
        // The second pass removes what rounding left of the mean in the first.
        for _ in 0..2 {
            let shift = deviations.iter().sum::<f64>() / points.len() as f64;
            deviations.iter_mut().for_each(|deviation| *deviation -= shift);
            mean += shift;
        }
        Self { mean: mean * unit, unit, deviations }
    }
}

fn mean_product(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>() / a.len() as f64
}

/// The mean of one coordinate, and its root mean square deviation.
pub(super) fn mean_and_spread(points: &[Xy], coordinate: fn(&Xy) -> f64) -> (f64, f64) {
    let Centred { mean, unit, deviations } = Centred::of(points, coordinate);
    (mean, mean_product(&deviations, &deviations).sqrt() * unit)
}

impl Moments {
    pub fn of(points: &[Xy]) -> Result<Self, String> {
        if points.is_empty() {
            return Err("There are no points to fit a line to.".into());
        }
        if let Some(index) = points.iter().position(|point| !point.is_finite()) {
            return Err(format!("Point {} has a value that is not a finite number.", index + 1));
        }
        let (x, y) = (Centred::of(points, |at| at.x), Centred::of(points, |at| at.y));
        let variance = mean_product(&x.deviations, &x.deviations);
        let covariance = mean_product(&x.deviations, &y.deviations);
        let slope = if variance > 0.0 { covariance / variance } else { 0.0 };
        let mut residuals = y.deviations;
        residuals.iter_mut().zip(&x.deviations).for_each(|(y, x)| *y -= slope * x);
        let moments = Self {
            count: points.len(),
            mean: xy(x.mean, y.mean),
            spread: variance.sqrt() * x.unit,
            slope: slope * y.unit / x.unit + 0.0,
            least_loss: mean_product(&residuals, &residuals) / 2.0 * y.unit * y.unit,
        };
        if !(moments.slope.is_finite() && moments.least_loss.is_finite()) {
            return Err(too_large("slope or the loss"));
        }
        Ok(moments)
    }

    pub fn loss(&self, w: f64, b: f64) -> f64 {
        let lift = self.mean.x * w + b - self.mean.y;
        let tilt = self.spread * (w - self.slope);
        lift / 2.0 * lift + tilt / 2.0 * tilt + self.least_loss
    }

    /// Of the Hessian [[x̄² + σ², x̄], [x̄, 1]], ascending.
    pub fn eigenvalues(&self) -> [f64; 2] {
        let half_mean_square = (self.mean.x.powi(2) + self.spread.powi(2)) / 2.0;
        let large = half_mean_square + 0.5 + (half_mean_square - 0.5).hypot(self.mean.x);
        // Their product is σ². Taking the small one from the trace would lose its digits.
        [(self.spread / large * self.spread).min(large), large]
    }

    pub fn fit(&self) -> Result<Fit, String> {
        if self.spread == 0.0 {
            let cause = match self.count {
                1 => "There is only one point".into(),
                _ => format!("Every point has the same x, {}", number::short(self.mean.x)),
            };
            return Err(format!(
                "{cause}, so every line through {} fits equally well: \
                 the loss has a flat valley and no single lowest point.",
                number::point(&[self.mean.x, self.mean.y])
            ));
        }
        let (b, eigenvalues) = (self.mean.y - self.slope * self.mean.x, self.eigenvalues());
        if !(b.is_finite() && eigenvalues[1].is_finite()) {
            return Err(too_large("intercept or the curvature"));
        }
        Ok(Fit { w: self.slope, b, loss: self.least_loss, eigenvalues })
    }

    /// J as a formula whose size does not depend on the number of points.
    pub fn formula(&self) -> String {
        let lift = format!("({}*w + b{})^2", number::exact(self.mean.x), plus(-self.mean.y));
        let tilt = match self.spread {
            0.0 => String::new(),
            spread => format!(" + ({}*(w{}))^2", number::exact(spread), plus(-self.slope)),
        };
        format!("J(w, b) = ({lift}{tilt})/2{}", plus(self.least_loss))
    }
}

/// The text that adds `term` to a sum.
fn plus(term: f64) -> String {
    match term {
        0.0 => String::new(),
        ..0.0 => format!(" - {}", number::exact(-term)),
        _ => format!(" + {}", number::exact(term)),
    }
}

fn too_large(what: &str) -> String {
    format!("The {what} of this fit is too large to compute, beyond 10³⁰⁸. Rescale the data.")
}

//! Labelled rows of features, checked once and shared by their copies.

use crate::svm::checks;

use std::rc::Rc;

pub const MAX_ROWS: usize = 20_000;
pub const MAX_FEATURES: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Examples {
    values: Rc<[f64]>,
    features: usize,
    is_positive: Rc<[bool]>,
}

impl Examples {
    /// `values` holds one row after another, each of `features` numbers.
    pub fn new(values: &[f64], features: usize, is_positive: &[bool]) -> Result<Self, String> {
        let rows = values.len() / features.max(1);
        Self::check_size(rows, features)?;
        if values.len() != rows * features {
            return Err(format!("Each point needs {features} features, but the last has fewer."));
        }
        checks::labels(rows, is_positive)?;
        for (index, row) in values.chunks(features).enumerate() {
            checks::coordinates(index, row)?;
        }
        Ok(Self { values: values.into(), features, is_positive: is_positive.into() })
    }

    /// The limits, for a caller that can refuse before it reads the rows.
    pub fn check_size(rows: usize, features: usize) -> Result<(), String> {
        if rows > MAX_ROWS {
            Err(format!(
                "The limit with a kernel, or without exactly two features, is 20,000 rows, but there are {rows}."
            ))
        } else if !(1..=MAX_FEATURES).contains(&features) {
            Err(format!("A point must have from 1 to 64 features, but these have {features}."))
        } else {
            Ok(())
        }
    }

    pub fn count(&self) -> usize {
        self.is_positive.len()
    }

    pub fn features(&self) -> usize {
        self.features
    }

    pub fn row(&self, index: usize) -> &[f64] {
        &self.values[index * self.features..][..self.features]
    }

    pub fn is_positive(&self) -> &[bool] {
        &self.is_positive
    }

    /// yᵢ, which is ±1.
    #[inline(always)]
    pub fn label(&self, index: usize) -> f64 {
        2.0 * f64::from(self.is_positive[index]) - 1.0
    }

    /// The mean of the rows, each counted by the size of its weight.
    pub(super) fn mean(&self, weights: &[f64]) -> Vec<f64> {
        let total: f64 = weights.iter().map(|weight| weight.abs()).sum();
        // Measured from a row that counts, so that a constant feature's mean is exact.
        let origin = self.row(weights.iter().position(|&weight| weight != 0.0).unwrap_or(0));
        let mut sums = vec![0.0; self.features];
        for (index, weight) in weights.iter().enumerate() {
            for (feature, value) in self.row(index).iter().enumerate() {
                sums[feature] += weight.abs() * (value - origin[feature]);
            }
        }
        sums.iter().zip(origin).map(|(sum, origin)| origin + sum / total).collect()
    }

    /// The same examples with each feature measured from `centre`, in units that make its weighted
    /// mean square 1.
    pub(super) fn rescaled(&self, centre: &[f64], weights: &[f64]) -> Self {
        let total: f64 = weights.iter().map(|weight| weight.abs()).sum();
        let mut values = self.values.to_vec();
        for (feature, centre) in centre.iter().enumerate() {
            let offset = |index: usize| self.row(index)[feature] - centre;
            let share = |index: usize| weights[index].abs() / total;
            let unit = (0..self.count())
                .fold(0.0, |length: f64, index| length.hypot(share(index).sqrt() * offset(index)));
            for index in 0..self.count() {
                values[index * self.features + feature] =
                    if unit > 0.0 { offset(index) / unit } else { 0.0 };
            }
        }
        Self { values: values.into(), ..self.clone() }
    }
}

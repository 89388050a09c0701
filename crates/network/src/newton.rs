//! Newton's direction H⁻¹∇J, from the whole Hessian.

use crate::curvature::Hessian;
use crate::vector::{add_multiple, is_finite, largest_size};
use crate::{MAX_NEWTON_WEIGHTS, NetworkLoss};
use math::eigen::CANCELLED;

/// Turns the gradient in `slopes` into H⁻¹∇J, or into NaN where H is singular or too large.
pub fn solve_newton(loss: &NetworkLoss, at: &[f64], slopes: &mut [f64]) {
    if at.len() > MAX_NEWTON_WEIGHTS || solve(dense_hessian(loss, at), slopes).is_none() {
        slopes.fill(f64::NAN);
    }
}

fn dense_hessian(loss: &NetworkLoss, at: &[f64]) -> Vec<Vec<f64>> {
    let mut hessian = Hessian::new(loss, at);
    let row = |index: usize| {
        let (mut axis, mut row) = (vec![0.0; at.len()], vec![0.0; at.len()]);
        axis[index] = 1.0;
        hessian.multiply(&axis, &mut row);
        row
    };
    (0..at.len()).map(row).collect()
}

/// Gauss–Jordan elimination with complete pivoting, which shows a singular matrix by a pivot that
/// is only rounding error. The matrix need not be definite.
fn solve(mut rows: Vec<Vec<f64>>, right: &mut [f64]) -> Option<()> {
    let scales = balance(&mut rows)?;
    for ((row, entry), scale) in rows.iter_mut().zip(&*right).zip(&scales) {
        row.push(entry * scale);
    }
    let count = right.len();
    let mut columns = Vec::new();
    for done in 0..count {
        let (mut size, mut chosen) = (0.0, done);
        for (index, row) in rows.iter().enumerate().skip(done) {
            let largest = largest_size(&row[..count]);
            if largest > size {
                (size, chosen) = (largest, index);
            }
        }
        if size <= CANCELLED {
            return None;
        }
        rows.swap(done, chosen);
        let pivot = rows[done].clone();
        let column = pivot.iter().position(|entry| entry.abs() == size)?;
        for (_, row) in rows.iter_mut().enumerate().filter(|it| it.0 != done) {
            let factor = row[column] / pivot[column];
            add_multiple(row, -factor, &pivot);
            row[column] = 0.0;
        }
        columns.push(column);
    }
    for (row, column) in rows.iter().zip(columns) {
        right[column] = row[count] / row[column] * scales[column];
    }
    Some(())
}

/// Rescales the variables until each row's largest entry is near 1 (Ruiz), so that features in
/// unlike units do not pass for a singular matrix. Gives their scales, or None for a row of zeros.
fn balance(rows: &mut [Vec<f64>]) -> Option<Vec<f64>> {
    let mut scales = vec![1.0; rows.len()];
    for _ in 0..6 {
        let factors: Vec<f64> = rows.iter().map(|row| largest_size(row).sqrt().recip()).collect();
        for ((row, scale), own) in rows.iter_mut().zip(&mut scales).zip(&factors) {
            row.iter_mut().zip(&factors).for_each(|(entry, other)| *entry = *entry * own * other);
            *scale *= own;
        }
    }
    rows.iter().all(|row| is_finite(row)).then_some(scales)
}

//! What grids and profiles both ask of their sampled values.

use math::geometry::{round_step, snap};

/// The indices of the lowest and the highest finite value.
pub fn extremes(values: &[f64]) -> Option<[usize; 2]> {
    let (mut lowest, mut highest) = ((0, f64::INFINITY), (0, f64::NEG_INFINITY));
    for (index, &value) in values.iter().enumerate() {
        if value < lowest.1 && value.is_finite() {
            lowest = (index, value);
        }
        if value > highest.1 && value.is_finite() {
            highest = (index, value);
        }
    }
    lowest.1.is_finite().then_some([lowest.0, highest.0])
}

/// Those of `indices` whose values are finite, from the lowest value to the highest.
pub fn ascending(mut indices: Vec<usize>, values: &[f64]) -> Vec<usize> {
    indices.retain(|&index| values[index].is_finite());
    indices.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    indices
}

/// The round number that `lowest` and `highest` both stand for, if `noise` covers their difference.
pub fn shared_value(lowest: f64, highest: f64, noise: f64) -> Option<f64> {
    if lowest == highest {
        return Some(lowest);
    }
    // Beside a pole the bound on rounding is as large as the value, and says nothing.
    let is_small = noise < 1e-3 * lowest.abs().max(highest.abs()).max(1.0);
    (highest - lowest <= noise && is_small).then(|| snap(lowest, round_step(4.0 * noise)))
}

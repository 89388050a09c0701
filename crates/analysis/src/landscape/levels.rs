//! Chooses contour levels that spread over the view, however fast the objective grows.
//!
//! Levels are quantiles of the sampled values, at sin²(πu/2) for evenly spaced u. The area inside a
//! ring grows as its radius squared, so this spaces rings evenly round a minimum or a maximum.

use super::grid::Grid;
use super::samples;
use formula::Objective;
use math::geometry::{round_step, snap};
use std::f64::consts::FRAC_PI_2;

pub const MAX_LEVELS: usize = 250;
const SAMPLES_A_SIDE: usize = 48;
/// Neighbours in sorted order share one estimate of their rounding error.
const SAMPLES_PER_NOISE_ESTIMATE: usize = 128;

/// At most `count` levels, ascending, and none for a constant objective.
pub fn choose(objective: &Objective, grid: &Grid, count: usize) -> Vec<f64> {
    let values = distinct_values(objective, grid);
    if values.len() < 2 || grid.constant(objective).is_some() {
        return Vec::new();
    }
    let quantile = |level: f64| {
        let share = (FRAC_PI_2 * level / (count + 1) as f64).sin().powi(2);
        let position = share * (values.len() - 1) as f64;
        let below = (position as usize).min(values.len() - 2);
        let beyond = position - below as f64;
        values[below] * (1.0 - beyond) + values[below + 1] * beyond
    };
    let mut levels: Vec<f64> = Vec::new();
    for index in 1..=count {
        let [below, level, above] = [-1.0, 0.0, 1.0].map(|offset| quantile(index as f64 + offset));
        let round = snap(level, round_step((level - below).min(above - level) / 8.0));
        if round.is_finite() && levels.last().is_none_or(|&last| round > last) {
            levels.push(round);
        }
    }
    levels
}

/// How many of the ascending `levels` a value reaches: all of them if it is NaN. The search starts
/// from the band of a `neighbour`, which is nearly always the same or the next.
#[inline(always)]
pub fn band(levels: &[f64], value: f64, neighbour: usize) -> usize {
    let mut band = neighbour;
    while band < levels.len() && (value >= levels[band] || value.is_nan()) {
        band += 1;
    }
    while band > 0 && value < levels[band - 1] {
        band -= 1;
    }
    band
}

/// Sampled values, ascending. A plateau counts once, so that it neither takes all the levels nor
/// gets contours of its rounding noise.
fn distinct_values(objective: &Objective, grid: &Grid) -> Vec<f64> {
    let mut samples: Vec<usize> = Vec::new();
    for row in (0..=grid.rows).step_by(grid.rows / SAMPLES_A_SIDE + 1) {
        let stride = grid.columns / SAMPLES_A_SIDE + 1;
        // Staggered rows sample a valley along an axis at more depths.
        let columns = (samples.len() / SAMPLES_A_SIDE % stride..=grid.columns).step_by(stride);
        samples.extend(columns.map(|column| row * (grid.columns + 1) + column));
    }
    samples.extend(grid.extremes.into_iter().flatten());
    let mut values: Vec<f64> = Vec::new();
    let ascending = samples::ascending(samples, &grid.values);
    for neighbours in ascending.chunks(SAMPLES_PER_NOISE_ESTIMATE) {
        let noise = 2.0 * grid.noise(objective, neighbours[0]);
        let noise = if noise.is_finite() { noise } else { 0.0 };
        for &index in neighbours {
            if values.last().is_none_or(|last| grid.values[index] - last > noise) {
                values.push(grid.values[index]);
            }
        }
    }
    values
}

//! Where to sample a window, and what to make of the sampled values.

use math::geometry::{MAX_DIMENSION, Point, Range, Xy, round_step, snap, xy};
use math::order;
use wide::f64x2;

/// The point that lies the given share of the way along each side of the window.
pub fn point_at(window: &[Range], shares: &[f64]) -> Point {
    window.iter().zip(shares).map(|(range, &share)| range.at(share)).collect()
}

/// Points that fill the unit cube evenly, from its centre on: multiples of the square roots of
/// primes, modulo 1.
pub fn evenly_spread(index: usize, dimension: usize) -> Point {
    const PRIMES: [f64; MAX_DIMENSION] = [2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0, 19.0];
    PRIMES[..dimension].iter().map(|prime| (0.5 + index as f64 * prime.sqrt()).fract()).collect()
}

/// Every point with one of the `marks` of each axis, row by row, in one variable or two.
pub fn lattice(dimension: usize, marks: &dyn Fn(usize) -> Vec<f64>) -> Vec<Point> {
    let (xs, mut points) = (marks(0), Vec::new());
    for y in if dimension == 1 { vec![0.0] } else { marks(1) } {
        points.extend(xs.iter().map(|&x| Point::new(&[x, y][..dimension])));
    }
    points
}

/// The highest point within `reach` of `start`, found by steps either way that halve each time.
/// It passes over heights that are NaN.
pub fn climb(height: &dyn Fn(f64) -> f64, start: f64, mut reach: f64, halvings: usize) -> Xy {
    let mut best = xy(start, height(start));
    for _ in 0..halvings {
        reach /= 2.0;
        for position in [best.x - reach, best.x + reach] {
            let near = xy(position, height(position));
            if near.y > best.y {
                best = near;
            }
        }
    }
    best
}

/// How many of the first `values` are at least `floor` and under `ceiling`. Neighbouring samples
/// are mostly alike, so they are taken four at a time.
#[inline(always)]
pub fn count_within(values: &[f64], floor: f64, ceiling: f64) -> usize {
    let (low, high) = (f64x2::splat(floor), f64x2::splat(ceiling));
    let inside = |pair: f64x2| pair.simd_ge(low) & pair.simd_lt(high);
    let mut rest = values;
    while let [a, b, c, d, after @ ..] = rest
        && (inside(f64x2::from_array([*a, *b])) & inside(f64x2::from_array([*c, *d]))).all()
    {
        rest = after;
    }
    while let [value, after @ ..] = rest
        && (floor..ceiling).contains(value)
    {
        rest = after;
    }
    values.len() - rest.len()
}

/// The indices of the lowest and the highest finite value.
pub fn extremes(values: &[f64]) -> Option<[usize; 2]> {
    let (mut lowest, mut highest) = ((0, f64::INFINITY), (0, f64::NEG_INFINITY));
    let mut index = 0;
    while let Some(&value) = values.get(index) {
        if value < lowest.1 && value.is_finite() {
            lowest = (index, value);
        }
        if value > highest.1 && value.is_finite() {
            highest = (index, value);
        }
        index += 1 + count_within(&values[index + 1..], lowest.1, highest.1);
    }
    lowest.1.is_finite().then_some([lowest.0, highest.0])
}

/// Those of `indices` whose values are finite, from the lowest value to the highest.
pub fn ascending(mut indices: Vec<usize>, values: &[f64]) -> Vec<usize> {
    indices.retain(|&index| values[index].is_finite());
    order::sorted_by(&indices, &|&index| values[index])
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

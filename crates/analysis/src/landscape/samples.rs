//! Where to sample a window, and what to make of the sampled values.

use math::geometry::{MAX_DIMENSION, Point, Range, Xy, round_step, snap, xy};
use math::order;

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

/// The indices of the lowest and the highest finite value.
pub fn extremes(values: &[f64]) -> Option<[usize; 2]> {
    let (mut lowest, mut highest) = ((0, f64::INFINITY), (0, f64::NEG_INFINITY));
    for (index, &value) in values.iter().enumerate() {
        if (lowest.1 <= value && value <= highest.1) || !value.is_finite() {
            continue;
        }
        if value < lowest.1 {
            lowest = (index, value);
        }
        if value > highest.1 {
            highest = (index, value);
        }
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

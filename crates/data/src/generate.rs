//! Made-up data with a known answer.
//!
//! `noise` is a standard deviation, and about 0 to 2 is its useful range. It scales the same draws,
//! so points slide as it changes, and a larger `count` keeps the earlier points. Coordinates have
//! three decimals, which keeps links short.

use math::geometry::{Xy, xy};
use math::random::{Random, Stream};

/// y = 2x + 1 plus noise, for x from 0 to 4.
pub fn line(count: usize, noise: f64, seed: u32) -> Vec<Xy> {
    along(|x| 2.0 * x + 1.0, count, noise, seed)
}

/// y = 2e^(x/2) plus noise, for x from 0 to 4.
pub fn growth(count: usize, noise: f64, seed: u32) -> Vec<Xy> {
    // By its series, since the last digit of `exp` differs between machines.
    let exp = |u: f64| (1..30).rev().fold(1.0, |tail, n| 1.0 + tail * u / f64::from(n));
    along(|x| 2.0 * exp(x / 2.0), count, noise, seed)
}

/// Points scattered around (1, 1) and (3, 3) in turn, and their labels, −1 and +1.
pub fn blobs(count: usize, noise: f64, seed: u32) -> (Vec<Xy>, Vec<f64>) {
    let mut random = Random::new(seed, Stream::Points);
    let point = |index: usize| {
        let label = if index.is_multiple_of(2) { -1.0 } else { 1.0 };
        let mut coordinate = || rounded(2.0 + label + noise * random.bell());
        (xy(coordinate(), coordinate()), label)
    };
    (0..count).map(point).unzip()
}

fn along(curve: impl Fn(f64) -> f64, count: usize, noise: f64, seed: u32) -> Vec<Xy> {
    let mut random = Random::new(seed, Stream::Points);
    let point = |_| {
        let x = rounded(4.0 * random.uniform());
        xy(x, rounded(curve(x) + noise * random.bell()))
    };
    (0..count).map(point).collect()
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

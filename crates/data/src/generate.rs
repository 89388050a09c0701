//! Made-up data with a known answer.
//!
//! `noise` is a standard deviation, and about 0 to 2 is its useful range. It scales the same draws,
//! so points slide as it changes, and a larger `count` keeps the earlier points. Coordinates have
//! three decimals, which keeps links short.

use math::geometry::{Xy, xy};
use math::random::{Random, Stream};
use std::f64::consts::GOLDEN_RATIO;

/// Points, and their labels, which are −1 and +1 in turn.
pub type Labelled = (Vec<Xy>, Vec<f64>);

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

/// Points scattered around (1, 1) and (3, 3).
pub fn blobs(count: usize, noise: f64, seed: u32) -> Labelled {
    scattered(&|_, label| xy(2.0 + label, 2.0 + label), count, noise, seed)
}

/// Circles about the origin: of radius 1 for +1, and 2.5 for −1.
pub fn rings(count: usize, noise: f64, seed: u32) -> Labelled {
    let place = |share, label| Xy::at_degrees(360.0 * share) * (1.75 - 0.75 * label);
    scattered(&place, count, 0.35 * noise, seed)
}

/// Two half circles, each with one end inside the other.
pub fn moons(count: usize, noise: f64, seed: u32) -> Labelled {
    let place = |share, label| (Xy::at_degrees(180.0 * share) * 2.0 - xy(1.0, 0.5)) * label;
    scattered(&place, count, 0.5 * noise, seed)
}

/// Clouds around (±1.5, ±1.5), labelled by the sign of the product of those two numbers.
pub fn xor(count: usize, noise: f64, seed: u32) -> Labelled {
    let place = |share, label| xy(1.0, label) * if share < 0.5 { 1.5 } else { -1.5 };
    scattered(&place, count, noise, seed)
}

/// Two arms, each of a turn and a quarter.
pub fn spirals(count: usize, noise: f64, seed: u32) -> Labelled {
    let place = |share: f64, label| {
        // The root spaces the points evenly along an arm.
        let out = (0.03 + 0.97 * share).sqrt();
        Xy::at_degrees(540.0 * out) * (3.0 * out * label)
    };
    scattered(&place, count, 0.15 * noise, seed)
}

/// `place` takes a share of the way along a class's shape, and the label. The multiples of the
/// golden ratio cover the shape evenly, however many are taken.
fn scattered(place: &dyn Fn(f64, f64) -> Xy, count: usize, noise: f64, seed: u32) -> Labelled {
    let mut random = Random::new(seed, Stream::Points);
    let point = |index: usize| {
        let label = if index.is_multiple_of(2) { -1.0 } else { 1.0 };
        let centre = place(((index / 2) as f64 * GOLDEN_RATIO).fract(), label);
        let mut coordinate = |centre: f64| rounded(centre + noise * random.bell());
        (xy(coordinate(centre.x), coordinate(centre.y)), label)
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

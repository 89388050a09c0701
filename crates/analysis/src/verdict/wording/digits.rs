//! Numbers to as many digits as a verdict can claim.

use math::geometry::Point;
use math::number::{round_to, significant};

pub fn without_noise(point: &Point, noise: f64) -> Point {
    point.iter().map(|&x| if x.abs() < noise { 0.0 } else { x }).collect()
}

/// With enough digits to show two of the difference from 1.
pub fn apart_from_one(factor: f64) -> String {
    let digits = 2.0 - (factor - 1.0).abs().log10().floor();
    significant(factor, digits.clamp(4.0, 16.0) as usize)
}

pub fn roughly(value: f64, digits: usize) -> String {
    significant(round_to(value, digits), digits)
}

/// A bound on `value`, with two digits.
pub fn rounded_up(value: f64) -> String {
    let unit = 10_f64.powf(value.log10().floor() - 1.0).max(f64::MIN_POSITIVE);
    roughly((value / unit).ceil() * unit, 2)
}

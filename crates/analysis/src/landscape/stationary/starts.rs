//! The search in three variables or more: Newton's method from many starts, until they have long
//! stopped finding anything new.

use super::census::Census;
use super::newton::Aim;
use math::geometry::{MAX_DIMENSION, Point};

const LEAST_STARTS: usize = 300;
/// The search goes on until this many times the starts that its last find took.
const PERSISTENCE: usize = 4;
const AIMS: [Aim; 5] = [Aim::Any, Aim::Minimum, Aim::Any, Aim::Maximum, Aim::Any];

pub fn search(census: &mut Census) {
    let field = census.field;
    census.probe(&Point::zero(field.window.len()), 1.0, Aim::Any);
    let (mut index, mut last_find) = (0, 0);
    while index < LEAST_STARTS.max(PERSISTENCE * last_find) && !census.must_stop() {
        let shares = evenly_spread(index, field.window.len());
        if census.probe(&field.at(&shares), 1.0, AIMS[index % AIMS.len()]) {
            last_find = index;
        }
        index += 1;
    }
}

/// Points that fill the unit cube evenly, from its centre on: multiples of the square roots of
/// primes, modulo 1.
pub fn evenly_spread(index: usize, dimension: usize) -> Point {
    const PRIMES: [f64; MAX_DIMENSION] = [2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0, 19.0];
    PRIMES[..dimension].iter().map(|prime| (0.5 + index as f64 * prime.sqrt()).fract()).collect()
}

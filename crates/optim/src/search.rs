//! Line searches, on φ(r) = J(θ − rd).

use math::number::significant;

/// The constants of backtracking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Armijo {
    /// A step must gain this share of the fall that the slope promises.
    pub share: f64,
    /// What a rate that fails is multiplied by.
    pub shrink: f64,
}

impl Armijo {
    pub const USUAL: Self = Self { share: 1e-4, shrink: 0.5 };

    pub fn new(share: f64, shrink: f64) -> Result<Self, String> {
        let refusal = |range, value| {
            Err(format!("In backtracking, {range}, not {}.", significant(value, 15)))
        };
        match (share > 0.0 && share < 1.0, shrink > 0.0 && shrink <= 0.95) {
            (false, _) => refusal("the share c of the promised fall is between 0 and 1", share),
            (_, false) => refusal("the shrinking factor is above 0 and at most 0.95", shrink),
            _ => Ok(Self { share, shrink }),
        }
    }

    /// Enough for the rate to shrink by 2⁶⁰.
    pub fn most_tries(self) -> usize {
        1 + (-60.0 / self.shrink.log2()).ceil() as usize
    }

    /// The first of `rate`, shrunk again and again, with φ(r) ≤ φ(0) + c r φ′(0), and how often it was
    /// shrunk. The rate is 0 if there is none, as for a direction that points uphill.
    pub(super) fn search(
        self,
        mut rate: f64,
        [value, slope]: [f64; 2],
        height: &mut dyn FnMut(f64) -> f64,
    ) -> (f64, usize) {
        let (promised, tries) =
            (self.share * -slope, if slope <= 0.0 { self.most_tries() } else { 0 });
        for shrinkings in 0..tries {
            if height(rate) <= value - rate * promised {
                return (rate, shrinkings);
            }
            rate *= self.shrink;
        }
        (0.0, tries.saturating_sub(1))
    }
}

/// Of a search's probes: doubling passes every double in fewer than the first, and halving closes
/// any bracket in fewer than the second.
const MOST_STRIDES: usize = 2200;
const MOST_ROUNDS: usize = 200;

/// The least r > 0 at which φ stops falling: 0 if it does not fall at all, and None if it falls until
/// it overflows. `probe` gives φ and φ′, which are `start` at 0.
///
/// The strides double from `stride`. One is halved where the cubic through its ends might not fall
/// all the way (Fritsch and Carlson), so a dip is missed only if it is far narrower than its distance.
pub fn first_minimum(
    start: [f64; 2],
    mut stride: f64,
    probe: &mut dyn FnMut(f64) -> [f64; 2],
) -> Option<f64> {
    let (mut low, mut at_low) = (0.0, start);
    if start[1] >= 0.0 || start[1].is_nan() {
        return Some(0.0);
    }
    for _ in 0..MOST_STRIDES {
        let high = low + stride;
        let [value, slope] = probe(high);
        if value == f64::NEG_INFINITY || high.is_infinite() {
            return None;
        } else if slope >= 0.0 || !(value + slope).is_finite() {
            return Some(crossing(
                [low, high],
                [at_low[1], if value.is_finite() { slope } else { f64::NAN }],
                probe,
            ));
        }
        let (fall, promised) = (at_low[0] - value, -(at_low[1] + slope) * stride);
        if promised > 3.0 * fall + 1e-12 * value.abs() && stride > 1e-9 * low {
            stride *= 0.5;
        } else {
            (low, at_low, stride) = (high, [value, slope], 2.0 * stride);
        }
    }
    None
}

/// Where φ′ stops being negative, by false position with the Illinois halving. It bisects where the
/// far end has no slope to go by.
fn crossing(
    mut ends: [f64; 2],
    mut slopes: [f64; 2],
    probe: &mut dyn FnMut(f64) -> [f64; 2],
) -> f64 {
    let (negligible, mut last_side) = (-1e-14 * slopes[0], 2);
    for round in 0..MOST_ROUNDS {
        let [low, high] = ends;
        let secant = low + (high - low) * (slopes[0] / (slopes[0] - slopes[1]));
        let is_useful = low < secant && secant < high && round % 4 != 3;
        let middle = if is_useful { secant } else { low.midpoint(high) };
        if high - low <= 2.0 * f64::EPSILON * high {
            break;
        }
        let [value, slope] = probe(middle);
        let slope = if value.is_finite() { slope } else { f64::NAN };
        if is_useful && slope.abs() <= negligible {
            return middle;
        }
        let side = usize::from(slope >= 0.0 || slope.is_nan());
        (ends[side], slopes[side]) = (middle, slope);
        if side == std::mem::replace(&mut last_side, side) {
            slopes[1 - side] *= 0.5;
        }
    }
    ends[usize::from(slopes[1] == 0.0)]
}

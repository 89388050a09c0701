//! How outputs are scored against targets.

use crate::pair::{Exponential, Pair, Strip, ZERO, at_least, numbers_mut, total, twice};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Criterion {
    /// (f − y)²/2, of one output.
    Squared,
    /// −ln of the chance given to the true class: by a sigmoid of one output, or a softmax of more.
    CrossEntropy,
}

/// A sum of terms x + ln(1 + e). As Σ ln(1 + e) = ln Π(1 + e), a tile takes one logarithm.
#[derive(Clone, Copy)]
struct Sum {
    plain: Pair,
    /// Π(1 + e) − 1, which keeps the digits of a small loss. Each e is under the number of classes.
    excess: Pair,
}

impl Criterion {
    /// The summed loss of a tile's `rows`. Writes each row's slopes in its outputs, and for
    /// cross-entropy replaces the outputs with chances, which [`Self::curve`] reads.
    #[inline(never)]
    pub(crate) fn score(
        self,
        outputs: &mut [Strip],
        targets: &Strip,
        slopes: &mut [Strip],
        rows: usize,
    ) -> f64 {
        let exponential = Exponential::new();
        let (mut sum, one) = (Sum { plain: ZERO, excess: ZERO }, exponential.one);
        for (pair, &target) in targets[..rows.div_ceil(2)].iter().enumerate() {
            let [mut plain, mut excess] = match (self, &mut *outputs) {
                (Self::Squared, outputs) => {
                    let error = outputs[0][pair] - target;
                    slopes[0][pair] = error;
                    [error * twice(0.5) * error, ZERO]
                }
                (Self::CrossEntropy, [output]) => {
                    // With u the score against the true class, the loss is max(u, 0) + ln(1 + e^−|u|).
                    let sign = one - (target + target);
                    let against = sign * output[pair];
                    let [above, below] = exponential.fading(against);
                    let small = above / below;
                    let large = one / (one + small);
                    slopes[0][pair] = sign * against.simd_lt(ZERO).select(small * large, large);
                    output[pair] = small * large;
                    [at_least(against, ZERO) + against * ZERO, small]
                }
                (Self::CrossEntropy, outputs) => {
                    softmax(&exponential, outputs, target, slopes, pair)
                }
            };
            if 2 * pair + 1 == rows {
                [plain, excess] =
                    [plain, excess].map(|it| Pair::from_array([it.to_array()[0], 0.0]));
            }
            sum.plain += plain;
            sum.excess = sum.excess * (one + excess) + excess;
        }
        clear_spare(slopes, rows);
        let [first, second] = sum.excess.to_array();
        match self {
            Self::Squared => total(sum.plain),
            Self::CrossEntropy => total(sum.plain) + libm::log1p(first * (1.0 + second) + second),
        }
    }

    /// Multiplies a change in the outputs by the Hessian of each row's loss in them: 1, p(1 − p), or
    /// diag p − ppᵀ.
    pub(crate) fn curve(self, chances: &[Strip], changes: &mut [Strip], rows: usize) {
        for pair in 0..if self == Self::Squared { 0 } else { rows.div_ceil(2) } {
            if let [chance] = chances {
                changes[0][pair] *= chance[pair] * (Pair::ONE - chance[pair]);
                continue;
            }
            // The matrix sends a constant to 0. Taking off the likeliest class's change first keeps
            // its product from cancelling where that class is nearly certain.
            let (mut most, mut centre, mut mean) = (ZERO, ZERO, ZERO);
            for (chance, change) in chances.iter().zip(&*changes) {
                centre = most.simd_lt(chance[pair]).select(change[pair], centre);
                most = at_least(most, chance[pair]);
            }
            for (chance, change) in chances.iter().zip(&*changes) {
                mean += chance[pair] * (change[pair] - centre);
            }
            for (chance, change) in chances.iter().zip(&mut *changes) {
                change[pair] = chance[pair] * (change[pair] - centre - mean);
            }
        }
        clear_spare(changes, rows);
    }
}

/// With m the greatest score and y the true class, the loss is m − z_y + ln Σe^(z − m).
#[inline(always)]
fn softmax(
    exponential: &Exponential,
    outputs: &mut [Strip],
    target: Pair,
    slopes: &mut [Strip],
    pair: usize,
) -> [Pair; 2] {
    let one = exponential.one;
    let most = outputs.iter().fold(outputs[0][pair], |most, it| at_least(most, it[pair]));
    let (mut class, mut shortfall, mut own, mut others) = (ZERO, ZERO, ZERO, ZERO);
    for output in &mut *outputs {
        let (is_true, gap) = (class.simd_eq(target), most - output[pair]);
        let [above, below] = exponential.fading(gap);
        // A score that has overflowed makes the loss NaN, whichever class has it.
        shortfall += (gap & is_true) + output[pair] * ZERO;
        output[pair] = above / below;
        own += output[pair] & is_true;
        others += output[pair] & !is_true;
        class += one;
    }
    let (share, mut class) = (one / (own + others), ZERO);
    for (output, slope) in outputs.iter_mut().zip(slopes) {
        output[pair] *= share;
        slope[pair] = class.simd_eq(target).select(-others * share, output[pair]);
        class += one;
    }
    [shortfall, others + (own - one)]
}

/// The copy of an odd row out must add nothing to a gradient.
fn clear_spare(slopes: &mut [Strip], rows: usize) {
    if rows % 2 == 1 {
        slopes.iter_mut().for_each(|strip| numbers_mut(strip)[rows] = 0.0);
    }
}

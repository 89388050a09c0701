//! Sequential minimal optimisation (Platt, 1998): one weight rises and another falls by as much.
//!
//! Along that line the dual is a parabola with slope rᵢ − rⱼ and curvature Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.

use super::Model;
use super::gram::Gram;
use super::lanes::{Greatest, Lanes};
use super::working_set::WorkingSet;

/// The least curvature that is divided by, as a share of the kernel's values. It is about their rounding.
pub const FLATTEST: f64 = 32.0 * f64::EPSILON;
/// The same where those values are zero.
pub const TINY: f64 = 1e-120;

impl WorkingSet {
    /// Takes up to `count` steps. In each, the highest residual that can rise is paired with the one
    /// that would gain most if no bound stopped it (Fan, Chen and Lin, 2005).
    pub fn move_pairs(&mut self, count: usize, gram: &mut Gram) {
        let mut rising = self.highest_rising().0;
        for _ in 0..count {
            self.load_row(rising, gram);
            let (falling, gain) = self.best_partner(rising);
            if gain <= 0.0 || self.bar_rising[rising] < 0.0 {
                return;
            }
            self.load_row(falling, gram);
            let (length, _) = self.move_pair([rising, falling]);
            rising = self.follow_pair([rising, falling], length);
            self.work += 4 * self.members.len() + 200;
        }
    }

    fn best_partner(&mut self, rising: usize) -> (usize, f64) {
        let [top, own, least, zero] = [
            self.residuals[rising],
            self.diagonal[rising],
            FLATTEST * self.sizes[rising] + TINY,
            0.0,
        ];
        let (top, own, least, zero) =
            (Lanes::all(top), Lanes::all(own), Lanes::all(least), Lanes::all(zero));
        let (row, mut greatest) = (&*self.rows[rising], Greatest::new());
        repeat!(block in row.blocks() => {
            let slope = (top - self.residuals.block(block) + self.bar_falling.block(block)).max(zero);
            let curvature = own + self.diagonal.block(block) - row.block(block) - row.block(block);
            greatest.write(&mut self.merits, block, slope * slope / curvature.max(least));
        });
        greatest.find(&self.merits)
    }

    /// Updates the residuals after a step, and in the same pass finds the highest that can rise.
    fn follow_pair(&mut self, [rising, falling]: [usize; 2], length: f64) -> usize {
        let (rising, falling, length) =
            (&*self.rows[rising], &*self.rows[falling], Lanes::all(length));
        let mut greatest = Greatest::new();
        repeat!(block in rising.blocks() => {
            let change = length * (falling.block(block) - rising.block(block));
            let residual = self.residuals.block(block) + change;
            self.residuals.set_block(block, residual);
            greatest.write(&mut self.merits, block, residual + self.bar_rising.block(block));
        });
        greatest.find(&self.merits).0
    }

    /// Moves the weights to the top of the parabola. Says how far, and whether a bound came first.
    fn move_pair(&mut self, [rising, falling]: [usize; 2]) -> (f64, bool) {
        let curvature =
            self.diagonal[rising] + self.diagonal[falling] - 2.0 * self.rows[rising][falling];
        let slope = self.residuals[rising] - self.residuals[falling];
        let to_top = slope / curvature.max(FLATTEST * self.sizes[rising] + TINY);
        let room = self.room(rising, 1.0).min(self.room(falling, -1.0));
        let length = to_top.min(room);
        self.shift_weight(rising, length);
        self.shift_weight(falling, -length);
        (length, room < to_top)
    }
}

/// One step of SMO, as it is taught.
#[derive(Clone, Debug)]
pub struct PairStep {
    /// The point whose aᵢyᵢ rose, and the one whose aᵢyᵢ fell by as much.
    pub pair: [usize; 2],
    /// Their multipliers.
    pub before: [f64; 2],
    pub after: [f64; 2],
    /// Whether a multiplier reached 0 or C short of the best point on the line.
    pub is_clipped: bool,
    /// All the multipliers after the step, with their primal and dual values.
    pub model: Model,
}

impl Model {
    /// The step on the pair that most violates the conditions for an optimum. There is none at the
    /// optimum, or where the dual has no top because one point is in both classes of a hard margin.
    pub fn pair_step(&self) -> Option<PairStep> {
        let (problem, all) = (&self.problem, Vec::from_iter(0..self.margins.len()));
        let signed = |value: &dyn Fn(usize) -> f64| -> Vec<f64> {
            all.iter().map(|&index| problem.examples.label(index) * value(index)).collect()
        };
        // These are the residuals less b, and only their differences matter.
        let residuals = signed(&|index| 1.0 - self.margins[index]);
        let weights = signed(&|index| self.multipliers[index]);
        let mut set = WorkingSet::new(problem, all, &weights, &residuals);
        if set.violation() <= set.noise().max(1e-9) {
            return None;
        }
        let pair = [set.highest_rising().0, set.lowest_falling().0];
        set.load_row(pair[0], &mut Gram::new(problem));
        let (_, is_clipped) = set.move_pair(pair);
        let has_top = is_clipped || (set.noise() < 1e-3 && set.weights[pair[0]].abs() < 1e100);
        has_top.then(|| PairStep {
            pair,
            before: pair.map(|index| self.multipliers[index]),
            after: pair.map(|index| set.weights[index].abs()),
            is_clipped,
            model: Self::from_weights(problem, &set.weights[..weights.len()]),
        })
    }
}

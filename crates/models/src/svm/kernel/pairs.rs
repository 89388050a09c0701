//! Sequential minimal optimisation (Platt, 1998): one weight rises and another falls by as much.
//!
//! Along that line the dual is a parabola with slope rᵢ − rⱼ and curvature Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.

use super::Model;
use super::gram::Gram;
use super::lanes::Lanes;
use super::working_set::WorkingSet;

/// The least curvature that is divided by, as a share of the kernel's values. It is about their rounding.
pub const FLATTEST: f64 = 32.0 * f64::EPSILON;
/// The same where those values are zero.
pub const TINY: f64 = 1e-120;

impl WorkingSet {
    /// Moves the pair that would gain most if no bound stopped it, of those with the highest
    /// residual that can rise (Fan, Chen and Lin, 2005). The conditions must be violated.
    pub fn move_best_pair(&mut self, gram: &Gram) {
        let (rising, top) = self.highest_rising();
        self.load_row(rising, Some(gram));
        let (row, own) = (&self.rows[rising], Lanes::all(self.diagonal[rising]));
        let least = Lanes::all(FLATTEST * self.sizes[rising] + TINY);
        repeat!(block in row.blocks() => {
            let slope = (Lanes::all(top) - self.residuals.block(block)).max(Lanes::all(0.0));
            let curvature = own + self.diagonal.block(block) - row.block(block) - row.block(block);
            let gain = slope * slope / curvature.max(least);
            self.merits.set_block(block, gain + self.bar_falling.block(block));
        });
        let (falling, gain) = self.best();
        if gain > 0.0 {
            self.move_pair([rising, falling], Some(gram));
        }
    }

    /// Goes to the top of the parabola, and says whether a bound came first.
    fn move_pair(&mut self, pair @ [rising, falling]: [usize; 2], gram: Option<&Gram>) -> bool {
        self.load_row(rising, gram);
        self.load_row(falling, gram);
        let curvature =
            self.diagonal[rising] + self.diagonal[falling] - 2.0 * self.rows[rising][falling];
        let slope = self.residuals[rising] - self.residuals[falling];
        let to_top = slope / curvature.max(FLATTEST * self.sizes[rising] + TINY);
        let room = self.room(rising, 1.0).min(self.room(falling, -1.0));
        for (place, sign) in pair.into_iter().zip([1.0, -1.0]) {
            let old = self.weights[place];
            self.shift_weight(place, sign * to_top.min(room));
            self.follow_weight(place, old);
        }
        room < to_top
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
        let is_clipped = set.move_pair(pair, None);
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

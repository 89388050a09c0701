//! One round of the solver: the weights most in need are chosen, and improved among themselves.

use super::gram::Gram;
use super::newton::Newton;
use super::problem::Problem;
use super::working_set::WorkingSet;
use math::order;

/// Members besides the free weights.
const NEWCOMERS: usize = 192;
/// A working set's Gram matrix then takes 32 MB, and its factor 16 MB.
const MOST_MEMBERS: usize = 2048;
/// With more free weights than that, a small set gains as much for each row that it costs.
const FEW_MEMBERS: usize = 512;
/// A round cuts its members' violation to this share. More would be undone by the next round.
const CUT: f64 = 0.1;
/// Pairs that are moved between two looks at the violation.
const PAIRS_AT_ONCE: usize = 8;

pub struct Round {
    pub set: WorkingSet,
    target: f64,
    /// Whether no weight outside the set can undo its work.
    is_whole: bool,
    pair_work: usize,
    newton: Option<Newton>,
}

impl Round {
    /// There is none if the conditions for an optimum hold to within rounding.
    pub fn new(problem: &Problem, weights: &[f64], residuals: &[f64]) -> Option<Self> {
        let members = choose(problem, weights, residuals);
        let is_whole = members.len() == problem.count();
        let mut set = WorkingSet::new(problem, members, weights, residuals);
        let (violation, noise) = (set.violation(), set.noise());
        let target = if is_whole { noise } else { (CUT * violation).max(noise) };
        (violation > noise).then_some(Self { set, target, is_whole, pair_work: 0, newton: None })
    }

    /// Does a little, and says whether there is more to do.
    pub fn step(&mut self, gram: &Gram) -> bool {
        let set = &mut self.set;
        if let Some(newton) = &mut self.newton {
            return newton.step(set, gram, self.target);
        }
        repeat!(pair in PAIRS_AT_ONCE => set.move_best_pair(gram));
        let (members, free) = (set.members.len(), set.free_count());
        self.pair_work = self.pair_work.saturating_add(PAIRS_AT_ONCE * 8 * members);
        let (violation, newton_work) = (set.violation(), Newton::work_to_start(free));
        if set.noise() > 0.1 {
            return false;
        }
        // Pairs are given as much work as Newton's method would need, so neither wastes much.
        let is_met = violation <= self.target;
        let has_crawled = self.pair_work > newton_work.saturating_add(16 * members * members);
        let is_worth_finishing =
            !self.is_whole && violation < 0.01 && newton_work < 16 * members * members;
        if is_met && is_worth_finishing {
            self.target = 0.0;
        } else if is_met || !has_crawled {
            return !is_met;
        }
        self.newton = Some(Newton::new(set));
        true
    }
}

/// The free weights, and those that most want to rise and to fall, in equal numbers.
fn choose(problem: &Problem, weights: &[f64], residuals: &[f64]) -> Vec<usize> {
    let count = problem.count();
    let is_free = |index: usize| weights[index] != 0.0 && weights[index].abs() != problem.c;
    let mut is_member: Vec<bool> = (0..count).map(is_free).collect();
    let free = is_member.iter().filter(|&&is_free| is_free).count();
    let mut wanted = (NEWCOMERS + free / 2).min(MOST_MEMBERS.saturating_sub(free));
    if free + wanted + NEWCOMERS >= count && count <= MOST_MEMBERS {
        return (0..count).collect();
    }
    if wanted < NEWCOMERS {
        is_member.fill(false);
        wanted = FEW_MEMBERS;
    }
    let ascending = order::ascending(&residuals[..count]);
    for side in [0, 1] {
        let mut left = wanted / 2;
        for rank in 0..count {
            let index = ascending[if side == 0 { rank } else { count - 1 - rank }];
            if left > 0 && !is_member[index] && weights[index] != problem.range(index)[side] {
                (is_member[index], left) = (true, left - 1);
            }
        }
    }
    (0..count).filter(|&index| is_member[index]).collect()
}

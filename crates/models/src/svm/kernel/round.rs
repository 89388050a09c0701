//! One round of the solver: the weights most in need are chosen, and improved among themselves.

use super::gram::Gram;
use super::newton::Newton;
use super::problem::Problem;
use super::working_set::WorkingSet;
use math::order;

/// The least number of members besides the free weights.
const NEWCOMERS: usize = 192;
/// A working set's Gram matrix then takes 128 MB, and its factor 64 MB.
const MOST_MEMBERS: usize = 4096;
/// Pairs cut a round's violation to this share. More would be undone by the next round.
const CUT: f64 = 0.25;
/// The same where the next round will have to compute its rows again.
const DEEP_CUT: f64 = 0.01;
/// Pairs that are moved between two looks at the violation.
const PAIRS_AT_ONCE: usize = 8;

pub struct Round {
    pub set: WorkingSet,
    target: f64,
    /// The work on pairs since Newton's method last ran, in this round and earlier ones.
    pair_work: u64,
    newton: Option<Newton>,
}

impl Round {
    /// There is none if the conditions for an optimum hold to within rounding.
    pub fn after(
        last: Option<Self>,
        problem: &Problem,
        weights: &[f64],
        residuals: &[f64],
        gram: &mut Gram,
    ) -> Option<Self> {
        let pair_work =
            last.as_ref().filter(|last| last.newton.is_none()).map_or(0, |last| last.pair_work);
        let last = last.and_then(|last| Some((last.newton?.simplex, last.set.members)));
        let mut set =
            WorkingSet::new(problem, choose(problem, weights, residuals), weights, residuals);
        let (violation, noise) = (set.violation(), set.noise());
        if violation <= noise || violation.is_nan() {
            return None;
        }
        gram.leave_room_for(set.members.len());
        let cut =
            if gram.would_keep(set.free_count()) || problem.is_linear() { CUT } else { DEEP_CUT };
        // A few newcomers are added to the old factor for less than a new one would cost.
        let newton = last
            .filter(|(simplex, _)| violators(&set) <= 4 + simplex.corners.len() / 4)
            .map(|(simplex, members)| Newton::resume(simplex, &members, &set));
        Some(Self { set, target: (cut * violation).max(noise), pair_work, newton })
    }

    /// Does a little, and says whether there is more to do.
    pub fn step(&mut self, gram: &mut Gram) -> bool {
        let set = &mut self.set;
        if let Some(newton) = &mut self.newton {
            return newton.step(set, gram);
        }
        set.move_pairs(PAIRS_AT_ONCE, gram);
        let members = set.members.len() as u64;
        self.pair_work += PAIRS_AT_ONCE as u64 * 4 * members;
        if set.violation() <= self.target || set.noise() > 0.1 {
            return false;
        }
        // Pairs are given about as much work as Newton's method would need, so neither wastes much.
        if self.pair_work > Newton::work_to_start(set.free_count() as u64) + 2 * members * members {
            self.newton = Some(Newton::new(set));
        }
        true
    }
}
/// How many weights at a bound would leave it, if b were the residual of a free one.
fn violators(set: &WorkingSet) -> usize {
    let Some(b) = set.free().first().map(|&place| set.residuals[place]) else { return 0 };
    let wants_to_leave = |&place: &usize| {
        let is_at_bound = set.bar_rising[place] + set.bar_falling[place] < 0.0;
        is_at_bound && set.room(place, set.residuals[place] - b) > 0.0
    };
    (0..set.members.len()).filter(wants_to_leave).count()
}

/// The free weights, and those that most want to rise and to fall, in equal numbers. Ascending.
fn choose(problem: &Problem, weights: &[f64], residuals: &[f64]) -> Vec<usize> {
    let count = problem.count();
    let is_free = |index: usize| weights[index] != 0.0 && weights[index].abs() != problem.c;
    let mut is_member: Vec<bool> = (0..count).map(is_free).collect();
    let free = is_member.iter().filter(|&&is_free| is_free).count();
    let mut wanted = NEWCOMERS + free / 4;
    if 4 * (free + wanted) >= 3 * count && count <= MOST_MEMBERS {
        return (0..count).collect();
    }
    if free + wanted > MOST_MEMBERS {
        is_member.fill(false);
        wanted = MOST_MEMBERS;
    }
    for (side, sign) in [(0, 1.0), (1, -1.0)] {
        let (mut candidates, mut keys) = (Vec::with_capacity(count), Vec::with_capacity(count));
        repeat!(index in count => if !is_member[index] && weights[index] != problem.range(index)[side] {
            candidates.push(index);
            keys.push(sign * residuals[index]);
        });
        let mut left = keys.len().min(wanted / 2);
        if left == 0 {
            continue;
        }
        let last = order::select(&mut keys, left - 1);
        // Those that tie with the last take only the places that are left.
        left -= keys[..left].iter().filter(|&&key| key < last).count();
        for index in candidates {
            let is_tied = sign * residuals[index] == last && left > 0;
            left -= usize::from(is_tied);
            is_member[index] = is_tied || sign * residuals[index] < last;
        }
    }
    (0..count).filter(|&index| is_member[index]).collect()
}

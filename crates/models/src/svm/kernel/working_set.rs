//! A part of the problem, solved while the other weights are held still.

use super::gram::Gram;
use super::lanes::{Lanes, Vector};
use super::points::Points;
use super::problem::Problem;

/// Everything here is listed by a member's place in `members`.
pub struct WorkingSet {
    problem: Problem,
    pub members: Vec<usize>,
    pub weights: Vector,
    pub residuals: Vector,
    pub diagonal: Vector,
    pub sizes: Vector,
    /// 0 where a weight can rise, and −∞ where it cannot: added to a number, it bars that member.
    pub bar_rising: Vector,
    pub bar_falling: Vector,
    /// Room for a number for each member, of which the greatest is wanted.
    pub merits: Vector,
    /// Empty until loaded.
    pub rows: Vec<Vector>,
    points: Points,
    /// Multiplications and additions since this was last taken.
    pub work: usize,
}

impl WorkingSet {
    pub fn new(problem: &Problem, members: Vec<usize>, weights: &[f64], residuals: &[f64]) -> Self {
        let (count, gathered) = (members.len(), |values| Vector::gathered(values, &members));
        let mut set = Self {
            problem: problem.clone(),
            weights: Vector::zeros(count),
            residuals: gathered(residuals),
            diagonal: gathered(&problem.diagonal),
            sizes: gathered(&problem.sizes),
            bar_rising: Vector::filled(count, f64::NEG_INFINITY),
            bar_falling: Vector::filled(count, f64::NEG_INFINITY),
            merits: Vector::zeros(count),
            rows: vec![Vector::default(); count],
            points: Points::new(problem, &members),
            work: 0,
            members,
        };
        repeat!(place in count => set.set_weight(place, weights[set.members[place]]));
        set
    }

    pub fn range(&self, place: usize) -> [f64; 2] {
        self.problem.range(self.members[place])
    }

    /// The members strictly between their bounds.
    pub fn free(&self) -> Vec<usize> {
        let is_free = |&place: &usize| self.bar_rising[place] + self.bar_falling[place] == 0.0;
        (0..self.members.len()).filter(is_free).collect()
    }

    pub fn free_count(&self) -> usize {
        let mut count = Lanes::all(0.0);
        repeat!(block in self.weights.blocks() => {
            let bars = self.bar_rising.block(block) + self.bar_falling.block(block);
            count = count + (bars + Lanes::all(1.0)).max(Lanes::all(0.0));
        });
        count.sum() as usize
    }

    fn set_weight(&mut self, place: usize, weight: f64) {
        let ([low, high], bar) =
            (self.range(place), |is_open| if is_open { 0.0 } else { f64::NEG_INFINITY });
        self.weights[place] = weight;
        (self.bar_rising[place], self.bar_falling[place]) = (bar(weight < high), bar(weight > low));
    }

    /// How far a weight can go in the direction of `sign`.
    pub fn room(&self, place: usize, sign: f64) -> f64 {
        (self.range(place)[usize::from(sign > 0.0)] - self.weights[place]).abs()
    }

    /// Changes a weight but not the residuals. One that comes within rounding of a bound lands on it.
    pub fn shift_weight(&mut self, place: usize, change: f64) {
        let (old, bound) = (self.weights[place], self.range(place)[usize::from(change > 0.0)]);
        let slop = 4.0 * f64::EPSILON * old.abs().max(change.abs());
        let arrives = change != 0.0 && change.abs() >= self.room(place, change) - slop;
        self.set_weight(place, if arrives { bound } else { old + change });
    }

    /// Brings the residuals up to date with a weight that was `old`. Its row must be loaded.
    pub fn follow_weight(&mut self, place: usize, old: f64) {
        let change = self.weights[place] - old;
        self.residuals.add_multiple(-change, &self.rows[place]);
        self.work += self.residuals.len();
    }

    pub fn load_row(&mut self, place: usize, gram: Option<&Gram>) {
        if self.rows[place].blocks() > 0 {
            return;
        }
        let index = self.members[place];
        let (row, work) = match gram.and_then(|gram| gram.kept_row(index)) {
            Some(row) => (Vector::gathered(row, &self.members), 4 * self.members.len()),
            None => (self.points.row(self.problem.examples.row(index)), self.points.row_work()),
        };
        self.rows[place] = row;
        self.work += work;
    }

    /// The member with the greatest residual of those that can rise, and that residual.
    pub fn highest_rising(&mut self) -> (usize, f64) {
        repeat!(block in self.merits.blocks() => {
            self.merits.set_block(block, self.bar_rising.block(block) + self.residuals.block(block));
        });
        self.best()
    }

    /// The member with the least residual of those that can fall, and that residual.
    pub fn lowest_falling(&mut self) -> (usize, f64) {
        repeat!(block in self.merits.blocks() => {
            self.merits.set_block(block, self.bar_falling.block(block) - self.residuals.block(block));
        });
        let (place, negated) = self.best();
        (place, -negated)
    }

    /// The member of greatest merit, and that merit.
    pub fn best(&mut self) -> (usize, f64) {
        self.work += 2 * self.merits.len();
        self.merits.greatest()
    }

    /// By how much the conditions for an optimum fail. They hold if it is not above zero.
    pub fn violation(&mut self) -> f64 {
        self.highest_rising().1 - self.lowest_falling().1
    }

    /// The difference between two residuals that rounding alone would give.
    pub fn noise(&self) -> f64 {
        let (mut squares, mut sizes, mut total) =
            (Lanes::all(0.0), Lanes::all(0.0), Lanes::all(0.0));
        repeat!(block in self.weights.blocks() => {
            let (weight, size) = (self.weights.block(block), self.sizes.block(block));
            let multiplier = weight.max(Lanes::all(0.0) - weight);
            squares = squares + weight * weight * size;
            (sizes, total) = (sizes + multiplier * size, total + multiplier);
        });
        let typical_size = sizes.sum() / total.sum().max(f64::MIN_POSITIVE);
        2.0 * f64::EPSILON * (4.0 + squares.sum().sqrt() * typical_size.sqrt())
    }
}

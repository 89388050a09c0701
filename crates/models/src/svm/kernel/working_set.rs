//! A part of the problem, solved while the other weights are held still.

use super::gram::Gram;
use super::lanes::{Greatest, Lanes, Vector};
use super::pairs::TINY;
use super::points::Points;
use super::problem::Problem;
use std::rc::Rc;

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
    pub rows: Vec<Rc<Vector>>,
    /// The members alone, for rows that the whole matrix has no use or no room for.
    points: Option<Points>,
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
            rows: std::iter::repeat_n(Rc::default(), count).collect(),
            points: None,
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

    pub fn load_row(&mut self, place: usize, gram: &mut Gram) {
        if self.rows[place].blocks() > 0 {
            return;
        }
        let (problem, members, index) = (&self.problem, &self.members, self.members[place]);
        self.rows[place] = if members.len() == problem.count() {
            gram.row(index)
        } else if gram.has_row(index) || (gram.would_keep(members.len()) && !problem.is_linear()) {
            self.work += 2 * members.len();
            Rc::new(Vector::gathered(&gram.row(index), members))
        } else {
            let points = self.points.get_or_insert_with(|| Points::new(problem, members));
            self.work += points.row_work();
            Rc::new(points.row(problem.examples.row(index)))
        };
    }

    /// The member with the greatest residual of those that can rise, and that residual.
    pub fn highest_rising(&mut self) -> (usize, f64) {
        self.extreme(true)
    }

    /// The member with the least residual of those that can fall, and that residual.
    pub fn lowest_falling(&mut self) -> (usize, f64) {
        self.extreme(false)
    }

    fn extreme(&mut self, is_rising: bool) -> (usize, f64) {
        let (bar, sign) =
            if is_rising { (&self.bar_rising, 1.0) } else { (&self.bar_falling, -1.0) };
        let mut greatest = Greatest::new();
        repeat!(block in bar.blocks() => {
            let merit = bar.block(block) + Lanes::all(sign) * self.residuals.block(block);
            greatest.write(&mut self.merits, block, merit);
        });
        self.work += bar.len();
        let (place, merit) = greatest.find(&self.merits);
        (place, sign * merit)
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
        2.0 * f64::EPSILON * (4.0 + squares.sum().sqrt() * typical_size.sqrt()) + TINY * total.sum()
    }
}

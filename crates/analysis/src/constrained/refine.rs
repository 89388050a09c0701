//! Second looks, for what a search along edges can miss.

use super::balance::Signs;
use super::cells::Cells;
use super::edge::value_at;
use super::point_of;
use super::search::Search;
use formula::Objective;
use math::geometry::{Range, Xy, xy};

impl Search<'_> {
    /// A compass search from any feasible samples that are lower than the best candidate.
    pub fn descend_from_samples(&mut self, objective: &Objective, grid: &Cells) {
        const STARTS: usize = 24;
        const STEPS: usize = 300;
        let mut values = grid.values(objective);
        for constraint in &self.feasible.constraints {
            for (value, g) in values.iter_mut().zip(grid.values(&constraint.g)) {
                *value = if g == 0.0 || g < 0.0 && !constraint.is_equality() {
                    *value
                } else {
                    f64::NAN
                };
            }
        }
        let ceiling = self.best.first().map_or(f64::MAX, |&best| {
            value_at(objective, best) - self.ruler.noise(self.height, best)
        });
        let lower = values
            .into_iter()
            .zip(grid.corners())
            .filter(|&(value, at)| value < ceiling && self.is_in_window(at, 0.0));
        for (_, mut at) in
            math::order::sorted_by(&Vec::from_iter(lower), &|it| it.0).into_iter().take(STARTS)
        {
            let mut stride = grid.cell;
            self.offer(at);
            for _ in 0..STEPS {
                let ways = (0..8).map(|turn| Xy::at_degrees(45.0 * f64::from(turn)));
                let mut steps = ways.map(|way| at + xy(way.x * stride.x, way.y * stride.y));
                let is_better = |&next: &Xy| {
                    self.height.rise(at, next) < 0.0
                        && self.is_in_window(next, 0.0)
                        && self.feasible.holds(&self.ruler, next)
                };
                match steps.find(is_better) {
                    Some(next) => at = next,
                    None if self.ruler.is_within(1e-15, stride, at) => break,
                    None => stride = stride * 0.5,
                }
            }
            self.offer(at);
        }
    }

    /// A point that nothing balances may only be near the answer, with detail finer than a cell
    /// between them. So finer grids are laid round it.
    pub fn zoom(&mut self, objective: &Objective) {
        let before = self.best.clone();
        self.scan_closely(objective);
        // Past the tip of a cusp, rounding leaves a sliver that only seems feasible.
        if let (Some(&old), Some(&new)) = (before.first(), self.best.first())
            && !self.has_balance()
            && self.ruler.is_within(1e-4, new - old, old)
        {
            self.best = before;
        }
    }

    fn has_balance(&self) -> bool {
        self.best
            .iter()
            .any(|&at| self.feasible.balance(self.height, &self.ruler, at, Signs::Kept).is_balanced)
    }

    fn scan_closely(&mut self, objective: &Objective) {
        const CELLS: usize = 40;
        for share in [3e-2, 3e-3, 3e-4, 3e-5, 1e-6] {
            let Some(&at) = self.best.first().filter(|_| !self.has_balance()) else {
                return;
            };
            if share < 1e-2 && self.is_on_wall(at) {
                return;
            }
            let centre = point_of(objective, at);
            let window = self
                .window
                .iter()
                .zip(centre.iter())
                .map(|(range, &at)| Range::around(at, share * range.width()));
            self.scan(&Vec::from_iter(window), CELLS);
        }
    }

    pub fn is_on_wall(&self, at: Xy) -> bool {
        let is_end = |(range, value): (&Range, f64)| (range.share(value) - 0.5).abs() > 0.5 - 1e-12;
        self.window.iter().zip([at.x, at.y]).any(is_end)
    }

    /// Whether a minimum at `at` would have to have multipliers: all is smooth there, and the
    /// gradients of the active constraints are independent.
    pub fn is_regular(&self, objective: &Objective, at: Xy) -> bool {
        let balance = self.feasible.balance(self.height, &self.ruler, at, Signs::Kept);
        let (constraints, seams) = self.edges.split_at(self.feasible.constraints.len());
        let active = constraints.iter().filter(|g| self.ruler.touches(g, at)).count();
        let is_independent = match balance.normals[..] {
            [] | [_] => true,
            [(_, a), (_, b)] => super::edge::cross(a.unit(), b.unit()).abs() > 1e-3,
            _ => false,
        };
        let is_smooth =
            constraints.iter().chain([objective]).all(|it| it.is_total() && !it.has_kinks())
                || !seams.iter().any(|seam| self.ruler.touches(seam, at));
        is_smooth
            && is_independent
            && balance.normals.len() == active
            && balance.residual.is_finite()
    }
}

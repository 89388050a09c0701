//! The lowest feasible point among candidates. Each is checked against the true constraints and
//! the true height, so a spurious one does no harm.

use super::cells::Cells;
use super::edge::{Height, Ruler, value_at};
use super::feasible::Feasible;
use super::in_plane;
use crate::landscape::stationary;
use formula::Objective;
use math::geometry::{Range, Xy, xy};

/// In the unit of `Loss::cost`: about half a second.
const MOST_WORK: usize = 150_000_000;
const MOST_TIES: usize = 24;
const MOST_GAPS: usize = 4000;

pub(super) struct Search<'a> {
    pub feasible: &'a Feasible,
    pub height: Height<'a>,
    pub ruler: Ruler,
    pub edges: Vec<Objective>,
    /// Its candidates must lie in this, unless it is empty.
    pub window: &'a [Range],
    /// The lowest so far, and then any that are as low.
    pub best: Vec<Xy>,
    /// Points at which the height or a constraint has no value.
    pub gaps: Vec<Xy>,
}

impl<'a> Search<'a> {
    pub fn new(feasible: &'a Feasible, height: Height<'a>, ruler: Ruler) -> Self {
        let edges = feasible.edges.clone();
        Self { feasible, height, ruler, edges, window: &[], best: Vec::new(), gaps: Vec::new() }
    }

    pub fn is_spent(&self) -> bool {
        self.ruler.work.get() > MOST_WORK
    }

    /// With a rim of this share of its width.
    pub fn is_in_window(&self, at: Xy, rim: f64) -> bool {
        self.window
            .iter()
            .zip([at.x, at.y])
            .all(|(range, value)| range.padded(rim, rim).contains(value))
    }

    pub fn offer(&mut self, at: Xy) {
        match (self.gap_at(at), self.height) {
            (None, _) => self.compare(at),
            (Some(gap), Height::Distance(_)) => {
                self.beside_gap(gap).into_iter().for_each(|at| self.compare(at))
            }
            (Some(gap), Height::Of(_))
                if self.is_in_window(gap, 0.0) && self.gaps.len() < MOST_GAPS =>
            {
                self.gaps.push(gap)
            }
            _ => {}
        }
    }

    fn compare(&mut self, at: Xy) {
        let (rise, noise) = match self.best.first() {
            Some(&best) => (self.height.rise(best, at), self.ruler.noise(self.height, best)),
            None => (self.height.rise(at, at) - f64::MAX, 0.0),
        };
        let is_known = |&other: &Xy| self.ruler.is_within(1e-15, other - at, at);
        let is_needless =
            rise >= -noise && (self.best.len() == MOST_TIES || self.best.iter().any(is_known));
        let is_lower = rise <= noise && rise > f64::NEG_INFINITY;
        if !is_lower
            || is_needless
            || !self.is_in_window(at, 0.0)
            || !self.feasible.holds(&self.ruler, at)
        {
            return;
        } else if rise < -noise {
            self.best.clear();
        }
        self.best.push(at);
    }

    /// The lowest point along an edge, from the point of it near `seed`.
    pub fn follow(&mut self, edge: usize, seed: Xy, stride: f64) -> Option<Xy> {
        let edge = &self.edges[edge];
        let mut at = self.ruler.snap(edge, seed)?;
        if edge.dimension() == 2 {
            at =
                self.ruler.slide(edge, self.height, (at, stride), &|at| self.is_in_window(at, 0.1));
        }
        self.offer(at);
        Some(at)
    }

    fn offer_meeting(&mut self, pair: [usize; 2], seed: Xy) {
        if let Some(at) = self.ruler.meet(pair.map(|edge| &self.edges[edge]), seed) {
            self.offer(at);
        }
    }

    /// Tries every edge and every pair of them from one point.
    pub fn explore(&mut self, seed: Xy, stride: f64) {
        self.explore_among(&Vec::from_iter(0..self.edges.len()), seed, stride);
    }

    pub fn explore_among(&mut self, edges: &[usize], seed: Xy, stride: f64) {
        let feet =
            Vec::from_iter(edges.iter().map(|&edge| (edge, self.follow(edge, seed, stride))));
        for (index, &(a, foot)) in feet.iter().enumerate() {
            for &(b, other_foot) in &feet[..index] {
                let are_straight = [a, b].map(|edge| self.edges[edge].degree()) == [Some(1); 2];
                for seed in [Some(seed), foot, other_foot]
                    .into_iter()
                    .take(if are_straight { 1 } else { 3 })
                    .flatten()
                {
                    if self.edges[a].dimension() == 2 && !self.is_spent() {
                        self.offer_meeting([a, b], seed);
                    }
                }
            }
        }
    }

    /// A feasible set may lie between the samples of a grid, but then it holds a stationary point of a g.
    pub fn explore_specks(&mut self, window: &[Range]) {
        const MOST: usize = 12;
        let nudge =
            xy(0.8 * window[0].width(), 0.6 * window.get(1).map_or(0.0, |it| it.width())) * 1e-5;
        let feasible = self.feasible;
        for constraint in
            feasible.constraints.iter().filter(|it| it.g.degree().is_none_or(|degree| degree > 1))
        {
            let found = stationary::find(&constraint.g, window);
            let on_flats = found.flats.iter().map(|flat| flat.line[flat.line.len() / 2]);
            let mut specks = Vec::from_iter(
                found.points.iter().map(|it| it.at).chain(on_flats).map(|at| in_plane(&at)),
            );
            // The edge is far from any other, or the grid has seen it.
            specks.retain(|&at| {
                let (here, beyond) =
                    (value_at(&constraint.g, at), value_at(&constraint.g, at + nudge * 4e3));
                here * beyond <= 0.0 || self.ruler.touches(&constraint.g, at)
            });
            for &at in specks.iter().take(MOST) {
                self.offer(at);
                [1.0, -1.0].into_iter().for_each(|side| self.explore(at + nudge * side, nudge.x));
            }
        }
    }

    /// Finds the cells of a grid that each edge crosses, and starts from those that two edges come
    /// near, and from those that are lowest along an edge.
    pub fn scan(&mut self, window: &[Range], cells: usize) {
        let grid = Cells::new(window, cells);
        let crossed = grid.crossed_by(&self.edges, &self.ruler);
        let marked = Vec::from_iter((0..crossed.len()).filter(|&cell| crossed[cell] != 0));
        for &cell in marked.iter().filter(|_| window.len() == 2) {
            let near = grid.around(cell).fold(0, |all, other| all | crossed[other]);
            for a in bits(crossed[cell]) {
                for b in bits(near).filter(|&b| b < a || crossed[cell] >> b & 1 == 0) {
                    if !self.is_spent() {
                        self.offer_meeting([a, b], grid.centre(cell));
                    }
                }
            }
        }
        let mut feet: Vec<Option<Xy>> = vec![None; crossed.len()];
        for edge in 0..self.edges.len() {
            let own = Vec::from_iter(
                marked.iter().copied().filter(|&cell| crossed[cell] >> edge & 1 == 1),
            );
            for &cell in own.iter().take_while(|_| !self.is_spent()) {
                // Beside the end of a domain, the centre may be outside it.
                let seeds = [0.0, 0.5, -0.5].map(|share| grid.centre(cell) + grid.cell * share);
                feet[cell] =
                    seeds.into_iter().find_map(|seed| self.ruler.snap(&self.edges[edge], seed));
            }
            let found = || own.iter().filter_map(|&cell| Some((cell, feet[cell]?)));
            for (cell, at) in found() {
                let mut others = grid.around(cell).filter_map(|other| feet[other]);
                if !self.is_spent() && !others.any(|other| self.height.rise(at, other) < 0.0) {
                    self.follow(edge, at, grid.cell.x);
                }
            }
            found().for_each(|(_, at)| self.offer(at));
            own.iter().for_each(|&cell| feet[cell] = None);
        }
        self.leave_corner(grid.cell);
    }

    /// A slide may stop at a kink of its edge, with a lower point less than a cell beyond it.
    fn leave_corner(&mut self, cell: Xy) {
        let Some(&corner) = self.best.first().filter(|_| cell.y != 0.0) else { return };
        let touching = Vec::from_iter(
            (0..self.edges.len()).filter(|&edge| self.ruler.touches(&self.edges[edge], corner)),
        );
        for &edge in touching.iter().filter(|_| touching.len() > 1) {
            for turn in 0..6 {
                let way = Xy::at_degrees(10.0 + 60.0 * f64::from(turn)) * 1e-4;
                self.follow(edge, corner + xy(way.x * cell.x, way.y * cell.y), 1e-4 * cell.x);
            }
        }
    }
}

fn bits(mut mask: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

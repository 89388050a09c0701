//! The nearest feasible point, and an objective whose steps end there.

use super::balance::Signs;
use super::edge::{Height, Ruler};
use super::feasible::Feasible;
use super::search::Search;
use super::{in_plane, point_of};
use formula::Objective;
use math::eigen::{Curvature, identity};
use math::geometry::{Point, Range, Xy};
use math::loss::Loss;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// Along each side of the grid that looks for a nearer point than the local search has found.
const CELLS: usize = 32;
/// Windows about the origin in which a first feasible point is sought.
const REACHES: [f64; 6] = [4.0, 0.1, 64.0, 1e3, 3e4, 1e6];

impl Feasible {
    /// None where no feasible point can be found. Of several that are equally near, always the same one.
    pub fn nearest(&self, from: Xy) -> Option<Xy> {
        self.nearest_by(from).0
    }

    /// Also gives the work that it took.
    fn nearest_by(&self, from: Xy) -> (Option<Xy>, usize) {
        let size = from.x.abs().max(from.y.abs());
        let ruler = Ruler::of_size(if size > 0.0 { size } else { 1.0 });
        if self.holds(&ruler, from) || !from.is_finite() {
            return (Some(from).filter(|at| at.is_finite()), ruler.work.get());
        }
        let mut search = Search::new(self, Height::Distance(from), ruler);
        (self.search_nearest(&mut search, from), search.ruler.work.get())
    }

    fn search_nearest(&self, search: &mut Search, from: Xy) -> Option<Xy> {
        let broken = |search: &Search, at: Xy| {
            Vec::from_iter(
                (0..self.constraints.len())
                    .filter(|&index| !search.ruler.meets(&self.constraints[index], at)),
            )
        };
        let mut suspects = broken(search, from);
        let feet = Vec::from_iter(
            suspects.iter().filter_map(|&edge| search.follow(edge, from, f64::INFINITY)),
        );
        let proved =
            |search: &Search| search.best.iter().copied().find(|&at| self.is_nearest(search, at));
        if let Some(at) = proved(search) {
            return Some(at);
        }
        // A corner is most often made of those, and of the ones that they lead into.
        suspects.extend(feet.iter().flat_map(|&foot| broken(search, foot)));
        let suspects =
            Vec::from_iter((0..self.constraints.len()).filter(|index| suspects.contains(index)));
        if (2..self.edges.len()).contains(&suspects.len()) {
            search.explore_among(&suspects, from, f64::INFINITY);
            if let Some(at) = proved(search) {
                return Some(at);
            }
        }
        search.explore(from, f64::INFINITY);
        if let Some(at) = proved(search) {
            return Some(at);
        }
        let anchor = self.anchor().or(search.best.first().copied())?;
        search.offer(anchor);
        search.explore(anchor, search.ruler.size(anchor).length());
        // Any nearer point is within the distance of the nearest so far.
        let mut scanned = f64::INFINITY;
        while let Some(reach) = search
            .best
            .first()
            .map(|&at| (at - from).length())
            .filter(|&it| it < 0.3 * scanned && it > 0.0)
        {
            if let Some(at) = proved(search) {
                return Some(at);
            }
            search.scan(&self.window(from, reach), CELLS);
            scanned = reach;
        }
        let is_balanced =
            |at: &Xy| self.balance(search.height, &search.ruler, *at, Signs::Kept).is_balanced;
        search.best.iter().copied().find(is_balanced).or(search.best.first().copied())
    }

    /// A point that balances a convex Lagrangian minimises it, so by weak duality none is nearer.
    fn is_nearest(&self, search: &Search, at: Xy) -> bool {
        let balance = self.balance(search.height, &search.ruler, at, Signs::Kept);
        let mut hessian = identity(self.edges[0].dimension());
        for (index, &a) in balance.multipliers.iter().enumerate().filter(|it| *it.1 != 0.0) {
            let g = &self.edges[index];
            if g.degree() == Some(2) {
                let own = g.hessian(&point_of(g, at));
                hessian.iter_mut().zip(own).for_each(|(row, own)| *row = *row + own * a);
            } else if g.degree() != Some(1) && !(a > 0.0 && self.are_convex[index]) {
                return false;
            }
        }
        balance.is_balanced && Curvature::of(&hessian).is_some_and(|it| it.eigenvalues[0] > -1e-12)
    }

    fn window(&self, centre: Xy, reach: f64) -> Vec<Range> {
        point_of(&self.edges[0], centre).iter().map(|&it| Range::around(it, reach)).collect()
    }

    /// A feasible point near the origin. None means that none was found, as far out as 10⁶.
    pub fn anchor(&self) -> Option<Xy> {
        *self.anchor.get_or_init(|| {
            let origin = Xy::default();
            let mut search = Search::new(self, Height::Distance(origin), Ruler::of_size(1.0));
            search.offer(origin);
            for reach in REACHES.into_iter().take_while(|_| !self.edges.is_empty()) {
                if search.best.is_empty() {
                    search.scan(&self.window(origin, reach), 2 * CELLS);
                    search.explore_specks(&self.window(origin, reach));
                }
            }
            if search.best.is_empty() {
                search.explore(origin, 1.0);
            }
            search.best.first().copied()
        })
    }
}

/// An objective whose every step is followed by a move to the nearest feasible point. Where there
/// is none, the step ends at no point, and the run stops.
pub struct Projected {
    pub objective: Objective,
    pub feasible: Rc<Feasible>,
    /// That of the latest projection.
    work: Cell<usize>,
    /// That of a convex problem, once a verdict has needed it.
    pub(super) minimum: OnceCell<Option<Xy>>,
}

impl Projected {
    pub fn new(objective: Objective, feasible: Rc<Feasible>) -> Self {
        Self { objective, feasible, work: 0.into(), minimum: OnceCell::new() }
    }
}

impl Loss for Projected {
    fn value(&self, at: &[f64]) -> f64 {
        self.objective.value(at)
    }

    fn value_and_gradient(&self, at: &[f64], gradient: &mut [f64]) -> f64 {
        let value = Loss::value_and_gradient(&self.objective, at, gradient);
        if at[0].is_nan() { f64::NAN } else { value }
    }

    fn hessian(&self, at: &[f64]) -> Option<Vec<Point>> {
        Some(self.objective.hessian(at))
    }

    fn project(&self, at: &mut [f64]) {
        let (nearest, work) = self.feasible.nearest_by(in_plane(at));
        self.work.set(work);
        match nearest {
            Some(nearest) => at.copy_from_slice(&point_of(&self.objective, nearest)),
            None => at.fill(f64::NAN),
        }
    }

    fn cost(&self) -> usize {
        self.objective.cost() + 4 * self.work.get()
    }
}

//! The lowest feasible point of an objective in a window.

use super::balance::{Balance, Signs};
use super::cells::Cells;
use super::edge::{Height, Ruler, value_at};
use super::feasible::{Feasible, MOST_SEAMS};
use super::search::Search;
use super::{in_plane, point_of};
use crate::landscape::stationary;
use formula::{Constraint, Objective};
use math::geometry::{Range, Xy, round_step, snap, xy};
use math::number::exact;

/// Along each side of the grid, for one variable and for two.
const CELLS: [usize; 2] = [2048, 96];

#[derive(Clone, Debug, PartialEq)]
pub struct Lowest {
    pub at: Xy,
    pub value: f64,
    pub standing: Standing,
    pub balance: Balance,
    /// Whether a point elsewhere is as low, up to rounding.
    pub is_tied: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It meets the KKT conditions of a problem that is proved convex, so none is lower anywhere.
    Global,
    /// It meets them, and none is lower in the window.
    InWindow,
    /// The constraints' gradients cannot balance the objective's.
    NoMultiplier,
    /// Only the window holds it there.
    AtWindowEdge,
}

/// Why there is no lowest point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    NothingFeasible,
    /// The objective has no finite value at any feasible point.
    NoValue,
    /// The objective falls towards this point, at which it has no value.
    NotAttained(Xy),
    /// The search reached its limit of work.
    TooIntricate,
}

impl Lowest {
    /// None where the KKT conditions cannot be met.
    pub fn multipliers(&self) -> Option<&[f64]> {
        self.balance.is_balanced.then_some(&self.balance.multipliers)
    }
}

impl Feasible {
    /// `window` has a range for each variable, and includes its edges.
    pub fn lowest(&self, objective: &Objective, window: &[Range]) -> Result<Lowest, Missing> {
        let mut search = Search::new(self, Height::Of(objective), Ruler::of_window(window));
        search.window = window;
        search.edges.extend(objective.seams(false, MOST_SEAMS));
        let free = stationary::find(objective, window);
        let flats = free.flats.iter().flat_map(|flat| &flat.line);
        free.points.iter().map(|it| &it.at).chain(flats).for_each(|at| search.offer(in_plane(at)));
        search.edges.extend(walls(objective, window));
        let cells = CELLS[window.len() - 1];
        search.scan(window, cells);
        search.explore_specks(window);
        if !free.is_complete || search.best.is_empty() || objective.has_kinks() {
            descend_from_samples(&mut search, objective, &Cells::new(window, cells));
        }
        if search.is_spent() {
            return Err(Missing::TooIntricate);
        }
        if let Some(gap) = lowest_gap(&search, objective) {
            return Err(Missing::NotAttained(gap));
        }
        let Some(&first) = search.best.first() else {
            let is_any = !search.gaps.is_empty() || self.is_any_in(window);
            return Err(if is_any { Missing::NoValue } else { Missing::NothingFeasible });
        };
        let ruler = &search.ruler;
        let balance = |at: Xy| self.balance(search.height, ruler, at, Signs::Kept);
        let is_on_wall = |at: Xy| {
            let is_end =
                |(range, value): (&Range, f64)| (range.share(value) - 0.5).abs() > 0.5 - 1e-12;
            window.iter().zip([at.x, at.y]).any(is_end)
        };
        let rank = |&at: &Xy| 2.0 * f64::from(!balance(at).is_balanced) + f64::from(is_on_wall(at));
        let at = math::order::sorted_by(&search.best, &rank).first().copied().unwrap_or(first);
        // Where edges only touch, their meeting has half the digits.
        let doubt = if balance(at).is_balanced { 1e-13 } else { 1e-7 };
        let round = |value: f64, size: f64| snap(value, round_step(1e-5 * size));
        let rounded = xy(round(at.x, ruler.size(at).x), round(at.y, ruler.size(at).y));
        let is_round = ruler.is_within(doubt, rounded - at, at)
            && self.holds(ruler, rounded)
            && value_at(objective, rounded).is_finite();
        let at = if is_round { rounded } else { at };
        let is_apart = |other: &Xy| {
            window
                .iter()
                .zip([other.x - at.x, other.y - at.y])
                .any(|(range, gap)| gap.abs() > 0.02 * range.width())
        };
        let balance = balance(at);
        let standing = match balance.is_balanced {
            true if self.is_convex_with(objective) => Standing::Global,
            true => Standing::InWindow,
            false if is_on_wall(at) => Standing::AtWindowEdge,
            false => Standing::NoMultiplier,
        };
        let value = value_at(objective, at) + 0.0;
        Ok(Lowest { at, value, standing, balance, is_tied: search.best.iter().any(is_apart) })
    }

    /// As [`Self::lowest`], but a convex problem has one answer, so that is sought beyond the window too.
    pub fn lowest_for_view(
        &self,
        objective: &Objective,
        window: &[Range],
    ) -> Result<Lowest, Missing> {
        let found = self.lowest(objective, window);
        let is_cut_short = matches!(
            found,
            Err(Missing::NothingFeasible) | Ok(Lowest { standing: Standing::AtWindowEdge, .. })
        );
        let beyond = (is_cut_short && self.is_convex_with(objective))
            .then(|| self.lowest_around(objective, window));
        beyond.flatten().filter(|it| it.standing == Standing::Global).map_or(found, Ok)
    }

    /// As [`Self::lowest`], but looks further out while the window holds nothing feasible, or cuts
    /// the way down short. None if that never ends.
    pub fn lowest_around(&self, objective: &Objective, window: &[Range]) -> Option<Lowest> {
        let mut window = window.to_vec();
        for _ in 0..5 {
            let outside = match self.lowest(objective, &window) {
                Ok(lowest) if lowest.standing != Standing::AtWindowEdge => return Some(lowest),
                Ok(lowest) => lowest.at,
                Err(Missing::NothingFeasible) => {
                    self.nearest(in_plane(&Vec::from_iter(window.iter().map(|it| it.centre()))))?
                }
                Err(_) => return None,
            };
            for (range, &at) in window.iter_mut().zip(point_of(objective, outside).iter()) {
                *range = Range::holding([range.low(), range.high(), at]).padded(3.0, 3.0);
            }
        }
        None
    }

    fn is_any_in(&self, window: &[Range]) -> bool {
        let centre = in_plane(&Vec::from_iter(window.iter().map(|it| it.centre())));
        let mut search = Search::new(self, Height::Distance(centre), Ruler::of_window(window));
        search.window = window;
        search.offer(centre);
        search.scan(window, CELLS[1]);
        !search.best.is_empty()
    }

    /// Where nothing is feasible, some constraints that conflict, of which none can be left out.
    pub fn conflict(&self) -> Vec<usize> {
        const MOST_TRIED: usize = 8;
        let mut kept = Vec::from_iter(0..self.constraints.len());
        for spare in (0..kept.len()).rev().filter(|_| self.constraints.len() <= MOST_TRIED) {
            let rest = Vec::from_iter(kept.iter().copied().filter(|&index| index != spare));
            if Self::new(rest.iter().map(|&index| self.constraints[index].clone()).collect())
                .anchor()
                .is_none()
            {
                kept = rest;
            }
        }
        kept
    }
}

/// The sides of the window, as edges.
fn walls(objective: &Objective, window: &[Range]) -> Vec<Objective> {
    let ends = objective
        .variables()
        .iter()
        .zip(window)
        .flat_map(|(name, range)| range.ends().map(|end| format!("{name} = {}", exact(end))));
    let walls = Constraint::read_all(&Vec::from_iter(ends).join(";"), objective);
    walls.unwrap_or_default().into_iter().map(|wall| wall.g).collect()
}

/// For a minimum that is not stationary and on no seam, or that the search for stationary points did
/// not reach: a compass search from each of the lowest feasible samples.
fn descend_from_samples(search: &mut Search, objective: &Objective, grid: &Cells) {
    const STARTS: usize = 24;
    const STEPS: usize = 300;
    let (values, corners) = (grid.values(objective), Vec::from_iter(grid.corners()));
    let is_allowed = |search: &Search, at: Xy| search.feasible.holds(&search.ruler, at);
    let ceiling = search.best.first().map_or(f64::MAX, |&best| value_at(objective, best));
    let lower = Vec::from_iter(
        (0..values.len())
            .filter(|&index| values[index] < ceiling && is_allowed(search, corners[index])),
    );
    for index in math::order::sorted_by(&lower, &|&index| values[index]).into_iter().take(STARTS) {
        let (mut at, mut stride) = (corners[index], grid.cell);
        search.offer(at);
        for _ in 0..STEPS {
            let ways = (0..8).map(|turn| Xy::at_degrees(45.0 * f64::from(turn)));
            let mut steps = ways.map(|way| at + xy(way.x * stride.x, way.y * stride.y));
            match steps.find(|&next| search.height.rise(at, next) < 0.0 && is_allowed(search, next))
            {
                Some(next) => at = next,
                None if search.ruler.is_within(1e-15, stride, at) => break,
                None => stride = stride * 0.5,
            }
        }
        search.offer(at);
    }
}

/// A feasible point with no value, beside which the objective is lower than at any candidate, or
/// keeps falling at a steady pace as a logarithm does.
fn lowest_gap(search: &Search, objective: &Objective) -> Option<Xy> {
    let least = search.best.first().map_or(f64::INFINITY, |&best| {
        value_at(objective, best) - search.ruler.noise(search.height, best)
    });
    let falls_towards = |gap: Xy, way: Xy| {
        let beside = [1e-6, 1e-9, 1e-12].map(|share| {
            let size = search.ruler.size(gap) * share;
            gap + xy(way.x * size.x, way.y * size.y)
        });
        let [far, middle, near] = beside.map(|at| value_at(objective, at));
        let is_steady = far - middle > 1e-9 * far.abs() && middle - near > 0.9 * (far - middle);
        (is_steady || near < least && near <= far)
            && search.is_in_window(beside[0], 0.0)
            && search.feasible.holds(&search.ruler, beside[0])
    };
    search.gaps.iter().copied().find(|&gap| {
        let tangents = search
            .feasible
            .edges
            .iter()
            .map(|edge| super::slope_at(edge, gap).1.unit().perpendicular());
        let ways = (0..4).map(|turn| Xy::at_degrees(45.0 * f64::from(turn))).chain(tangents);
        ways.flat_map(|way| [way, way * -1.0]).any(|way| falls_towards(gap, way))
    })
}

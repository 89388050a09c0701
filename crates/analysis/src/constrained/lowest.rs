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
    /// As many as place the point within its window.
    pub digits: usize,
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
    /// The objective falls towards this point, at which it or a constraint has no value.
    NotAttained(Xy),
    /// The search reached its limit of work, or ended on a point that cannot be a minimum.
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
        search.descend_from_samples(objective, &Cells::new(window, cells));
        search.zoom(objective);
        if search.is_spent() {
            return Err(Missing::TooIntricate);
        }
        if let Some(gap) = search.lowest_gap(objective) {
            return Err(Missing::NotAttained(gap));
        }
        let Some(&first) = search.best.first() else {
            return Err(if self.is_any_in(window) {
                Missing::NoValue
            } else {
                Missing::NothingFeasible
            });
        };
        let ruler = &search.ruler;
        let balance = |at: Xy| self.balance(search.height, ruler, at, Signs::Kept);
        let rank = |&at: &Xy| match (balance(at).is_balanced, search.is_on_wall(at)) {
            (true, is_on_wall) => f64::from(is_on_wall),
            (false, false) if !search.is_regular(objective, at) => 2.0,
            (false, is_on_wall) => 4.0 - f64::from(is_on_wall),
        };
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
        let is_tied = search.best.iter().any(is_apart);
        // Far along e⁻ˣ, rounding makes a level stretch of what falls for ever. No quadratic does that.
        let is_quadratic =
            self.constraints.iter().map(|it| &it.g).chain([objective]).all(Objective::is_quadratic);
        let is_sure = is_quadratic || !is_tied && !search.is_on_wall(at);
        let standing = match balance.is_balanced {
            true if is_sure && self.is_convex_with(objective) => Standing::Global,
            true => Standing::InWindow,
            false if search.is_on_wall(at) => Standing::AtWindowEdge,
            false if search.is_regular(objective, at) => return Err(Missing::TooIntricate),
            false => Standing::NoMultiplier,
        };
        let offsets =
            window.iter().zip([at.x, at.y]).map(|(range, at)| (at / range.width()).abs().log10());
        let digits = 4 + offsets.fold(0.0, f64::max).min(11.0) as usize;
        Ok(Lowest { at, value: value_at(objective, at) + 0.0, standing, balance, is_tied, digits })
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
        for round in 0..5 {
            let outside = match self.lowest(objective, &window) {
                Ok(Lowest { standing: Standing::InWindow, is_tied: true, .. }) if round > 0 => {
                    return None;
                }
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

//! Points that the objective or a constraint leaves out, such as the 0 of ln x. Feasible points may
//! come as close to one as they like, and then none of them is lowest.

use super::edge::{Height, slope_at, value_at};
use super::search::Search;
use formula::Objective;
use math::geometry::{Xy, xy};

/// Shares of a point's size, at which a function is sampled on the way to it.
const APPROACH: [f64; 3] = [1e-6, 1e-9, 1e-12];

/// Whether values on the way to a point keep changing by as much, as a logarithm's and a pole's do.
fn is_unbounded([far, middle, near]: [f64; 3]) -> bool {
    (far - middle).abs() > 1e-9 * far.abs() && (middle - near) / (far - middle) > 0.9
}

impl Search<'_> {
    fn functions(&self) -> impl Iterator<Item = &Objective> {
        let objective =
            if let Height::Of(objective) = self.height { Some(objective) } else { None };
        self.feasible.constraints.iter().map(|it| &it.g).chain(objective)
    }

    /// The gap that `at` is in, or is within rounding of. A pole at √2 has a value at every double.
    pub fn gap_at(&self, at: Xy) -> Option<Xy> {
        let partial = || self.functions().filter(|it| !it.is_total());
        partial().next()?;
        let seams = self.edges[self.feasible.constraints.len()..]
            .iter()
            .filter(|seam| self.ruler.touches(seam, at));
        seams.filter_map(|seam| self.ruler.snap(seam, at)).find(|&foot| {
            let is_singular = |function: &Objective| {
                !value_at(function, foot).is_finite()
                    || self
                        .approaches(foot)
                        .any(|way| is_unbounded(way.map(|at| value_at(function, at))))
            };
            partial().any(is_singular)
        })
    }

    /// Ways to a point: along the axes, the diagonals, and each edge.
    fn approaches(&self, to: Xy) -> impl Iterator<Item = [Xy; 3]> {
        let size = self.ruler.size(to);
        let compass = (0..4).map(|turn| Xy::at_degrees(45.0 * f64::from(turn)));
        let tangents =
            self.edges.iter().map(move |edge| slope_at(edge, to).1.unit().perpendicular());
        let ways = compass
            .map(move |way| xy(way.x * size.x, way.y * size.y))
            .chain(tangents.map(move |way| way * size.length()));
        let count = self.edges[0].dimension();
        let ways = ways
            .map(move |way| if count == 1 { xy(way.x, 0.0) } else { way })
            .filter(|way| way.length() > 0.0);
        ways.flat_map(|way| [way, way * -1.0])
            .map(move |way| APPROACH.map(|share| to + way * share))
    }

    /// Feasible points that are next to a gap, for all that can be seen.
    pub fn beside_gap(&self, gap: Xy) -> Vec<Xy> {
        self.approaches(gap)
            .filter(|way| self.feasible.holds(&self.ruler, way[0]))
            .map(|way| way[2])
            .collect()
    }

    /// A gap beside which the objective is lower than at any candidate, or falls without bound.
    pub fn lowest_gap(&self, objective: &Objective) -> Option<Xy> {
        let least = self.best.first().map_or(f64::INFINITY, |&best| {
            value_at(objective, best) - self.ruler.noise(self.height, best)
        });
        let depth = |gap: &Xy| {
            let is_open = |way: &[Xy; 3]| {
                self.is_in_window(way[0], 0.0) && self.feasible.holds(&self.ruler, way[0])
            };
            let values = self
                .approaches(*gap)
                .filter(is_open)
                .map(|way| way.map(|at| value_at(objective, at)));
            let limit = |it: [f64; 3]| {
                if is_unbounded(it) && it[2] < it[0] { f64::NEG_INFINITY } else { it[2] }
            };
            values.map(limit).fold(f64::INFINITY, f64::min)
        };
        let depths = Vec::from_iter(self.gaps.iter().map(depth));
        math::order::ascending(&depths)
            .first()
            .filter(|&&index| depths[index] < least)
            .map(|&index| self.gaps[index])
    }
}

//! The best fit of a typed model, as far as a search can find it.
//!
//! Each parameter in turn is held at values of every size while the other is solved for. The best
//! of those pairs are refined by Levenberg and Marquardt's method. See Nocedal and Wright,
//! Numerical Optimization, section 10.3.

use data::split::thinned;
use formula::Objective;
use math::geometry::{Point, Xy};
use math::order;

/// So many values of x show the shape of the data. Only the last refinement sees them all.
const SCOUTED_ROWS: usize = 40;
/// How many pairs of each family are refined.
const REFINED: usize = 3;
const MOST_STEPS: usize = 100;

/// The mean y of the points that share an x, and their share of all the points.
#[derive(Clone, Copy)]
struct Row {
    x: f64,
    y: f64,
    weight: f64,
}

struct Problem<'a> {
    curve: &'a Objective,
    rows: Vec<Row>,
}

/// With residuals r and their Jacobian J: rᵀr, Jᵀr and JᵀJ at a pair of parameters.
#[derive(Clone, Copy, Default)]
struct Trial {
    at: [f64; 2],
    squares: f64,
    slope: [f64; 2],
    diagonal: [f64; 2],
    coupling: f64,
}

/// `curve` is a function of two parameters and x. None where the lowest place found is no isolated
/// minimum, as when the fit improves without end.
pub fn search_fit(curve: &Objective, points: &[Xy]) -> Option<Point> {
    let row = |group: &[Xy]| Row {
        x: group[0].x,
        y: group.iter().map(|at| at.y).sum::<f64>() / group.len() as f64,
        weight: group.len() as f64 / points.len() as f64,
    };
    let rows: Vec<Row> =
        order::sorted_by(points, &|at| at.x).chunk_by(|a, b| a.x == b.x).map(row).collect();
    let scout = Problem { curve, rows: thinned(&rows, SCOUTED_ROWS) };
    let noise = 1e-20 * rows.iter().map(|row| row.weight * row.y * row.y).sum::<f64>();
    let found = families(&scout.rows).into_iter().flat_map(|values| scout.most_promising(&values));
    // Of fits that are equally good, as those of a·sin(bx) are, the first is the plainest.
    let best = found.map(|trial| scout.refine(trial)).reduce(|best, next| {
        if next.squares < (1.0 - 1e-6) * best.squares - noise { next } else { best }
    })?;
    let whole = Problem { curve, rows };
    let best = whole.refine(whole.trial(best.at)?);
    best.is_isolated_minimum(noise).then(|| Point::new(&best.at))
}

/// Values for a parameter: frequencies that the rows can show, places among them, and every size.
fn families(rows: &[Row]) -> [Vec<f64>; 3] {
    let width = rows[rows.len() - 1].x - rows[0].x;
    let frequencies = (1..=2 * rows.len()).map(|count| 1.5 * count as f64 / width);
    let sizes =
        (0..24).flat_map(|half| [half, -1 - half]).map(|half| 10f64.powf(0.5 * half as f64));
    [
        frequencies.collect(),
        rows.iter().map(|row| row.x).collect(),
        sizes.flat_map(|size| [size, -size]).collect(),
    ]
}

impl Trial {
    /// The Gauss–Newton step, shortened by `damping`. In units that make the diagonal 1, it solves
    /// (JᵀJ + damping·I) step = −Jᵀr.
    fn step(&self, damping: f64) -> [f64; 2] {
        let units = self.diagonal.map(f64::sqrt);
        let (cosine, own) = (self.coupling / units[0] / units[1], 1.0 + damping);
        let slope = [0, 1].map(|axis| self.slope[axis] / units[axis]);
        let determinant = own * own - cosine * cosine;
        [0, 1]
            .map(|axis| (cosine * slope[1 - axis] - own * slope[axis]) / determinant / units[axis])
    }

    /// What the undamped step promises to take off `squares`.
    fn promise(&self) -> f64 {
        let step = self.step(0.0);
        (step[0] * self.slope[0] + step[1] * self.slope[1]).abs()
    }

    fn is_isolated_minimum(&self, noise: f64) -> bool {
        let cosine = self.coupling / self.diagonal[0].sqrt() / self.diagonal[1].sqrt();
        cosine.abs() < 1.0 - 1e-14 && self.promise() <= 1e-9 * self.squares + noise
    }
}

impl Problem<'_> {
    /// None where the model or its slope is not finite on some row.
    fn trial(&self, at: [f64; 2]) -> Option<Trial> {
        let mut trial = Trial { at, ..Trial::default() };
        for &Row { x, y, weight } in self.rows.iter().rev() {
            let (value, slope) = self.curve.value_and_gradient(&[at[0], at[1], x]);
            trial.squares += weight * (value - y).powi(2);
            trial.coupling += weight * slope[0] * slope[1];
            for axis in 0..2 {
                trial.slope[axis] += weight * (value - y) * slope[axis];
                trial.diagonal[axis] += weight * slope[axis].powi(2);
            }
            if !(trial.squares + trial.diagonal[0] + trial.diagonal[1]).is_finite() {
                return None;
            }
        }
        Some(trial)
    }

    /// A step in one parameter, if it helps. It is exact where the model is linear in that one.
    fn solve_for(&self, axis: usize, from: Trial) -> Trial {
        let mut at = from.at;
        at[axis] -= from.slope[axis] / from.diagonal[axis];
        self.trial(at).filter(|trial| trial.squares < from.squares).unwrap_or(from)
    }

    fn most_promising(&self, values: &[f64]) -> Vec<Trial> {
        let mut found = Vec::new();
        for free in 0..2 {
            let hold = |&value: &f64| {
                let mut at = [value; 2];
                at[free] = 1.0;
                Some(self.solve_for(free, self.trial(at)?))
            };
            let trials: Vec<Trial> = values.iter().filter_map(hold).collect();
            let mut trials = order::sorted_by(&trials, &|trial| trial.squares);
            // On a plateau many values are equally good, and would crowd out the rest.
            trials.dedup_by(|next, kept| next.squares <= 1.001 * kept.squares);
            found.extend(trials.into_iter().take(REFINED));
        }
        found
    }

    fn refine(&self, mut best: Trial) -> Trial {
        let mut damping = 1e-3;
        for _ in 0..MOST_STEPS {
            if damping > 1e6 || best.promise() <= 1e-15 * best.squares {
                break;
            }
            let step = best.step(damping);
            let is_better = |trial: &Trial| trial.squares < best.squares;
            // A straight step leaves a curved valley, and solving for one parameter leads back in.
            let next =
                self.trial([0, 1].map(|axis| best.at[axis] + step[axis])).and_then(|trial| {
                    let mut mended = (0..2).map(|axis| self.solve_for(axis, trial));
                    Some(trial).filter(is_better).or_else(|| mended.find(is_better))
                });
            (best, damping) = next.map_or((best, damping * 10.0), |next| (next, damping / 10.0));
        }
        best
    }
}

//! How runs end, as the fate map and the strip of fates show it: each ending has a colour of its
//! own and a row of the legend.

use super::jobs::{extent, view_radius};
use crate::descent::{dimension, method, objective, per_objective, setup};
use analysis::landscape::ascending;
use analysis::landscape::point_kind::PointKind;
use analysis::landscape::stationary::{self, StationaryPoint};
use figure::legend::{Entry, Swatch};
use figure::prelude::*;

/// There are colours for this many places.
const LETTERS: u8 = 9;
pub const ENDINGS: usize = LETTERS as usize + 5;

/// The search for minima that no run reaches has this many starts, or fewer for a long formula.
const LANDMARK_STARTS: usize = 48;
const LANDMARK_WORK: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// At the place with this letter, counted from A.
    At(u8),
    /// At a place with no letter: one of too many, or one that is not isolated.
    Unmarked,
    Cycles,
    Diverges,
    Undefined,
    Unsettled,
}

impl Ending {
    const OTHERS: [Self; 5] =
        [Self::Unmarked, Self::Cycles, Self::Diverges, Self::Undefined, Self::Unsettled];

    /// In the order of the legend.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LETTERS).map(Self::At).chain(Self::OTHERS)
    }

    pub fn index(self) -> usize {
        match self {
            Self::At(letter) => letter.into(),
            _ => usize::from(LETTERS) + Self::OTHERS.iter().take_while(|&&it| it != self).count(),
        }
    }

    pub fn tone(self) -> Tone {
        if self == Self::Unsettled { Tone::Paper } else { Tone::Fate(self.index() as u8) }
    }

    /// What is written on its colour.
    pub fn tag(self) -> String {
        match self {
            Self::At(letter) => return char::from(b'A' + letter).into(),
            Self::Unmarked => "unmarked",
            Self::Cycles => "cycles",
            Self::Diverges => "diverges",
            Self::Undefined => "undefined",
            Self::Unsettled => "not settled",
        }
        .into()
    }
}

/// Whether the rule may stay near a minimum without ever coming to rest on it.
pub fn may_jitter(figure: &Figure) -> bool {
    setup(figure).rule.is_adaptive()
        || setup(figure).rule.is_typed()
        || setup(figure).schedule.reads_step()
}

/// How near a place a run must stay to end there. A rule that scales its steps jitters by up to
/// about its rate.
pub fn reach(figure: &Figure) -> f64 {
    let jitter = if setup(figure).rule.is_adaptive() { setup(figure).rate.get() } else { 0.0 };
    number::round_to((0.01 * extent(figure)).max(2.0 * jitter), 1)
}

/// The minima about the origin. Each keeps its letter at rates where no run reaches it.
fn landmarks(figure: &Figure) -> std::rc::Rc<Vec<StationaryPoint>> {
    let objective = objective(figure);
    // In whole powers of two, so that most pans and zooms change nothing.
    let radius = view_radius(figure).max(8.0).log2().ceil().exp2();
    per_objective(figure, radius, &|| {
        let window = vec![Range::around(0.0, radius); objective.dimension()];
        let starts = LANDMARK_STARTS.min(LANDMARK_WORK / objective.cost().max(1));
        stationary::some_minima(objective, &window, starts)
    })
}

/// The places that get letters, in their order: minima from left to right, then the other kinds.
/// Of too many `reached`, the lowest are chosen. Points within `tolerance` are one.
pub fn lettered(figure: &Figure, reached: &[StationaryPoint], tolerance: f64) -> Vec<Point> {
    // Rounding error must not break the ties of a symmetric objective.
    let sorted = |points: Vec<StationaryPoint>, key: &dyn Fn(&StationaryPoint) -> f64| {
        math::order::sorted_by(&points, &|point| round_to(key(point), 6))
    };
    let in_order = |points| {
        let across = sorted(sorted(points, &|it| it.at[it.at.len() - 1]), &|it| it.at[0]);
        sorted(across, &|it| f64::from(it.kind != PointKind::Minimum))
    };
    let is_unreached = |landmark: &&StationaryPoint| {
        reached.iter().all(|point| (point.at - landmark.at).max_norm() > tolerance)
    };
    let mut points = reached.to_vec();
    points.extend(landmarks(figure).iter().filter(is_unreached));
    if points.len() > LETTERS.into() {
        points = sorted(in_order(reached.to_vec()), &|it| it.value);
        points.truncate(LETTERS.into());
    }
    in_order(points).iter().map(|point| point.at).collect()
}

/// Each count's percentage, such that they add up to 100 and none that is above 0 shows as 0. They
/// are whole unless some count is under a hundredth.
pub fn percentages(counts: &[usize]) -> Vec<f64> {
    let total: usize = counts.iter().sum();
    let parts = if counts.iter().any(|count| 100 * count < total) { 1000.0 } else { 100.0 };
    let exact: Vec<f64> = counts.iter().map(|&count| parts * count as f64 / total as f64).collect();
    let mut shown: Vec<f64> = exact.iter().map(|share| share.round().max(1.0)).collect();
    let excess = shown.iter().sum::<f64>() - parts;
    // The rows that were rounded furthest that way give it back.
    for _ in 0..if counts.is_empty() { 0 } else { excess.abs() as usize } {
        let way = excess.signum();
        let slack: Vec<f64> = exact.iter().zip(&shown).map(|(a, b)| way * (a - b)).collect();
        let free = (0..shown.len()).filter(|&row| shown[row] - way >= 1.0).collect();
        shown[ascending(free, &slack)[0]] -= way;
    }
    shown.iter().map(|share| 100.0 * share / parts).collect()
}

pub struct Legend {
    pub title: &'static str,
    pub places: Vec<Point>,
    /// How many starts have each ending, by its index.
    pub counts: [usize; ENDINGS],
    /// Whether more starts are still to be tried.
    pub is_busy: bool,
}

impl Legend {
    fn heading(&self, figure: &Figure) -> String {
        match may_jitter(figure) {
            true => format!("{} Near is within {}.", self.title, significant(reach(figure), 1)),
            false => self.title.into(),
        }
    }

    fn listed(&self) -> Vec<Ending> {
        Ending::all().filter(|it| self.counts[it.index()] > 0).collect()
    }

    pub fn markup(&self, figure: &Figure) -> Markup {
        let listed = self.listed();
        let counts: Vec<usize> = listed.iter().map(|it| self.counts[it.index()]).collect();
        html! {
            (widgets::title(&self.heading(figure)))
            ul.fates.strip[dimension(figure) == 1] aria-busy=[self.is_busy.then_some("true")] {
                @for (&ending, percentage) in listed.iter().zip(percentages(&counts)) {
                    li {
                        i class=(ending.tone().class()) {}
                        (self.name(figure, ending))
                        span { (short(percentage)) "%" }
                    }
                }
            }
        }
    }

    pub fn entries(&self, figure: &Figure) -> Vec<Entry> {
        let endings =
            self.listed().into_iter().map(|it| (Swatch::Patch, it.tone(), self.name(figure, it)));
        [(Swatch::None, Tone::Muted, self.heading(figure))].into_iter().chain(endings).collect()
    }

    fn name(&self, figure: &Figure, ending: Ending) -> String {
        let at = if may_jitter(figure) { "near" } else { "at" };
        let undefined = match (setup(figure).rule.is_newton(), objective(figure).is_total()) {
            (true, true) => "the Hessian is singular",
            (true, false) => "a singular Hessian, or outside the domain",
            _ => "outside the domain",
        };
        match ending {
            Ending::At(letter) => {
                let place = number::point(&self.places[usize::from(letter)]);
                format!("{}, {at} {place}", ending.tag())
            }
            Ending::Unmarked => format!("Ends {at} an unmarked point"),
            Ending::Cycles => "Cycles".into(),
            Ending::Diverges if method(figure).is_opaque() => {
                "Diverges, or a step has no value".into()
            }
            Ending::Diverges => "Diverges".into(),
            Ending::Undefined => format!("Undefined: {undefined}"),
            Ending::Unsettled => "Not settled: slow, or wandering".into(),
        }
    }
}

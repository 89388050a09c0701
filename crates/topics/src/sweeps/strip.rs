//! A strip under the curve that shows where each start ends, at the present rate.

use super::ending;
use super::ending::{ENDINGS, Ending, Legend};
use super::jobs::followed_for;
use crate::descent::plots::curve::Footer;
use crate::descent::{CURVE, ON_LANDSCAPE, dimension, method, objective, per_objective, window};
use analysis::landscape::point_kind::PointKind;
use analysis::landscape::stationary::{self, StationaryPoint};
use analysis::verdict::Outcome;
use figure::prelude::*;
use optim::Run;
use std::cell::RefCell;
use std::rc::Rc;

pub static FATES: Instrument = Instrument {
    name: "fates",
    is_listed: true,
    is_outcome: true,
    switch: Some((
        Shelf::Run,
        "Where each start ends",
        "A strip under the curve, coloured by ending",
    )),
    applies: |figure| dimension(figure) == 1,
    order: Order::Late,
    markup: |figure| legend(figure).markup(figure),
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(|figure| legend(figure).entries(figure)),
        &Footer,
    ],
    layers: &[(&CURVE, draw)],
    work: |figure| strip(figure).borrow_mut().refine(figure),
    ..ON_LANDSCAPE
};

const CELL_BITS: u32 = 9;
const CELLS: usize = 1 << CELL_BITS;
const HEIGHT: f64 = 20.0;
/// A run that never comes to rest is followed this far, and its last steps show where it stays.
const JITTERING_STEPS: usize = 1024;
const LAST_STEPS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    /// An index into the strip's limits.
    Ends(usize),
    Other(Ending),
}

/// Cells are tried in bit-reversed order, so that the strip is whole at once and then sharpens.
struct Strip {
    fates: Vec<Cell>,
    /// Those that are not isolated are undecided.
    limits: Vec<StationaryPoint>,
    tried: usize,
}

/// Limits this close are one.
fn tolerance(figure: &Figure) -> f64 {
    1e-3 * window(figure)[0].width()
}

/// The minimum that a run stays near, though it may not converge.
fn minimum_stayed_near(figure: &Figure, start: Point) -> Option<Point> {
    let (objective, reach) = (objective(figure), ending::reach(figure));
    let method = followed_for(figure, JITTERING_STEPS);
    let run = ending::may_jitter(figure).then(|| Run::of(objective, start, &method))?;
    // A cosine schedule stops the run for good at its last step.
    let tail = if method.schedule.reads_length() { 0 } else { LAST_STEPS };
    let last = run.iterates.get(method.steps - tail..=method.steps)?;
    let point = stationary::nearby(objective, &last[tail], reach)?;
    let stays = last.iter().all(|&at| (at - point.at).norm() < reach);
    (stays && point.kind == PointKind::Minimum).then_some(point.at)
}

impl Strip {
    fn refine(&mut self, figure: &Figure) -> bool {
        if self.tried == CELLS {
            return false;
        }
        let cell = self.tried.reverse_bits() >> (usize::BITS - CELL_BITS);
        let start = window(figure)[0].at((cell as f64 + 0.5) / CELLS as f64);
        let fate = self.fate_from(figure, Point::new(&[start]));
        let width = CELLS >> (usize::BITS - self.tried.leading_zeros());
        self.fates[cell..cell + width].fill(fate);
        self.tried += 1;
        true
    }

    fn fate_from(&mut self, figure: &Figure, start: Point) -> Cell {
        let objective = objective(figure);
        let limit = match Outcome::of(objective, start, &method(figure)) {
            Outcome::Converges { at, .. } => Ok(at),
            Outcome::Diverges { .. } => Err(Ending::Diverges),
            Outcome::Undefined { .. } => Err(Ending::Undefined),
            Outcome::Oscillates { period: Some(_), .. } => {
                minimum_stayed_near(figure, start).ok_or(Ending::Cycles)
            }
            _ => minimum_stayed_near(figure, start).ok_or(Ending::Unsettled),
        };
        limit.map_or_else(Cell::Other, |at| Cell::Ends(self.index_of(figure, at)))
    }

    fn index_of(&mut self, figure: &Figure, at: Point) -> usize {
        let (objective, kind) = (objective(figure), PointKind::Undecided);
        let reach =
            if ending::may_jitter(figure) { ending::reach(figure) } else { tolerance(figure) };
        let known = |limits: &[StationaryPoint], at: Point| {
            limits.iter().position(|limit| (limit.at - at).norm() < tolerance(figure))
        };
        known(&self.limits, at).unwrap_or_else(|| {
            let limit = stationary::nearby(objective, &at, reach).unwrap_or(StationaryPoint {
                at,
                value: objective.value(&at),
                kind,
            });
            known(&self.limits, limit.at).unwrap_or_else(|| {
                self.limits.push(limit);
                self.limits.len() - 1
            })
        })
    }

    /// The places with letters.
    fn places(&self, figure: &Figure) -> Vec<Point> {
        let mut isolated = self.limits.clone();
        isolated.retain(|limit| limit.kind != PointKind::Undecided);
        ending::lettered(figure, &isolated, tolerance(figure))
    }

    fn ending(&self, fate: Cell, places: &[Point]) -> Ending {
        match fate {
            Cell::Ends(index) => (places.iter().position(|&at| at == self.limits[index].at))
                .map_or(Ending::Unmarked, |letter| Ending::At(letter as u8)),
            Cell::Other(ending) => ending,
        }
    }
}

fn strip(figure: &Figure) -> Rc<RefCell<Strip>> {
    let make = || {
        let fates = vec![Cell::Other(Ending::Unsettled); CELLS];
        RefCell::new(Strip { fates, limits: Vec::new(), tried: 0 })
    };
    per_objective(figure, (method(figure), window(figure)[0]), &make)
}

fn legend(figure: &Figure) -> Legend {
    let strip = strip(figure);
    let strip = strip.borrow();
    let (places, mut counts) = (strip.places(figure), [0; ENDINGS]);
    for &fate in strip.fates.iter().filter(|_| strip.tried > 0) {
        counts[strip.ending(fate, &places).index()] += 1;
    }
    Legend { title: "Where each start ends.", places, counts, is_busy: strip.tried < CELLS }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (strip, size) = (strip(figure), overlay.view.size);
    let strip = strip.borrow();
    let (places, top, mut cell) = (strip.places(figure), size.y - HEIGHT, 0);
    for stretch in strip.fates.chunk_by(|a, b| a == b).filter(|_| strip.tried > 0) {
        let [left, right] =
            [cell, cell + stretch.len()].map(|edge| size.x * edge as f64 / CELLS as f64);
        cell += stretch.len();
        let ending = strip.ending(stretch[0], &places);
        let texts = match stretch[0] {
            Cell::Ends(index) => {
                let limit = significant(strip.limits[index].at[0], 3);
                let at = if ending::may_jitter(figure) { "near" } else { "at" };
                vec![format!("starts here end {at} {limit}"), format!("→ {limit}"), ending.tag()]
            }
            Cell::Other(Ending::Diverges) => vec!["starts here diverge".into(), ending.tag()],
            Cell::Other(Ending::Cycles) => vec!["starts here cycle".into(), ending.tag()],
            Cell::Other(_) => vec![ending.tag()],
        };
        overlay.band([left, right], top, ending.tone().solid());
        if let Some(text) = texts.iter().find(|text| axes::text_width(text) + 8.0 < right - left) {
            overlay.tag(xy(left.midpoint(right), top + HEIGHT / 2.0 + 1.0), text);
        }
    }
}

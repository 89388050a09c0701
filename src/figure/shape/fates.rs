//! A strip under the curve that shows where each start ends, at the present rate.

use crate::figure::Figure;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Shelf};
use crate::figure::sweeps::ending::{self, ENDINGS, Ending, Legend};
use crate::paint::{Align, Tone, axes};
use analysis::landscape::point_kind::PointKind;
use analysis::landscape::stationary::{self, StationaryPoint};
use analysis::verdict::Outcome;
use math::geometry::{Point, xy};
use math::number::significant;
use maud::Markup;
use optim::{Run, Schedule};
use std::cell::RefCell;
use std::rc::Rc;

pub const FATES: Instrument = Instrument {
    name: "fates",
    switch: Some((Shelf::Run, "Where each start ends")),
    applies: |figure| figure.scene.dimension() == 1,
    markup,
    layers: &[("curve", draw)],
    work: |figure| strip(figure).borrow_mut().refine(figure),
    ..BLANK
};

const CELL_BITS: u32 = 9;
const CELLS: usize = 1 << CELL_BITS;
const HEIGHT: f64 = 20.0;
/// A run that never comes to rest is followed this far, and its last steps show where it stays.
const HOVERING_STEPS: usize = 1024;
const LAST_STEPS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// An index into the strip's limits.
    Ends(usize),
    Other(Ending),
}

/// Cells are tried in bit-reversed order, so that the strip is whole at once and then sharpens.
struct Strip {
    fates: Vec<Fate>,
    /// Those that are not isolated are undecided.
    limits: Vec<StationaryPoint>,
    tried: usize,
}

/// Limits this close are one.
fn tolerance(figure: &Figure) -> f64 {
    1e-3 * figure.scene.window[0].width()
}

/// The minimum that a run stays near, though it may not converge.
fn haunt(figure: &Figure, start: Point) -> Option<Point> {
    let (objective, reach) = (figure.scene.objective(), ending::reach(figure));
    let method = figure.followed_for(HOVERING_STEPS);
    let run = ending::hovers(figure).then(|| Run::of(objective, start, &method))?;
    // A cosine schedule stops the run for good at its last step.
    let tail = if method.decay == Schedule::Cosine { 0 } else { LAST_STEPS };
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
        let start = figure.scene.window[0].at((cell as f64 + 0.5) / CELLS as f64);
        let fate = self.fate_from(figure, Point::new(&[start]));
        let width = CELLS >> (usize::BITS - self.tried.leading_zeros());
        self.fates[cell..cell + width].fill(fate);
        self.tried += 1;
        true
    }

    fn fate_from(&mut self, figure: &Figure, start: Point) -> Fate {
        let objective = figure.scene.objective();
        let limit = match Outcome::of(objective, start, &figure.scene.method()) {
            Outcome::Converges { at, .. } => Ok(at),
            Outcome::Diverges { .. } => Err(Ending::Diverges),
            Outcome::Undefined { .. } => Err(Ending::Undefined),
            Outcome::Oscillates { period: Some(_), .. } => {
                haunt(figure, start).ok_or(Ending::Cycles)
            }
            _ => haunt(figure, start).ok_or(Ending::Unsettled),
        };
        limit.map_or_else(Fate::Other, |at| Fate::Ends(self.index_of(figure, at)))
    }

    fn index_of(&mut self, figure: &Figure, at: Point) -> usize {
        let (objective, kind) = (figure.scene.objective(), PointKind::Undecided);
        let reach = if ending::hovers(figure) { ending::reach(figure) } else { tolerance(figure) };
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

    fn ending(&self, fate: Fate, places: &[Point]) -> Ending {
        match fate {
            Fate::Ends(index) => (places.iter().position(|&at| at == self.limits[index].at))
                .map_or(Ending::Unmarked, |letter| Ending::At(letter as u8)),
            Fate::Other(ending) => ending,
        }
    }
}

fn strip(figure: &Figure) -> Rc<RefCell<Strip>> {
    let key: [&[f64]; 3] =
        [&figure.method_key(), &figure.scene.window[0].ends(), &[figure.scene.rate.get()]];
    let make = || {
        let fates = vec![Fate::Other(Ending::Unsettled); CELLS];
        RefCell::new(Strip { fates, limits: Vec::new(), tried: 0 })
    };
    figure.remember(FATES.name, &key, &make)
}

fn markup(figure: &Figure) -> Markup {
    let strip = strip(figure);
    let strip = strip.borrow();
    let (places, mut counts) = (&strip.places(figure), [0; ENDINGS]);
    for &fate in strip.fates.iter().filter(|_| strip.tried > 0) {
        counts[strip.ending(fate, places).index()] += 1;
    }
    Legend { places, counts, is_busy: strip.tried < CELLS }.markup(figure, "Where each start ends.")
}

fn draw(figure: &Figure, board: &mut Board) {
    let (strip, size) = (strip(figure), board.view.size);
    let strip = strip.borrow();
    let (places, top, mut cell) = (strip.places(figure), size.y - HEIGHT, 0);
    for stretch in strip.fates.chunk_by(|a, b| a == b).filter(|_| strip.tried > 0) {
        let [left, right] =
            [cell, cell + stretch.len()].map(|edge| size.x * edge as f64 / CELLS as f64);
        cell += stretch.len();
        let ending = strip.ending(stretch[0], &places);
        let texts = match stretch[0] {
            Fate::Ends(index) => {
                let limit = significant(strip.limits[index].at[0], 3);
                let at = if ending::hovers(figure) { "near" } else { "at" };
                vec![format!("starts here end {at} {limit}"), format!("→ {limit}"), ending.tag()]
            }
            Fate::Other(Ending::Diverges) => vec!["starts here diverge".into(), ending.tag()],
            Fate::Other(Ending::Cycles) => vec!["starts here cycle".into(), ending.tag()],
            Fate::Other(_) => vec![ending.tag()],
        };
        board.pixel_area(
            &[xy(left, top), xy(right, top), xy(right, size.y), xy(left, size.y)],
            ending.tone().solid(),
        );
        if let Some(text) = texts.iter().find(|text| axes::text_width(text) + 8.0 < right - left) {
            board.text(
                xy(left.midpoint(right), top + HEIGHT / 2.0 + 1.0),
                text,
                Tone::Ink,
                axes::TICK_SIZE,
                Align::Centre,
            );
        }
    }
}

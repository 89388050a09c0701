//! A strip under the curve that shows where each start ends, at the present rate.

use crate::descent::{Outcome, Verdict};
use crate::figure::Figure;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Place, Shelf};
use crate::geometry::{Point, xy};
use crate::number::significant;
use crate::paint::{Align, Tone, axes};
use std::cell::RefCell;
use std::rc::Rc;

pub const FATES: Instrument = Instrument {
    name: "fates",
    switch: Some((Shelf::Run, "Where each start ends")),
    applies: |figure| figure.scene.dimension() == 1,
    place: Place::Nowhere,
    layers: &[("curve", draw)],
    work: |figure| strip(figure).borrow_mut().refine(figure),
    ..BLANK
};

const CELL_BITS: u32 = 9;
const CELLS: usize = 1 << CELL_BITS;
const HEIGHT: f64 = 20.0;
const LIMIT_TONES: [Tone; 4] = [Tone::Theory, Tone::Violet, Tone::Gold, Tone::Curve];

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// An index into the strip's limits.
    Ends(usize),
    Other(&'static str),
}

/// Cells are tried in bit-reversed order, so that the strip is whole at once and then sharpens.
struct Strip {
    fates: Vec<Fate>,
    limits: Vec<f64>,
    tried: usize,
}

impl Strip {
    fn refine(&mut self, figure: &Figure) -> bool {
        if self.tried == CELLS {
            return false;
        }
        let (range, cell) =
            (figure.scene.window[0], self.tried.reverse_bits() >> (usize::BITS - CELL_BITS));
        let start = Point::new(&[range.at((cell as f64 + 0.5) / CELLS as f64)]);
        let fate =
            match Verdict::under(figure.scene.objective(), start, &figure.scene.method()).outcome {
                Outcome::Converges { at, .. } => {
                    let known = self
                        .limits
                        .iter()
                        .position(|limit| (limit - at[0]).abs() < 1e-3 * range.width());
                    Fate::Ends(known.unwrap_or_else(|| {
                        self.limits.push(at[0]);
                        self.limits.len() - 1
                    }))
                }
                other => Fate::Other(other.kind()),
            };
        let width = CELLS >> (usize::BITS - self.tried.leading_zeros());
        self.fates[cell..cell + width].fill(fate);
        self.tried += 1;
        true
    }
}

fn strip(figure: &Figure) -> Rc<RefCell<Strip>> {
    let key: [&[f64]; 3] =
        [&figure.method_key(), &figure.scene.window[0].ends(), &[figure.scene.rate.get()]];
    let make = || {
        RefCell::new(Strip { fates: vec![Fate::Other(""); CELLS], limits: Vec::new(), tried: 0 })
    };
    figure.remember(FATES.name, &key, &make)
}

fn draw(figure: &Figure, board: &mut Board) {
    let (strip, size) = (strip(figure), board.view.size);
    let strip = strip.borrow();
    let (top, mut cell) = (size.y - HEIGHT, 0);
    board.pixel_area(&[xy(0.0, top), xy(size.x, top), size, xy(0.0, size.y)], Tone::Paper.solid());
    for stretch in strip.fates.chunk_by(|a, b| a == b) {
        let [left, right] =
            [cell, cell + stretch.len()].map(|edge| size.x * edge as f64 / CELLS as f64);
        cell += stretch.len();
        let (tone, texts) = match stretch[0] {
            Fate::Ends(index) => {
                let limit = strip.limits[index];
                let rank = strip.limits.iter().filter(|&&other| other < limit).count();
                let limit = significant(limit, 3);
                (
                    LIMIT_TONES[rank % LIMIT_TONES.len()],
                    [format!("starts here end at {limit}"), format!("→ {limit}")],
                )
            }
            Fate::Other("diverges") => {
                (Tone::Warning, ["starts here diverge".into(), "diverge".into()])
            }
            Fate::Other("oscillates") => {
                (Tone::Muted, ["starts here oscillate".into(), "oscillate".into()])
            }
            Fate::Other(kind) => (Tone::Muted, [kind.into(), kind.into()]),
        };
        board.pixel_area(
            &[xy(left, top), xy(right, top), xy(right, size.y), xy(left, size.y)],
            tone.faded(0.2),
        );
        board.pixel_line(&[xy(left, top), xy(right, top)], tone.pen(1.5));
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

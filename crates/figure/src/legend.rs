//! What a saved picture's colours and shapes mean. On the page, the words beside the plot say that.

use crate::paint::{Mark, labels};
use crate::prelude::*;
use std::any::Any;

/// Offered by an instrument, for each plot that it draws on.
pub struct Legend(pub fn(&Figure) -> Vec<Entry>);

pub type Entry = (Swatch, Tone, String);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swatch {
    Symbol(Shape),
    Line,
    Dashes,
    Patch,
    /// For a remark.
    None,
}

const TEXT_SIZE: f64 = 12.5;
/// In pixels.
const ROW: f64 = 19.0;
const MARGIN: f64 = 6.0;
const SWATCH: f64 = 20.0;
const GAP: f64 = 16.0;

impl Swatch {
    pub fn means(self, tone: Tone, words: &str) -> Entry {
        (self, tone, words.into())
    }

    fn draw(self, sketch: &mut Sketch, centre: Xy, tone: Tone) {
        let (at, ends) = (sketch.view.to_point(centre), [-8.0, 8.0].map(|x| centre + xy(x, 0.0)));
        match self {
            Self::Symbol(shape) => sketch.symbol(at, shape, 4.2, tone),
            Self::Line => sketch.pixel_line(&ends, tone.pen(2.0)),
            Self::Dashes => sketch.pixel_line(&ends, tone.pen(1.4).dashed()),
            Self::Patch => sketch.plain_symbol(at, Shape::Square, 6.5, tone.faded(0.7)),
            Self::None => {}
        }
    }
}

/// Those of the plot of the instrument `name`. A symbol or a line whose colour is not among its
/// `marks` is left out.
pub fn entries(figure: &Figure, name: &str, marks: &[Mark]) -> Vec<Entry> {
    let draws_on =
        |it: &&Instrument| it.name == name || it.layers.iter().any(|layer| layer.0.name == name);
    let is_drawn = |(swatch, tone, _): &Entry| {
        let has_tone = |mark: &Mark| matches!(mark, Mark::Line { ink, .. } | Mark::Area { ink, .. } | Mark::Disc { ink, .. } if ink.tone == *tone);
        matches!(swatch, Swatch::Patch | Swatch::None) || marks.iter().any(has_tone)
    };
    let offers = figure.shown().into_iter().filter(draws_on).flat_map(|it| it.offers);
    offers
        .filter_map(|&offer| (offer as &dyn Any).downcast_ref::<Legend>())
        .flat_map(|it| it.0(figure))
        .filter(is_drawn)
        .collect()
}

/// The entries in rows under a plot of this size, and the height of all that.
pub fn drawn(entries: &[Entry], size: Xy) -> (Vec<Mark>, f64) {
    const ROOM: f64 = 10_000.0;
    let (mut sketch, top) =
        (Sketch::new(Viewport::of_pixels(xy(size.x, ROOM))), size.y + axes::FOOT);
    let (mut at, right) = (xy(MARGIN, top + 0.75 * ROW), size.x - MARGIN);
    for (swatch, tone, words) in entries {
        let indent = if *swatch == Swatch::None { 0.0 } else { SWATCH };
        if at.x > MARGIN && at.x + indent + labels::width(words, TEXT_SIZE) > right {
            at = xy(MARGIN, at.y + ROW);
        }
        swatch.draw(&mut sketch, at + xy(8.0, 0.0), *tone);
        let tone = if *swatch == Swatch::None { *tone } else { Tone::Ink };
        for (index, line) in folded(words, right - at.x - indent).iter().enumerate() {
            at = if index > 0 { xy(MARGIN, at.y + ROW) } else { at };
            sketch.text(at + xy(indent, 0.0), line, tone, TEXT_SIZE, Align::Left);
            at.x += indent + labels::width(line, TEXT_SIZE) + GAP;
        }
    }
    (sketch.finish(), if entries.is_empty() { top } else { (at.y + 0.75 * ROW).ceil() })
}

fn folded(words: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split_whitespace() {
        match lines
            .last_mut()
            .filter(|line| labels::width(&format!("{line} {word}"), TEXT_SIZE) <= width)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}

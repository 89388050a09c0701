//! The colours and shapes of classes, and of signed values in a raster.

use figure::prelude::*;

/// The first two are those of the classifier's −1 and +1.
const TONES: [Tone; 5] = [Tone::Violet, Tone::Theory, Tone::Gold, Tone::Warning, Tone::Curve];
const SHAPES: [(Shape, &str); 5] = [
    (Shape::TriangleUp, "▲"),
    (Shape::Circle, "●"),
    (Shape::Square, "■"),
    (Shape::Diamond, "◆"),
    (Shape::TriangleDown, "▼"),
];
/// Of each tone.
const DEPTHS: usize = 32;

/// No two of the twenty classes share both a shape and a colour.
pub fn style(class: usize) -> (Shape, Tone, &'static str) {
    let (shape, symbol) = SHAPES[(class + class / 5) % 5];
    (shape, TONES[class % 5], symbol)
}

pub fn tone_of_sign(value: f64) -> Tone {
    TONES[usize::from(value > 0.0)]
}

/// A class's colour, at a depth from 0 to 1. NaN gives the paper.
pub fn code(class: usize, depth: f64) -> u16 {
    (class % 5 * (DEPTHS + 1) + (depth.clamp(0.0, 1.0) * DEPTHS as f64 + 0.5) as usize) as u16
}

/// For a value from −1 to 1.
pub fn signed_code(value: f64) -> u16 {
    code(usize::from(value > 0.0), value.abs())
}

fn colours(palette: &Palette, strength: f64) -> Vec<[u8; 4]> {
    let colour = |code: usize| {
        let (tone, depth) = (TONES[code / (DEPTHS + 1)], code % (DEPTHS + 1));
        let share = strength * depth as f64 / DEPTHS as f64;
        Palette::mix(palette.colour(Tone::Paper), palette.colour(tone), share)
    };
    (0..TONES.len() * (DEPTHS + 1)).map(colour).collect()
}

/// Pale enough to lie under points.
pub fn pale(palette: &Palette) -> Vec<[u8; 4]> {
    colours(palette, 0.24)
}

pub fn strong(palette: &Palette) -> Vec<[u8; 4]> {
    colours(palette, 0.72)
}

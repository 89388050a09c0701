//! Rows by the name of their shape, as a lesson or a typed link gives them: `moons(80, 0.9)`.
//! A scene writes the rows themselves.

use super::rows::Rows;
use data::generate::{self, Labelled};
use figure::prelude::*;

type Shape = fn(usize, f64, u32) -> Labelled;

const SHAPES: [(&str, Shape); 5] = [
    ("clouds", generate::blobs),
    ("rings", generate::rings),
    ("moons", generate::moons),
    ("xor", generate::xor),
    ("spirals", generate::spirals),
];

/// None for a text that begins with no such name. The brackets hold the count, the noise and a seed.
pub fn read(text: &str) -> Option<Result<Rows, String>> {
    let (name, given) = text.split_once('(').unwrap_or((text, ""));
    let (_, shape) = SHAPES.iter().find(|it| it.0 == name.trim())?;
    Some(values::numbers(given.trim().trim_end_matches(')')).and_then(|given| {
        let [count, noise, seed] =
            [(0, 200.0), (1, 0.5), (2, 7.0)].map(|(nth, usual)| *given.get(nth).unwrap_or(&usual));
        let is_count = count.fract() == 0.0 && (0.0..=values::MAX_POINTS as f64).contains(&count);
        if given.len() > 3
            || !is_count
            || !(0.0..=100.0).contains(&noise)
            || f64::from(seed as u32) != seed
        {
            return Err(
                "Made-up rows take a count up to 200,000, a noise from 0 to 100, and a whole seed."
                    .into(),
            );
        }
        let (points, labels) = shape(count as usize, noise, seed as u32);
        let features = points.iter().flat_map(|at| [at.x, at.y]).collect();
        Ok(Rows { features, targets: labels.iter().map(|it| it.max(0.0)).collect() })
    }))
}

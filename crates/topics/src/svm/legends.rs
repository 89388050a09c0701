//! What a saved picture of the classifier says of its marks.

use super::classification;
use super::drawing::style;
use crate::dataset::data_settings;
use figure::legend::{Entry, Swatch};
use figure::prelude::*;

pub fn classes(figure: &Figure) -> Vec<Entry> {
    let [_, _, _, negative, positive] = &data_settings(figure).names;
    let entry = |(is_positive, sign, name): (bool, &str, &String)| {
        let (shape, tone, _) = style(is_positive);
        (
            Swatch::Symbol(shape),
            tone,
            if name.is_empty() { sign.into() } else { format!("{name} ({sign})") },
        )
    };
    [(true, "+1", positive), (false, "−1", negative)].map(entry).into()
}

pub fn points(figure: &Figure) -> Vec<Entry> {
    let holds_out = classification(figure).is_some_and(|rows| !rows.test.points.is_empty());
    classes(figure)
        .into_iter()
        .chain(holds_out.then(|| Swatch::None.means(Tone::Muted, "hollow: held out")))
        .collect()
}

pub fn solution(_: &Figure) -> Vec<Entry> {
    vec![
        Swatch::Line.means(Tone::Ink, "the SVM’s boundary"),
        Swatch::Dashes.means(Tone::Curve, "score ±1"),
        Swatch::Symbol(Shape::Ring).means(Tone::Gold, "support vector"),
    ]
}

pub fn own_line(_: &Figure) -> Vec<Entry> {
    vec![Swatch::Line.means(Tone::Accent, "the chosen line")]
}

pub fn weights(_: &Figure) -> Vec<Entry> {
    vec![
        Swatch::Symbol(Shape::Circle).means(Tone::Accent, "the chosen w"),
        Swatch::Line.means(Tone::Theory, "the edge of the feasible w"),
    ]
}

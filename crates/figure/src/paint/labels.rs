//! Finds room for each label, clear of the plot's edges, its dots and the other labels.

use super::{Align, Mark, Tone};
use math::geometry::{Xy, xy};

pub const SIZE: f64 = 12.5;
const CLEARANCE: f64 = 11.0;

pub struct Label {
    pub pixel: Xy,
    pub side: Xy,
    pub text: String,
    pub tone: Tone,
}

/// An estimate, since measuring text through plotters touches the DOM.
pub fn width(text: &str, size: f64) -> f64 {
    let advance = |c: char| match c {
        ' ' | '.' | ',' | 'i' | 'l' | 'j' | '(' | ')' | ':' => 0.29,
        't' | 'f' | 'r' | '/' | '⁰'..='₉' | '¹' | '²' | '³' => 0.4,
        'm' | 'w' | '→' => 0.86,
        _ => 0.6,
    };
    size * text.chars().map(advance).sum::<f64>()
}

/// The text, with an ellipsis for as much of its end as does not fit in `room`.
pub fn cut(text: &str, size: f64, room: f64) -> String {
    let mut kept = String::from(text);
    while width(&kept, size) > room && kept.chars().count() > 3 {
        kept = kept.trim_end_matches('…').into();
        kept.pop();
        kept = format!("{}…", kept.trim_end());
    }
    kept
}

/// Earlier labels choose first. One that finds no room is left out.
pub fn place(labels: Vec<Label>, size: Xy, marks: &mut Vec<Mark>) {
    let obstacle = |mark: &Mark| match *mark {
        Mark::Disc { centre, radius, .. } if radius >= 3.0 => Some((centre, xy(3.0, 3.0))),
        Mark::Area { ref corners, .. }
            if (corners[0] - corners[corners.len() / 2]).length() < 20.0 =>
        {
            Some((corners[0].towards(corners[corners.len() / 2], 0.5), xy(4.0, 4.0)))
        }
        _ => None,
    };
    let mut taken: Vec<(Xy, Xy)> = marks.iter().filter_map(obstacle).collect();
    for Label { pixel, side, text, tone } in labels {
        let half = xy(width(&text, SIZE) / 2.0 + 2.0, 7.5);
        let candidate = |eighths: f64| {
            let turn = |way: Xy, _| (way + way.perpendicular() * eighths.signum()).unit();
            let towards = (0..eighths.abs() as u8).fold(side.unit(), turn);
            let lean = |part: f64| (1.6 * part).clamp(-1.0, 1.0);
            let wanted = pixel
                + towards * CLEARANCE
                + xy(half.x * lean(towards.x), half.y * lean(towards.y));
            let centre = xy(wanted.x.min(size.x - half.x).max(half.x), wanted.y);
            let overlaps = |&(other, reach): &(Xy, Xy)| {
                (centre.x - other.x).abs() < half.x + reach.x
                    && (centre.y - other.y).abs() < half.y + reach.y
            };
            let fits = (half.y..=size.y - half.y).contains(&centre.y);
            (fits && !taken.iter().any(overlaps)).then_some(centre)
        };
        let Some(at) = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0].into_iter().find_map(candidate)
        else {
            continue;
        };
        taken.push((at, half));
        let reach = xy((half.x - 6.0).max(0.5), 0.0);
        marks.push(Mark::Line {
            points: vec![at - reach, at + reach],
            ink: Tone::Paper.faded(0.72),
            width: 16.0,
        });
        marks.push(Mark::Text { at, text, tone, size: SIZE, align: Align::Centre });
    }
}

//! The values of keys, as people type them and as links write them.

use math::geometry::{Point, Range, Xy};
use math::number::exact;

pub const MAX_POINTS: usize = 200_000;
pub const TOO_MANY_POINTS: &str = "A figure takes at most 200,000 points.";

/// One number: `0.1`, `1e-3`, `1/3`, `2pi`, or `0,1` with a decimal comma.
pub fn number(text: &str) -> Result<f64, String> {
    let text = text.trim();
    if let Some(value) = math::number::read(text).filter(|value| value.is_finite()) {
        return Ok(value);
    }
    if text.is_empty() {
        return Err("A number is missing.".into());
    }
    if let Some((whole, part)) = text.split_once(',').filter(|_| !text.contains('(')) {
        let digits = whole.trim_start_matches(['-', '−', '+']);
        let may_be_thousands =
            part.len() == 3 && (1..=3).contains(&digits.len()) && !digits.starts_with('0');
        if may_be_thousands && part.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(format!(
                "{text} could mean {whole}{part} or {whole}.{part}. Type one of those."
            ));
        }
    }
    let pointed = if text.contains('(') { text.into() } else { text.replacen(',', ".", 1) };
    let is_list = pointed.contains(". ") || pointed.matches('.').count() > 1 && text.contains(',');
    match formula::constant(&pointed) {
        Ok(value) if !is_list => Ok(value),
        Err(error) if error.is_past_limit() => Err(error.message),
        _ => Err(format!("{} is not a finite number.", quoted(text))),
    }
}

/// Someone's text within a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let kept: String = text.chars().take(30).collect();
    format!("“{kept}{}”", if kept.len() < text.len() { "…" } else { "" })
}

/// Numbers between commas, with or without brackets round them.
pub fn numbers(text: &str) -> Result<Vec<f64>, String> {
    let text = text.replace(['[', ']'], "");
    let text = text.trim();
    let inner = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    match inner.filter(|inner| !inner.contains('(')).unwrap_or(text) {
        "" => Ok(Vec::new()),
        list => list.split([',', ';']).map(number).collect(),
    }
}

/// Exactly `count` numbers. `meaning` says what they are, for the message.
pub fn exactly(count: usize, meaning: &str, text: &str) -> Result<Vec<f64>, String> {
    let numbers = numbers(text)?;
    match numbers.len() {
        given if given == count => Ok(numbers),
        given => Err(format!("This takes {} ({meaning}), not {given}.", counted(count, "number"))),
    }
}

pub fn ranges(count: usize, text: &str) -> Result<Vec<Range>, String> {
    let ends = exactly(2 * count, "low and high for each axis", text)?;
    let range = |ends: &[f64]| {
        Range::new(ends[0], ends[1]).map_err(|cause| format!("In a window, {cause}."))
    };
    ends.chunks(2).map(range).collect()
}

/// Rows between semicolons, each of `count` numbers.
pub fn rows(count: usize, meaning: &str, text: &str) -> Result<Vec<Point>, String> {
    let rows: Vec<&str> =
        text.split(';').filter(|row| !row.trim().is_empty()).take(MAX_POINTS + 1).collect();
    if rows.len() > MAX_POINTS {
        return Err(TOO_MANY_POINTS.into());
    }
    let row = |(index, row): (usize, &&str)| match exactly(count, meaning, row) {
        Ok(numbers) => Ok(Point::new(&numbers)),
        Err(cause) => Err(format!("Point {}: {cause}", index + 1)),
    };
    rows.iter().enumerate().map(row).collect()
}

pub fn pairs(text: &str) -> Result<Vec<Xy>, String> {
    Ok(rows(2, "x and y", text)?.iter().map(|row| Xy::of(row)).collect())
}

/// Which of `choices` the text is.
pub fn one_of(choices: &[&str], text: &str) -> Result<usize, String> {
    let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(text.trim()));
    index.ok_or_else(|| format!("This is one of {}, not {}.", choices.join(", "), quoted(text)))
}

pub fn words(text: &str) -> Vec<String> {
    text.split(',').flat_map(str::split_whitespace).map(String::from).collect()
}

/// An angle from 0 up to 360, which `rem_euclid` alone rounds to for one just below 0.
pub fn bearing(degrees: f64) -> f64 {
    degrees.rem_euclid(360.0) % 360.0
}

pub fn unless_empty(text: String) -> Option<String> {
    Some(text).filter(|text| !text.is_empty())
}

/// Between commas, unless there are none.
pub fn listed<T: std::borrow::Borrow<str>>(items: impl Iterator<Item = T>) -> Option<String> {
    unless_empty(items.collect::<Vec<_>>().join(","))
}

/// `1 step`, `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number for a key, which a link leaves out while it is the `usual` one.
pub fn unless_usual(value: f64, usual: f64) -> Option<String> {
    (value != usual).then(|| exact(value))
}

pub fn write_numbers(numbers: &[f64]) -> String {
    numbers.iter().map(|&value| exact(value)).collect::<Vec<_>>().join(",")
}

pub fn write_ranges(ranges: &[Range]) -> String {
    write_numbers(&ranges.iter().flat_map(|range| [range.low(), range.high()]).collect::<Vec<_>>())
}

pub fn write_pairs(points: &[Xy]) -> String {
    points.iter().map(|point| write_numbers(&[point.x, point.y])).collect::<Vec<_>>().join(";")
}

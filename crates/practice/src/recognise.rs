//! Checks a typed number against the right one, and against the slips that students often make.

use figure::values;
use math::number::round_to;

/// An answer rounded to fewer significant digits than this is not right.
const FEWEST_DIGITS: usize = 3;
const MOST_DIGITS: usize = 12;

const CLOSE: &str =
    "That is close. Give three significant digits, correctly rounded, or the exact value.";

/// The index of the first of `expected` that `typed` means, if any. The right answer comes first.
/// An error costs no try: the text is not a number, or is the right one with too few digits.
pub fn recognise(typed: &str, expected: &[f64]) -> Result<Option<usize>, String> {
    // A student may copy the name too, as in `w = 2.2` or `α < 1`.
    let typed = typed.rsplit(['=', '≈', '<']).next().unwrap_or(typed);
    // The comma of LaTeX's thin space is no decimal comma.
    let typed = &typed.replace("\\,", " ");
    let value = mixed_number(typed).map_or_else(|| values::number(typed), Ok)?;
    match expected.iter().position(|&number| stands_for(value, number)) {
        None if expected.first().is_some_and(|&right| is_close(value, right)) => Err(CLOSE.into()),
        index => Ok(index),
    }
}

/// A whole number and a proper fraction side by side: `-6 1/5`, `-6\frac{1}{5}` or `1¼`. In a
/// formula that could be a product, but in an answer it is their sum.
fn mixed_number(text: &str) -> Option<f64> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '$');
    let unsigned = text.strip_prefix(['-', '−', '–', '+']).unwrap_or(text).trim_start();
    let (whole, fraction) = unsigned.split_at(unsigned.find(|c: char| !c.is_ascii_digit())?);
    let numerals = ["\\frac", "\\tfrac", "\\dfrac", "\\;", "\\ ", "{", "}", "/", "⁄", "∕"]
        .iter()
        .fold(fraction.to_string(), |rest, mark| rest.replacen(mark, "", 2));
    if !numerals.chars().all(|c| c.is_numeric() || c.is_whitespace()) {
        return None;
    }
    let part = values::number(fraction).ok().filter(|&part| 0.0 < part && part < 1.0)?;
    let sign = if text.starts_with(['-', '−', '–']) { -1.0 } else { 1.0 };
    Some(sign * (math::number::read(whole)? + part))
}

fn is_near(value: f64, other: f64) -> bool {
    (value - other).abs() <= 1e-9 * other.abs()
}

/// A final 5 may be rounded either way: 3.125 is 3.12 or 3.13.
fn is_rounded(value: f64, number: f64, digits: usize) -> bool {
    [1.0 - 1e-14, 1.0 + 1e-14].iter().any(|nudge| is_near(value, round_to(number * nudge, digits)))
}

/// Whether `value` is the first digits of `number`, with the rest dropped.
fn is_truncated(value: f64, number: f64, digits: usize) -> bool {
    let unit = 10f64.powf(number.abs().log10().floor() + 1.0 - digits as f64);
    is_near(value, (number * (1.0 + 1e-14) / unit).trunc() * unit)
}

fn stands_for(value: f64, number: f64) -> bool {
    // A number given to eight digits or more is itself rounded, as 1.41421356 stands for √2.
    let is_finer = round_to(number, 7) != number && (value - number).abs() <= 5e-8 * number.abs();
    is_finer
        || (FEWEST_DIGITS..=MOST_DIGITS).any(|digits| is_rounded(value, number, digits))
        || (FEWEST_DIGITS + 1..=MOST_DIGITS).any(|digits| is_truncated(value, number, digits))
}

/// The number to two digits, or to one decimal. One whose digits go on may also be off by 1%, as
/// it is when they were cut short, or rounded on the way.
fn is_close(value: f64, number: f64) -> bool {
    let goes_on = round_to(number, FEWEST_DIGITS) != number;
    is_rounded(value, number, 2)
        || is_truncated(value, number, 2)
        || value.abs() < 1.0 && is_rounded(value, number, 1)
        || goes_on && (value - number).abs() <= 0.01 * number.abs()
}

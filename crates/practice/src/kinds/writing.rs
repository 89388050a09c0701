//! Numbers and formulas as text that both a reader and the formula parser understand.

use crate::question::tidy;
use math::geometry::Xy;
use math::number::{linear, significant};

/// Rewrites the numbers that `format!` put in a text as a person would: without rounding errors,
/// with a true minus sign, and in brackets where a negative one follows an operator or has a power.
pub fn polish(text: &str) -> String {
    let (mut polished, mut rest) = (String::new(), text);
    while let Some(first_digit) = rest.find(|c: char| c.is_ascii_digit()) {
        let words = rest[..first_digit].trim_end_matches('-');
        let after =
            rest[first_digit..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let numeral = rest[words.len()..rest.len() - after.len()].trim_end_matches('.');
        rest = &rest[words.len() + numeral.len()..];
        let value = numeral.parse().map_or(f64::NAN, tidy);
        let is_operand = words.trim_end().ends_with(['+', '−', '×']) || rest.starts_with('^');
        let [open, close] = if value < 0.0 && is_operand { ["(", ")"] } else { ["", ""] };
        polished.extend([words, open, &significant(value, 8), close]);
    }
    polished + rest
}

/// Coefficients and what they multiply, as a sum with no 0w, 1w or + −.
pub fn sum(terms: &[(f64, &str)]) -> String {
    let (coefficients, factors): (Vec<_>, Vec<_>) =
        terms.iter().map(|&(coefficient, factor)| (significant(coefficient, 8), factor)).unzip();
    linear(&coefficients, &factors)
}

/// (w − centre).
pub fn offset(centre: f64) -> String {
    format!("({})", sum(&[(1.0, "w"), (-centre, "")]))
}

/// L(w) = scale (w − centre)².
pub fn bowl(scale: f64, centre: f64) -> String {
    format!("L(w) = {}^2", sum(&[(scale, &offset(centre))]))
}

pub fn pair(at: Xy) -> String {
    format!("({}, {})", at.x, at.y)
}

/// The ends of one axis in a scene.
pub fn around(centre: f64, reach: f64) -> String {
    format!("{},{}", centre - reach, centre + reach)
}

/// "= 0.4", or "≈ 0.667" where the digits go on.
pub fn equals(value: f64) -> String {
    match significant(value, 5) == significant(value, 8) {
        true => format!("= {value}"),
        false => format!("≈ {}", significant(value, 3)),
    }
}

/// "$a$, $b$ and $c$".
pub fn list(formulas: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(formulas)[..] {
        [rest @ .., last] if !rest.is_empty() => format!("${}$ and ${last}$", rest.join("$, $")),
        only => format!("${}$", only.concat()),
    }
}

//! Numbers and formulas as text that both a reader and the formula parser understand.

use crate::practice::question::tidy;
use math::geometry::Xy;
use math::number::significant;
use std::fmt;

pub struct Shown(pub f64);

impl fmt::Display for Shown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let text = significant(tidy(self.0), 8);
        if out.alternate() && tidy(self.0) < 0.0 {
            write!(out, "({text})")
        } else {
            out.write_str(&text)
        }
    }
}

/// Coefficients and what they multiply, as a sum with no 0w, 1w or + −.
pub fn sum(terms: &[(f64, &str)]) -> String {
    let mut text = String::new();
    for &(coefficient, factor) in terms.iter().filter(|term| term.0 != 0.0) {
        text += match (text.is_empty(), coefficient < 0.0) {
            (true, false) => "",
            (true, true) => "−",
            (false, false) => " + ",
            (false, true) => " − ",
        };
        if coefficient.abs() != 1.0 || factor.is_empty() {
            text += &Shown(coefficient.abs()).to_string();
        }
        text += factor;
    }
    if text.is_empty() { "0".into() } else { text }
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
    format!("({}, {})", Shown(at.x), Shown(at.y))
}

/// "= 0.4", or "≈ 0.667" where the digits go on.
pub fn equals(value: f64) -> String {
    match significant(value, 5) == significant(value, 8) {
        true => format!("= {}", Shown(value)),
        false => format!("≈ {}", significant(value, 3)),
    }
}

/// "a, b and c".
pub fn list(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

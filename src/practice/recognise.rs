//! Checks a typed answer against the right one, and against the slips that students often make.

use crate::number::round_to;
use crate::scene::values;

/// An answer rounded to fewer significant digits than this is not close enough.
const FEWEST_DIGITS: usize = 3;

/// The index of the first of `expected` that `typed` means, if any. All of them are numbers, or
/// all are words with alternatives between slashes. It is an error to type a number that cannot
/// be read.
pub fn recognise(typed: &str, expected: &[String]) -> Result<Option<usize>, String> {
    let numbers: Result<Vec<f64>, String> =
        expected.iter().map(|text| values::number(text)).collect();
    let Ok(numbers) = numbers else {
        return Ok(recognise_words(typed, expected));
    };
    // A student may copy the name too, as in `w = 2.2` or `α < 1`.
    let value = values::number(typed.rsplit(['=', '≈', '<']).next().unwrap_or(typed))?;
    let is_near = |other: f64| (value - other).abs() <= 1e-9 * other.abs();
    // A final 5 may be rounded either way: 3.125 is 3.12 or 3.13.
    let rounds_to_it = |number: f64, digits| {
        [1.0 - 1e-14, 1.0 + 1e-14].iter().any(|nudge| is_near(round_to(number * nudge, digits)))
    };
    // A number given to eight digits or more is itself rounded, as 1.41421356 stands for √2.
    let is_finer = |number: f64| {
        round_to(number, 7) != number && (value - number).abs() <= 5e-8 * number.abs()
    };
    Ok(numbers.iter().position(|&number| {
        is_finer(number) || (FEWEST_DIGITS..=12).any(|digits| rounds_to_it(number, digits))
    }))
}

fn recognise_words(typed: &str, expected: &[String]) -> Option<usize> {
    const FILLERS: [&str; 8] = ["a", "an", "the", "it", "is", "s", "point", "local"];
    let essence = |text: &str| -> String {
        let text = text.to_ascii_lowercase();
        text.split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !FILLERS.contains(word))
            .collect()
    };
    expected.iter().position(|answer| answer.split('/').any(|form| essence(form) == essence(typed)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn among(typed: &str, expected: &[&str]) -> Result<Option<usize>, String> {
        recognise(typed, &expected.iter().map(|text| text.to_string()).collect::<Vec<_>>())
    }

    #[test]
    fn a_number_may_be_written_in_any_usual_way() {
        for typed in ["2.2", "11/5", "2,2", " 2.20 ", "w = 2.2", "1 + 0.2*6", "+2.2"] {
            assert_eq!(among(typed, &["2.2", "-0.2"]), Ok(Some(0)), "{typed}");
        }
        assert_eq!(among("−0,2", &["2.2", "-0.2"]), Ok(Some(1)));
    }

    #[test]
    fn an_exact_answer_matches_its_own_rounding() {
        for typed in ["sqrt(2)", "√2", "2^0.5", "1.414213562", "1.41"] {
            assert_eq!(among(typed, &["1.41421356", "0.70710678"]), Ok(Some(0)), "{typed}");
        }
        assert_eq!(among("1/sqrt(2)", &["1.41421356", "0.70710678"]), Ok(Some(1)));
        assert_eq!(among("1.41422", &["1.41421356"]), Ok(None));
    }

    #[test]
    fn rounding_needs_three_digits() {
        assert_eq!(among("34.6", &["34.5744"]), Ok(Some(0)));
        assert_eq!(among("3.13", &["3.125"]), Ok(Some(0)));
        assert_eq!(among("35", &["34.5744"]), Ok(None));
        assert_eq!(among("2.21", &["2.2"]), Ok(None));
        assert!(among("two", &["2"]).is_err());
    }

    #[test]
    fn words_match_whole() {
        let kinds = ["saddle", "minimum/min"];
        assert_eq!(among("It's a Saddle point.", &kinds), Ok(Some(0)));
        assert_eq!(among("local min", &kinds), Ok(Some(1)));
        assert_eq!(among("not a saddle", &kinds), Ok(None));
    }
}

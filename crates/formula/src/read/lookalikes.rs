//! Notation from elsewhere that fits the grammar, but as a product or a power that nobody meant.

use super::token::{Bracket, Kind, Tokens};
use crate::error::{Result, refuse};
use crate::name::is_letter;
use Bracket::{Round, Square};
use Kind::{Caret, Close, Fraction, Minus, Number, Open, Over, Word};

const EULER: &str =
    "For Euler's number write “e”. For a variable “E”, name it in a header such as “f(E, x) =”.";
const POWER_OF_TEN: &str =
    "For a power of ten write “*10^”, as in 3*10^5. For a variable “x10”, put “*” before it.";
const DERIVATIVE: &str = "Type the function alone. Its derivatives are found for you.";
const INDEX: &str =
    "For a component, write a subscript such as w_1. For a product, write “*” before the bracket.";
const TRANSPOSE: &str = "Variables are single numbers, so there is no transpose. Write the terms out, as in w_1^2 + w_2^2.";

/// A name that is `declared` as a variable is taken at its word.
pub fn refuse_lookalikes(tokens: &Tokens, declared: &[String]) -> Result<()> {
    let is_free = |name: &str| !declared.iter().any(|known| known == name);
    // In `d/dx` or `dy/dx`.
    let is_differential = |word: &str| {
        let is_one_letter = |of: &str| of.chars().count() <= 1 && of.chars().all(is_letter);
        word.strip_prefix('d').is_some_and(is_one_letter) && is_free("d")
    };
    for start in 0..tokens.kinds.len() {
        if let Some((length, [whole, above, below])) = mixed_number(tokens, start) {
            let message = format!(
                "A number beside a fraction could be a sum or a product. Write ({whole} + {above}/{below}) or {whole}*{above}/{below}."
            );
            return refuse(tokens.span(start, start + length - 1), message);
        }
        let (length, message) = match &tokens.kinds[start..] {
            [Word(e), Caret, rest @ ..] if e == "E" && is_free(e) && !is_number(rest) => (1, EULER),
            [Number(_), Word(x), Caret, ..] if x.eq_ignore_ascii_case("x10") && is_free(x) => {
                (2, POWER_OF_TEN)
            }
            [Word(a), Over, Word(b), ..] if is_differential(a) && is_differential(b) => {
                (3, DERIVATIVE)
            }
            [Fraction, Open(_), Word(a), Close(_), Open(_), Word(b), ..]
                if is_differential(a) && is_differential(b) =>
            {
                (6, DERIVATIVE)
            }
            [Word(name), rest @ ..] if may_be_vector(name) => match rest {
                [Open(Round), Number(index), Close(_), ..] if index.fract() == 0.0 => (4, INDEX),
                [Open(Square), Word(_), Close(_), ..] => (4, INDEX),
                [Open(Square), Minus, Number(_), Close(_), ..] => (5, INDEX),
                [Caret, exponent @ ..] if is_free("T") && transposes(exponent) => (3, TRANSPOSE),
                _ => continue,
            },
            _ => continue,
        };
        return refuse(tokens.span(start, start + length - 1), message);
    }
    Ok(())
}

/// The length and the three parts of `3\frac{1}{4}`, `3 1/4` or `3¼`, if one is at `start`.
fn mixed_number(tokens: &Tokens, start: usize) -> Option<(usize, [f64; 3])> {
    let (before, [Number(whole), rest @ ..]) = tokens.kinds.split_at(start) else { return None };
    let part = |at: usize| match rest.get(at..)? {
        [Number(value), ..] => Some((at + 1, *value)),
        [Open(_), Number(value), Close(_), ..] => Some((at + 3, *value)),
        _ => None,
    };
    let (length, above, below) = match rest {
        [Fraction, ..] => {
            let (next, above) = part(1)?;
            part(next).map(|(end, below)| (end, above, below))?
        }
        [Number(above), Over, Number(below), ..] => (3, *above, *below),
        // The five tokens of ¼ come from one character. Typed brackets make a product.
        [Open(_), Number(above), Over, Number(below), Close(_), ..]
            if tokens.spans[start + 1] == tokens.spans[start + 2] =>
        {
            (5, *above, *below)
        }
        _ => return None,
    };
    let is_argument = matches!(
        before,
        [.., Caret | Kind::Base | Fraction] | [.., Caret, Minus] | [.., Fraction, _]
    );
    let parts = [*whole, above, below];
    (!is_argument && above < below && parts.iter().all(|part| part.fract() == 0.0))
        .then_some((1 + length, parts))
}

fn is_number(exponent: &[Kind]) -> bool {
    matches!(
        exponent,
        [Number(_), ..]
            | [Minus, Number(_), ..]
            | [Open(_), Number(_), Close(_), ..]
            | [Open(_), Minus, Number(_), Close(_), ..]
    )
}

fn may_be_vector(name: &str) -> bool {
    matches!(name.as_bytes(), [letter] if *letter != b'e') || matches!(name, "theta" | "θ")
}

/// Whether an exponent is a T with a factor after it, as in `w^Tx` and `w^{T} x`.
fn transposes(exponent: &[Kind]) -> bool {
    match exponent {
        [Word(word), ..] if matches!(word.as_bytes(), [b'T', b'a'..=b'z']) => true,
        [Word(word), next, ..] | [Open(_), Word(word), Close(_), next, ..] => {
            word == "T" && next.starts_operand()
        }
        _ => false,
    }
}

//! Notation from elsewhere that fits the grammar, but as a product or a power that nobody meant.

use super::token::{Bracket, Kind, Token};
use crate::error::{Result, refuse};
use crate::name::is_letter;
use Kind::{Caret, Close, Minus, Number, Open, Over, Word};

/// A name that is `declared` as a variable is taken at its word.
pub fn refuse_lookalikes(tokens: &[Token], declared: &[String]) -> Result<()> {
    let kinds: Vec<&Kind> = tokens.iter().map(|token| &token.kind).collect();
    let is_free = |name: &str| !declared.iter().any(|known| known == name);
    for start in 0..kinds.len() {
        if let Some((length, [whole, above, below])) = mixed_number(tokens, &kinds, start) {
            let message = format!(
                "A number beside a fraction could be a sum or a product. Write ({whole} + {above}/{below}) or {whole}*{above}/{below}."
            );
            return refuse([tokens[start].span[0], tokens[start + length - 1].span[1]], message);
        }
        let (length, message) = match &kinds[start..] {
            [Word(name), Caret, exponent @ ..]
                if name == "E" && is_free("E") && !is_plain_number(exponent) =>
            {
                (
                    1,
                    "For Euler's number write “e”. For a variable “E”, name it in a header such as “f(E, x) =”.",
                )
            }
            [Number(_), Word(name), Caret, ..]
                if name.eq_ignore_ascii_case("x10") && is_free(name) =>
            {
                (
                    2,
                    "For a power of ten write “*10^”, as in 3*10^5. For a variable “x10”, put “*” before it.",
                )
            }
            [Word(above), Over, Word(below), ..] if is_derivative(above, below) && is_free("d") => {
                (3, DERIVATIVE)
            }
            [Kind::Fraction, Open(_), Word(above), Close(_), Open(_), Word(below), ..]
                if is_derivative(above, below) && is_free("d") =>
            {
                (6, DERIVATIVE)
            }
            [Word(name), Open(Bracket::Round), Number(index), Close(_), ..]
                if may_be_vector(name) && index.fract() == 0.0 =>
            {
                (4, INDEX)
            }
            [Word(name), Open(Bracket::Square), Word(_), Close(_), ..] if may_be_vector(name) => {
                (4, INDEX)
            }
            [Word(name), Open(Bracket::Square), Minus, Number(_), Close(_), ..]
                if may_be_vector(name) =>
            {
                (5, INDEX)
            }
            [Word(name), Caret, rest @ ..]
                if may_be_vector(name) && is_free("T") && transposes(rest) =>
            {
                (
                    3,
                    "Variables are single numbers, so there is no transpose. Write the terms out, as in w_1^2 + w_2^2.",
                )
            }
            _ => continue,
        };
        return refuse([tokens[start].span[0], tokens[start + length - 1].span[1]], message);
    }
    Ok(())
}

const DERIVATIVE: &str = "Type the function alone. Its derivatives are found for you.";
const INDEX: &str =
    "For a component, write a subscript such as w_1. For a product, write “*” before the bracket.";

/// The length and the three parts of `3\frac{1}{4}`, `3 1/4` or `3¼`, if one is at `start`.
fn mixed_number(tokens: &[Token], kinds: &[&Kind], start: usize) -> Option<(usize, [f64; 3])> {
    let (before, [Number(whole), rest @ ..]) = kinds.split_at(start) else { return None };
    let part = |at: usize| match rest.get(at..)? {
        [Number(value), ..] => Some((at + 1, *value)),
        [Open(_), Number(value), Close(_), ..] => Some((at + 3, *value)),
        _ => None,
    };
    let (length, above, below) = match rest {
        [Kind::Fraction, ..] => {
            let (next, above) = part(1)?;
            part(next).map(|(end, below)| (end, above, below))?
        }
        [Number(above), Over, Number(below), ..] => (3, *above, *below),
        // The five tokens of ¼ come from one character. Typed brackets make a product.
        [Open(_), Number(above), Over, Number(below), Close(_), ..]
            if tokens[start + 1].span == tokens[start + 2].span =>
        {
            (5, *above, *below)
        }
        _ => return None,
    };
    let is_argument = matches!(
        before,
        [.., Caret | Kind::Base | Kind::Fraction] | [.., Caret, Minus] | [.., Kind::Fraction, _]
    );
    let parts = [*whole, above, below];
    (!is_argument && above < below && parts.iter().all(|part| part.fract() == 0.0))
        .then_some((1 + length, parts))
}

fn is_plain_number(exponent: &[&Kind]) -> bool {
    matches!(
        exponent,
        [Number(_), ..]
            | [Minus, Number(_), ..]
            | [Open(_), Number(_), Close(_), ..]
            | [Open(_), Minus, Number(_), Close(_), ..]
    )
}

/// `d/dx` or `dy/dx`.
fn is_derivative(above: &str, below: &str) -> bool {
    let is_differential = |word: &str| {
        word.strip_prefix('d')
            .is_some_and(|of| of.chars().count() <= 1 && of.chars().all(is_letter))
    };
    is_differential(above) && is_differential(below)
}

fn may_be_vector(name: &str) -> bool {
    matches!(name.as_bytes(), [letter] if *letter != b'e') || matches!(name, "theta" | "θ")
}

/// Whether an exponent is a T with a factor after it, as in `w^Tx` and `w^{T} x`.
fn transposes(exponent: &[&Kind]) -> bool {
    match exponent {
        [Word(word), ..] if matches!(word.as_bytes(), [b'T', b'a'..=b'z']) => true,
        [Word(word), next, ..] | [Open(_), Word(word), Close(_), next, ..] => {
            word == "T" && next.starts_operand()
        }
        _ => false,
    }
}

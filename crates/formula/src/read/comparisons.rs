//! Text becomes a list of comparisons, as in `x + y ≥ 2; 0 <= x <= 1` or `x, y >= 0`. Each side is
//! read as a formula is.

use super::statements::span_of;
use super::symbols::is_blank;
use super::token::Tokens;
use super::{lexer, lookalikes, parser, refuse_if_long, words};
use crate::error::{FormulaError, Result, Span, refuse};
use crate::expr::Expr;

/// A chain such as 0 ≤ x ≤ 1 counts as one.
const MOST_CONSTRAINTS: usize = 20;
const LONGEST_CHAIN: usize = 3;
const MOST_LETTERS: usize = 14;
const MOST_BLANKS_TRIED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    AtMost,
    AtLeast,
    Equal,
}

pub struct Comparison {
    pub sides: [Expr; 2],
    pub relation: Relation,
}

const STRICT: &str = "A strict inequality leaves out its edge, and so may have no lowest point. Write ≤ or ≥, or type <= or >=.";
const UNEQUAL: &str = "A constraint is an equation, or has ≤ or ≥. It cannot leave out a value.";
const INTERVAL: &str = "Write an interval with two signs, as in 0 ≤ x ≤ 1.";
const EITHER: &str = "All constraints hold together. For either of two, compare their min with 0.";

/// Of two spellings that begin at one place, the longer is taken.
const SIGNS: [(&str, Result<Relation, &str>); 7] = [
    (r"<= =< ≤ ⩽ ≦ ＜＝ \le \leq \leqslant", Ok(Relation::AtMost)),
    (r">= => ≥ ⩾ ≧ ＞＝ \ge \geq \geqslant", Ok(Relation::AtLeast)),
    ("= == ＝", Ok(Relation::Equal)),
    (r"< > ＜ ＞ \lt \gt", Err(STRICT)),
    (r"!= <> ≠ \ne \neq", Err(UNEQUAL)),
    (r"∈ \in in", Err(INTERVAL)),
    (r"or ∨ \lor", Err(EITHER)),
];
const PARTINGS: &str = "; ； \n \r and && ∧ \\land \\wedge \\\\ \\quad \\qquad";
const OPENINGS: [&str; 4] = ["subject to", "such that", "s.t.", "st "];

/// The comparisons, and their letters: those `given`, and then any others.
pub fn read(text: &str, given: &[String]) -> Result<(Vec<Comparison>, Vec<String>)> {
    refuse_if_long(text)?;
    let (mut letters, mut comparisons) = (given.to_vec(), Vec::new());
    for (count, (sides, relations)) in chains(text)?.into_iter().enumerate() {
        if count == MOST_CONSTRAINTS {
            let message = "There are too many constraints: the limit is 20.";
            return refuse(span_of(text, sides[0]), message);
        }
        let sides: Vec<Expr> =
            sides.iter().map(|side| formula(text, side, &mut letters)).collect::<Result<_>>()?;
        for (sides, relation) in sides.array_windows().zip(relations) {
            comparisons.push(Comparison { sides: sides.clone(), relation });
        }
    }
    Ok((comparisons, letters))
}

fn formula(text: &str, side: &str, letters: &mut Vec<String>) -> Result<Expr> {
    let from = span_of(text, side)[0];
    let placed = |span: Span| span.map(|end| from + end);
    let mut tokens: Tokens =
        lexer::tokens(side).map_err(|error| FormulaError { span: placed(error.span), ..error })?;
    tokens.spans.iter_mut().for_each(|span| *span = placed(*span));
    for (letter, span) in words::unknown_names(&tokens, letters) {
        if ["inf", "infinity", "nan"].contains(&letter.to_ascii_lowercase().as_str()) {
            return refuse(span, "A bound is a finite number. For no bound, leave that side out.");
        } else if letters.len() >= MOST_LETTERS {
            return refuse(span, "There are too many letters: the limit is 14.");
        }
        letters.push(letter);
    }
    lookalikes::refuse_lookalikes(&tokens, letters)?;
    parser::parse(text, words::resolve(tokens, letters, true)?.0)
}

/// Sides, and the relations between them.
type Chain<'a> = (Vec<&'a str>, Vec<Relation>);

fn chains(text: &str) -> Result<Vec<Chain<'_>>> {
    let opened = text.trim_start();
    let opens = |it: &&str| opened.get(..it.len()).is_some_and(|own| own.eq_ignore_ascii_case(it));
    let mut rest = OPENINGS
        .into_iter()
        .find(opens)
        .map_or(opened, |it| opened[it.len()..].trim_start().trim_start_matches(':'));
    rest = unbracketed(rest);
    let mut chains = Vec::new();
    while !rest.is_empty() {
        let (line, _, after) = cut(rest, PARTINGS).unwrap_or((rest, "", ""));
        chains.extend(chains_of_line(text, line)?);
        rest = after;
    }
    Ok(chains)
}

/// Commas part constraints too, and names before one share it: `x, y ≥ 0`.
fn chains_of_line<'a>(text: &str, line: &'a str) -> Result<Vec<Chain<'a>>> {
    let (mut chains, mut sharing): (Vec<Chain>, Vec<&str>) = Default::default();
    let pieces = between_commas(line);
    for (index, &piece) in pieces.iter().enumerate() {
        let (sides, relations) = chain(text, unbracketed(piece))?;
        let is_digit = |c: char| c.is_ascii_digit();
        let is_decimal =
            |pair: &[&str]| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit);
        if relations.is_empty() && is_name(piece) && index + 1 < pieces.len() {
            sharing.push(piece);
        } else if relations.is_empty() {
            let neighbours = &pieces[index.saturating_sub(1)..pieces.len().min(index + 2)];
            let message = match neighbours.windows(2).any(is_decimal) {
                true => "Write a decimal with a point, as in 0.5. A comma parts two constraints.",
                false => "A constraint compares two sides with ≤, ≥ or =, as in x + y >= 2.",
            };
            return refuse(span_of(text, piece.trim()), message);
        } else {
            let continues = |(before, signs): &Chain| {
                matches!((&before[..], &sides[..]), ([low, one], [other, high])
                    if !is_name(low) && is_name(one) && is_name(other) && !is_name(high)
                        && one.trim() != other.trim())
                    && *signs == relations
                    && relations != [Relation::Equal]
            };
            if chains.last().is_some_and(continues) {
                let message = "This could bound each name on both sides, or on one. Write each constraint out, with semicolons between them.";
                return refuse(span_of(text, line.trim()), message);
            }
            for name in sharing.drain(..) {
                chains.push(([&[name], &sides[1..]].concat(), relations.clone()));
            }
            chains.push((sides, relations));
        }
    }
    Ok(chains)
}

fn chain<'a>(text: &str, mut rest: &'a str) -> Result<Chain<'a>> {
    let (whole, mut sides, mut relations) = (span_of(text, rest.trim()), Vec::new(), Vec::new());
    let spellings = SIGNS.map(|sign| sign.0).join(" ");
    while let Some((side, sign, after)) = cut(rest, &spellings) {
        let meaning = SIGNS.iter().find(|it| it.0.split(' ').any(|spelling| spelling == sign));
        match meaning.map_or(Err(STRICT), |it| it.1) {
            Err(message) => return refuse(span_of(text, sign), message),
            Ok(_) if [side, after].iter().any(|it| it.chars().all(is_blank)) => {
                return refuse(span_of(text, sign), "This sign needs a formula on each side.");
            }
            Ok(relation) => relations.push(relation),
        }
        sides.push(side);
        rest = after;
    }
    sides.push(rest);
    if relations.contains(&Relation::AtMost) && relations.contains(&Relation::AtLeast) {
        return refuse(whole, "The signs of a chain point one way, as in 0 ≤ x ≤ 1.");
    } else if relations.len() > LONGEST_CHAIN {
        return refuse(whole, "This chain is too long: the limit is 3 signs.");
    }
    // `x ≥ 2 y ≥ 1` is a chain as well as two constraints. One between two numbers is meant as a chain.
    let is_interval = [sides[0], rest].iter().all(|end| !end.contains(char::is_alphabetic));
    let mut middles = sides.iter().skip(1).rev().skip(1);
    if let Some(middle) = middles.find(|it| !is_interval && may_be_two(it)) {
        let message = "This could be one chain or two constraints. Write “;” between constraints, or “*” in a product.";
        return refuse(span_of(text, middle.trim()), message);
    }
    Ok((sides, relations))
}

/// Whether a blank parts it into two formulas, each of which has a value.
fn may_be_two(side: &str) -> bool {
    let is_formula = |part: &str| super::read(part, None, None).is_ok();
    let blanks = side.char_indices().filter(|it| is_blank(it.1)).take(MOST_BLANKS_TRIED);
    blanks.map(|(at, _)| side.split_at(at)).any(|(left, right)| {
        // In `x + y` and `x - y` the sign is an operator. In `2 -x` it may begin a line.
        let is_operator = right
            .trim_start_matches(is_blank)
            .strip_prefix(['+', '-', '−'])
            .is_some_and(|it| it.starts_with(is_blank));
        !is_operator && is_formula(left) && is_formula(right)
    })
}

/// Without brackets that hold all of it.
fn unbracketed(text: &str) -> &str {
    let trimmed = text.trim_matches(is_blank);
    let inner = [("(", ")"), ("[", "]"), ("{", "}"), ("\\{", "\\}")]
        .iter()
        .find_map(|(open, close)| trimmed.strip_prefix(open)?.strip_suffix(close));
    let mut depth = 0;
    let stays_inside = |c: char| {
        depth += nesting(c);
        depth >= 0
    };
    inner.filter(|inner| inner.chars().all(stays_inside)).unwrap_or(text)
}

fn nesting(c: char) -> i32 {
    i32::from("([{".contains(c)) - i32::from(")]}".contains(c))
}

/// The first of `spellings`, between what comes before and after it. One that is a word must be all of it.
fn cut<'a>(text: &'a str, spellings: &str) -> Option<(&'a str, &'a str, &'a str)> {
    text.char_indices().find_map(|(at, _)| {
        let (before, rest) = text.split_at(at);
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let is_here = |spelling: &&str| {
            rest.strip_prefix(spelling).is_some_and(|after| {
                !(spelling.ends_with(is_letter) && after.starts_with(is_letter)
                    || spelling.starts_with(is_letter) && before.ends_with(is_letter)
                    || before.ends_with('\\'))
            })
        };
        let length = spellings.split(' ').filter(is_here).map(str::len).max()?;
        Some((before, &rest[..length], &rest[length..]))
    })
}

/// Those outside brackets. Blank pieces are left out.
fn between_commas(line: &str) -> Vec<&str> {
    let (mut depth, mut previous) = (0, ' ');
    let mut pieces = Vec::new();
    let mut from = 0;
    for (at, c) in line.char_indices() {
        depth += nesting(c);
        if c == ',' && depth == 0 && previous != '\\' {
            pieces.push(&line[std::mem::replace(&mut from, at + 1)..at]);
        }
        previous = c;
    }
    pieces.push(&line[from..]);
    pieces.retain(|piece| !piece.chars().all(is_blank));
    pieces
}

fn is_name(text: &str) -> bool {
    let name = text.trim_matches(is_blank);
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

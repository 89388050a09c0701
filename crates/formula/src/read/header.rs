//! What may stand before the formula itself: `J(w, b) =`, `z =`, `lambda x, y:`, `(x, y) =>` or
//! `def f(x): return`.

use super::token::Kind::{self, Arrow, Close, Colon, Comma, Equals, Open, Word};
use super::token::Tokens;
use crate::error::{Result, Span, TOO_MANY_VARIABLES, refuse};
use crate::function::Function;
use crate::name::{is_letter, is_same_name, parts};
use math::geometry::MAX_DIMENSION;

#[derive(Default)]
pub struct Header {
    pub name: Option<String>,
    pub variables: Option<Vec<String>>,
}

/// Takes the header off the front of `tokens`.
pub fn take(tokens: &mut Tokens) -> Result<Header> {
    let mut header = Header::default();
    let (is_definition, mut body) = after_keyword(&tokens.kinds, &["def", "const", "let"]);
    if let Some(([Word(name), parameters @ ..], sign, right)) = cut(body)
        && (is_definition || *sign == Equals)
        && Function::named(name).is_none()
        && parameters.first().is_none_or(Kind::opens_arguments)
        && let Some(names) = names(parameters)
    {
        header.name = Some(name.clone());
        (header.variables, body) = ((!parameters.is_empty()).then_some(names), right);
    }
    if let Some((left, sign, right)) = cut(body)
        && let (is_lambda, parameters) = after_keyword(left, &["lambda"])
        && (is_lambda && *sign == Colon || *sign == Arrow)
        && let Some(names) = names(parameters)
    {
        (header.variables, body) = (Some(names), right);
    }
    (_, body) = after_keyword(body, &["return"]);
    let length = tokens.kinds.len() - body.len();
    if let Some(names) = &header.variables {
        check(names, [0, tokens.spans[length][0]])?;
    }
    header.variables.take_if(|names| is_vector(names, body));
    tokens.kinds.drain(..length);
    tokens.spans.drain(..length);
    Ok(header)
}

/// The first `=`, colon or arrow, between what comes before and after it.
fn cut(kinds: &[Kind]) -> Option<(&[Kind], &Kind, &[Kind])> {
    let index = kinds.iter().position(|kind| matches!(kind, Equals | Colon | Arrow))?;
    Some((&kinds[..index], &kinds[index], &kinds[index + 1..]))
}

/// Whether one of `keywords` comes first, and the rest.
fn after_keyword<'a>(kinds: &'a [Kind], keywords: &[&str]) -> (bool, &'a [Kind]) {
    match kinds {
        [Word(word), rest @ ..] if keywords.contains(&&**word) => (true, rest),
        _ => (false, kinds),
    }
}

/// Names with commas between them, and perhaps brackets around them.
fn names(kinds: &[Kind]) -> Option<Vec<String>> {
    let list = match kinds {
        [Open(open), inside @ .., Close(close)] if open == close => inside,
        _ => kinds,
    };
    let name = |pair: &[Kind]| match pair {
        [Word(name)] | [Word(name), Comma] => Some(name.clone()),
        _ => None,
    };
    list.chunks(2).map(name).collect()
}

/// Whether the header names one vector and the body uses its components, as `f(w) = w_1 + w_2`.
fn is_vector(names: &[String], body: &[Kind]) -> bool {
    let [name] = names else { return false };
    let (vector, "") = parts(name) else { return false };
    let mut subscripts = body.iter().filter_map(|kind| match kind {
        Word(word) => Some(parts(word)).filter(|it| it.0 == vector).map(|it| it.1),
        _ => None,
    });
    let Some(first) = subscripts.next().filter(|first| !first.is_empty()) else { return false };
    subscripts.any(|other| other != first && !other.is_empty())
}

/// Refuses `names` unless they can be the variables of a formula.
pub fn check(names: &[String], span: Span) -> Result<()> {
    if names.len() > MAX_DIMENSION {
        return refuse(span, TOO_MANY_VARIABLES);
    }
    for (index, name) in names.iter().enumerate() {
        let (base, subscript) = name.split_once('_').unwrap_or((name, "0"));
        let well_formed = base.starts_with(is_letter)
            && base.chars().all(|c| is_letter(c) || c.is_ascii_digit())
            && !subscript.is_empty()
            && subscript.chars().all(|c| c.is_ascii_alphanumeric());
        let fault = if !well_formed {
            "cannot name a variable. Use a name such as x, w1, w_2 or theta"
        } else if Function::named(name).is_some() || is_same_name(name, "π") {
            "already has a meaning, so it cannot name a variable"
        } else if names[..index].iter().any(|earlier| is_same_name(earlier, name)) {
            "is listed twice among the variables"
        } else {
            continue;
        };
        return refuse(span, format!("“{name}” {fault}."));
    }
    Ok(())
}

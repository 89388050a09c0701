//! What may stand before the formula itself: `J(w, b) =`, `z =`, `lambda x, y:`, `(x, y) =>` or
//! `def f(x): return`.

use super::token::{Kind, Token};
use crate::error::{Result, Span, TOO_MANY_VARIABLES, refuse};
use crate::function::Function;
use crate::name::{is_letter, name_text, parts};
use math::geometry::MAX_DIMENSION;

#[derive(Default)]
pub struct Header {
    pub name: Option<String>,
    pub variables: Option<Vec<String>>,
}

/// The header, and the tokens after it.
pub fn split(tokens: &[Token]) -> Result<(Header, &[Token])> {
    let mut header = Header::default();
    let mut body = without_keyword(tokens, &["def", "const", "let"]);
    if let Some((left, right)) = cut(body) {
        let is_definition = left.len() + right.len() + 1 < tokens.len();
        if (is_definition || body[left.len()].kind == Kind::Equals)
            && let [Token { kind: Kind::Word(name), .. }, parameters @ ..] = left
            && Function::named(name).is_none()
            && (parameters.is_empty() || parameters[0].kind.opens_arguments())
            && let Some(names) = names(parameters)
        {
            header.name = Some(name.clone());
            header.variables = (!parameters.is_empty()).then_some(names);
            body = right;
        }
    }
    if let Some((left, right)) = cut(body)
        && let parameters = without_keyword(left, &["lambda"])
        && (parameters.len() < left.len() && body[left.len()].kind == Kind::Colon
            || body[left.len()].kind == Kind::Arrow)
        && let Some(names) = names(parameters)
    {
        header.variables = Some(names);
        body = right;
    }
    body = without_keyword(body, &["return"]);
    if let Some(names) = &header.variables {
        let names = checked(names, [0, body[0].span[0]])?;
        header.variables = (!is_vector(&names, body)).then_some(names);
    }
    Ok((header, body))
}

/// The tokens before and after the first `=`, colon or arrow.
fn cut(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let index =
        tokens.iter().position(|it| matches!(it.kind, Kind::Equals | Kind::Colon | Kind::Arrow))?;
    Some((&tokens[..index], &tokens[index + 1..]))
}

fn without_keyword<'a>(tokens: &'a [Token], keywords: &[&str]) -> &'a [Token] {
    match tokens {
        [Token { kind: Kind::Word(word), .. }, rest @ ..] if keywords.contains(&&**word) => rest,
        _ => tokens,
    }
}

/// Names with commas between them, and perhaps brackets around them.
fn names(mut tokens: &[Token]) -> Option<Vec<String>> {
    if let [Token { kind: Kind::Open(open), .. }, inside @ .., last] = tokens
        && last.kind == Kind::Close(*open)
    {
        tokens = inside;
    }
    let name = |pair: &[Token]| match (&pair[0].kind, pair.get(1).map(|it| &it.kind)) {
        (Kind::Word(name), None | Some(Kind::Comma)) => Some(name.clone()),
        _ => None,
    };
    tokens.chunks(2).map(name).collect()
}

/// Whether the header names one vector and the body uses its components, as `f(w) = w_1 + w_2`.
fn is_vector(names: &[String], body: &[Token]) -> bool {
    let [name] = names else { return false };
    let (vector, "") = parts(name) else { return false };
    let mut subscripts = body.iter().filter_map(|token| match &token.kind {
        Kind::Word(word) => Some(parts(word)).filter(|it| it.0 == vector).map(|it| it.1),
        _ => None,
    });
    let Some(first) = subscripts.next().filter(|first| !first.is_empty()) else { return false };
    subscripts.any(|other| other != first && !other.is_empty())
}

/// `names`, if they can be the variables of a formula.
pub fn checked(names: &[String], span: Span) -> Result<Vec<String>> {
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
        } else if Function::named(name).is_some() || name_text(name) == "π" {
            "already has a meaning, so it cannot name a variable"
        } else if names[..index].iter().any(|earlier| name_text(earlier) == name_text(name)) {
            "is listed twice among the variables"
        } else {
            continue;
        };
        return refuse(span, format!("“{name}” {fault}."));
    }
    Ok(names.to_vec())
}

//! Text becomes an expression: characters to tokens (`lexer`), any header taken off (`header`),
//! words cut into names (`words`), and the grammar (`parser`).

mod bars;
mod call;
mod header;
mod latex;
mod lexer;
mod lookalikes;
mod mistakes;
mod parser;
mod spelling;
mod symbols;
mod token;
mod words;

use super::error::{Result, TOO_LONG, refuse, whole};
use super::expr::Expr;
use super::name::arrange;

const MAX_CHARACTERS: usize = 10_000;

pub struct Reading {
    pub name: Option<String>,
    pub variables: Vec<String>,
    /// Letters that stand for fixed numbers, with their values.
    pub constants: Vec<(String, f64)>,
    pub expr: Expr,
}

pub fn read(text: &str, variables: Option<&[String]>) -> Result<Reading> {
    read_with(text, variables, None)
}

/// With `constant`, which gives a letter's value, at most two letters are variables: those that
/// are given, else those of the header, else the two that look most like axes.
pub fn read_with(
    text: &str,
    variables: Option<&[String]>,
    constant: Option<&dyn Fn(&str) -> f64>,
) -> Result<Reading> {
    if let Some((excess, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        let span = [whole(&text[..excess])[1], whole(text)[1]];
        return refuse(span, TOO_LONG);
    }
    let tokens = lexer::tokens(text)?;
    let (header, body) = header::split(&tokens)?;
    let declared = match variables {
        Some(names) => Some(header::checked(names, whole(text))?),
        None => header.variables,
    };
    let is_closed = declared.is_some() && constant.is_none();
    let listed = declared.as_deref().unwrap_or_default();
    lookalikes::refuse_lookalikes(body, listed)?;
    let (tokens, found) = words::resolve(body, listed, is_closed)?;
    let expr = parser::parse(text, &tokens)?;
    let mut letters = arrange(&found);
    let is_given = variables.is_some();
    let mut variables = declared.unwrap_or_else(|| {
        if constant.is_some() { likeliest_axes(&letters) } else { letters.clone() }
    });
    if constant.is_some() && !is_given {
        variables.truncate(2);
    }
    letters.retain(|letter| !variables.contains(letter));
    let constants = letters
        .into_iter()
        .filter_map(|letter| Some((constant?(&letter), letter)))
        .map(|(value, letter)| (letter, value))
        .collect();
    if let Some(name) = header.name.as_ref().filter(|name| variables.contains(name)) {
        let message = format!(
            "“{name}” is on both sides of “=”, which makes an equation. Type only the function to minimise."
        );
        return refuse(tokens.first().map_or(whole(text), |first| [0, first.span[0]]), message);
    }
    Ok(Reading { name: header.name, variables, constants, expr })
}

/// Of more than two letters, the usual names of variables: x in `a x^2 + b x + c`, and w and b in
/// `(w x + b - y)^2`, where x and y are data.
fn likeliest_axes(letters: &[String]) -> Vec<String> {
    let has = |name: &str| letters.iter().any(|letter| letter == name);
    let is_usual = |letter: &&String| {
        letter.starts_with(['u', 'v', 'w', 'x', 'y', 'z', 'θ']) || letter.starts_with("theta")
    };
    let usual: Vec<String> = letters.iter().filter(is_usual).cloned().collect();
    match letters.len() {
        0..=2 => letters.to_vec(),
        _ if has("w") && has("b") => vec!["w".into(), "b".into()],
        _ if has("x") && has("y") => vec!["x".into(), "y".into()],
        _ if usual.is_empty() => letters.to_vec(),
        _ => usual,
    }
}

//! Text becomes an expression: characters to tokens (`lexer`), any header taken off (`header`),
//! misleading notation refused (`lookalikes`), words cut into names (`words`), and the grammar
//! (`parser`).

mod bars;
mod call;
pub mod comparisons;
mod header;
mod latex;
mod lexer;
mod lookalikes;
mod mistakes;
mod parser;
mod spelling;
pub mod statements;
mod symbols;
mod token;
mod words;

use super::error::{Result, TOO_LONG, refuse, whole};
use super::expr::Expr;
use super::name::arrange;
use header::Header;

const MAX_CHARACTERS: usize = 10_000;

#[derive(Clone)]
pub struct Reading {
    pub name: Option<String>,
    pub variables: Vec<String>,
    /// Letters that stand for fixed numbers, with their values.
    pub constants: Vec<(String, f64)>,
    pub expr: Expr,
}

/// With `constant`, which gives a letter's value, at most two letters are variables: those that
/// are `given`, else those of the header, else the two that look most like axes.
pub fn read(
    text: &str,
    given: Option<&[String]>,
    constant: Option<&dyn Fn(&str) -> f64>,
) -> Result<Reading> {
    refuse_if_long(text)?;
    let mut tokens = lexer::tokens(text)?;
    let Header { name, variables: mut declared } = header::take(&mut tokens)?;
    if let Some(names) = given {
        header::check(names, whole(text))?;
        declared = Some(names.to_vec());
    }
    let listed = declared.as_deref().unwrap_or_default();
    let header_span = [0, tokens.spans[0][0]];
    lookalikes::refuse_lookalikes(&tokens, listed)?;
    let (tokens, found) = words::resolve(tokens, listed, declared.is_some() && constant.is_none())?;
    let expr = parser::parse(text, tokens)?;
    let letters = arrange(&found);
    let mut variables = declared.unwrap_or_else(|| {
        if constant.is_some() { likeliest_axes(&letters) } else { letters.clone() }
    });
    let mut constants = Vec::new();
    if let Some(value) = constant {
        variables.truncate(given.map_or(2, <[String]>::len));
        for letter in letters.iter().filter(|letter| !variables.contains(letter)) {
            constants.push((letter.clone(), value(letter)));
        }
    }
    if let Some(name) = name.as_ref().filter(|name| variables.contains(name)) {
        let message = format!(
            "“{name}” is on both sides of “=”, which makes an equation. Type only the function to minimise."
        );
        return refuse(header_span, message);
    }
    Ok(Reading { name, variables, constants, expr })
}

fn refuse_if_long(text: &str) -> Result<()> {
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((excess, _)) => refuse([whole(&text[..excess])[1], whole(text)[1]], TOO_LONG),
        None => Ok(()),
    }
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

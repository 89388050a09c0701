//! Text becomes an expression: characters to tokens (`lexer`), any header taken off (`header`),
//! words cut into names (`words`), and the grammar (`parser`).

mod bars;
mod call;
mod header;
mod latex;
mod lexer;
mod mistakes;
mod parser;
mod spelling;
mod symbols;
mod token;
mod words;

use super::error::{Result, refuse, whole};
use super::expr::Expr;
use super::name::arrange;

const MAX_CHARACTERS: usize = 10_000;

pub struct Reading {
    pub name: Option<String>,
    pub variables: Vec<String>,
    pub expr: Expr,
}

pub fn read(text: &str, variables: Option<&[String]>) -> Result<Reading> {
    if let Some((excess, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        let span = [whole(&text[..excess])[1], whole(text)[1]];
        return refuse(span, "This formula is too long: the limit is 10,000 characters.");
    }
    let tokens = lexer::tokens(text)?;
    let (header, body) = header::split(&tokens)?;
    let declared = match variables {
        Some(names) => Some(header::checked(names, whole(text))?),
        None => header.variables,
    };
    let (tokens, found) = words::resolve(body, declared.as_deref())?;
    let expr = parser::parse(text, &tokens)?;
    let variables = declared.unwrap_or_else(|| arrange(&found));
    if let Some(name) = header.name.as_ref().filter(|name| variables.contains(name)) {
        let message = format!(
            "“{name}” is on both sides of “=”, which makes an equation. Type only the function to minimise."
        );
        return refuse(tokens.first().map_or(whole(text), |first| [0, first.span[0]]), message);
    }
    Ok(Reading { name: header.name, variables, expr })
}

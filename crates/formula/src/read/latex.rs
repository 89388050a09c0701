//! What LaTeX commands mean.

use super::spelling::{nearest_function, vector_advice};
use super::token::{Bracket, Kind};
use crate::function::Function;
use crate::name::greek_names;

pub enum Command<'a> {
    Token(Kind),
    Name(&'a str),
    /// A font, such as `\mathrm`. Its argument is read as if it stood alone.
    Font,
    /// `\left` or `\right`, which say which way a bar faces.
    Side(fn(Bracket) -> Kind),
    /// `\begin` or `\end`, whose argument is skipped.
    Environment,
    Blank,
    Refused(String),
}

/// `name` is what follows the backslash.
pub fn command(name: &str) -> Command<'_> {
    let token = match name {
        "frac" | "tfrac" | "dfrac" | "cfrac" => Kind::Fraction,
        "sqrt" => Kind::Root(2),
        "cdot" | "times" | "ast" | "*" => Kind::Times,
        "div" => Kind::Over,
        "{" | "lbrace" => Kind::Open(Bracket::Curly),
        "}" | "rbrace" => Kind::Close(Bracket::Curly),
        "lbrack" => Kind::Open(Bracket::Square),
        "rbrack" => Kind::Close(Bracket::Square),
        "lvert" | "lVert" => Kind::Open(Bracket::Bar),
        "rvert" | "rVert" => Kind::Close(Bracket::Bar),
        "|" | "vert" | "Vert" | "mid" => Kind::Bar,
        "coloneqq" | "triangleq" | "equiv" => Kind::Equals,
        "mapsto" | "to" => Kind::Arrow,
        _ => return other_command(name),
    };
    Command::Token(token)
}

fn other_command(name: &str) -> Command<'_> {
    let letter = name.strip_prefix("var").unwrap_or(name);
    match name {
        "left" | "bigl" | "Bigl" | "biggl" | "Biggl" => Command::Side(Kind::Open),
        "right" | "bigr" | "Bigr" | "biggr" | "Biggr" => Command::Side(Kind::Close),
        "operatorname" | "mathrm" | "mathit" | "mathbf" | "mathcal" | "mathsf" | "boldsymbol"
        | "bm" | "text" | "textrm" => Command::Font,
        "," | ";" | ":" | "!" | " " | "\n" | "\\" | "(" | ")" | "[" | "]" | "quad" | "qquad"
        | "big" | "Big" | "bigg" | "Bigg" | "displaystyle" | "textstyle" => Command::Blank,
        "begin" | "end" => Command::Environment,
        "ell" => Command::Name("l"),
        _ if Function::named(name).is_some() => Command::Name(name),
        _ if greek_names().any(|known| known == letter) => Command::Name(letter),
        _ => Command::Refused(format!("“\\{name}” {}", advice(name))),
    }
}

fn advice(name: &str) -> String {
    match name {
        "le" | "leq" | "ge" | "geq" | "lt" | "gt" | "ne" | "neq" => {
            "makes an inequality, not a function. Type only the function to minimise.".into()
        }
        "sum" | "prod" | "int" => "is not available. Write the terms out.".into(),
        _ => match (vector_advice(name), nearest_function(name)) {
            (Some(advice), _) => advice.into(),
            (_, Some(function)) => format!("is not a known command. Did you mean {function}?"),
            _ => "is not a LaTeX command that a formula can use.".into(),
        },
    }
}

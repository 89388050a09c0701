//! What LaTeX commands mean.

use super::lexer::{Lexer, word};
use super::spelling::{nearest_function, vector_advice};
use super::symbols::advice;
use super::token::{Bracket, Kind};
use crate::error::Result;
use crate::function::Function;
use crate::name::greek_names;
use winnow::ascii::space0;
use winnow::combinator::{alt, delimited, opt};

impl Lexer<'_> {
    /// `name` is what follows the backslash.
    pub fn command(&mut self, name: &str) -> Result<()> {
        let letter = name.strip_prefix("var").unwrap_or(name);
        match name {
            "frac" | "tfrac" | "dfrac" | "cfrac" => self.push(Kind::Fraction),
            "sqrt" => self.push(Kind::Root(None)),
            "cdot" | "times" | "ast" | "*" => self.push(Kind::Times),
            "div" => self.push(Kind::Over),
            "{" | "lbrace" => self.push(Kind::Open(Bracket::Curly)),
            "}" | "rbrace" => self.push(Kind::Close(Bracket::Curly)),
            "lbrack" => self.push(Kind::Open(Bracket::Square)),
            "rbrack" => self.push(Kind::Close(Bracket::Square)),
            "lvert" | "lVert" => self.push(Kind::Open(Bracket::Bar)),
            "rvert" | "rVert" => self.push(Kind::Close(Bracket::Bar)),
            "|" | "vert" | "Vert" | "mid" => self.push(Kind::Bar),
            "coloneqq" | "triangleq" | "equiv" => self.push(Kind::Equals),
            "mapsto" | "to" => self.push(Kind::Arrow),
            "left" | "bigl" | "Bigl" | "biggl" | "Biggl" => self.side(Kind::Open(Bracket::Bar)),
            "right" | "bigr" | "Bigr" | "biggr" | "Biggr" => self.side(Kind::Close(Bracket::Bar)),
            // The argument of a font is read as if it stood alone.
            "operatorname" | "mathrm" | "mathit" | "mathbf" | "mathcal" | "mathsf"
            | "boldsymbol" | "bm" | "text" | "textrm" => {
                let inside = (opt('*'), space0, '{', space0, opt('\\'));
                if let Some(name) = self.take(delimited(inside, word, (space0, '}'))) {
                    self.name(name);
                }
            }
            "," | ";" | ":" | "!" | " " | "\n" | "\\" | "(" | ")" | "[" | "]" | "quad"
            | "qquad" | "big" | "Big" | "bigg" | "Bigg" | "displaystyle" | "textstyle" => {}
            "begin" | "end" => {
                let environment = alt(("equation", "align", "gather", "displaymath"));
                if self.take(('{', environment, opt('*'), '}')).is_none() {
                    self.refuse(
                        "Cases and matrices are not available. For pieces, use min, max or abs.",
                    )?;
                }
            }
            "ell" => self.name("l"),
            _ if Function::named(name).is_some() => self.name(name),
            _ if greek_names().any(|known| known == letter) => self.name(letter),
            _ => self.refuse(&format!("“\\{name}” {}", complaint(name)))?,
        }
        Ok(())
    }

    /// `\left` and `\right` say which way a bar faces.
    fn side(&mut self, bar: Kind) {
        self.skip_blanks();
        if ["|", "\\|", "\\vert", "\\Vert"].iter().any(|spelling| self.take_text(spelling)) {
            self.push(bar);
        } else {
            self.take_text(".");
        }
    }
}

fn complaint(name: &str) -> String {
    match (name, vector_advice(name), nearest_function(name)) {
        ("le" | "leq" | "ge" | "geq" | "lt" | "gt" | "ne" | "neq", ..) => advice('≤').into(),
        ("sum" | "prod" | "int", ..) => advice('∑').into(),
        (_, Some(advice), _) => advice.into(),
        (.., Some(function)) => format!("is not a known command. Did you mean {function}?"),
        _ => "is not a LaTeX command that a formula can use.".into(),
    }
}

//! The messages for tokens that do not fit the grammar.

use super::parser::Parser;
use super::token::Bracket;
use super::token::Kind::{Close, Colon, Comma, End, Equals, Number, Open};
use crate::error::{Result, Span, excerpt, refuse};
use crate::expr::Expr;
use crate::function::Function;

const EMPTY: &str = "The formula is empty. Type one such as (w - 3)^2.";
const EMPTY_BRACKETS: &str = "There is nothing inside these brackets.";
const STRAY_COMMA: &str = "A comma can only separate the arguments of a function, as in max(x, y).";
const EQUATION: &str = "“=” makes an equation, not a function. Type only the function to \
    minimise, or start with a header such as “f(x, y) =”.";

impl Parser<'_> {
    /// Token `index` as it was typed.
    pub fn quote(&self, index: usize) -> String {
        excerpt(self.text, self.tokens.spans[index])
    }

    /// From token `start` to the last one taken.
    pub fn span_from(&self, start: usize) -> Span {
        self.tokens.span(start, self.next - 1)
    }

    /// Refuses token `index`, with what there is to say after quoting it.
    fn blame(&self, index: usize, fault: &str) -> Result<Expr> {
        refuse(self.tokens.spans[index], format!("“{}” {fault}", self.quote(index)))
    }

    /// The next token should have started a number, a name or a bracket.
    pub fn missing_operand(&self) -> Result<Expr> {
        let (next, last) = (self.next, self.next.saturating_sub(1));
        match (self.tokens.kinds[..next].last(), self.peek()) {
            (None, End) => refuse([0, self.tokens.spans[0][1]], EMPTY),
            (None, Close(_)) => self.unexpected(None),
            (Some(Open(_)), Close(_)) => refuse(self.tokens.span(last, next), EMPTY_BRACKETS),
            (Some(Open(bracket)), End) | (Some(Open(bracket @ Bracket::Bar)), _) => {
                self.unclosed(last, *bracket)
            }
            (None | Some(Open(_)), _) => self.blame(next, "needs something before it."),
            (_, End | Close(_) | Comma) => self.blame(last, "needs something after it."),
            _ => {
                let advice = "Remove one, or put a value between them.";
                self.blame(next, &format!("cannot follow “{}”. {advice}", self.quote(last)))
            }
        }
    }

    /// A sum has ended, and the next token is not the end of the text or of the `open` bracket.
    pub fn unexpected<T>(&self, open: Option<(usize, Bracket)>) -> Result<T> {
        self.refuse_decimal_comma(self.next)?;
        let found = self.quote(self.next);
        let message = match (self.peek(), open) {
            (End, Some((opening, bracket)))
            | (Close(_), Some((opening, bracket @ Bracket::Bar))) => {
                return self.unclosed(opening, bracket);
            }
            (Close(_), Some((opening, bracket))) => {
                let (opener, closer) = (self.quote(opening), bracket.closer());
                format!(
                    "“{found}” does not match the “{opener}” before it, which needs “{closer}”."
                )
            }
            (Close(_), None) => {
                format!("“{found}” closes a bracket that was never opened. Remove it, or open one.")
            }
            (Comma, _) => STRAY_COMMA.into(),
            (Equals, _) => EQUATION.into(),
            (Colon, _) => "“:” is not understood here. For a division, write “/”.".into(),
            (Number(_), _) => format!(
                "An operator is missing before “{found}”. Write “*{found}” for a product, or “^{found}” for a power."
            ),
            _ => format!("“{found}” is not understood here."),
        };
        refuse(self.tokens.spans[self.next], message)
    }

    fn unclosed<T>(&self, opening: usize, bracket: Bracket) -> Result<T> {
        let (found, closer) = (self.quote(opening), bracket.closer());
        let message = format!("This “{found}” is never closed. Add a “{closer}”.");
        refuse(self.tokens.spans[opening], message)
    }

    /// Refuses token `index` if it is a comma with digits right against it on both sides.
    fn refuse_decimal_comma(&self, index: usize) -> Result<()> {
        let around = index.saturating_sub(1)..index + 2;
        if let Some([Number(_), Comma, Number(_)]) = self.tokens.kinds.get(around.clone())
            && self.tokens.spans[around].windows(2).all(|pair| pair[0][1] == pair[1][0])
        {
            let (whole, part) = (self.quote(index - 1), self.quote(index + 1));
            let mut message = format!("Decimals take a point, not a comma: write {whole}.{part}");
            if part.len() == 3 && whole != "0" {
                message += &format!(", or {whole}{part} for thousands");
            }
            return refuse(self.tokens.span(index - 1, index + 1), message + ".");
        }
        Ok(())
    }

    pub fn wrong_arguments(
        &self,
        function: Function,
        too_many: bool,
        start: usize,
    ) -> Result<Expr> {
        if too_many {
            (start..self.next).try_for_each(|index| self.refuse_decimal_comma(index))?;
        }
        let name = function.name();
        let message = match function.arity() {
            (1, _) if too_many => format!("{name} takes one argument, as in {name}(x)."),
            (1, _) => format!("{name} needs an argument, as in {name}(x)."),
            (_, 2) => format!("{name} takes two arguments, as in {name}(x, 2)."),
            _ => format!("{name} needs two or more arguments, as in {name}(x, 0)."),
        };
        refuse(self.span_from(start), message)
    }
}

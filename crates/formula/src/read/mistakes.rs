//! The messages for tokens that do not fit the grammar.

use super::parser::Parser;
use super::token::{Bracket, Kind};
use crate::error::{FormulaError, Span, excerpt};
use crate::function::Function;

impl Parser<'_> {
    /// Token `index` as it was typed.
    pub fn quote(&self, index: usize) -> String {
        excerpt(self.text, self.tokens[index].span)
    }

    /// From token `start` to the last one taken.
    pub fn span_from(&self, start: usize) -> Span {
        [self.tokens[start].span[0], self.tokens[self.next - 1].span[1]]
    }

    fn at(&self, index: usize, message: String) -> FormulaError {
        FormulaError { message, span: self.tokens[index].span }
    }

    /// The next token should have started a number, a name or a bracket.
    pub fn missing_operand(&self) -> FormulaError {
        let found = self.quote(self.next);
        let Some(last) = self.next.checked_sub(1) else {
            return match self.peek() {
                Kind::End => FormulaError {
                    message: "The formula is empty. Type one such as (w - 3)^2.".into(),
                    span: [0, self.tokens[0].span[1]],
                },
                Kind::Close(_) => self.unexpected(None),
                _ => self.at(0, format!("“{found}” needs something before it.")),
            };
        };
        let before = self.quote(last);
        match (&self.tokens[last].kind, self.peek()) {
            (Kind::Open(bracket), Kind::End) => self.unclosed(last, *bracket),
            (Kind::Open(_), Kind::Close(_)) => {
                let span = [self.tokens[last].span[0], self.tokens[self.next].span[1]];
                FormulaError { message: "There is nothing inside these brackets.".into(), span }
            }
            (Kind::Open(Bracket::Bar), _) => self.unclosed(last, Bracket::Bar),
            (Kind::Open(_), _) => {
                self.at(self.next, format!("“{found}” needs something before it."))
            }
            (_, Kind::End | Kind::Close(_) | Kind::Comma) => {
                self.at(last, format!("“{before}” needs something after it."))
            }
            _ => self.at(
                self.next,
                format!(
                    "“{found}” cannot follow “{before}”. Remove one, or put a value between them."
                ),
            ),
        }
    }

    /// A sum has ended, and the next token is not the end of the text or of the `open` bracket.
    pub fn unexpected(&self, open: Option<(usize, Bracket)>) -> FormulaError {
        let found = self.quote(self.next);
        let message = match (self.peek(), open) {
            (Kind::End, Some((opening, bracket)))
            | (Kind::Close(_), Some((opening, bracket @ Bracket::Bar))) => {
                return self.unclosed(opening, bracket);
            }
            (Kind::Close(_), Some((opening, bracket))) => format!(
                "“{found}” does not match the “{}” before it, which needs “{}”.",
                self.quote(opening),
                bracket.closer()
            ),
            (Kind::Close(_), None) => {
                format!("“{found}” closes a bracket that was never opened. Remove it, or open one.")
            }
            (Kind::Comma, _) => match self.decimal_comma(self.next) {
                Some(error) => return error,
                None => {
                    "A comma can only separate the arguments of a function, as in max(x, y).".into()
                }
            },
            (Kind::Equals, _) => {
                "“=” makes an equation, not a function. Type only the function to \
                minimise, or start with a header such as “f(x, y) =”."
                    .into()
            }
            (Kind::Colon, _) => "“:” is not understood here. For a division, write “/”.".into(),
            (Kind::Number(_), _) => format!(
                "An operator is missing before “{found}”. Write “*{found}” for a product, or “^{found}” for a power."
            ),
            _ => format!("“{found}” is not understood here."),
        };
        self.at(self.next, message)
    }

    fn unclosed(&self, opening: usize, bracket: Bracket) -> FormulaError {
        let (found, closer) = (self.quote(opening), bracket.closer());
        self.at(opening, format!("This “{found}” is never closed. Add a “{closer}”."))
    }

    /// The message for token `comma`, if it has digits right against it on both sides.
    fn decimal_comma(&self, comma: usize) -> Option<FormulaError> {
        let [left, middle, right] = self.tokens.get(comma.checked_sub(1)?..comma + 2)? else {
            return None;
        };
        let (Kind::Number(_), Kind::Comma, Kind::Number(_)) =
            (&left.kind, &middle.kind, &right.kind)
        else {
            return None;
        };
        if left.span[1] != middle.span[0] || middle.span[1] != right.span[0] {
            return None;
        }
        let (whole, part) = (self.quote(comma - 1), self.quote(comma + 1));
        let mut message = format!("Decimals take a point, not a comma: write {whole}.{part}");
        if part.len() == 3 && whole != "0" {
            message += &format!(", or {whole}{part} for thousands");
        }
        Some(FormulaError { message: message + ".", span: [left.span[0], right.span[1]] })
    }

    pub fn wrong_arguments(
        &self,
        function: Function,
        too_many: bool,
        start: usize,
    ) -> FormulaError {
        if too_many && let Some(error) = (start..self.next).find_map(|it| self.decimal_comma(it)) {
            return error;
        }
        let name = function.name();
        let message = match function.arity() {
            (1, _) if too_many => format!("{name} takes one argument, as in {name}(x)."),
            (1, _) => format!("{name} needs an argument, as in {name}(x)."),
            (_, 2) => format!("{name} takes two arguments, as in {name}(x, 2)."),
            _ => format!("{name} needs two or more arguments, as in {name}(x, 0)."),
        };
        FormulaError { message, span: self.span_from(start) }
    }
}

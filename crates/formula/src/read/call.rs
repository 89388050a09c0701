//! The ways to apply a function: `sin(x)`, `sin 2x`, `sin^2 x`, `log_2 x` and `x.sin()`.

use super::parser::Parser;
use super::token::{Bracket, Kind};
use crate::error::{Result, refuse};
use crate::expr::{Expr, Item};
use crate::function::Function;
use crate::op::Op;

impl Parser<'_> {
    pub fn call(&mut self, function: Function) -> Result<Expr> {
        let start = self.next;
        self.next += 1;
        let base = self.take(&Kind::Base).then(|| self.nested(Self::primary)).transpose()?;
        let exponent =
            self.take(&Kind::Caret).then(|| self.exponent(function, start)).transpose()?;
        let mut arguments = match self.peek() {
            Kind::Open(bracket) if *bracket != Bracket::Bar => self.arguments(*bracket)?,
            next if next.starts_operand() || *next == Kind::Minus => {
                vec![self.nested(Self::bare_argument)?]
            }
            _ => Vec::new(),
        };
        // Wolfram's Log[b, x] has the base first.
        let is_square = self.tokens.kinds[self.next - 1] == Kind::Close(Bracket::Square);
        if is_square && arguments.len() == 2 && self.quote(start) == "Log" {
            arguments.reverse();
        }
        if !arguments.is_empty() {
            arguments.extend(base);
        }
        let call = self.applied(function, arguments, start)?;
        Ok(match exponent {
            Some(exponent) => call.power(exponent),
            None => call,
        })
    }

    pub fn method(&mut self, function: Function, receiver: Expr) -> Result<Expr> {
        let start = self.next;
        self.next += 1;
        if *self.peek() != Kind::Open(Bracket::Round) {
            let message = format!("“{}” needs “()” after it.", self.quote(start));
            return refuse(self.span_from(start), message);
        }
        let mut arguments = self.arguments(Bracket::Round)?;
        arguments.insert(0, receiver);
        self.applied(function, arguments, start)
    }

    fn arguments(&mut self, bracket: Bracket) -> Result<Vec<Expr>> {
        if self.tokens.kinds[self.next + 1] == Kind::Close(bracket) {
            self.next += 2;
            return Ok(Vec::new());
        }
        self.list(bracket, usize::MAX)
    }

    /// The 2 of `sin^2 x`. A −1 there means the inverse to some and the reciprocal to others.
    fn exponent(&mut self, function: Function, start: usize) -> Result<Expr> {
        let negative = self.signs();
        let exponent = self.nested(Self::primary)?.negated_if(negative);
        if !matches!(&exponent, Expr::Negate(size) if matches!(**size, Expr::Number(1.0))) {
            return Ok(exponent);
        }
        let name = function.name();
        let inverse = match Function::named(&format!("a{name}")) {
            Some(_) => format!("a{name}(x) for the inverse function, or "),
            None => String::new(),
        };
        let message =
            format!("“{name}^-1” is ambiguous. Write {inverse}1/{name}(x) for the reciprocal.");
        refuse(self.span_from(start), message)
    }

    /// An argument without brackets runs over plain factors: `sin 2x cos y` is sin(2x) cos(y). Once
    /// it has a variable, a bracket or an exponential starts something new.
    fn bare_argument(&mut self) -> Result<Expr> {
        let negative = self.signs();
        let mut factors = Vec::new();
        let mut only_constants = true;
        loop {
            let first = self.peek();
            only_constants &= matches!(first, Kind::Number(_) | Kind::Pi | Kind::Fraction);
            factors.push(Item::direct(self.power()?));
            let continues = match self.peek() {
                _ if matches!(first, Kind::Open(_)) => false,
                Kind::Variable(_) | Kind::Pi => true,
                Kind::Function(_) => false,
                _ => only_constants && self.continues_product(),
            };
            if !continues {
                return Ok(Expr::joined(Expr::Product, factors).negated_if(negative));
            }
        }
    }

    /// Checks the number of arguments, and gives each function its one form in the tree.
    fn applied(&self, function: Function, mut arguments: Vec<Expr>, start: usize) -> Result<Expr> {
        let (fewest, most) = function.arity();
        if !(fewest..=most).contains(&arguments.len()) {
            return self.wrong_arguments(function, arguments.len() > most, start);
        }
        Ok(match function {
            Function::Direct(Op::Pow) => arguments.remove(0).power(arguments.remove(0)),
            Function::Direct(Op::Square) => arguments.remove(0).power(Expr::Number(2.0)),
            Function::Log if arguments.len() == 1 => {
                Expr::Call(Function::Direct(Op::Ln), arguments)
            }
            Function::LogBase(base) => {
                arguments.push(Expr::Number(base.into()));
                Expr::Call(Function::Log, arguments)
            }
            _ => Expr::Call(function, arguments),
        })
    }
}

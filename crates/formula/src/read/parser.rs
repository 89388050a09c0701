//! The grammar, loosest rule first:
//!
//! ```text
//! sum     = term { ("+" | "−") term }
//! term    = signs power { ("*" | "/") signs power | power }
//! power   = primary [ "^" signs power ]
//! primary = number | name | bracket | fraction | root | call
//! ```
//!
//! A product binds alike with or without its sign, so `1/2x` is x/2.

use super::bars;
use super::token::{Bracket, Kind, Tokens};
use crate::error::{Result, TOO_DEEP, refuse};
use crate::expr::{Expr, Item};
use crate::function::Function;
use crate::op::Op;

const MAX_NESTING: usize = 100;

/// `tokens` ends with `Kind::End`.
pub fn parse(text: &str, mut tokens: Tokens) -> Result<Expr> {
    bars::orient(&mut tokens.kinds);
    let mut parser = Parser { text, tokens: &tokens, next: 0, depth: 0, deepest: 0 };
    let expr = parser.sum()?;
    if *parser.peek() == Kind::End { Ok(expr) } else { parser.unexpected(None) }
}

pub struct Parser<'a> {
    pub text: &'a str,
    pub tokens: &'a Tokens,
    pub next: usize,
    depth: usize,
    /// The greatest depth reached within the current power.
    deepest: usize,
}

impl<'a> Parser<'a> {
    pub fn peek(&self) -> &'a Kind {
        &self.tokens.kinds[self.next]
    }

    pub fn take(&mut self, kind: &Kind) -> bool {
        let found = self.peek() == kind;
        self.next += usize::from(found);
        found
    }

    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        if self.depth > MAX_NESTING {
            return refuse(self.tokens.spans[self.next], TOO_DEEP);
        }
        Ok(())
    }

    /// Applies `rule` one level down. A bracket counts its own level.
    pub fn nested(&mut self, rule: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let depth = self.depth;
        if !matches!(self.peek(), Kind::Open(_)) {
            self.descend()?;
        }
        let expr = rule(self);
        self.depth = depth;
        expr
    }

    fn sum(&mut self) -> Result<Expr> {
        let mut terms = vec![Item::direct(self.term()?)];
        while let sign @ (Kind::Plus | Kind::Minus) = self.peek() {
            self.next += 1;
            terms.push(Item { inverse: *sign == Kind::Minus, expr: self.term()? });
        }
        Ok(Expr::joined(Expr::Sum, terms))
    }

    /// Whether the signs that come next amount to a minus.
    pub fn signs(&mut self) -> bool {
        let mut negative = false;
        while let sign @ (Kind::Plus | Kind::Minus) = self.peek() {
            negative ^= *sign == Kind::Minus;
            self.next += 1;
        }
        negative
    }

    fn term(&mut self) -> Result<Expr> {
        let negative = self.signs();
        let mut factors = vec![Item::direct(self.power()?)];
        loop {
            let inverse = self.take(&Kind::Over);
            if !(inverse || self.take(&Kind::Times) || self.continues_product()) {
                return Ok(Expr::joined(Expr::Product, factors).negated_if(negative));
            }
            factors.push(Item { inverse, expr: self.signed_power()? });
        }
    }

    /// A number never joins a product silently: `(x − 1)2` is more likely a lost exponent.
    pub fn continues_product(&self) -> bool {
        self.peek().starts_operand() && !matches!(self.peek(), Kind::Number(_))
    }

    fn signed_power(&mut self) -> Result<Expr> {
        let negative = self.signs();
        Ok(self.power()?.negated_if(negative))
    }

    pub fn power(&mut self) -> Result<Expr> {
        let depth = self.depth;
        let deepest_before = std::mem::replace(&mut self.deepest, depth);
        let mut base = self.primary()?;
        while let Kind::Method(function) = self.peek() {
            // A method wraps all that came before it.
            self.depth = self.deepest;
            self.descend()?;
            self.depth = depth;
            base = self.method(*function, base)?;
        }
        if self.take(&Kind::Caret) {
            // In a^(b)^(c)^… the brackets close at once, so each further power counts a level.
            self.descend()?;
            self.depth -= usize::from(self.is_last_exponent());
            base = base.power(self.signed_power()?);
        }
        self.depth = depth;
        self.deepest = self.deepest.max(deepest_before);
        Ok(base)
    }

    /// Whether a bracket comes next and is the whole exponent.
    fn is_last_exponent(&self) -> bool {
        let mut open = 0;
        for pair in self.tokens.kinds[self.next..].windows(2) {
            match pair[0] {
                Kind::Open(_) => open += 1,
                _ if open == 0 => return false,
                Kind::Close(_) if open == 1 => return pair[1] != Kind::Caret,
                Kind::Close(_) => open -= 1,
                _ => {}
            }
        }
        false
    }

    pub fn primary(&mut self) -> Result<Expr> {
        let expr = match self.peek() {
            Kind::Number(value) => Expr::Number(*value),
            Kind::Variable(name) => Expr::Variable(name.clone()),
            Kind::Pi => Expr::Pi,
            Kind::E => Expr::E,
            Kind::Open(bracket) => return self.bracket(*bracket),
            Kind::Fraction => return self.fraction(),
            Kind::Root(degree) => return self.root(*degree),
            Kind::Function(function) => return self.call(*function),
            _ => return self.missing_operand(),
        };
        self.next += 1;
        Ok(expr)
    }

    fn bracket(&mut self, bracket: Bracket) -> Result<Expr> {
        let mut inside = self.list(bracket, 1)?;
        Ok(match bracket {
            Bracket::Bar => Expr::Call(Function::Direct(Op::Abs), inside),
            _ => inside.remove(0),
        })
    }

    /// From one to `most` sums, with commas between them, in the bracket that comes next.
    pub fn list(&mut self, bracket: Bracket, most: usize) -> Result<Vec<Expr>> {
        let opening = self.next;
        self.descend()?;
        self.next += 1;
        let mut items = vec![self.sum()?];
        while items.len() < most && self.take(&Kind::Comma) {
            items.push(self.sum()?);
        }
        if !self.take(&Kind::Close(bracket)) {
            return self.unexpected(Some((opening, bracket)));
        }
        self.depth -= 1;
        Ok(items)
    }

    fn fraction(&mut self) -> Result<Expr> {
        let start = self.next;
        self.next += 1;
        let mut part = || {
            if !self.peek().starts_operand() {
                let message = "A fraction needs a numerator and a denominator, as in \\frac{x}{2}.";
                return refuse(self.span_from(start), message);
            }
            self.nested(Self::primary)
        };
        Ok(part()?.over(part()?))
    }

    fn root(&mut self, degree: Option<u8>) -> Result<Expr> {
        self.next += 1;
        let degree = match self.peek() {
            Kind::Open(Bracket::Square) if degree.is_none() => self.primary()?,
            _ => Expr::Number(degree.unwrap_or(2).into()),
        };
        let is_bracketed = matches!(self.peek(), Kind::Open(_));
        let inside = self.nested(if is_bracketed { Self::primary } else { Self::power })?;
        Ok(match degree {
            Expr::Number(2.0) => Expr::Call(Function::Direct(Op::Sqrt), vec![inside]),
            Expr::Number(3.0) => Expr::Call(Function::Direct(Op::Cbrt), vec![inside]),
            _ => inside.power(Expr::Number(1.0).over(degree)),
        })
    }
}

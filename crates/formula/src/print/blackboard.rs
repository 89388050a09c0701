//! An expression in one line of Unicode, as a teacher would write it: `μv + g`, or `0.9 × (−6) + 2`.

use crate::expr::{Binding, Expr, Item};
use crate::function::Function;
use crate::op::Op;
use math::number;

/// `name` gives what stands for each name. Numbers need a sign between factors, and symbols do not.
pub fn blackboard(expr: &Expr, name: &dyn Fn(&str) -> String, is_in_numbers: bool) -> String {
    Chalk { name, is_in_numbers }.within(expr, Binding::Sum)
}

struct Chalk<'a> {
    name: &'a dyn Fn(&str) -> String,
    is_in_numbers: bool,
}

impl Chalk<'_> {
    /// Brackets `expr` if it binds more loosely than its place needs.
    fn within(&self, expr: &Expr, needed: Binding) -> String {
        let (text, binding) = self.write(expr);
        if binding < needed { format!("({text})") } else { text }
    }

    fn write(&self, expr: &Expr) -> (String, Binding) {
        let whole = |expr| self.within(expr, Binding::Sum);
        let text = match expr {
            Expr::Number(value) => return leaf(number::significant(*value, 12)),
            Expr::Variable(name) => return leaf((self.name)(name)),
            Expr::Pi => "π".into(),
            Expr::E => "e".into(),
            Expr::Negate(inner) => format!("−{}", self.within(inner, Binding::Product)),
            Expr::Sum(terms) => terms[1..].iter().fold(
                self.within(&terms[0].expr, Binding::Negation),
                |sum, term| {
                    sum + if term.inverse { " − " } else { " + " }
                        + &self.within(&term.expr, Binding::Product)
                },
            ),
            Expr::Product(factors) => self.product(factors),
            Expr::Power(base, exponent) => {
                let exponent = self.within(exponent, Binding::Atom);
                let raised = match exponent.parse() {
                    Ok(whole) => number::superscript(whole),
                    _ if exponent == "t" => "ᵗ".into(),
                    _ => format!("^{exponent}"),
                };
                self.within(base, Binding::Atom) + &raised
            }
            Expr::Call(Function::Direct(Op::Sqrt), inner) => {
                return (format!("√{}", self.within(&inner[0], Binding::Atom)), Binding::Power);
            }
            Expr::Call(Function::Direct(Op::Abs), inner) => format!("|{}|", whole(&inner[0])),
            Expr::Call(function, arguments) => format!(
                "{}({})",
                function.name(),
                Vec::from_iter(arguments.iter().map(whole)).join(", ")
            ),
        };
        (text, expr.binding())
    }

    fn product(&self, factors: &[Item]) -> String {
        let is_leaf = matches!(factors[0].expr, Expr::Variable(_) | Expr::Number(_));
        let mut text =
            self.within(&factors[0].expr, if is_leaf { Binding::Negation } else { Binding::Power });
        let has_word = |text: &str| {
            text.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_alphabetic))
        };
        let mut previous = text.clone();
        for pair in factors.windows(2) {
            let factor = self.within(&pair[1].expr, Binding::Power);
            let would_merge = pair[0].inverse
                || factor.starts_with(|c: char| c.is_ascii_digit())
                || previous.contains(['√', '^']);
            text += match pair[1].inverse {
                true => "/",
                false if self.is_in_numbers || would_merge => " × ",
                false if has_word(&previous) || has_word(&factor) && !factor.starts_with('(') => {
                    " "
                }
                false => "",
            };
            text += &factor;
            previous = factor;
        }
        text
    }
}

/// A number such as −2 or 3 × 10⁵ binds as it is written.
fn leaf(text: String) -> (String, Binding) {
    let binding = match text {
        _ if text.starts_with('−') => Binding::Negation,
        _ if text.contains('×') => Binding::Product,
        _ if text.starts_with("10") && !text.is_ascii() => Binding::Power,
        _ => Binding::Atom,
    };
    (text, binding)
}

//! An expression as MathML Core.

use crate::expr::{Binding, Expr, Item};
use crate::function::Function;
use crate::name::{name_mathml, parts};
use crate::op::Op;
use math::number;

const INVISIBLE_TIMES: &str = "<mo>\u{2062}</mo>";
/// An invisible product with the thin space that sets off a name such as sin.
const SPACED_TIMES: &str = "<mo lspace=\"0\" rspace=\"0.1667em\">\u{2062}</mo>";
const APPLY_FUNCTION: &str = "<mo>\u{2061}</mo>";

/// A part of more characters than this, as plain text, may be broken across lines.
const LONGEST_UNBROKEN: usize = 22;

/// One `mrow`.
pub fn mathml(expr: &Expr) -> String {
    let mut page = Page { pieces: vec![String::new()], may_break: false };
    page.row(expr);
    page.pieces.concat()
}

/// The same in pieces, between which a line may end, since browsers do not break MathML. A sum
/// that `is_factor` gets brackets.
pub fn mathml_pieces(expr: &Expr, is_factor: bool) -> Vec<String> {
    let mut page = Page { pieces: vec![String::new()], may_break: true };
    page.operand(expr, is_factor && expr.binding() < Binding::Product);
    page.pieces
}

struct Page {
    pieces: Vec<String>,
    /// Whether no element is open.
    may_break: bool,
}

impl Page {
    fn put(&mut self, markup: &str) {
        self.pieces.last_mut().into_iter().for_each(|piece| *piece += markup);
    }

    fn allow_break(&mut self) {
        self.pieces.extend(self.may_break.then(String::new));
    }

    fn breaks(&self, expr: &Expr) -> bool {
        self.may_break && super::plain(expr).len() > LONGEST_UNBROKEN
    }

    /// An operator's form is given, since its place in a piece does not show it.
    fn operator(&mut self, form: &str, symbol: &str, stretches: bool) {
        self.put(&format!("<mo form=\"{form}\" stretchy=\"{stretches}\">{symbol}</mo>"));
    }

    fn element(&mut self, tag: &str, content: &dyn Fn(&mut Self)) {
        ["<", tag, ">"].iter().for_each(|part| self.put(part));
        let may_break = std::mem::replace(&mut self.may_break, false);
        content(self);
        self.may_break = may_break;
        ["</", tag, ">"].iter().for_each(|part| self.put(part));
    }

    fn leaf(&mut self, tag: &str, text: &str) {
        self.element(tag, &|page| page.put(text));
    }

    fn row(&mut self, expr: &Expr) {
        self.group(self.breaks(expr), &|page| page.expr(expr));
    }

    fn group(&mut self, is_broken: bool, content: &dyn Fn(&mut Self)) {
        if is_broken { content(self) } else { self.element("mrow", content) }
    }

    /// Stretchy brackets around ordinary letters come out too large, so only tall content has them.
    fn fenced(&mut self, [open, close]: [&str; 2], contents: &[&Expr]) {
        let is_broken = contents.iter().any(|expr| self.breaks(expr));
        let stretches = !is_broken && contents.iter().any(|expr| is_tall(expr));
        self.group(is_broken, &|page| {
            page.operator("prefix", open, stretches);
            for (index, expr) in contents.iter().enumerate() {
                if index > 0 {
                    page.leaf("mo", ",");
                    page.allow_break();
                }
                page.row(expr);
            }
            page.operator("postfix", close, stretches);
        });
    }

    fn operand(&mut self, expr: &Expr, bracketed: bool) {
        if bracketed { self.fenced(["(", ")"], &[expr]) } else { self.row(expr) }
    }

    fn expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Number(value) => self.number(*value),
            Expr::Pi => self.leaf("mi", "π"),
            Expr::E => self.leaf("mi", "e"),
            Expr::Variable(name) => self.put(&name_mathml(name)),
            Expr::Negate(inner) => {
                self.operator("prefix", "−", false);
                self.operand(inner, inner.binding() < Binding::Product);
            }
            Expr::Sum(terms) => {
                self.operand(&terms[0].expr, terms[0].expr.binding() == Binding::Sum);
                for term in &terms[1..] {
                    self.allow_break();
                    self.operator("infix", if term.inverse { "−" } else { "+" }, false);
                    self.operand(&term.expr, term.expr.binding() < Binding::Product);
                }
            }
            Expr::Product(factors) => self.product(factors),
            Expr::Power(base, exponent) if self.breaks(base) => {
                self.operator("prefix", "(", false);
                self.row(base);
                self.element("msup", &|page| {
                    page.operator("postfix", ")", false);
                    page.row(exponent);
                });
            }
            Expr::Power(base, exponent) => self.element("msup", &|page| {
                page.operand(base, base.binding() < Binding::Atom || is_scientific(base));
                page.row(exponent);
            }),
            Expr::Call(function, arguments) => self.call(*function, arguments),
        }
    }

    fn number(&mut self, value: f64) {
        let text = number::exact(value);
        let Some((digits, exponent)) = text.split_once('e') else { return self.leaf("mn", &text) };
        if digits != "1" {
            self.leaf("mn", digits);
            self.leaf("mo", "×");
        }
        let size = exponent.trim_start_matches('-');
        let sign = if size == exponent { "" } else { "<mo>−</mo>" };
        self.put(&format!("<msup><mn>10</mn><mrow>{sign}<mn>{size}</mn></mrow></msup>"));
    }

    /// Each run of factors, with the divisors that follow it, is one fraction: 1/2x is ½ times x.
    fn product(&mut self, factors: &[Item]) {
        for (index, run) in factors.chunk_by(|a, b| !a.inverse || b.inverse).enumerate() {
            let (above, below) = run.split_at(run.partition_point(|item| !item.inverse));
            if below.is_empty() {
                self.factors(above, index > 0);
                continue;
            }
            if index > 0 {
                self.leaf("mo", "⋅");
            }
            self.element("mfrac", &|page| {
                for side in [above, below] {
                    match side {
                        [only] => page.row(&only.expr),
                        _ => page.element("mrow", &|page| page.factors(side, false)),
                    }
                }
            });
        }
    }

    fn factors(&mut self, factors: &[Item], after_fraction: bool) {
        let mut previous: Option<&Expr> = None;
        for Item { expr, .. } in factors {
            let bracketed = expr.binding() < Binding::Product;
            if previous.is_some() || after_fraction {
                if (bracketed || is_word(expr)) && !matches!(previous, Some(Expr::Number(_))) {
                    self.allow_break();
                }
                // Side by side, 2 and 3 would read as 23, and 2 and ½ as two and a half.
                self.put(match leftmost(expr) {
                    Expr::Number(_) | Expr::Product(_) => "<mo>⋅</mo>",
                    _ if is_word(expr) || previous.is_some_and(is_word) => SPACED_TIMES,
                    _ => INVISIBLE_TIMES,
                });
            }
            self.operand(expr, bracketed);
            previous = Some(expr);
        }
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) {
        let mut shown: Vec<&Expr> = arguments.iter().collect();
        match (function, arguments) {
            (Function::Direct(Op::Abs), _) => return self.fenced(["|", "|"], &shown),
            (Function::Direct(Op::Sqrt), [inner]) => {
                return self.element("msqrt", &|page| page.row(inner));
            }
            (Function::Direct(Op::Cbrt), [inner]) => {
                return self.element("mroot", &|page| {
                    page.row(inner);
                    page.leaf("mn", "3");
                });
            }
            (Function::Log, [_, base]) => {
                shown.truncate(1);
                self.element("msub", &|page| {
                    page.leaf("mi", "log");
                    page.row(base);
                });
            }
            _ => self.leaf("mi", function.name()),
        }
        self.put(APPLY_FUNCTION);
        self.fenced(["(", ")"], &shown);
    }
}

fn leftmost(expr: &Expr) -> &Expr {
    match expr {
        Expr::Power(base, _) if base.binding() == Binding::Atom => base,
        _ => expr,
    }
}

/// Whether it is written with a name of several letters.
fn is_word(expr: &Expr) -> bool {
    match leftmost(expr) {
        Expr::Call(Function::Direct(Op::Abs | Op::Sqrt | Op::Cbrt), _) => false,
        Expr::Call(..) => true,
        Expr::Variable(name) => parts(name).0.chars().count() > 1,
        _ => false,
    }
}

fn is_scientific(expr: &Expr) -> bool {
    matches!(expr, Expr::Number(value) if number::exact(*value).contains('e'))
}

/// Whether it holds a fraction on its main line.
fn is_tall(expr: &Expr) -> bool {
    match expr {
        Expr::Negate(inner) | Expr::Power(inner, _) => is_tall(inner),
        Expr::Sum(terms) => terms.iter().any(|term| is_tall(&term.expr)),
        Expr::Product(factors) => factors.iter().any(|it| it.inverse || is_tall(&it.expr)),
        Expr::Call(_, arguments) => arguments.iter().any(is_tall),
        _ => false,
    }
}

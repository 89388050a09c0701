//! An expression as MathML Core.

use crate::formula::expr::{Binding, Expr, Item};
use crate::formula::function::Function;
use crate::formula::name::{name_mathml, parts};
use crate::formula::op::Op;
use crate::number;

const INVISIBLE_TIMES: &str = "<mo>\u{2062}</mo>";
/// An invisible product with the thin space that sets off a name such as sin.
const SPACED_TIMES: &str = "<mo lspace=\"0\" rspace=\"0.1667em\">\u{2062}</mo>";
const APPLY_FUNCTION: &str = "<mo>\u{2061}</mo>";

pub fn mathml(expr: &Expr) -> String {
    let mut page = Page(String::new());
    page.row(expr);
    page.0
}

struct Page(String);

impl Page {
    fn put(&mut self, markup: &str) {
        self.0 += markup;
    }

    fn element(&mut self, tag: &str, content: &dyn Fn(&mut Self)) {
        ["<", tag, ">"].iter().for_each(|part| self.put(part));
        content(self);
        ["</", tag, ">"].iter().for_each(|part| self.put(part));
    }

    fn leaf(&mut self, tag: &str, text: &str) {
        self.element(tag, &|page| page.put(text));
    }

    fn row(&mut self, expr: &Expr) {
        self.element("mrow", &|page| page.expr(expr));
    }

    /// Stretchy brackets around ordinary letters come out too large, so only tall content has them.
    fn fenced(&mut self, [open, close]: [&str; 2], contents: &[&Expr]) {
        let tall = contents.iter().any(|expr| is_tall(expr));
        let fence = |page: &mut Self, form: &str, symbol: &str| {
            page.put(&format!("<mo form=\"{form}\" stretchy=\"{tall}\">{symbol}</mo>"));
        };
        self.element("mrow", &|page| {
            fence(page, "prefix", open);
            for (index, expr) in contents.iter().enumerate() {
                if index > 0 {
                    page.leaf("mo", ",");
                }
                page.row(expr);
            }
            fence(page, "postfix", close);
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
                self.leaf("mo", "−");
                self.operand(inner, inner.binding() < Binding::Product);
            }
            Expr::Sum(terms) => {
                self.operand(&terms[0].expr, terms[0].expr.binding() == Binding::Sum);
                for term in &terms[1..] {
                    self.leaf("mo", if term.inverse { "−" } else { "+" });
                    self.operand(&term.expr, term.expr.binding() < Binding::Product);
                }
            }
            Expr::Product(factors) => self.product(factors),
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

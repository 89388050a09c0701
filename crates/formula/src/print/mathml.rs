//! An expression as MathML Core.

use super::plain::plain;
use crate::expr::{Binding, Expr, Item};
use crate::function::Function;
use crate::name::{name_mathml, parts};
use crate::op::Op;
use Layout::{Breakable, Unbroken};
use math::number::exact;
use std::slice::from_ref;

const DOT: &str = "<mo>⋅</mo>";
const INVISIBLE_TIMES: &str = "<mo>\u{2062}</mo>";
/// An invisible product with the thin space that sets off a name such as sin.
const SPACED_TIMES: &str = "<mo lspace=\"0\" rspace=\"0.1667em\">\u{2062}</mo>";
const APPLY_FUNCTION: &str = "<mo>\u{2061}</mo>";

/// A part of more characters than this, as plain text, may be broken across lines.
const LONGEST_UNBROKEN: usize = 22;

/// Marks a place where a line may end.
const BREAK: char = '\n';

/// One `mrow`.
pub fn mathml(expr: &Expr) -> String {
    Unbroken.row(expr)
}

/// The same in pieces, between which a line may end, since browsers do not break MathML. A sum
/// that `is_factor` gets brackets.
pub fn mathml_pieces(expr: &Expr, is_factor: bool) -> Vec<String> {
    let markup = Breakable.operand(expr, if is_factor { Binding::Product } else { Binding::Sum });
    markup.split(BREAK).map(String::from).collect()
}

/// Nothing inside an element can be broken.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Unbroken,
    Breakable,
}

impl Layout {
    fn breaks(self, expr: &Expr) -> bool {
        self == Breakable && plain(expr).len() > LONGEST_UNBROKEN
    }

    fn allow_break(self, markup: &mut String) {
        markup.extend((self == Breakable).then_some(BREAK));
    }

    fn row(self, expr: &Expr) -> String {
        if self.breaks(expr) { self.expr(expr) } else { element("mrow", &Unbroken.expr(expr)) }
    }

    /// Brackets `expr` if it binds more loosely than its place needs.
    fn operand(self, expr: &Expr, needed: Binding) -> String {
        if expr.binding() < needed {
            self.fenced(["(", ")"], from_ref(expr))
        } else {
            self.row(expr)
        }
    }

    /// Stretchy brackets around ordinary letters come out too large, so only tall content has them.
    fn fenced(self, [open, close]: [&str; 2], contents: &[Expr]) -> String {
        let layout = if contents.iter().any(|expr| self.breaks(expr)) { self } else { Unbroken };
        let stretches = layout == Unbroken && contents.iter().any(is_tall);
        let mut inside = layout.row(&contents[0]);
        for expr in &contents[1..] {
            inside += "<mo>,</mo>";
            layout.allow_break(&mut inside);
            inside += &layout.row(expr);
        }
        let (open, close) =
            (operator("prefix", open, stretches), operator("postfix", close, stretches));
        let (start, end) = if layout == Unbroken { ("<mrow>", "</mrow>") } else { ("", "") };
        [start, &open, &inside, &close, end].concat()
    }

    fn expr(self, expr: &Expr) -> String {
        match expr {
            Expr::Number(value) => number(*value),
            Expr::Pi => "<mi>π</mi>".into(),
            Expr::E => "<mi>e</mi>".into(),
            Expr::Variable(name) => name_mathml(name),
            Expr::Negate(inner) => {
                operator("prefix", "−", false) + &self.operand(inner, Binding::Product)
            }
            Expr::Sum(terms) => {
                let mut markup = self.operand(&terms[0].expr, Binding::Negation);
                for term in &terms[1..] {
                    self.allow_break(&mut markup);
                    markup += &operator("infix", if term.inverse { "−" } else { "+" }, false);
                    markup += &self.operand(&term.expr, Binding::Product);
                }
                markup
            }
            Expr::Product(factors) => self.product(factors),
            Expr::Power(base, exponent) => {
                let raised = |base: String| element("msup", &(base + &Unbroken.row(exponent)));
                if self.breaks(base) {
                    operator("prefix", "(", false)
                        + &self.row(base)
                        + &raised(operator("postfix", ")", false))
                } else if is_scientific(base) {
                    raised(Unbroken.fenced(["(", ")"], from_ref(base)))
                } else {
                    raised(Unbroken.operand(base, Binding::Atom))
                }
            }
            Expr::Call(function, arguments) => self.call(*function, arguments),
        }
    }

    /// Each run of factors, with the divisors that follow it, is one fraction: 1/2x is ½ times x.
    fn product(self, factors: &[Item]) -> String {
        let side = |factors: &[Item]| match factors {
            [only] => Unbroken.row(&only.expr),
            _ => element("mrow", &Unbroken.factors(factors, false)),
        };
        let mut markup = String::new();
        for run in factors.chunk_by(|a, b| !a.inverse || b.inverse) {
            let (above, below) = run.split_at(run.partition_point(|item| !item.inverse));
            if below.is_empty() {
                markup += &self.factors(above, !markup.is_empty());
            } else {
                markup += if markup.is_empty() { "" } else { DOT };
                markup += &element("mfrac", &(side(above) + &side(below)));
            }
        }
        markup
    }

    fn factors(self, factors: &[Item], after_fraction: bool) -> String {
        let mut markup = String::new();
        let mut previous: Option<&Expr> = None;
        for Item { expr, .. } in factors {
            if previous.is_some() || after_fraction {
                let stands_apart = expr.binding() < Binding::Product || is_word(expr);
                if stands_apart && !matches!(previous, Some(Expr::Number(_))) {
                    self.allow_break(&mut markup);
                }
                // Side by side, 2 and 3 would read as 23, and 2 and ½ as two and a half.
                markup += match leftmost(expr) {
                    Expr::Number(_) | Expr::Product(_) => DOT,
                    _ if is_word(expr) || previous.is_some_and(is_word) => SPACED_TIMES,
                    _ => INVISIBLE_TIMES,
                };
            }
            markup += &self.operand(expr, Binding::Product);
            previous = Some(expr);
        }
        markup
    }

    fn call(self, function: Function, arguments: &[Expr]) -> String {
        let row = |index| Unbroken.row(&arguments[index]);
        let applied =
            |name: String, shown| [&name, APPLY_FUNCTION, &self.fenced(["(", ")"], shown)].concat();
        match function {
            Function::Direct(Op::Abs) => self.fenced(["|", "|"], arguments),
            Function::Direct(Op::Sqrt) => element("msqrt", &row(0)),
            Function::Direct(Op::Cbrt) => element("mroot", &(row(0) + "<mn>3</mn>")),
            Function::Log => {
                applied(format!("<msub><mi>log</mi>{}</msub>", row(1)), &arguments[..1])
            }
            _ => applied(element("mi", function.name()), arguments),
        }
    }
}

fn element(tag: &str, content: &str) -> String {
    ["<", tag, ">", content, "</", tag, ">"].concat()
}

/// An operator's form is given, since its place in a piece does not show it.
fn operator(form: &str, symbol: &str, stretches: bool) -> String {
    let stretchy = if stretches { "true" } else { "false" };
    ["<mo form=\"", form, "\" stretchy=\"", stretchy, "\">", symbol, "</mo>"].concat()
}

fn number(value: f64) -> String {
    let text = exact(value);
    let Some((digits, exponent)) = text.split_once('e') else { return element("mn", &text) };
    let factor = if digits == "1" { String::new() } else { element("mn", digits) + "<mo>×</mo>" };
    let size = exponent.trim_start_matches('-');
    let sign = if size == exponent { "" } else { "<mo>−</mo>" };
    format!("{factor}<msup><mn>10</mn><mrow>{sign}<mn>{size}</mn></mrow></msup>")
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
    matches!(expr, Expr::Number(value) if exact(*value).contains('e'))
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

//! An expression as text that leaves nothing to guess.

use crate::expr::{Binding, Expr, Item};
use math::number;

pub fn plain(expr: &Expr) -> String {
    let mut text = String::new();
    write(&mut text, expr, Binding::Sum);
    text
}

/// Brackets `expr` if it binds more loosely than its place needs.
fn write(text: &mut String, expr: &Expr, needed: Binding) {
    if expr.binding() < needed {
        text.push('(');
        write(text, expr, Binding::Sum);
        return text.push(')');
    }
    match expr {
        Expr::Number(value) => *text += &number::exact(*value),
        Expr::Pi => *text += "pi",
        Expr::E => *text += "e",
        Expr::Variable(name) => *text += name,
        Expr::Negate(inner) => {
            text.push('-');
            write(text, inner, Binding::Product);
        }
        Expr::Sum(terms) => {
            chain(text, terms, [" + ", " - "], [Binding::Negation, Binding::Product])
        }
        Expr::Product(factors) => chain(text, factors, ["*", "/"], [Binding::Power; 2]),
        Expr::Power(base, exponent) => {
            write(text, base, Binding::Atom);
            text.push('^');
            write(text, exponent, Binding::Atom);
        }
        Expr::Call(function, arguments) => {
            *text += function.name();
            for (index, argument) in arguments.iter().enumerate() {
                *text += if index == 0 { "(" } else { ", " };
                write(text, argument, Binding::Sum);
            }
            text.push(')');
        }
    }
}

fn chain(text: &mut String, items: &[Item], signs: [&str; 2], [first, later]: [Binding; 2]) {
    write(text, &items[0].expr, first);
    for item in &items[1..] {
        *text += signs[usize::from(item.inverse)];
        write(text, &item.expr, later);
    }
}

//! An expression becomes nodes of the graph, in forms that keep their digits.

use super::expr::{Expr, Item};
use super::function::Function;
use super::graph::{Graph, Id, Term};
use super::op::{Op, Scalar};
use std::f64::consts::{E, PI};

pub fn lower(expr: &Expr, variables: &[String], constants: &[(String, f64)]) -> (Graph, Id) {
    let graph = Graph::default();
    let named = |name: &str| match constants.iter().find(|constant| constant.0 == name) {
        Some(&(_, value)) => graph.constant(value),
        None => {
            let index = variables.iter().position(|known| known == name);
            graph.variable(index.expect("reading lists every variable that it finds"))
        }
    };
    let root = term(expr, &graph, &named).id;
    (graph, root)
}

pub fn term<'a>(expr: &Expr, graph: &'a Graph, named: &dyn Fn(&str) -> Term<'a>) -> Term<'a> {
    let lower = |expr| term(expr, graph, named);
    let chain = |items: &[Item], direct, inverse| {
        items[1..].iter().fold(term(&items[0].expr, graph, named), |so_far, item| {
            let next = term(&item.expr, graph, named);
            stable(if item.inverse { inverse } else { direct }, so_far, next)
        })
    };
    match expr {
        Expr::Number(value) => graph.constant(*value),
        Expr::Pi => graph.constant(PI),
        Expr::E => graph.constant(E),
        Expr::Variable(name) => named(name),
        Expr::Negate(inner) => lower(inner).map(Op::Neg),
        Expr::Sum(terms) => chain(terms, Op::Add, Op::Sub),
        Expr::Product(factors) => chain(factors, Op::Mul, Op::Div),
        Expr::Power(base, exponent) => stable(Op::Pow, lower(base), lower(exponent)),
        Expr::Call(function, arguments) => {
            let arguments: Vec<Term> = arguments.iter().map(lower).collect();
            let (a, rest) = (arguments[0], arguments[1..].iter().copied());
            let ln = |u| stable(Op::Ln, u, u);
            match *function {
                Function::Direct(op) if op.is_binary() => rest.fold(a, |a, b| stable(op, a, b)),
                Function::Direct(op) => stable(op, a, a),
                Function::Reciprocal(Op::Tan) => a.map(Op::Cos).div(a.map(Op::Sin)),
                Function::Reciprocal(op) => graph.constant(1.0).div(a.map(op)),
                Function::Log | Function::LogBase(_) => ln(a).div(ln(arguments[1])),
                Function::Hypot => {
                    rest.fold(a.map(Op::Square), |sum, b| sum.add(b.map(Op::Square))).map(Op::Sqrt)
                }
            }
        }
    }
}

fn stable<'a>(op: Op, a: Term<'a>, b: Term<'a>) -> Term<'a> {
    rewritten(op, a, b).unwrap_or_else(|| Term::apply(op, a, b))
}

/// The same function on the same domain, written so that nothing cancels or overflows on the way.
fn rewritten<'a>(op: Op, a: Term<'a>, b: Term<'a>) -> Option<Term<'a>> {
    use Op::*;
    Some(match op {
        Pow if a.value() == Some(E) => b.map(Exp),
        // |u|² has no kink.
        Pow if b.value()? % 2.0 == 0.0 => Term::apply(Pow, a.operand(Abs)?, b),
        // 1 − σ(u) = σ(−u)
        Sub if a.value() == Some(1.0) => b.operand(Sigmoid)?.map(Neg).map(Sigmoid),
        // a / (1 + eᵘ) = a σ(−u), which is σ(u) when a = eᵘ.
        Div => {
            let exponential = b.added_to_one()?;
            let u = exponential.operand(Exp)?;
            if a == exponential { u.map(Sigmoid) } else { a.mul(u.map(Neg).map(Sigmoid)) }
        }
        Ln => match a.operand(Sigmoid) {
            Some(u) => u.map(Neg).map(Softplus).map(Neg),
            None => a.added_to_one().map(|u| stable(Ln1p, u, u))?,
        },
        Ln1p => a.operand(Exp)?.map(Softplus),
        _ => return None,
    })
}

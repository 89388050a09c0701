//! An expression becomes nodes of the graph, in forms that keep their digits.

use super::expr::{Expr, Item};
use super::function::Function;
use super::graph::{Graph, Id};
use super::op::{Algebra, Op};
use std::f64::consts::{E, PI};

pub fn lower(expr: &Expr, variables: &[String], constants: &[(String, f64)]) -> (Graph, Id) {
    let mut lowering = Lowering { graph: Graph::default(), variables, constants };
    let root = lowering.expr(expr);
    (lowering.graph, root)
}

struct Lowering<'a> {
    graph: Graph,
    variables: &'a [String],
    constants: &'a [(String, f64)],
}

impl Lowering<'_> {
    fn expr(&mut self, expr: &Expr) -> Id {
        match expr {
            Expr::Number(value) => self.graph.constant(*value),
            Expr::Pi => self.graph.constant(PI),
            Expr::E => self.graph.constant(E),
            Expr::Variable(name) => {
                if let Some(&(_, value)) =
                    self.constants.iter().find(|constant| constant.0 == *name)
                {
                    return self.graph.constant(value);
                }
                let index = self.variables.iter().position(|known| known == name);
                self.graph.variable(index.expect("reading lists every variable that it finds"))
            }
            Expr::Negate(inner) => {
                let inner = self.expr(inner);
                self.graph.unary(Op::Neg, inner)
            }
            Expr::Sum(terms) => self.chain(terms, Op::Add, Op::Sub),
            Expr::Product(factors) => self.chain(factors, Op::Mul, Op::Div),
            Expr::Power(base, exponent) => {
                let (base, exponent) = (self.expr(base), self.expr(exponent));
                self.apply(Op::Pow, base, exponent)
            }
            Expr::Call(function, arguments) => {
                let arguments: Vec<Id> = arguments.iter().map(|it| self.expr(it)).collect();
                self.call(*function, arguments[0], &arguments[1..])
            }
        }
    }

    fn chain(&mut self, items: &[Item], direct: Op, inverse: Op) -> Id {
        let first = self.expr(&items[0].expr);
        items[1..].iter().fold(first, |so_far, item| {
            let next = self.expr(&item.expr);
            self.apply(if item.inverse { inverse } else { direct }, so_far, next)
        })
    }

    fn call(&mut self, function: Function, first: Id, rest: &[Id]) -> Id {
        match (function, rest) {
            (Function::Direct(op), []) => self.apply(op, first, first),
            (Function::Direct(op), _) => rest.iter().fold(first, |a, &b| self.apply(op, a, b)),
            (Function::Reciprocal(Op::Tan), _) => {
                let [cos, sin] = [Op::Cos, Op::Sin].map(|op| self.graph.unary(op, first));
                self.graph.binary(Op::Div, cos, sin)
            }
            (Function::Reciprocal(op), _) => {
                let divisor = self.graph.unary(op, first);
                self.graph.with(1.0, Op::Div, divisor)
            }
            (Function::Log, []) => self.apply(Op::Ln, first, first),
            (Function::Log, [base, ..]) => {
                let [above, below] = [first, *base].map(|a| self.apply(Op::Ln, a, a));
                self.graph.binary(Op::Div, above, below)
            }
            (Function::LogBase(base), _) => {
                let base = self.graph.constant(base.into());
                self.call(Function::Log, first, &[base])
            }
            (Function::Hypot, _) => {
                let mut sum = self.graph.unary(Op::Square, first);
                for &side in rest {
                    let square = self.graph.unary(Op::Square, side);
                    sum = self.graph.binary(Op::Add, sum, square);
                }
                self.graph.unary(Op::Sqrt, sum)
            }
        }
    }

    fn apply(&mut self, op: Op, a: Id, b: Id) -> Id {
        stable_form(&mut self.graph, op, a, b).unwrap_or_else(|| self.graph.binary(op, a, b))
    }
}

/// The same function on the same domain, written so that nothing cancels or overflows on the way.
fn stable_form(graph: &mut Graph, op: Op, a: Id, b: Id) -> Option<Id> {
    let flipped = |graph: &mut Graph, op: Op, u: Id| {
        let negative = graph.unary(Op::Neg, u);
        graph.unary(op, negative)
    };
    Some(match op {
        Op::Pow if graph.is(a, E) => graph.unary(Op::Exp, b),
        // |u|² has no kink.
        Op::Pow if graph.as_constant(b)? % 2.0 == 0.0 => {
            graph.binary(Op::Pow, graph.operand(a, Op::Abs)?, b)
        }
        // 1 − σ(u) = σ(−u)
        Op::Sub if graph.is(a, 1.0) => flipped(graph, Op::Sigmoid, graph.operand(b, Op::Sigmoid)?),
        // a / (1 + eᵘ) = a σ(−u), which is σ(u) when a = eᵘ.
        Op::Div => {
            let exponential = added_to_one(graph, b)?;
            let u = graph.operand(exponential, Op::Exp)?;
            if a == exponential {
                return Some(graph.unary(Op::Sigmoid, u));
            }
            let sigmoid = flipped(graph, Op::Sigmoid, u);
            graph.binary(Op::Mul, a, sigmoid)
        }
        Op::Ln => {
            if let Some(u) = graph.operand(a, Op::Sigmoid) {
                let softplus = flipped(graph, Op::Softplus, u);
                return Some(graph.unary(Op::Neg, softplus));
            }
            let u = added_to_one(graph, a)?;
            stable_form(graph, Op::Ln1p, u, u).unwrap_or_else(|| graph.unary(Op::Ln1p, u))
        }
        Op::Ln1p => graph.unary(Op::Softplus, graph.operand(a, Op::Exp)?),
        _ => return None,
    })
}

/// The u of 1 + u. The graph keeps a constant on the left of a sum.
fn added_to_one(graph: &Graph, id: Id) -> Option<Id> {
    let (one, u) = graph.operands(id, Op::Add)?;
    graph.is(one, 1.0).then_some(u)
}

//! The rules of differentiation, and the chain rule carried through the graph.

use super::graph::{Graph, Id, Node};
use super::op::{Algebra, Op};

/// The derivative of each of `outputs` by one variable: one sweep, a few new nodes for each old one.
pub fn differentiate(graph: &mut Graph, outputs: &[Id], variable: usize) -> Vec<Id> {
    let zero = graph.constant(0.0);
    let needed = graph.needed_for(outputs);
    let mut slopes = vec![zero; needed.last().map_or(0, |last| last + 1)];
    for id in needed {
        slopes[id] = match graph.node(id) {
            Node::Variable(index) if index == variable => graph.constant(1.0),
            Node::Variable(_) | Node::Constant(_) => zero,
            Node::Apply(_, a, b) if slopes[a] == zero && slopes[b] == zero => zero,
            // Dividing last keeps the slope of x²/10 as exact as its value.
            Node::Apply(Op::Div, a, b) => {
                let through_divisor = times(graph, id, slopes[b]);
                let numerator = graph.binary(Op::Sub, slopes[a], through_divisor);
                graph.binary(Op::Div, numerator, b)
            }
            Node::Apply(op, a, b) => {
                let by_first = by_first(graph, op, a, b, id);
                let by_second = by_second(graph, op, a, b, id);
                let first = times(graph, by_first, slopes[a]);
                let second = times(graph, by_second, slopes[b]);
                graph.binary(Op::Add, first, second)
            }
        };
    }
    outputs.iter().map(|&id| slopes[id]).collect()
}

/// A product in the chain rule. A constant zero means "does not depend on", whatever it meets.
fn times(graph: &mut Graph, a: Id, b: Id) -> Id {
    if graph.is(a, 0.0) || graph.is(b, 0.0) {
        graph.constant(0.0)
    } else {
        graph.binary(Op::Mul, a, b)
    }
}

/// ∂r/∂a, where r = op(a, b).
pub fn by_first<A: Algebra>(it: &mut A, op: Op, a: A::Value, b: A::Value, r: A::Value) -> A::Value {
    use Op::*;
    let one = it.constant(1.0);
    // (1 − a)(1 + a) keeps its digits near ±1, where 1 − a² does not.
    let one_minus_square = |it: &mut A| {
        let (below, above) = (it.binary(Sub, one, a), it.binary(Add, one, a));
        it.binary(Mul, below, above)
    };
    let one_plus_square = |it: &mut A, u| {
        let square = it.unary(Square, u);
        it.binary(Add, one, square)
    };
    let over_root = |it: &mut A, numerator, u| {
        let root = it.unary(Sqrt, u);
        it.with(numerator, Div, root)
    };
    match op {
        Add | Sub => one,
        Mul => b,
        Div => it.binary(Div, one, b),
        Pow => {
            let lower = it.binary(Sub, b, one);
            let power = it.binary(Pow, a, lower);
            it.binary(Mul, b, power)
        }
        Max => share_of_larger(it, a, b),
        Min => share_of_larger(it, b, a),
        Neg => it.constant(-1.0),
        Square => it.with(2.0, Mul, a),
        Sqrt => it.with(0.5, Div, r),
        Cbrt => {
            let square = it.unary(Square, r);
            it.with(1.0 / 3.0, Div, square)
        }
        Abs => it.unary(Sign, a),
        Relu => it.unary(Step, a),
        Sign | Step => it.constant(0.0),
        Exp => r,
        Expm1 => it.unary(Exp, a),
        Ln => it.binary(Div, one, a),
        Ln1p => {
            let sum = it.binary(Add, one, a);
            it.binary(Div, one, sum)
        }
        Sin => it.unary(Cos, a),
        Cos => {
            let sine = it.unary(Sin, a);
            it.unary(Neg, sine)
        }
        Tan => one_plus_square(it, r),
        Asin | Acos => {
            let inside = one_minus_square(it);
            over_root(it, if op == Asin { 1.0 } else { -1.0 }, inside)
        }
        Atan => {
            let divisor = one_plus_square(it, a);
            it.binary(Div, one, divisor)
        }
        Sinh => it.unary(Cosh, a),
        Cosh => it.unary(Sinh, a),
        Tanh => it.unary(Sech2, a),
        Sech2 => {
            let tanh = it.unary(Tanh, a);
            let product = it.binary(Mul, r, tanh);
            it.with(-2.0, Mul, product)
        }
        Asinh => {
            let inside = one_plus_square(it, a);
            over_root(it, 1.0, inside)
        }
        Acosh => {
            let opposite = one_minus_square(it);
            let inside = it.unary(Neg, opposite);
            over_root(it, 1.0, inside)
        }
        Atanh => {
            let divisor = one_minus_square(it);
            it.binary(Div, one, divisor)
        }
        // σ(a) = ½ + ½ tanh(a/2)
        Sigmoid => {
            let half = it.with(0.5, Mul, a);
            let bell = it.unary(Sech2, half);
            it.with(0.25, Mul, bell)
        }
        Softplus => it.unary(Sigmoid, a),
    }
}

/// ∂r/∂b, where r = op(a, b).
pub fn by_second<A: Algebra>(
    it: &mut A,
    op: Op,
    a: A::Value,
    b: A::Value,
    r: A::Value,
) -> A::Value {
    match op {
        Op::Add => it.constant(1.0),
        Op::Sub => it.constant(-1.0),
        Op::Mul => a,
        Op::Div => {
            let ratio = it.binary(Op::Div, r, b);
            it.unary(Op::Neg, ratio)
        }
        Op::Pow => {
            let logarithm = it.unary(Op::Ln, a);
            it.binary(Op::Mul, r, logarithm)
        }
        Op::Max => share_of_larger(it, b, a),
        Op::Min => share_of_larger(it, a, b),
        _ => it.constant(0.0),
    }
}

/// 1 where a > b and 0 where a < b. A tie is shared equally, as in PyTorch.
fn share_of_larger<A: Algebra>(it: &mut A, a: A::Value, b: A::Value) -> A::Value {
    let lead = it.binary(Op::Sub, a, b);
    let sign = it.unary(Op::Sign, lead);
    let doubled = it.with(1.0, Op::Add, sign);
    it.with(0.5, Op::Mul, doubled)
}

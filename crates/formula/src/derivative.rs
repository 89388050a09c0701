//! The rules of differentiation, and the chain rule carried through the graph.

use super::graph::{Graph, Id, Node};
use super::op::{Op, Scalar};

/// The derivative of each of `outputs` by one variable: one sweep, a few new nodes for each old one.
pub fn differentiate(graph: &Graph, outputs: &[Id], variable: usize) -> Vec<Id> {
    let zero = graph.constant(0.0);
    // In the chain rule a constant zero means "does not depend on", whatever it meets.
    let times = |a, b| if a == zero || b == zero { zero } else { Scalar::mul(a, b) };
    graph.walk(outputs, &mut |id, slopes| match graph.node(id) {
        Node::Variable(index) if index == variable => graph.constant(1.0).id,
        Node::Apply(op, a, b) if slopes[a] != zero.id || slopes[b] != zero.id => {
            let (da, db) = (graph.term(slopes[a]), graph.term(slopes[b]));
            let (a, b, r) = (graph.term(a), graph.term(b), graph.term(id));
            if op == Op::Div {
                // Dividing last keeps the slope of x²/10 as exact as its value.
                return da.sub(times(r, db)).div(b).id;
            }
            let [by_a, by_b] = partials(op, a, b, r, |value| graph.constant(value));
            times(by_a, da).add(times(by_b, db)).id
        }
        _ => zero.id,
    })
}

/// ∂r/∂a and ∂r/∂b, where r = op(a, b).
pub fn partials<S: Scalar>(op: Op, a: S, b: S, r: S, number: impl Fn(f64) -> S) -> [S; 2] {
    use Op::*;
    let one = number(1.0);
    // (1 − a)(1 + a) keeps its digits near ±1, where 1 − a² does not.
    let one_minus_square = || one.sub(a).mul(one.add(a));
    // 1 where u > v and 0 where u < v. A tie is shared equally, as in PyTorch.
    let share_of_larger = |u: S, v: S| number(0.5).mul(one.add(u.sub(v).map(Sign)));
    let slope = match op {
        Add => return [one, one],
        Sub => return [one, number(-1.0)],
        Mul => return [b, a],
        Div => return [one.div(b), r.div(b).map(Neg)],
        Pow => return [b.mul(S::apply(Pow, a, b.sub(one))), r.mul(a.map(Ln))],
        Max => return [share_of_larger(a, b), share_of_larger(b, a)],
        Min => return [share_of_larger(b, a), share_of_larger(a, b)],
        Neg => number(-1.0),
        Square => number(2.0).mul(a),
        Sqrt => number(0.5).div(r),
        Cbrt => number(1.0 / 3.0).div(r.map(Square)),
        Abs => a.map(Sign),
        Relu => a.map(Step),
        Sign | Step | Floor => number(0.0),
        Exp => r,
        Expm1 => a.map(Exp),
        Ln => one.div(a),
        Ln1p => one.div(one.add(a)),
        Sin => a.map(Cos),
        Cos => a.map(Sin).map(Neg),
        Tan => one.add(r.map(Square)),
        Asin => one.div(one_minus_square().map(Sqrt)),
        Acos => number(-1.0).div(one_minus_square().map(Sqrt)),
        Atan => one.div(one.add(a.map(Square))),
        Sinh => a.map(Cosh),
        Cosh => a.map(Sinh),
        Tanh => a.map(Sech2),
        Sech2 => number(-2.0).mul(r.mul(a.map(Tanh))),
        Asinh => one.div(one.add(a.map(Square)).map(Sqrt)),
        Acosh => one.div(one_minus_square().map(Neg).map(Sqrt)),
        Atanh => one.div(one_minus_square()),
        // σ(a) = ½ + ½ tanh(a/2)
        Sigmoid => number(0.25).mul(number(0.5).mul(a).map(Sech2)),
        Softplus => a.map(Sigmoid),
    };
    [slope, number(0.0)]
}

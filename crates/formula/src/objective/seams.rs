//! The curves along which a formula may fail to be smooth.

use super::Objective;
use crate::expr::Expr;
use crate::function::Function;
use crate::op::Op;

/// Of a min or a max with more arguments, only so many are compared with each other.
const MOST_COMPARED: usize = 12;

impl Objective {
    /// Functions that are 0 wherever this has a kink, a pole or an end of its domain. They may be 0
    /// elsewhere too. With `roots`, also the bases of powers, at which a formula such as (x + y)²
    /// can touch 0 without changing sign.
    pub fn seams(&self, roots: bool, most: usize) -> Vec<Self> {
        let mut found = Vec::new();
        collect(&self.0.reading.expr, roots, &mut found);
        let mut seams: Vec<Self> = Vec::new();
        for expr in found {
            let text = crate::print::plain(&expr);
            if seams.len() < most && seams.iter().all(|seam| seam.text() != text) {
                seams.extend(Some(self.sibling(expr)).filter(|seam| seam.degree() != Some(0)));
            }
        }
        seams
    }
}

fn collect(expr: &Expr, roots: bool, found: &mut Vec<Expr>) {
    use Op::*;
    let before = found.len();
    match expr {
        Expr::Product(factors) => {
            found.extend(factors.iter().filter(|it| it.inverse).map(|it| it.expr.clone()));
        }
        Expr::Power(base, exponent)
            if roots || !matches!(**exponent, Expr::Number(n) if n.fract() == 0.0) =>
        {
            found.push((**base).clone());
        }
        Expr::Call(function, arguments) => {
            let first = || arguments[0].clone();
            let beside = |value: Expr| first().minus(value);
            let (one, call) =
                (Expr::Number(1.0), |op| Expr::Call(Function::Direct(op), vec![first()]));
            match *function {
                Function::Direct(Min | Max) => {
                    for (index, a) in arguments.iter().enumerate().take(MOST_COMPARED) {
                        found.extend(arguments[..index].iter().map(|b| a.clone().minus(b.clone())));
                    }
                }
                Function::Direct(Abs | Relu | Sqrt | Cbrt | Ln | Pow)
                | Function::Log
                | Function::LogBase(_) => found.push(first()),
                Function::Direct(Asin | Acos | Atanh | Acosh | Ln1p) => {
                    found.extend([beside(one.clone().negated_if(true)), beside(one)]);
                }
                Function::Direct(Tan) => found.push(call(Cos)),
                Function::Reciprocal(op) => found.push(call(if op == Tan { Sin } else { op })),
                Function::Hypot => found.extend(arguments.iter().cloned()),
                Function::Direct(_) => {}
            }
        }
        _ => {}
    }
    // Under a root, x² + y² comes to a point.
    let roots = roots || found.len() > before;
    expr.parts().into_iter().for_each(|part| collect(part, roots, found));
}

//! A formula's tape carried out in another algebra, such as one that writes code.

use super::Objective;
use crate::op::Op;
use std::ops::Range;

/// Something that carries out the operators on values of its own.
pub trait Algebra {
    type Value: Copy;

    fn constant(&mut self, value: f64) -> Self::Value;

    /// An operator with one operand gets it twice.
    fn binary(&mut self, op: Op, a: Self::Value, b: Self::Value) -> Self::Value;
}

impl Objective {
    /// Carries out just the operations that `outputs` need, in the order of the evaluators.
    /// Output 0 is the value, then come the gradient and the Hessian's lower triangle by rows.
    /// None for a mean over data, which is more than one straight list of operations.
    pub fn carry_out<A: Algebra>(
        &self,
        algebra: &mut A,
        point: &[A::Value],
        outputs: Range<usize>,
    ) -> Option<Vec<A::Value>> {
        let has_hessian = outputs.end > self.0.first_order.len();
        let nodes = if has_hessian { self.second_order() } else { &self.0.first_order };
        let tape = self.0.mean.is_none().then(|| self.tape(&nodes[outputs]))?;
        let mut registers = point.to_vec();
        registers.extend(tape.constants.iter().map(|&value| algebra.constant(value)));
        for it in &tape.instructions {
            registers.push(algebra.binary(it.op, registers[it.a], registers[it.b]));
        }
        Some(tape.outputs.iter().map(|&register| registers[register]).collect())
    }
}

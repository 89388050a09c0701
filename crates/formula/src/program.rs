//! A formula's tape carried out in another algebra, such as one that writes code.

use super::objective::Objective;
use super::op::Algebra;
use std::ops::Range;

impl Objective {
    /// Carries out just the operations that `outputs` need, in the order of the evaluators.
    /// Output 0 is the value, then come the gradient and the Hessian's lower triangle by rows.
    /// None where the objective is more than one straight list of operations.
    pub fn carry_out<A: Algebra>(
        &self,
        algebra: &mut A,
        point: &[A::Value],
        outputs: Range<usize>,
    ) -> Option<Vec<A::Value>> {
        let tape = self.straight_tape(outputs.end > 1 + self.dimension())?;
        let outputs = &tape.outputs[outputs];
        let mut needed = vec![false; tape.register_count()];
        outputs.iter().for_each(|&register| needed[register] = true);
        for (index, instruction) in tape.instructions.iter().enumerate().rev() {
            if needed[tape.first_result() + index] {
                needed[instruction.a] = true;
                needed[instruction.b] = true;
            }
        }
        let mut registers = point.to_vec();
        registers.extend(tape.constants.iter().map(|&value| algebra.constant(value)));
        for instruction in &tape.instructions {
            let (a, b) = (registers[instruction.a], registers[instruction.b]);
            let is_needed = needed[registers.len()];
            // Nothing reads the register of a skipped operation, so any value can hold its place.
            registers.push(if is_needed { algebra.binary(instruction.op, a, b) } else { a });
        }
        Some(outputs.iter().map(|&register| registers[register]).collect())
    }
}

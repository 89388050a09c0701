//! A formula's tape carried out in another algebra, such as one that writes code.

use super::Objective;
use crate::Algebra;
use std::ops::Range;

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
        Some(tape.carry_out(algebra, point))
    }
}

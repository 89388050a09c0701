//! The minimum that short steps from the start lead to, and the curvature there.

use super::{defaults, objective, per_objective, setup};
use figure::prelude::*;
use math::eigen::Curvature;
use std::rc::Rc;

pub struct Bowl {
    pub at: Point,
    pub value: f64,
    /// Every eigenvalue is above 0.
    pub curvature: Curvature,
}

impl Bowl {
    /// The least eigenvalue and the greatest.
    pub fn extremes(&self) -> [f64; 2] {
        [self.curvature.eigenvalues[0], self.curvature.beta()]
    }
}

/// None unless the start leads to a smooth minimum that curves up in every direction.
pub fn bowl(figure: &Figure) -> Option<Rc<Bowl>> {
    let objective = objective(figure);
    // A quadratic's is the same from every start.
    let start = (!objective.is_quadratic()).then(|| setup(figure).start);
    let find = || {
        let at = defaults::nearby_minimum(figure).filter(|at| !objective.kink_at(at))?;
        let curvature =
            objective.curvature(&at).filter(|it| it.eigenvalues[0] > 1e-12 * it.beta())?;
        Some(Rc::new(Bowl { at, value: objective.value(&at), curvature }))
    };
    (*per_objective(figure, start, &find)).clone()
}

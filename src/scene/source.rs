//! Where a scene's objective comes from.

use super::{Problem, Scene};
use crate::data::least_squares::Moments;
use crate::formula::{FormulaError, Objective};
use crate::geometry::Xy;
use crate::number::exact;
use std::rc::Rc;

pub(super) const KEYS: [&str; 3] = ["f", "data", "matrix"];

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Formula(String),
    /// The least-squares loss of a line through these points.
    Data(Vec<Xy>),
    /// ½θᵀHθ, from the entries H₁₁, H₁₂ and H₂₂.
    Matrix([f64; 3]),
}

impl Source {
    /// Moving a point or changing an entry keeps the view still, so that the effect can be seen.
    pub fn is_edit_of(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Data(_), Self::Data(_)) | (Self::Matrix(_), Self::Matrix(_)))
            || self == other
    }
}

impl From<FormulaError> for Problem {
    fn from(error: FormulaError) -> Self {
        Self { key: String::new(), message: error.message, span: Some(error.span) }
    }
}

pub(super) fn bowl() -> (Source, Rc<Objective>) {
    const BOWL: &str = "(w-3)^2";
    let objective = Objective::parse(BOWL, None).expect("the default formula is well formed");
    (Source::Formula(BOWL.into()), Rc::new(objective))
}

impl Scene {
    /// On an error nothing changes.
    pub fn set_source(&mut self, source: Source) -> Result<(), Problem> {
        let objective = match &source {
            Source::Formula(text) => match Objective::parse(text, self.variables.as_deref())? {
                constant if constant.dimension() == 0 => {
                    Objective::parse(text, Some(&["x".into()]))?
                }
                objective => objective,
            },
            Source::Data(points) => Objective::parse(&Moments::of(points)?.formula(), None)?,
            Source::Matrix([uu, uv, vv]) => {
                let [uu, uv, vv] = [uu / 2.0, *uv, vv / 2.0].map(exact);
                let text = format!("J(u, v) = {uu} u^2 + {uv} u v + {vv} v^2");
                Objective::parse(&text.replace("+ -", "- "), None)?
            }
        };
        if objective.dimension() > 2 {
            let (count, names) = (objective.dimension(), objective.variables().join(", "));
            return Err(format!(
                "A figure takes one or two variables, and this has {count}: {names}."
            )
            .into());
        }
        (self.source, self.objective) = (source, Rc::new(objective));
        Ok(())
    }
}

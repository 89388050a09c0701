//! Where a scene's objective comes from.

use super::{GOALS, Problem, Scene};
use crate::data::least_squares::Moments;
use crate::formula::{FormulaError, Objective};
use crate::geometry::Xy;
use crate::number::exact;
use crate::svm::Classes;
use std::mem::discriminant;
use std::rc::Rc;

pub(super) const KEYS: [&str; 4] = ["f", "data", "matrix", "points"];

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Formula(String),
    /// The least-squares loss of a line through these points.
    Data(Vec<Xy>),
    /// ½θᵀHθ, from the entries H₁₁, H₁₂ and H₂₂.
    Matrix([f64; 3]),
    /// Points to classify. The objective is then one of the classifier's goals, over w.
    Classes(Classes),
}

impl Source {
    /// Moving a point or changing an entry keeps the view still, so that the effect can be seen.
    pub fn is_edit_of(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other) && !matches!(self, Self::Formula(_))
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

fn quadratic_form([uu, uv, vv]: [f64; 3]) -> String {
    let term = |(size, product): (f64, &str)| match size.abs() {
        0.0 => String::new(),
        1.0 => format!(" {} {product}", if size < 0.0 { '-' } else { '+' }),
        plain => format!(" {} {} {product}", if size < 0.0 { '-' } else { '+' }, exact(plain)),
    };
    let sum = [(uu / 2.0, "u^2"), (uv, "u v"), (vv / 2.0, "v^2")].map(term).concat();
    format!("J(u, v) = {}", if sum.is_empty() { "0" } else { sum.trim_start_matches(" +") })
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
            Source::Matrix(entries) => Objective::parse(&quadratic_form(*entries), None)?,
            Source::Classes(_) => Objective::parse(GOALS[self.classifier.goal][2], None)?,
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

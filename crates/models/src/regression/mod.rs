//! Models with two parameters, and the loss of each on a set of points.

mod logistic;
mod logistic_rows;
pub mod quadrature;
mod typed;
mod typed_fit;

pub use logistic::{LogisticFit, fit_logistic};
pub use typed::MAX_DISTINCT_X;
pub use typed_fit::search_fit;

use crate::least_squares::Moments;
use formula::{Digest, FormulaError, Objective, Rows};
use math::geometry::Xy;
use thiserror::Error;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Model {
    /// y = wx + b, with the loss Σ(wx + b − y)² / 2n.
    #[default]
    Line,
    /// The class y = +1 has probability σ(wx + b), with the loss Σ ln(1 + e^(−y(wx + b))) / n.
    /// The other class is written −1 or 0.
    Logistic,
    /// y = f(x) for a formula in x and two parameters, with the loss Σ(f(x) − y)² / 2n.
    Typed(String),
}

#[derive(Clone, Debug, PartialEq, Error)]
#[error("{message}")]
pub struct ModelError {
    pub message: String,
    /// For a mistake in a typed model, its place in UTF-16 units.
    pub span: Option<[usize; 2]>,
}

impl From<String> for ModelError {
    fn from(message: String) -> Self {
        Self { message, span: None }
    }
}

impl From<FormulaError> for ModelError {
    fn from(error: FormulaError) -> Self {
        Self { message: error.message, span: Some(error.span) }
    }
}

/// The loss as a function of the two parameters. The indices of its batches are those of `points`.
pub fn objective(model: &Model, points: &[Xy]) -> Result<Objective, ModelError> {
    match model {
        Model::Line => line_objective(points),
        Model::Logistic => logistic::objective(points),
        Model::Typed(text) => typed::objective(text, points),
    }
}

/// The prediction as a function of the two parameters, then x. For [`Model::Logistic`] it is the
/// probability of the positive class.
pub fn curve(model: &Model) -> Result<Objective, ModelError> {
    match model {
        Model::Line => line_curve(),
        Model::Logistic => Ok(Objective::parse("sigmoid(w*x + b)", Some(&names(["w", "b", "x"])))?),
        Model::Typed(text) => typed::curve(text),
    }
}

/// As [`objective`], for a program that needs no other model.
pub fn line_objective(points: &[Xy]) -> Result<Objective, ModelError> {
    let closed_form = Moments::of(points)?.formula();
    let mean = mean_loss("(w*x + b - y)^2/2", &names(["w", "b"]), rows(points)?, None)?;
    Ok(mean.in_closed_form(&closed_form)?)
}

pub fn line_curve() -> Result<Objective, ModelError> {
    Ok(Objective::parse("w*x + b", Some(&names(["w", "b", "x"])))?)
}

fn names<const N: usize>(names: [&str; N]) -> [String; N] {
    names.map(String::from)
}

fn rows(points: &[Xy]) -> Result<Rows, String> {
    let (x, y) = points.iter().map(|at| (at.x, at.y)).unzip();
    Rows::new(vec![x, y], None)
}

fn mean_loss(
    text: &str,
    parameters: &[String],
    rows: Rows,
    digest: Option<Box<dyn Digest>>,
) -> Result<Objective, ModelError> {
    // A place in this text would mean nothing to the person, who typed only a part of it.
    Objective::mean_over(text, parameters, &names(["x", "y"]), rows, digest)
        .map_err(|error| error.message.into())
}

//! An objective that is the mean of one formula over rows of data.

use super::{Compiled, Objective};
use crate::eval::Mean;
use crate::expr::{Expr, Item};
use crate::print;
use crate::read::{Reading, read};
use crate::{Digest, FormulaError, Rows};
use math::geometry::{MAX_DIMENSION, Point};
use std::rc::Rc;

impl Objective {
    /// The mean of a formula such as `(w x + b - y)^2` over `rows`, as a function of `parameters`.
    /// Where there is a `digest`, it is evaluated in their place.
    pub fn mean_over(
        text: &str,
        parameters: &[String],
        column_names: &[String],
        rows: Rows,
        digest: Option<Box<dyn Digest>>,
    ) -> Result<Self, FormulaError> {
        assert_eq!(column_names.len(), rows.columns.len(), "each column has a name");
        let reading = read(text, Some(&[parameters, column_names].concat()), None)?;
        Ok(Self::mean_of(text, reading, rows, digest))
    }

    /// Takes this as a prediction, whose last variable is x. The result is the mean of
    /// (prediction − y)²/2 over `rows` of x and y.
    pub fn squared_error(&self, rows: Rows, digest: Option<Box<dyn Digest>>) -> Self {
        let mut terms = match self.0.reading.expr.clone() {
            Expr::Sum(terms) => terms,
            term => vec![Item::direct(term)],
        };
        terms.push(Item { inverse: true, expr: Expr::Variable("y".into()) });
        let expr = Expr::Sum(terms).power(Expr::Number(2.0)).over(Expr::Number(2.0));
        let (text, variables) = (print::plain(&expr), [self.variables(), &["y".into()]].concat());
        let reading = Reading { name: None, variables, constants: Vec::new(), expr };
        Self::mean_of(&text, reading, rows, digest)
    }

    fn mean_of(text: &str, reading: Reading, rows: Rows, digest: Option<Box<dyn Digest>>) -> Self {
        let mut compiled = Self::compile(text, reading, &rows.columns);
        compiled.mean = Some(Mean::new(rows, digest, compiled.facts.is_never_negative()).into());
        Self(Rc::new(compiled))
    }

    /// This mean, evaluated by a formula that the caller knows to equal it. Batches use its rows.
    pub fn in_closed_form(&self, text: &str) -> Result<Self, FormulaError> {
        let compiled = Self::compile(text, read(text, Some(self.variables()), None)?, &[]);
        Ok(Self(Rc::new(Compiled { expanded: Some(self.clone()), ..compiled })))
    }

    /// So many times this, over the same rows. Doubling cancels a final `/2`.
    pub fn times(&self, factor: f64) -> Self {
        let Compiled { reading, mean, expanded, .. } = &*self.0;
        let expr = match &reading.expr {
            Expr::Product(items)
                if factor == 2.0
                    && matches!(items[1..], [Item { inverse: true, expr: Expr::Number(2.0) }]) =>
            {
                items[0].expr.clone()
            }
            expr => {
                Expr::Product(vec![Item::direct(Expr::Number(factor)), Item::direct(expr.clone())])
            }
        };
        let columns = mean.as_ref().map_or(&[][..], |mean| &mean.rows.columns);
        let compiled =
            Self::compile(&print::plain(&expr), Reading { expr, ..reading.clone() }, columns);
        let expanded = expanded.as_ref().map(|mean| mean.times(factor));
        Self(Rc::new(Compiled { mean: mean.clone(), expanded, ..compiled }))
    }

    /// The mean that this is the closed form of, or else itself.
    pub(super) fn expanded(&self) -> &Compiled {
        &self.0.expanded.as_ref().unwrap_or(self).0
    }

    /// How many rows this is the mean of. A formula without data counts as one.
    pub fn row_count(&self) -> usize {
        self.expanded().mean.as_ref().map_or(1, |mean| mean.rows.len())
    }

    /// The gradient of the mean over a batch: at least one index, each below [`Self::row_count`].
    pub fn gradient_over(&self, point: &[f64], batch: &[usize]) -> Point {
        let Compiled { mean: Some(mean), gradient, .. } = self.expanded() else {
            return self.gradient(point);
        };
        let mut out = [0.0; 1 + MAX_DIMENSION];
        mean.evaluate_batch(gradient, point, batch, &mut out);
        Point::new(&out[1..=point.len()])
    }
}

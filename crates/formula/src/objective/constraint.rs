//! Constraints on an objective, which share its letters, and the Lagrangian that they make with it.

use super::Objective;
use crate::FormulaError;
use crate::expr::{Expr, Item};
use crate::name::{arrange, parts};
use crate::print;
use crate::read::Reading;
use crate::read::comparisons::{self, Comparison, Relation};
use std::rc::Rc;

/// g ≤ 0, or g = 0.
#[derive(Clone)]
pub struct Constraint {
    /// Left − right, but right − left for ≥.
    pub g: Objective,
    pub relation: Relation,
    sides: [Expr; 2],
}

impl Constraint {
    /// A chain gives one for each of its signs. Each letter must be one of the objective's.
    pub fn read_all(text: &str, objective: &Objective) -> Result<Vec<Self>, FormulaError> {
        let known = objective.letters();
        let (comparisons, letters) = comparisons::read(text, &known)?;
        if let Some(stranger) = letters.get(known.len()) {
            let message =
                format!("“{stranger}” is not one of the variables ({}).", known.join(", "));
            return crate::error::refuse(crate::error::whole(text), message);
        }
        let constraint = |Comparison { sides, relation }| {
            let [mut first, mut second] = sides.clone();
            if relation == Relation::AtLeast {
                std::mem::swap(&mut first, &mut second);
            }
            Self { g: objective.sibling(first.minus(second)), relation, sides }
        };
        Ok(comparisons.into_iter().map(constraint).collect())
    }

    pub fn is_equality(&self) -> bool {
        self.relation == Relation::Equal
    }

    /// How far it is from holding where g has this value: 0 or less if it holds.
    pub fn excess(&self, value: f64) -> f64 {
        if self.is_equality() { value.abs() } else { value }
    }

    fn sign(&self) -> &'static str {
        match self.relation {
            Relation::AtMost => "≤",
            Relation::AtLeast => "≥",
            Relation::Equal => "=",
        }
    }

    /// In pieces, between which a line may end.
    pub fn mathml_pieces(&self) -> Vec<String> {
        let [mut left, right] = self.sides.each_ref().map(|it| print::mathml_pieces(it, false));
        left.push(format!("<mo form=\"infix\">{}</mo>", self.sign()));
        left.extend(right);
        left
    }

    pub fn plain(&self) -> String {
        let [left, right] = self.sides.each_ref().map(print::plain);
        format!("{left} {} {right}", self.sign())
    }
}

impl Expr {
    pub(super) fn minus(self, other: Self) -> Self {
        match other {
            Self::Number(0.0) => self,
            expr => Self::Sum(vec![Item::direct(self), Item { inverse: true, expr }]),
        }
    }

    pub(super) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Negate(operand) => vec![operand],
            Self::Sum(items) | Self::Product(items) => items.iter().map(|it| &it.expr).collect(),
            Self::Power(base, exponent) => vec![base, exponent],
            Self::Call(_, arguments) => arguments.iter().collect(),
            Self::Number(_) | Self::Pi | Self::E | Self::Variable(_) => Vec::new(),
        }
    }

    fn mentions(&self, letter: &str) -> bool {
        matches!(self, Self::Variable(name) if name == letter)
            || self.parts().iter().any(|part| part.mentions(letter))
    }
}

impl Objective {
    fn letters(&self) -> Vec<String> {
        self.variables().iter().chain(self.constants().iter().map(|it| &it.0)).cloned().collect()
    }

    pub fn mentions(&self, letter: &str) -> bool {
        self.0.reading.expr.mentions(letter)
    }

    /// Another formula in the same letters.
    pub(super) fn sibling(&self, expr: Expr) -> Self {
        let text = print::plain(&expr);
        Self(Rc::new(Self::compile(&text, Reading { expr, ..self.0.reading.clone() }, &[])))
    }

    /// The same formula, with the letters that only its `constraints` have. Those that `constant`
    /// gives a value are constants, and the rest are variables.
    pub fn sharing_letters(
        &self,
        constraints: &str,
        constant: &dyn Fn(&str, &[String]) -> Option<f64>,
    ) -> Result<Self, FormulaError> {
        let (known, mut reading) = (self.letters(), self.0.reading.clone());
        let added = comparisons::read(constraints, &known)?.1.split_off(known.len());
        if added.is_empty() {
            return Ok(self.clone());
        }
        for letter in &added {
            match constant(letter, &added) {
                Some(value) => reading.constants.push((letter.clone(), value)),
                None => {
                    reading.variables =
                        arrange(&[&reading.variables[..], std::slice::from_ref(letter)].concat())
                }
            }
        }
        if reading.variables.len() > math::geometry::MAX_DIMENSION {
            let span = crate::error::whole(constraints);
            return crate::error::refuse(span, crate::error::TOO_MANY_VARIABLES);
        }
        Ok(Self(Rc::new(Self::compile(self.text(), reading, &[]))))
    }

    /// Whether `letter` is the usual companion of its only variable, as y is of x and x₂ of x₁.
    pub fn pairs_with(&self, letter: &str) -> bool {
        let [own] = self.variables() else { return false };
        let is_pair = |pair: &[&str; 2]| pair.contains(&own.as_str()) && pair.contains(&letter);
        let ((base, index), (other, other_index)) = (parts(own), parts(letter));
        [["x", "y"], ["u", "v"]].iter().any(is_pair)
            || base == other && !index.is_empty() && !other_index.is_empty()
    }

    /// With another value for the constant at this index.
    pub fn with_constant(&self, index: usize, value: f64) -> Self {
        let mut reading = self.0.reading.clone();
        reading.constants[index].1 = value;
        Self(Rc::new(Self::compile(self.text(), reading, &[])))
    }

    /// J + Σaᵢgᵢ.
    pub fn lagrangian(&self, constraints: &[Constraint], multipliers: &[f64]) -> Self {
        let mut terms = vec![Item::direct(self.0.reading.expr.clone())];
        for (constraint, &a) in constraints.iter().zip(multipliers) {
            let factors = [Expr::Number(a.abs()), constraint.g.0.reading.expr.clone()];
            terms.push(Item {
                inverse: a < 0.0,
                expr: Expr::Product(factors.map(Item::direct).into()),
            });
        }
        self.sibling(Expr::joined(Expr::Sum, terms))
    }
}

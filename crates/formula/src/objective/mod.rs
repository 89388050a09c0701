//! A formula that is ready to be evaluated, differentiated and shown.

mod constraint;
mod curvature;
mod loss;
mod over_rows;
mod program;
mod seams;
mod shown;
mod turned;

pub use constraint::Constraint;

use super::derivative::differentiate;
use super::error::{FormulaError, refuse, whole};
use super::eval::{MOST_OUTPUTS, Mean, Search, Tape, Trouble};
use super::facts::Facts;
use super::graph::{Graph, Id};
use super::lower::lower;
use super::read::{Reading, read};
use math::geometry::{MAX_DIMENSION, Point};
use math::loss::Loss;
use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

/// Cheap to clone. Methods that take a point panic unless it has one coordinate for each variable.
#[derive(Clone)]
pub struct Objective(Rc<Compiled>);

struct Compiled {
    text: String,
    /// Its variables are the parameters, then any columns of data.
    reading: Reading,
    dimension: usize,
    facts: Facts,
    graph: Graph,
    /// The node of the value, then those of the gradient.
    first_order: Vec<Id>,
    /// The same, then the Hessian's lower triangle row by row. With n variables this is some n times
    /// the gradient's size, so it and its tape wait until they are needed.
    second_order: OnceCell<Vec<Id>>,
    value: Tape,
    gradient: Tape,
    hessian: OnceCell<Tape>,
    /// The data over which the tapes are averaged, if any.
    mean: Option<Rc<Mean>>,
    /// The mean of which this formula is the closed form, if any.
    expanded: Option<Objective>,
}

/// Bounds on the rounding errors of an evaluation at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rounding {
    pub value: f64,
    pub gradient: Point,
    /// Holds for every entry.
    pub hessian: f64,
}

impl Objective {
    /// `variables` fixes the names and their order. Without it the order is that of a header such
    /// as `J(w, b) =`, or else alphabetical with w before b.
    pub fn parse(text: &str, variables: Option<&[String]>) -> Result<Self, FormulaError> {
        Ok(Self(Rc::new(Self::compile(text, read(text, variables, None)?, &[]))))
    }

    /// As [`Self::parse`], for a figure with at most two axes. Every other letter is a constant,
    /// and `value` gives its value.
    pub fn with_constants(
        text: &str,
        variables: Option<&[String]>,
        value: &dyn Fn(&str) -> f64,
    ) -> Result<Self, FormulaError> {
        Ok(Self(Rc::new(Self::compile(text, read(text, variables, Some(value))?, &[]))))
    }

    pub fn constants(&self) -> &[(String, f64)] {
        &self.0.reading.constants
    }

    fn compile(text: &str, reading: Reading, columns: &[Vec<f64>]) -> Compiled {
        let inputs = reading.variables.len();
        let dimension = inputs - columns.len();
        let (graph, root) = lower(&reading.expr, &reading.variables, &reading.constants);
        let mut first_order = vec![root];
        for variable in 0..dimension {
            first_order.extend(differentiate(&graph, &[root], variable));
        }
        Compiled {
            text: text.into(),
            reading,
            dimension,
            facts: Facts::of(&graph, root, dimension, columns),
            value: Tape::new(&graph, inputs, dimension, &[root]),
            gradient: Tape::new(&graph, inputs, dimension, &first_order),
            hessian: OnceCell::new(),
            graph,
            first_order,
            second_order: OnceCell::new(),
            mean: None,
            expanded: None,
        }
    }

    #[inline]
    fn evaluate(&self, tape: &Tape, point: &[f64], out: &mut [f64], search: Search) -> Trouble {
        match self.0.mean.as_ref() {
            None => tape.evaluate(point, out, search),
            Some(mean) => mean.evaluate(tape, point, out, search),
        }
    }

    /// The formula as it was typed. For a mean, that of one row.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The J of a header `J(w, b) =`.
    pub fn name(&self) -> Option<&str> {
        self.0.reading.name.as_deref()
    }

    pub fn variables(&self) -> &[String] {
        &self.0.reading.variables[..self.0.dimension]
    }

    pub fn dimension(&self) -> usize {
        self.0.dimension
    }

    /// NaN where the formula is undefined, poles included, and infinite where it overflows.
    pub fn value(&self, point: &[f64]) -> f64 {
        let mut value = [0.0];
        self.evaluate(&self.0.value, point, &mut value, Search::ForSlopes);
        value[0]
    }

    /// The value at many points. `columns` holds one slice for each variable, as long as `out`.
    pub fn values(&self, columns: &[&[f64]], out: &mut [f64]) {
        if self.0.mean.is_none() {
            return self.0.value.evaluate_many(columns, out);
        }
        for (index, slot) in out.iter_mut().enumerate() {
            *slot = self.value(&columns.iter().map(|column| column[index]).collect::<Point>());
        }
    }

    /// For an objective of two variables, the value at every x for each y in turn.
    pub fn values_on_grid(&self, xs: &[f64], ys: &[f64]) -> Vec<f64> {
        if self.0.mean.is_some() {
            return ys.iter().flat_map(|&y| xs.iter().map(move |&x| self.value(&[x, y]))).collect();
        }
        let mut values = vec![0.0; xs.len() * ys.len()];
        self.0.value.evaluate_grid(xs, ys, &mut values);
        values
    }

    /// At a kink, abs and relu have slope 0, and a tie in min or max is shared equally.
    pub fn value_and_gradient(&self, point: &[f64]) -> (f64, Point) {
        let mut gradient = Point::zero(point.len());
        (Loss::value_and_gradient(self, point, &mut gradient), gradient)
    }

    pub fn gradient(&self, point: &[f64]) -> Point {
        self.value_and_gradient(point).1
    }

    /// Exactly symmetric. An entry is NaN where the slope is continuous and the curvature is not,
    /// as for relu(x)² at 0.
    pub fn hessian(&self, point: &[f64]) -> Vec<Point> {
        let (mut out, n) = ([0.0; MOST_OUTPUTS], self.dimension());
        self.evaluate(self.hessian_tape(), point, &mut out, Search::Thorough);
        let entry = |i: usize, j: usize| out[1 + n + i.max(j) * (i.max(j) + 1) / 2 + i.min(j)];
        (0..n).map(|i| (0..n).map(|j| entry(i, j)).collect()).collect()
    }

    fn second_order(&self) -> &[Id] {
        let Compiled { graph, first_order, second_order, .. } = &*self.0;
        second_order.get_or_init(|| {
            let mut outputs = first_order.clone();
            for row in 0..self.dimension() {
                outputs.extend(differentiate(graph, &first_order[1..=1 + row], row));
            }
            outputs
        })
    }

    fn tape(&self, outputs: &[Id]) -> Tape {
        Tape::new(&self.0.graph, self.0.value.inputs, self.dimension(), outputs)
    }

    fn hessian_tape(&self) -> &Tape {
        self.0.hessian.get_or_init(|| self.tape(self.second_order()))
    }

    pub fn rounding(&self, point: &[f64]) -> Rounding {
        let bounds = match self.0.mean.as_ref() {
            None => self.hessian_tape().rounding(point),
            Some(mean) => mean.rounding(self.hessian_tape(), point),
        };
        let (gradient, hessian) = bounds[1..].split_at(self.dimension());
        Rounding {
            value: bounds[0],
            gradient: Point::new(gradient),
            hessian: hessian.iter().copied().fold(0.0, f64::max),
        }
    }

    /// The degree of a polynomial as written: x³ − x³ has degree 3.
    pub fn degree(&self) -> Option<u32> {
        self.0.facts.degree
    }

    pub fn is_quadratic(&self) -> bool {
        self.degree().is_some_and(|degree| degree <= 2)
    }

    /// Whether there may be a kink anywhere inside the domain.
    pub fn has_kinks(&self) -> bool {
        self.0.facts.has_kinks
    }

    /// Whether the slope jumps at exactly this point.
    pub fn kink_at(&self, point: &[f64]) -> bool {
        self.trouble_at(point) == Trouble::Kink
    }

    /// Whether there may be a pole or a jump anywhere.
    pub fn may_jump(&self) -> bool {
        self.0.facts.may_jump
    }

    /// Whether it is proved to have a value everywhere.
    pub fn is_total(&self) -> bool {
        !self.0.facts.may_be_undefined
    }

    /// Whether the value or the gradient fails to be finite only for being too large for a double.
    pub fn overflows_at(&self, point: &[f64]) -> bool {
        point.iter().any(|x| !x.is_finite()) || self.trouble_at(point) == Trouble::Overflow
    }

    /// Whether a tanh or a sigmoid has rounded to about ±1 here. At x = 20 that takes away the value
    /// of ln(1 − tanh x), and the slope of asin(tanh x).
    pub fn is_saturated_at(&self, point: &[f64]) -> bool {
        self.0.mean.is_none() && self.0.gradient.saturates(point)
    }

    /// Whether the slope along `direction` is positive beyond doubt, even where it underflows.
    /// False for a mean over data.
    pub fn surely_rises(&self, point: &[f64], direction: &[f64]) -> bool {
        self.0.mean.is_none() && self.0.gradient.surely_rises(point, direction)
    }

    /// Whether each part of the formula and of its gradient is positive. Empty for a mean over data.
    pub fn signs_of_parts(&self, point: &[f64]) -> Vec<bool> {
        if self.0.mean.is_none() { self.0.gradient.signs(point) } else { Vec::new() }
    }

    fn trouble_at(&self, point: &[f64]) -> Trouble {
        self.evaluate(&self.0.gradient, point, &mut [0.0; 1 + MAX_DIMENSION], Search::Thorough)
    }

    /// Whether composition rules prove it defined and convex everywhere. False proves nothing.
    pub fn is_convex_by_rules(&self) -> bool {
        self.0.facts.is_convex()
    }

    /// The number of operations in one evaluation of the gradient.
    pub fn cost(&self) -> usize {
        self.0.gradient.instructions.len()
            * self.0.mean.as_ref().map_or(1, |mean| mean.usual_rows())
    }
}

impl fmt::Debug for Objective {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Objective").field(&self.text()).field(&self.variables()).finish()
    }
}

/// The value of a formula without variables, such as `11/5` or `2pi`.
pub fn constant(text: &str) -> Result<f64, FormulaError> {
    let formula = Objective::parse(text, Some(&[]))?;
    match formula.value(&[]) {
        value if value.is_finite() => Ok(value),
        _ if formula.overflows_at(&[]) => refuse(whole(text), "This number is too large."),
        _ => refuse(
            whole(text),
            "This has no value. Look for a division by 0, or a root or logarithm of a negative number.",
        ),
    }
}

//! Assignments that are carried out in order, as an update rule's are.

use crate::error::{FormulaError, Span};
use crate::eval::{Algebra, Tape};
use crate::expr::Expr;
use crate::graph::{Graph, Term};
use crate::lower::term;
use crate::print::{self, Python};
use crate::read::Reading;
use crate::read::statements::{self, Statement};
use std::cell::{Cell, RefCell};

pub struct Procedure {
    text: String,
    names: Vec<String>,
    lines: Vec<Statement>,
    is_read: Vec<bool>,
    /// From each name's value beforehand to each line's value.
    tape: Tape,
}

impl Procedure {
    /// It may read and assign the names that are `given`. A line with no left side assigns to `implied`.
    pub fn read(text: &str, given: &[&str], implied: Option<&str>) -> Result<Self, FormulaError> {
        let (lines, names) = statements::read(text, given, implied)?;
        let graph = Graph::default();
        let (latest, is_read) =
            (RefCell::new(vec![None::<Term>; names.len()]), vec![Cell::new(false); names.len()]);
        let named = |name: &str| {
            let index = index_of(&names, name);
            latest.borrow()[index].unwrap_or_else(|| {
                is_read[index].set(true);
                graph.variable(index)
            })
        };
        let assign = |line: &Statement| {
            let value = term(&line.expr, &graph, &named);
            latest.borrow_mut()[line.name] = Some(value);
            value.id
        };
        let tape = Tape::new(&graph, names.len(), 0, &Vec::from_iter(lines.iter().map(assign)));
        Ok(Self {
            text: text.into(),
            is_read: is_read.iter().map(Cell::get).collect(),
            names,
            lines,
            tape,
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its lines between semicolons, without comments.
    pub fn in_one_line(&self) -> String {
        Vec::from_iter(self.lines.iter().map(|line| line.text.as_str())).join(";")
    }

    /// Those that were given, then any others that are assigned, then the constants.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether the value that a name had beforehand is read.
    pub fn reads(&self, name: usize) -> bool {
        self.is_read[name]
    }

    /// The name that each line assigns.
    pub fn targets(&self) -> Vec<usize> {
        self.lines.iter().map(|line| line.name).collect()
    }

    pub fn span(&self, line: usize) -> Span {
        self.lines[line].span
    }

    /// Whether a line assigns a plain 0.
    pub fn clears(&self, line: usize) -> bool {
        matches!(self.lines[line].expr, Expr::Number(0.0))
    }

    /// Each line's value, from each name's value beforehand.
    pub fn carry_out<A: Algebra>(&self, algebra: &mut A, names: &[A::Value]) -> Vec<A::Value> {
        self.tape.carry_out(algebra, names)
    }

    /// A line's right side as on a blackboard, with a symbol for each name.
    pub fn in_symbols(&self, line: usize, symbols: &[String]) -> String {
        print::blackboard(
            &self.lines[line].expr,
            &|name| symbols[index_of(&self.names, name)].clone(),
            false,
        )
    }

    /// The same with a number in the place of each name, given its index.
    pub fn in_numbers(&self, line: usize, number: &dyn Fn(usize) -> String) -> String {
        print::blackboard(&self.lines[line].expr, &|name| number(index_of(&self.names, name)), true)
    }

    /// Its lines as NumPy statements, with an identifier for each name.
    pub fn python(&self, identifiers: &[String]) -> Vec<String> {
        let write = |line: &Statement| {
            let (variables, expr) = (self.names.clone(), line.expr.clone());
            let python =
                Python::of(&Reading { name: None, variables, constants: Vec::new(), expr });
            let listing = python.with_names(identifiers).derivatives(0, 0);
            let assignment = format!("{} = {}", identifiers[line.name], listing.results[0]);
            listing.statements.into_iter().chain([assignment])
        };
        self.lines.iter().flat_map(write).collect()
    }
}

fn index_of(names: &[String], name: &str) -> usize {
    names.iter().position(|known| known == name).expect("reading lists every name that it finds")
}

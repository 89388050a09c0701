//! A rule that is known only by its text, and the values of its constants.

use super::machine::Machine;
use super::program::Program;
use super::texts::Text;
use formula::name_text;
use std::fmt;
use std::rc::Rc;

/// The names that scenes and the API give to the usual constants, their symbols, and their first values.
const USUAL: [(&str, &str, f64); 8] = [
    ("momentum", "μ", 0.9),
    ("decay", "ρ", 0.99),
    ("beta1", "β₁", 0.9),
    ("beta2", "β₂", 0.999),
    ("eps", "ε", 1e-8),
    ("beta", "β", 0.9),
    ("gamma", "γ", 0.9),
    ("lambda", "λ", 0.01),
];

fn usual(constant: &str) -> Option<&'static (&'static str, &'static str, f64)> {
    USUAL.iter().find(|it| it.0 == constant || it.1 == name_text(constant))
}

/// What a constant is called as a setting: `momentum` for μ, and most others as they are written.
pub fn setting_name(constant: &str) -> &str {
    usual(constant).map_or(constant, |it| it.0)
}

pub fn first_value(constant: &str) -> f64 {
    usual(constant).map_or(1.0, |it| it.2)
}

#[derive(Clone)]
pub struct Typed {
    pub(super) program: Rc<Program>,
    pub(super) values: Vec<f64>,
    /// None for a reader's own.
    pub(super) shipped: Option<&'static Text>,
}

impl Typed {
    /// Whether its first step is about as long for a steep slope as for a gentle one.
    pub(super) fn is_adaptive(&self) -> bool {
        let mut machine = Machine::new(self.program.clone(), &self.values);
        let (mut at, mut memory) = ([0.0; 2], vec![vec![0.0; 2]; self.program.memories.len()]);
        machine.set_step(1.0);
        machine.step(1.0, &mut at, &mut memory, &[10.0, 1000.0]);
        at[1].abs() < 5.0 * at[0].abs()
    }
}

impl PartialEq for Typed {
    fn eq(&self, other: &Self) -> bool {
        self.program.procedure.text() == other.program.procedure.text()
            && self.values == other.values
            && self.shipped.is_some() == other.shipped.is_some()
    }
}

impl fmt::Debug for Typed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} with {:?}", self.program.procedure.text(), self.values)
    }
}

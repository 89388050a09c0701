//! How the learning rate changes as a run goes on.

use super::HAS_OTHER_METHODS;
use super::machine::Machine;
use super::program::{Program, RATE, Stage};
use super::search::Armijo;
use formula::FormulaError;
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Schedule {
    #[default]
    None,
    /// α/√t: the steps shrink to nothing, and still add up to any distance.
    Sqrt,
    /// α/t²: the steps add up to under 1.65α, so a run can stall.
    Square,
    /// PyTorch's `CosineAnnealingLR`, which reaches 0 at the end of the run.
    Cosine,
    /// Each step shrinks α until the objective falls by enough.
    Backtracking(Armijo),
    /// Each step goes to the first minimum along its direction.
    Exact,
    Typed(Rc<RateFormula>),
}

/// A formula in α, t and T.
pub struct RateFormula {
    machine: RefCell<Machine>,
    reads_length: bool,
}

/// The register of T.
const LENGTH: usize = 2;

impl Schedule {
    pub const BACKTRACKING: Self = Self::Backtracking(Armijo::USUAL);

    /// Each with its name in a scene and its label.
    pub const ALL: [(Self, &str, &str); 6] = [
        (Self::None, "none", "Constant"),
        (Self::Sqrt, "sqrt", "α/√t"),
        (Self::Square, "square", "α/t²"),
        (Self::Cosine, "cosine", "Cosine"),
        (Self::BACKTRACKING, "backtracking", "Backtracking"),
        (Self::Exact, "exact", "Exact search"),
    ];

    pub fn typed(text: &str) -> Result<Self, FormulaError> {
        let program = Program::of_schedule(text)?;
        let reads_length = program.procedure.reads(LENGTH);
        let machine = Machine::new(program.into(), &[]).into();
        Ok(Self::Typed(RateFormula { machine, reads_length }.into()))
    }

    /// Its name in a scene.
    pub fn name(&self) -> &'static str {
        self.entry().0
    }

    /// A formula or a word, with this symbol for the rate.
    pub fn label(&self, rate_symbol: &str) -> String {
        let formula = self.is_typed().then(|| self.program()).flatten();
        formula.map_or(self.entry().1.replace('α', rate_symbol), |it| it.procedure.in_one_line())
    }

    fn entry(&self) -> (&'static str, &'static str) {
        let kind = std::mem::discriminant(self);
        let found = Self::ALL.into_iter().find(|it| std::mem::discriminant(&it.0) == kind);
        found.map_or(("typed", "Typed"), |it| (it.1, it.2))
    }

    pub fn is_typed(&self) -> bool {
        HAS_OTHER_METHODS && matches!(self, Self::Typed(_))
    }

    /// Whether it gives a rate for each step's number.
    #[inline]
    pub fn reads_step(&self) -> bool {
        HAS_OTHER_METHODS && !matches!(self, Self::None | Self::Backtracking(_) | Self::Exact)
    }

    /// Whether its rates depend on the length of the run. It then says nothing of later steps,
    /// and gives them the rate 0.
    pub fn reads_length(&self) -> bool {
        HAS_OTHER_METHODS
            && match self {
                Self::Typed(formula) => formula.reads_length,
                _ => *self == Self::Cosine,
            }
    }

    /// The formula of one that [reads the step](Self::reads_step).
    pub fn program(&self) -> Option<Rc<Program>> {
        thread_local!(static BUILT_IN: [Rc<Program>; 3] = FORMULAS.map(|text| Program::of_schedule(text).expect("a built-in schedule can be read").into()));
        let built_in = |index: usize| Some(BUILT_IN.with(|programs| programs[index].clone()));
        match self {
            Self::Sqrt => built_in(0),
            Self::Square => built_in(1),
            Self::Cosine => built_in(2),
            Self::Typed(formula) => Some(formula.machine.borrow().program.clone()),
            _ => None,
        }
    }

    /// The rate for step t = `step` + 1 of `steps`. A line search gives the first rate.
    pub fn rate(&self, first_rate: f64, step: usize, steps: usize) -> f64 {
        let t = (step + 1) as f64;
        match self {
            Self::None | Self::Backtracking(_) | Self::Exact => first_rate,
            Self::Sqrt => first_rate / t.sqrt(),
            Self::Square => first_rate / (t * t),
            _ if step >= steps && self.reads_length() => 0.0,
            Self::Cosine => {
                first_rate * (0.5 + 0.5 * cos(std::f64::consts::PI * step as f64 / steps as f64))
            }
            Self::Typed(formula) => {
                let machine = &mut *formula.machine.borrow_mut();
                machine.set(RATE, first_rate);
                machine.set(LENGTH, steps as f64);
                machine.set_step(t);
                machine.run_alike(Stage::Coordinate);
                machine.get(machine.program.result)
            }
        }
    }
}

/// Natively it is WebAssembly's own, so that a chaotic run is the same in both.
#[inline(always)]
fn cos(angle: f64) -> f64 {
    #[cfg(not(target_arch = "wasm32"))]
    return libm::cos(angle);
    #[cfg(target_arch = "wasm32")]
    angle.cos()
}

/// What the worked step and an exported script show of the three that [`Schedule::rate`] works out itself.
const FORMULAS: [&str; 3] = ["α/sqrt(t)", "α/t^2", "α((1 + cos(π(t - 1)/T))/2)"];

impl PartialEq for RateFormula {
    fn eq(&self, other: &Self) -> bool {
        self.machine.borrow().program.procedure.text()
            == other.machine.borrow().program.procedure.text()
    }
}

impl fmt::Debug for RateFormula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.machine.borrow().program.procedure.text())
    }
}

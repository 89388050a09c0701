//! The support vector machine with a kernel, for any number of features, solved in the dual:
//!
//! maximise Σaᵢ − ½ΣΣaᵢaⱼyᵢyⱼK(xᵢ, xⱼ), with 0 ≤ aᵢ ≤ C and Σaᵢyᵢ = 0.
//!
//! Inside this module the unknowns are the *weights* βᵢ = yᵢaᵢ, which sum to zero, and the dual's
//! slopes are the *residuals* rᵢ = yᵢ − ΣβⱼK(xᵢ, xⱼ). A residual is the b that would put its point
//! on the band's edge. At the optimum no weight that can rise has a greater residual than one that
//! can fall.

/// `for index in 0..count`, which in a module compiled for size would call the iterator each time.
macro_rules! repeat {
    ($index:ident in $count:expr => $body:expr) => {{
        let (mut $index, count) = (0, $count);
        while $index < count {
            $body;
            $index += 1;
        }
    }};
}

mod certificate;
mod examples;
mod function;
mod gram;
mod grid;
mod lanes;
mod model;
mod newton;
mod overlap;
mod pairs;
mod points;
mod problem;
mod progress;
mod round;
mod simplex;
mod solver;
mod working_set;

pub use examples::{Examples, MAX_FEATURES, MAX_ROWS};
pub use function::{Kernel, MAX_DEGREE};
pub use model::Model;
pub use pairs::PairStep;
pub use solver::Solver;

/// A problem is solved when the duality gap, with its rounding, is at most this share of the dual.
pub const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub enum Outcome {
    Solved(Model),
    /// There is no hard margin, because the classes' hulls meet in the kernel's feature space.
    Inseparable,
    /// The best multipliers that were found, and why they are not good enough.
    Unfinished(Model, Obstacle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The scores are small differences of terms so large that 16 digits do not settle them.
    Rounding,
    /// The limit on work was reached.
    Work,
}

impl Outcome {
    /// The solution, or the best that was found.
    pub fn model(&self) -> Option<&Model> {
        match self {
            Self::Solved(model) | Self::Unfinished(model, _) => Some(model),
            Self::Inseparable => None,
        }
    }

    /// Why there is no solution, in a sentence or two.
    pub fn message(&self) -> Option<&'static str> {
        Some(match self {
            Self::Solved(_) => return None,
            Self::Inseparable => {
                "No boundary of this kernel separates the classes, so there is no hard margin. \
                 Allow slack with C."
            }
            Self::Unfinished(_, Obstacle::Work) => {
                "The solver could not finish within its limit on work. Try a smaller C or fewer points."
            }
            Self::Unfinished(model, Obstacle::Rounding) if model.c().is_none() => {
                "The solver could not finish: if this kernel separates the classes, the margin is \
                 too thin for 16 digits. Allow slack with C."
            }
            Self::Unfinished(_, Obstacle::Rounding) => {
                "The solver could not finish: rounding hides the optimum. Try a smaller C, or \
                 standardise the features."
            }
        })
    }
}

/// The soft margin with the price `c` on slack, or the hard margin without one.
pub fn fit(examples: &Examples, kernel: Kernel, c: Option<f64>) -> Result<Outcome, String> {
    Ok(Solver::new(examples, kernel, c)?.finish())
}

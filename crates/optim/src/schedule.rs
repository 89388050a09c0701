//! How the learning rate changes as a run goes on.

use std::f64::consts::PI;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Schedule {
    #[default]
    None,
    /// α/√t: the steps shrink to nothing, and still add up to any distance.
    Sqrt,
    /// α/t²: the steps add up to under 1.65α, so a run can stall.
    Square,
    /// PyTorch's `CosineAnnealingLR`, which reaches 0 at the end of the run.
    Cosine,
    /// Each step halves α until the objective falls by enough.
    Backtracking,
}

impl Schedule {
    /// Each with its name in a scene and its label.
    pub const ALL: [(Self, &str, &str); 5] = [
        (Self::None, "none", "Constant"),
        (Self::Sqrt, "sqrt", "α/√t"),
        (Self::Square, "square", "α/t²"),
        (Self::Cosine, "cosine", "Cosine"),
        (Self::Backtracking, "backtracking", "Backtracking"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The rate for step t = `step` + 1 of `steps`. Backtracking gives the first rate it tries.
    pub fn rate(self, first_rate: f64, step: usize, steps: usize) -> f64 {
        let t = (step + 1) as f64;
        match self {
            Self::None | Self::Backtracking => first_rate,
            Self::Sqrt => first_rate / t.sqrt(),
            Self::Square => first_rate / (t * t),
            Self::Cosine if step >= steps => 0.0,
            Self::Cosine => first_rate * (0.5 + 0.5 * (PI * step as f64 / steps as f64).cos()),
        }
    }
}

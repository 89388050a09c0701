//! The kernels, and the settings for which each is a dot product in some space of features.

use math::number;

pub const MAX_DEGREE: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    /// x·z
    Linear,
    /// (γx·z + offset)^degree
    Polynomial { degree: u32, gamma: f64, offset: f64 },
    /// exp(−γ‖x − z‖²)
    Rbf { gamma: f64 },
}

impl Kernel {
    pub fn value(self, x: &[f64], z: &[f64]) -> f64 {
        let (degree, gamma, offset) = self.settings();
        if self.is_gaussian() {
            (-gamma * x.iter().zip(z).map(|(x, z)| (x - z) * (x - z)).sum::<f64>()).exp()
        } else {
            (gamma * x.iter().zip(z).map(|(x, z)| x * z).sum::<f64>() + offset).powi(degree as i32)
        }
    }

    /// Refuses the settings under which a Gram matrix need not be positive semidefinite.
    pub fn check(self) -> Result<(), String> {
        let (degree, gamma, offset) = self.settings();
        let refuse = |rule: &str, value: f64| {
            Err(format!("{rule}, but it is {}.", number::significant(value, 15)))
        };
        if !(1..=MAX_DEGREE).contains(&degree) {
            refuse("The degree must be a whole number from 1 to 20", degree.into())
        } else if !(gamma > 0.0 && gamma.is_finite()) {
            refuse("The kernel's gamma (γ) must be a finite number above 0", gamma)
        } else if !(offset >= 0.0 && offset.is_finite()) {
            refuse("A polynomial is a kernel only if its offset is finite and at least 0", offset)
        } else {
            Ok(())
        }
    }

    pub(super) fn is_gaussian(self) -> bool {
        matches!(self, Self::Rbf { .. })
    }

    /// The degree, γ and the offset. The linear kernel is the simplest polynomial.
    pub(super) fn settings(self) -> (u32, f64, f64) {
        match self {
            Self::Linear => (1, 1.0, 0.0),
            Self::Polynomial { degree, gamma, offset } => (degree, gamma, offset),
            Self::Rbf { gamma } => (1, gamma, 0.0),
        }
    }
}

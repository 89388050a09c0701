//! How the learning rate shrinks as a run goes on.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Decay {
    #[default]
    None,
    /// α/√t: the steps shrink to nothing, and still add up to any distance.
    Sqrt,
    /// α/t²: the steps add up to under 1.65α, so a run can stall.
    Square,
}

impl Decay {
    /// Each with its name in a scene and its formula.
    pub const ALL: [(Self, &str, &str); 3] = [
        (Self::None, "none", "Constant"),
        (Self::Sqrt, "sqrt", "α/√t"),
        (Self::Square, "square", "α/t²"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The rate for the step that leaves iterate number `step`, which is step t = `step` + 1.
    pub fn rate(self, first_rate: f64, step: usize) -> f64 {
        let t = (step + 1) as f64;
        match self {
            Self::None => first_rate,
            Self::Sqrt => first_rate / t.sqrt(),
            Self::Square => first_rate / (t * t),
        }
    }
}

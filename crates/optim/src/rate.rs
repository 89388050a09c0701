//! The learning rate α.

use math::number;

/// A learning rate: positive and finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate(f64);

impl Rate {
    pub fn new(rate: f64) -> Result<Self, String> {
        if !rate.is_finite() {
            Err("The learning rate must be a finite number above 0.".into())
        } else if rate <= 0.0 {
            let given = number::short(rate);
            Err(format!("The learning rate must be above 0, not {given}."))
        } else {
            Ok(Self(rate))
        }
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

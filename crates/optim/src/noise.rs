//! Normal noise, added to each slope at each step.

use math::random::{Random, Stream};

#[derive(Clone)]
pub struct Noise {
    deviation: f64,
    random: Random,
    spare: Option<f64>,
}

impl Noise {
    pub fn new(deviation: f64, seed: u32) -> Self {
        Self { deviation, random: Random::new(seed, Stream::Noise), spare: None }
    }

    /// Refuses a standard deviation that is none.
    pub fn checked(deviation: f64) -> Result<f64, String> {
        (0.0..=1e100)
            .contains(&deviation)
            .then_some(deviation)
            .ok_or("The noise is a standard deviation: a number from 0 to 1e100.".into())
    }

    /// Adds the next step's.
    pub fn add_to(&mut self, slopes: &mut [f64]) {
        for slope in slopes {
            let unit = self.spare.take().unwrap_or_else(|| {
                let [first, second] = self.random.normal_pair();
                self.spare = Some(second);
                first
            });
            *slope += self.deviation * unit;
        }
    }
}

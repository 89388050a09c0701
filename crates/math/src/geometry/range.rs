//! An interval that can always be drawn: finite, ordered, and wide enough to tell its ends apart.

use crate::number;

/// Sums and small multiples of numbers below this stay finite.
const LARGEST: f64 = 1e300;
/// Relative to the ends. Narrower than this, neighbouring pixels would share one double.
const NARROWEST: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    low: f64,
    high: f64,
}

impl Range {
    pub fn new(low: f64, high: f64) -> Result<Self, String> {
        if !(low.abs() <= LARGEST && high.abs() <= LARGEST) {
            return Err("its ends must be numbers between −10³⁰⁰ and 10³⁰⁰".into());
        }
        if low >= high {
            let (low, high) = (number::short(low), number::short(high));
            return Err(format!("low comes before high, but {low} is not below {high}"));
        }
        if high - low < (NARROWEST * low.abs().max(high.abs())).max(1.0 / LARGEST) {
            return Err("its ends are too close together to tell apart".into());
        }
        Ok(Self { low, high })
    }

    /// The nearest valid range to `low..high`, whatever they are.
    pub fn repaired(low: f64, high: f64) -> Self {
        let (low, high) = (low.clamp(-LARGEST, LARGEST), high.clamp(-LARGEST, LARGEST));
        let room = if low.abs() > 1e-290 { low.abs() / 4.0 } else { 1.0 };
        Self::new(low, high)
            .or_else(|_| Self::new(low - room, low + room))
            .unwrap_or(Self { low: -1.0, high: 1.0 })
    }

    pub fn around(centre: f64, reach: f64) -> Self {
        Self::repaired(centre - reach, centre + reach)
    }

    /// The least range that holds every finite one of `values`.
    pub fn holding(values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (low, high) = finite
            .fold((f64::NAN, f64::NAN), |(low, high), value| (low.min(value), high.max(value)));
        Self::repaired(low, high)
    }

    pub fn low(self) -> f64 {
        self.low
    }

    pub fn high(self) -> f64 {
        self.high
    }

    pub fn ends(self) -> [f64; 2] {
        [self.low, self.high]
    }

    pub fn width(self) -> f64 {
        self.high - self.low
    }

    pub fn centre(self) -> f64 {
        self.at(0.5)
    }

    /// The value `share` of the way from low to high.
    pub fn at(self, share: f64) -> f64 {
        self.low + self.width() * share
    }

    /// The inverse of [`Range::at`].
    pub fn share(self, value: f64) -> f64 {
        (value - self.low) / self.width()
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Widened at each end by a share of the width.
    pub fn padded(self, below: f64, above: f64) -> Self {
        Self::repaired(self.at(-below), self.at(1.0 + above))
    }

    /// Scaled by `factor` about `pivot` and moved by `shift`, or unchanged where that is invalid.
    pub fn moved(self, pivot: f64, factor: f64, shift: f64) -> Self {
        let end = |value: f64| pivot + (value - pivot) * factor + shift;
        Self::new(end(self.low), end(self.high)).unwrap_or(self)
    }

    /// The multiples of `step` inside the range.
    pub fn multiples(self, step: f64) -> Vec<f64> {
        let first = (self.low / step - 1e-9).ceil();
        let count = ((self.high / step + 1e-9).floor() - first + 1.0) as usize;
        (0..count).map(|index| snap((first + index as f64) * step, step)).collect()
    }
}

/// The least of …, 0.5, 1, 2, 5, 10, … that is at least `size`.
pub fn round_step(size: f64) -> f64 {
    let decade = 10f64.powf(size.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * decade);
    let step = steps.into_iter().find(|&step| step >= size * (1.0 - 1e-9));
    number::round_to(step.unwrap_or(10.0 * decade), 1)
}

/// The multiple of a round `step` nearest to `value`, as the double that a person would type.
pub fn snap(value: f64, step: f64) -> f64 {
    number::round_to((value / step).round() * step, 15) + 0.0
}

//! What each learning rate, or each μ, does from one start: the colours of a slider's track.

use super::verdict::{Outcome, borders};
use formula::Objective;
use math::geometry::Point;
use optim::Method;
use optim::Rate;

/// Shares of the range: the widest gap left between any two rates tried, and between two that
/// disagree.
const GRID: f64 = 1.0 / 48.0;
const BORDER: f64 = 1.0 / 1000.0;

/// One at each eighth of the range.
const FEWEST_VERDICTS: usize = 9;
/// Where zones interleave without end, as they do amid chaos, refining stops here.
const MOST_VERDICTS: usize = 200;
/// Operations of the gradient. Past this a single verdict outlasts several frames.
const DEAREST: usize = 8_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Direct,
    Overshooting,
    Oscillating,
    Diverging,
    Undefined,
    Unknown,
}

impl Outcome {
    pub fn zone(&self) -> Zone {
        match self {
            Self::Converges { overshoots: false, .. } => Zone::Direct,
            Self::Converges { .. } => Zone::Overshooting,
            Self::Oscillates { .. } => Zone::Oscillating,
            Self::Diverges { .. } => Zone::Diverging,
            Self::Undefined { .. } => Zone::Undefined,
            Self::Unknown => Zone::Unknown,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub from: f64,
    pub to: f64,
    pub zone: Zone,
}

#[derive(Clone, Debug)]
pub struct Zones {
    method: Method,
    /// Gives the method at a value of the slider.
    vary: fn(&Method, f64) -> Option<Method>,
    start: Point,
    top: f64,
    /// The exact borders, where there is a closed form.
    thresholds: Option<[f64; 2]>,
    /// Shares of the top value that have a verdict, ascending.
    samples: Vec<(f64, Zone)>,
}

impl Zones {
    /// The zones of `method` as its rate goes from 0 to `top`. `None` for adaptive rules and changing
    /// rates, where the rate decides little, and for an objective that is too dear to try at many.
    pub fn under(objective: &Objective, start: Point, method: &Method, top: f64) -> Option<Self> {
        let (vary, built_in) = (
            |method: &Method, rate| Some(method.with_rate(Rate::new(rate).ok()?)),
            method.as_built_in(),
        );
        // A typed rule may scale its rate, so it gets no borders.
        let thresholds = borders(objective, start, method);
        let is_affordable = thresholds.is_some() || objective.cost() <= DEAREST;
        (built_in.is_linear() && is_affordable).then(|| Self {
            method: method.clone(),
            vary,
            start,
            top,
            thresholds,
            samples: Vec::new(),
        })
    }

    /// The same as its first setting, such as μ, goes from 0 to `top`.
    pub fn over_first_setting(start: Point, method: &Method, top: f64) -> Option<Self> {
        let vary = |method: &Method, value| {
            Some(Method { rule: method.rule.with_nth(0, value).ok()?, ..method.clone() })
        };
        let is_known = method.as_built_in().is_linear() && !method.rule.values().is_empty();
        is_known.then(|| Self {
            method: method.clone(),
            vary,
            start,
            top,
            thresholds: None,
            samples: Vec::new(),
        })
    }

    /// Does one verdict's work, coarse to fine. True once there is nothing left to do.
    pub fn refine(
        &mut self,
        objective: &Objective,
        outcome: fn(&Objective, Point, &Method) -> Outcome,
    ) -> bool {
        if let Some((index, share)) = self.next_sample() {
            let trial = (self.vary)(&self.method, share * self.top);
            let zone = trial
                .map_or(Zone::Unknown, |method| outcome(objective, self.start, &method).zone());
            self.samples.insert(index, (share, zone));
        }
        self.next_sample().is_none()
    }

    /// The middle of the widest gap that is still too wide, and its place among the samples.
    fn next_sample(&self) -> Option<(usize, f64)> {
        match self.samples.len() {
            _ if self.thresholds.is_some() => return None,
            0 => return Some((0, 0.5 * BORDER)),
            1 => return Some((1, 1.0)),
            MOST_VERDICTS.. => return None,
            _ => {}
        }
        let (mut widest, mut next) = (0.0, None);
        for (index, pair) in self.samples.windows(2).enumerate() {
            let width = pair[1].0 - pair[0].0;
            let allowed = if pair[0].1 == pair[1].1 { GRID } else { BORDER };
            if width > allowed && width > widest {
                (widest, next) = (width, Some((index + 1, pair[0].0 + 0.5 * width)));
            }
        }
        next
    }

    /// Whether enough rates have been tried for the bands to be a fair first picture.
    pub fn is_sketched(&self) -> bool {
        self.thresholds.is_some() || self.samples.len() >= FEWEST_VERDICTS
    }

    /// Bands that cover 0 to the top in order, as well as is known so far.
    pub fn bands(&self) -> Vec<Band> {
        let mut bands: Vec<Band> = Vec::new();
        let mut extend = |to: f64, zone| {
            let to = to.min(self.top);
            let from = bands.last().map_or(0.0, |band| band.to);
            match bands.last_mut() {
                Some(last) if last.zone == zone => last.to = to,
                _ if to > from => bands.push(Band { from, to, zone }),
                _ => {}
            }
        };
        let mut last = self.samples.last().map_or(Zone::Unknown, |sample| sample.1);
        if let Some([overshoots, diverges]) = self.thresholds {
            extend(overshoots, Zone::Direct);
            extend(diverges, Zone::Overshooting);
            last = Zone::Diverging;
        }
        for pair in self.samples.windows(2) {
            extend(0.5 * (pair[0].0 + pair[1].0) * self.top, pair[0].1);
        }
        extend(self.top, last);
        bands
    }
}

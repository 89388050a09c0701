//! Everything that decides a run besides its objective, its start and any chance.

use super::HAS_OTHER_METHODS;
use super::rate::Rate;
use super::rule::Rule;
use super::schedule::Schedule;

#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    pub rule: Rule,
    pub rate: Rate,
    pub schedule: Schedule,
    pub steps: usize,
}

impl Method {
    /// Plain descent at a constant rate, with no steps on show.
    pub fn plain(rate: Rate) -> Self {
        Self { rule: Rule::Gd, rate, schedule: Schedule::None, steps: 0 }
    }

    pub fn with_rate(&self, rate: Rate) -> Self {
        Self { rate, ..self.clone() }
    }

    pub fn with_steps(&self, steps: usize) -> Self {
        Self { steps, ..self.clone() }
    }

    /// Refuses backtracking with a rule whose steps need not point downhill. A method that is
    /// refused here runs at a constant rate.
    pub fn checked(self) -> Result<Self, String> {
        if matches!(self.schedule, Schedule::Backtracking(_)) && !self.searches() {
            let label = if self.rule.is_own() { "a typed rule" } else { self.rule.label() };
            return Err(format!("Backtracking works with plain descent and Newton, not {label}."));
        }
        Ok(self)
    }

    /// Whether a line search chooses each step's rate.
    pub fn searches(&self) -> bool {
        self.is_exact()
            || HAS_OTHER_METHODS
                && matches!(self.schedule, Schedule::Backtracking(_))
                && self.rule.is_direct()
    }

    /// Whether that search is for the first minimum.
    pub fn is_exact(&self) -> bool {
        HAS_OTHER_METHODS && matches!(self.schedule, Schedule::Exact)
    }

    /// Whether the steps are those of plain descent at a constant rate.
    pub fn is_plain(&self) -> bool {
        let has_no_memory = matches!(
            self.rule,
            Rule::Gd | Rule::Momentum { momentum: 0.0 } | Rule::Nesterov { momentum: 0.0 }
        );
        !HAS_OTHER_METHODS || self.is_steady() && has_no_memory
    }

    /// Whether every step has the same rate.
    pub fn is_steady(&self) -> bool {
        !self.schedule.reads_step() && !self.searches()
    }

    /// Whether a step depends on θ and the memory alone, and not on its own number.
    pub fn is_autonomous(&self) -> bool {
        !self.schedule.reads_step() && !self.rule.reads_step()
    }

    /// Whether there is no theory of it, so that a run can only be watched.
    pub fn is_opaque(&self) -> bool {
        self.rule.is_typed()
            || self.schedule.is_typed()
            || self.is_exact() && !self.rule.is_direct()
    }

    /// Whether on a quadratic every step is the same linear map, and a known one.
    pub fn is_linear(&self) -> bool {
        self.is_steady() && !self.is_opaque() && !self.rule.is_adaptive()
    }

    /// False where the rates are known to have a finite sum.
    pub fn is_endless(&self) -> bool {
        !HAS_OTHER_METHODS
            || !matches!(self.schedule, Schedule::Square) && !self.schedule.reads_length()
    }

    /// For the step that leaves iterate number `step`, before any line search.
    #[inline]
    pub fn rate_at(&self, step: usize) -> f64 {
        match self.schedule.reads_step() {
            true => self.schedule.rate(self.rate.get(), step, self.steps),
            false => self.rate.get(),
        }
    }

    /// Whether every step from this one on has the same rate and arithmetic, to nine digits. Later
    /// steps are sampled, up to the billionth.
    pub fn is_timeless_from(&self, step: usize) -> bool {
        if !HAS_OTHER_METHODS || self.is_autonomous() {
            return true;
        }
        let mut machine = self.rule.machine();
        let clocks = machine.program.clocks();
        let mut read = |step: usize| {
            machine.set_step(step as f64 + 1.0);
            Vec::from_iter(
                clocks.iter().map(|&clock| machine.get(clock)).chain([self.rate_at(step)]),
            )
        };
        let now = read(step);
        (0..30).rev().all(|power| {
            let later = read(step + (1 << power) + power);
            now.iter().zip(later).all(|(now, later)| (now - later).abs() <= 1e-9 * later.abs())
        })
    }
}

//! Everything that decides a run besides its objective and its start.

use super::rate::Rate;
use super::rule::Rule;
use super::schedule::Schedule;
use super::step::StepFactors;

#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// Refuses backtracking with a rule that has a memory, whose steps need not point downhill.
    /// A method that is refused here runs at a constant rate.
    pub fn checked(self) -> Result<Self, String> {
        if self.schedule == Schedule::Backtracking && !self.backtracks() {
            let label = self.rule.label();
            return Err(format!("Backtracking works with plain descent and Newton, not {label}."));
        }
        Ok(self)
    }

    pub fn backtracks(&self) -> bool {
        self.schedule == Schedule::Backtracking && matches!(self.rule, Rule::Gd | Rule::Newton)
    }

    /// Whether the steps are those of plain descent at a constant rate.
    pub fn is_plain(&self) -> bool {
        self.is_steady() && (self.rule == Rule::Gd || self.momentum() == Some(0.0))
    }

    /// Whether every step has the same rate.
    pub fn is_steady(&self) -> bool {
        matches!(self.schedule, Schedule::None | Schedule::Backtracking) && !self.backtracks()
    }

    /// Whether a step depends on θ and the memory alone, and not on its own number.
    pub fn is_autonomous(&self) -> bool {
        matches!(self.schedule, Schedule::None | Schedule::Backtracking)
            && !matches!(self.rule, Rule::Adam { .. })
    }

    /// Whether on a quadratic every step is the same linear map.
    pub fn is_linear(&self) -> bool {
        self.is_steady() && !self.rule.is_adaptive()
    }

    /// Whether the rates add up to any distance.
    pub fn is_endless(&self) -> bool {
        !matches!(self.schedule, Schedule::Square | Schedule::Cosine)
    }

    fn momentum(&self) -> Option<f64> {
        match self.rule {
            Rule::Momentum { momentum } | Rule::Nesterov { momentum } => Some(momentum),
            _ => None,
        }
    }

    /// For the step that leaves iterate number `step`, before any backtracking.
    pub fn factors(&self, step: usize) -> StepFactors<f64> {
        let corrections = match self.rule {
            Rule::Adam { beta1, beta2, .. } => {
                // βᵗ ≤ e^(−(1 − β)t), which past e⁻⁴⁰ is lost beside 1.
                let correction = |beta: f64| match (1.0 - beta) * step as f64 > 40.0 {
                    true => 1.0,
                    false => (1.0 - beta.powi(step as i32 + 1)).recip(),
                };
                [correction(beta1), correction(beta2)]
            }
            _ => [1.0; 2],
        };
        StepFactors { rate: self.schedule.rate(self.rate.get(), step, self.steps), corrections }
    }
}

//! Finds the built-in method that a typed one is, in exact arithmetic. All that is known of that
//! one then holds for it.
//!
//! A linear rule with m memories is fixed by its answer to one slope of 1 over 2m + 2 steps.

use super::{Method, Rate, Rule, Schedule};
use math::number::round_to;

impl Method {
    /// Itself, unless its rule is a copy of a built-in one or a form of momentum.
    pub fn as_built_in(&self) -> Self {
        let found = self.rule.is_typed().then(|| self.copied().or_else(|| self.matched()));
        found.flatten().unwrap_or_else(|| self.clone())
    }

    fn copied(&self) -> Option<Self> {
        let original = Rule::ALL.into_iter().find(|rule| rule.text() == self.rule.text())?;
        let mut values = self.rule.values().into_iter().enumerate();
        let rule =
            values.try_fold(original, |rule, (index, value)| rule.with_nth(index, value).ok())?;
        Some(Self { rule, ..self.clone() })
    }

    fn matched(&self) -> Option<Self> {
        let program = self.rule.program();
        let count = 2 * program.memories.len() + 6;
        let stays = |start| self.moves(start, 0.0, count).iter().all(|&it| it == 0.0);
        if !(self.schedule == Schedule::None && program.is_linear() && stays(0.0) && stays(1.0)) {
            return None;
        }
        let moves = self.moves(0.0, 1.0, count);
        // The moves are differences of iterates, and so have lost a few digits.
        let momentum = round_to(moves[2] / moves[1], 12);
        let forms = [
            (Rule::Gd, 1.0),
            (Rule::Momentum { momentum }, 1.0),
            (Rule::Nesterov { momentum }, 1.0 + momentum),
        ];
        forms.into_iter().find_map(|(rule, first)| {
            let is_usual = rule == Rule::Gd || (0.0..1.0).contains(&momentum);
            let is_own_rate = (moves[0] / first / self.rate.get() - 1.0).abs() < 1e-11;
            let rate = if is_own_rate {
                self.rate
            } else {
                Rate::new(round_to(moves[0] / first, 12)).ok()?
            };
            let method = Self { rule, rate, ..self.clone() };
            let agrees = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-11 * moves[0];
            (is_usual && method.moves(0.0, 1.0, count).iter().zip(&moves).all(agrees))
                .then_some(method)
        })
    }

    /// How far θ falls at each step, given one slope and then none.
    fn moves(&self, start: f64, slope: f64, count: usize) -> Vec<f64> {
        let mut machine = self.rule.machine();
        let (mut at, mut memory) = ([start], vec![vec![0.0]; machine.program.memories.len()]);
        let step = |step: usize| {
            let before = at[0];
            machine.step(
                self.rate.get(),
                &mut at,
                &mut memory,
                &[if step == 0 { slope } else { 0.0 }],
            );
            before - at[0]
        };
        (0..count).map(step).collect()
    }
}

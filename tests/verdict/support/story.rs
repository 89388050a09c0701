//! A run with its verdict, and the ways in which the verdict could mislead a reader who sees the run.

use analysis::verdict::{Outcome, Verdict};
use formula::Objective;
use math::geometry::Point;
use optim::{Method, Rate, Rule, Run, Schedule};

pub struct Story {
    pub objective: Objective,
    pub method: Method,
    pub run: Run,
    pub verdict: Verdict,
}

pub fn story(formula: &str, start: &[f64], rule: &str, rate: f64, steps: usize) -> Story {
    let (rule, rate) = (Rule::named(rule).unwrap(), Rate::new(rate).unwrap());
    Story::of(formula, start, Method { rule, rate, schedule: Schedule::None, steps })
}

/// The number that follows `words`, as in 1.5 × 10⁻⁷.
fn number_after(message: &str, words: &str) -> Option<f64> {
    let plain = |c: char| match "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c) {
        Some(digit) => digit.to_string(),
        None => c.to_string().replace(['⁻', '−'], "-"),
    };
    let text = message.split_once(words)?.1.replace(" × 10", "e");
    let word = text.split(' ').next()?.trim_end_matches([',', '.']);
    let power = word.strip_prefix("10").filter(|rest| rest.starts_with(|c: char| !c.is_ascii()));
    power
        .map_or(word.into(), |power| format!("1e{power}"))
        .chars()
        .map(plain)
        .collect::<String>()
        .parse()
        .ok()
}

/// Whether some coordinate both rises and falls by more than `size`.
fn swings(points: &[Point], size: f64) -> bool {
    let moves = |i: usize, way: f64| {
        let mut least = f64::INFINITY;
        points.iter().any(|at| {
            least = least.min(way * at[i]);
            way * at[i] - least > size
        })
    };
    points.first().is_some_and(|at| (0..at.len()).any(|i| moves(i, 1.0) && moves(i, -1.0)))
}

impl Story {
    pub fn of(formula: &str, start: &[f64], method: Method) -> Self {
        let objective = Objective::parse(formula, None).unwrap();
        let start = Point::new(&start[..objective.dimension()]);
        let run = Run::of(&objective, start, &method);
        let verdict = Verdict::beside(&objective, start, &method, &run);
        Self { objective, method, run, verdict }
    }

    #[track_caller]
    pub fn is(&self, kind: &str, words: &str) -> &Self {
        let Verdict { outcome, message } = &self.verdict;
        assert!(outcome.kind() == kind && message.contains(words), "{message}");
        assert_eq!(self.fault(), None, "{message}");
        self
    }

    pub fn number_after(&self, words: &str) -> f64 {
        number_after(&self.verdict.message, words).expect(&self.verdict.message)
    }

    pub fn end(&self) -> Point {
        *self.run.iterates.last().unwrap()
    }

    /// How the verdict misleads a reader who sees the run.
    pub fn fault(&self) -> Option<&'static str> {
        let (Verdict { outcome, message }, Run { iterates, values, .. }) =
            (&self.verdict, &self.run);
        let steps = iterates.len().checked_sub(1).filter(|&steps| steps > 0)?;
        let (start, end, is_cut) = (iterates[0], self.end(), steps < self.method.steps);
        let turns = iterates
            .windows(3)
            .any(|at| (0..end.len()).any(|i| (at[1][i] - at[0][i]) * (at[2][i] - at[1][i]) < 0.0));
        let is_still = steps > 20 && iterates[steps - 20..].iter().all(|at| *at == end);
        let is_level = self.objective.gradient(&end).max_norm() < 1e-9;
        let is_at_minimum = is_still
            && is_level
            && self.objective.hessian(&end).iter().enumerate().all(|(i, row)| row[i] > 1e-3);
        let agrees = match *outcome {
            Outcome::Converges { at, .. } => {
                let distance = (end - at).norm();
                if (is_cut || is_at_minimum && !self.method.searches())
                    && distance > 1e-3 * (1.0 + at.norm())
                {
                    return Some("the run ends elsewhere");
                }
                distance <= (start - at).norm()
            }
            Outcome::Oscillates { .. } if is_cut => return Some("the run breaks down"),
            Outcome::Oscillates { .. } => turns || steps == 1,
            Outcome::Diverges { .. } if message.contains("one valley") => !turns,
            Outcome::Diverges { .. } if message.contains("too long") => values[steps] > values[0],
            Outcome::Diverges { .. } if message.contains("uphill") => values[steps] > values[0],
            Outcome::Diverges { .. } => {
                !is_at_minimum && (values[steps] <= values[0] || message.contains("steps"))
            }
            Outcome::Undefined { step } if step <= steps || is_cut && step != steps + 1 => {
                return Some("the run ends at another step");
            }
            Outcome::Undefined { .. } => is_cut,
            Outcome::Unknown => false,
        };
        if let Some(onset) = number_after(message, "Near step ") {
            // Only what follows a lull can start again, and Adam's first swings are no jitter.
            let may_have_swung = message.contains("again") || message.contains("jitter");
            let calm = if may_have_swung { 0.55 * onset } else { 0.0 } as usize;
            let before = iterates.iter().take((0.9 * onset) as usize).skip(calm);
            let scale = self.number_after("by about ").min((iterates[1] - start).norm());
            if swings(&before.copied().collect::<Vec<_>>(), 0.2 * scale) {
                return Some("it goes back and forth before it is said to start");
            }
        }
        let is_of_each_step = ["each step overshoots and", "Each one"]
            .iter()
            .any(|words| message.contains(words) && !message.contains("steepest direction"));
        let length = |at: &[Point]| (at[1] - at[0]).norm();
        let (first, last) = (length(iterates), length(&iterates[steps - 1..]));
        if is_of_each_step && last < 0.99 * first {
            return Some("the steps shrink, though each is said to overshoot as far or further");
        }
        let is_closed_form = self.objective.is_quadratic() && self.method.is_plain();
        let agrees =
            agrees && !(is_closed_form && outcome.kind() == "oscillates" && last < 0.4 * first);
        if !message.starts_with("After ") {
            return (!agrees).then_some("it does not begin with the steps on show");
        }
        let is_near = |a: f64, b: f64| (a - b).abs() <= 1e-3 * b.abs();
        let says = |words: &str, value: f64| {
            number_after(message, words).is_none_or(|said| is_near(said, value))
        };
        let is_within =
            |bound: f64| match outcome.limit().filter(|_| message.contains("converges there")) {
                Some(limit) => {
                    (0.85 * bound..=1.001 * bound).contains(&(end - limit).norm()) || bound < 1e-300
                }
                None => true,
            };
        let is_true = says("After ", steps as f64)
            && says("objective from ", values[0])
            && (!message.contains("raised") || says(" to ", values[steps]))
            && number_after(message, "within ").is_none_or(is_within);
        (!is_true).then_some("it misreports the steps on show")
    }
}

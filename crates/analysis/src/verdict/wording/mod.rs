//! A finding in a sentence or two, short enough for a phone.
//!
//! A message has the one of "converges", "oscillates" and "diverges" that applies, and no form
//! of the others.

mod digits;
mod reason;

use super::finding::{Approach, Finding, Limit, Place};
use super::onset::{Onset, Prelude};
use super::{outcome::Outcome, shown::Standing};
use crate::landscape::point_kind::PointKind;
use digits::{roughly, rounded_up, without_noise};
use formula::{Objective, name_text};
use math::{geometry::Point, number};
use optim::{Method, Rule};

/// A message has fewer characters than this, or than the second if it begins with the steps on show.
const LENGTH_LIMITS: [usize; 2] = [150, 175];

/// A coordinate under this share of the largest is written as 0.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    objective: &'a Objective,
    method: &'a Method,
    /// How many coordinates of a point are written.
    coordinates: usize,
    /// How many sentences of the reason are written. None has more than two.
    reasons: usize,
}

impl<'a> Wording<'a> {
    pub fn new(objective: &'a Objective, method: &'a Method) -> Self {
        Self { objective, method, coordinates: objective.dimension(), reasons: 2 }
    }

    /// The long run alone.
    pub fn alone(self, finding: &Finding) -> String {
        self.fitted(LENGTH_LIMITS[0], &|words| {
            words.sentence(finding, self.subject(), "outcome", None)
        })
    }

    /// Where the run stands after `steps`, and then the long run.
    pub fn after(
        self,
        steps: usize,
        standing: Standing,
        finding: &Finding,
        onset: Option<Onset>,
    ) -> String {
        let named = if let Standing::Near { point, .. } = standing { Some(point) } else { None };
        self.fitted(LENGTH_LIMITS[1], &|words| {
            let is_adaptive = self.method.rule.is_adaptive();
            let has_start = |onset: Onset| onset.before != Prelude::Swings;
            let later = match (onset, finding.outcome()) {
                (Some(onset), Outcome::Oscillates { period })
                    if is_adaptive || has_start(onset) =>
                {
                    let period =
                        period.map_or(String::new(), |period| format!(" with period {period}"));
                    format!("{}, and so it oscillates{period}.", words.onset(onset))
                }
                (Some(onset), _)
                    if has_start(onset) && (is_adaptive || onset.step >= steps as f64) =>
                {
                    format!("{}. The long run is unknown.", words.onset(onset))
                }
                _ => words.sentence(finding, "In the long run it", "long run", named),
            };
            let plural = if steps == 1 { "" } else { "s" };
            format!("After {steps} step{plural} {}. {later}", words.standing(standing))
        })
    }

    /// The fullest message that fits: the reason goes first, then coordinates past the second.
    fn fitted(mut self, limit: usize, write: &dyn Fn(Self) -> String) -> String {
        loop {
            let message = write(self);
            match (message.chars().count() < limit, self.reasons, self.coordinates) {
                (false, 1.., _) => self.reasons -= 1,
                (false, _, 3..) => self.coordinates -= 1,
                _ => return message,
            }
        }
    }

    fn subject(self) -> &'static str {
        match self.method.rule {
            Rule::Gd => "Descent",
            Rule::Newton => "Newton’s method",
            _ if self.method.rule.is_own() => "This rule",
            _ => self.method.rule.label(),
        }
    }

    fn standing(self, standing: Standing) -> String {
        let who = match self.method.rule {
            Rule::Gd | Rule::Momentum { .. } => self.subject().to_lowercase(),
            _ if matches!(self.method.rule.name(), "typed" | "sign") => {
                self.subject().to_lowercase()
            }
            _ => self.subject().into(),
        };
        match standing {
            Standing::Near { point, place, distance: 0.0 } => {
                format!("{who} is at {}", self.place(place, &point))
            }
            Standing::Near { point, place, distance } => {
                format!("{who} is within {} of {}", rounded_up(distance), self.place(place, &point))
            }
            Standing::Risen { from, to } => {
                format!(
                    "{who} has raised the objective from {} to {}",
                    number::short(from),
                    number::short(to)
                )
            }
            Standing::At(point) => format!("{who} is at {}", self.point(&point)),
        }
    }

    /// What the rule does at a minimum that cannot hold it.
    fn unrest(self) -> &'static str {
        if matches!(self.method.rule, Rule::Adam { .. } | Rule::Typed(_)) {
            "jitter"
        } else {
            "hop"
        }
    }

    fn onset(self, Onset { step, size, before }: Onset) -> String {
        let (verb, step, size) = (self.unrest(), roughly(step, 2), roughly(size, 2));
        match before {
            Prelude::Swings => format!("In the long run it {verb}s, by about {size}"),
            // Adam's first swings are smooth, and no jitter.
            Prelude::Lull if !matches!(self.method.rule, Rule::Adam { .. }) => {
                format!("Near step {step} it starts to {verb} again, by about {size}")
            }
            _ => format!("Near step {step} it starts to {verb}, by about {size}"),
        }
    }

    /// `named` is a point that the message has already given.
    fn sentence(self, finding: &Finding, who: &str, topic: &str, named: Option<Point>) -> String {
        let claim = match *finding {
            Finding::LeavesDomain { step: 0.0, .. } => {
                return "The objective is undefined at this start, so descent cannot begin.".into();
            }
            Finding::LeavesDomain { step, counted: true } => {
                format!("The run becomes undefined at step {step}")
            }
            Finding::LeavesDomain { step, .. } => format!(
                "The run becomes undefined after about {} steps",
                roughly(step.min(1e308), 2)
            ),
            Finding::Noisy => return reason::noise(self.method).into(),
            Finding::Singular { step } | Finding::NoStep { step } => {
                format!("Step {step} is undefined")
            }
            Finding::Unknown(_) => format!("The {topic} is unknown"),
            Finding::Settles(Limit { at, place, approach: Approach::Sticks(_), .. }) => {
                let (rule, verb) = (self.subject(), self.unrest());
                let to = match named == Some(at) {
                    true => String::new(),
                    false => format!(" to {}", self.place(place, &at)),
                };
                format!("In exact arithmetic {rule} would {verb}, but this run converges{to}")
            }
            Finding::Settles(Limit { at, .. }) if named == Some(at) => {
                format!("{who} converges there")
            }
            Finding::Settles(Limit { at, place, .. }) => {
                format!("{who} converges to {}", self.place(place, &at))
            }
            Finding::Halts { at, .. } if self.method.is_opaque() => {
                format!("{who} converges to {}", self.point(&at))
            }
            Finding::Halts { at, .. } => format!("{who} converges to about {}", self.point(&at)),
            Finding::Chaos => format!("{who} oscillates chaotically"),
            Finding::Jitters { minimum } => {
                format!("{who} oscillates around the minimum at {}", self.point(&minimum))
            }
            // Without its reason this one would mislead.
            Finding::ThrownOffByRounding { from, .. } => {
                let from = if named == Some(from) { "it".into() } else { self.point(&from) };
                return format!(
                    "{who} diverges: only exact arithmetic would reach {from}; rounding sends it away."
                );
            }
            _ => match finding.outcome() {
                Outcome::Oscillates { period: Some(period) } => {
                    format!("{who} oscillates with period {period}")
                }
                _ => format!("{who} diverges"),
            },
        };
        let reason = reason::reason(self.objective, self.method, finding, &|at| self.point(at));
        match self.reasons {
            0 => format!("{claim}."),
            1 => format!("{claim}: {}.", reason.split_once(". ").map_or(&*reason, |two| two.0)),
            _ => format!("{claim}: {reason}."),
        }
    }

    fn place(self, place: Place, at: &Point) -> String {
        let at = self.point(at);
        match place {
            Place::Smooth(PointKind::Undecided) => {
                format!("{at}, where the Hessian test is undecided")
            }
            Place::Smooth(PointKind::Minimum) => format!("the minimum at {at}"),
            Place::Smooth(kind) => format!("the {} at {at}, not a minimum", kind.name()),
            Place::Kink => format!("the kink at {at}"),
            Place::Flat => format!("{at}, where the objective is flat"),
            Place::Shelf => format!("the flat shelf at {at}, not a minimum"),
            Place::Valley { dimensions: 1, straight: true } => format!("{at}, on a line of minima"),
            Place::Valley { dimensions: 1, .. } => format!("{at}, on a curve of minima"),
            Place::Valley { .. } => format!("{at}, in a level valley of minima"),
        }
    }

    fn point(self, at: &Point) -> String {
        let text = number::point(&without_noise(at, ROUNDING * at.max_norm())[..self.coordinates]);
        match self.objective.variables() {
            [name] => format!("{} = {text}", name_text(name)),
            all if all.len() == self.coordinates => text,
            _ => format!("({}, …)", text.trim_matches(['(', ')'])),
        }
    }
}

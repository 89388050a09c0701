//! A finding in a sentence or two, short enough for a phone.
//!
//! A message has the one of "converges", "oscillates" and "diverges" that applies, and no form
//! of the others.

use super::driver::Report;
use super::finding::{Approach, Doubt, Finding, Limit, Onset, Place};
use super::outcome::Outcome;
use super::shown::Standing;
use crate::descent::method::Method;
use crate::descent::rule::Rule;
use crate::descent::schedule::Schedule;
use crate::formula::{Objective, name_text};
use crate::geometry::Point;
use crate::landscape::curvature::PointKind;
use crate::number::{self, round_to, significant};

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
    gives_reason: bool,
}

impl<'a> Wording<'a> {
    pub fn new(objective: &'a Objective, method: &'a Method) -> Self {
        Self { objective, method, coordinates: objective.dimension(), gives_reason: true }
    }

    /// The long run alone.
    pub fn alone(self, finding: &Finding) -> String {
        self.fitted(LENGTH_LIMITS[0], &|words| {
            words.sentence(finding, self.subject(), "outcome", None)
        })
    }

    /// Where the run stands after `steps`, and then the long run.
    pub fn after(self, steps: usize, standing: Standing, report: &Report) -> String {
        let named = if let Standing::Near { point, .. } = standing { Some(point) } else { None };
        self.fitted(LENGTH_LIMITS[1], &|words| {
            let later = match (report.onset, report.finding.outcome()) {
                (Some(onset), Outcome::Oscillates { period }) => {
                    let period =
                        period.map_or(String::new(), |period| format!(" with period {period}"));
                    format!("{}, and so it oscillates{period}.", words.onset(onset))
                }
                (Some(onset), _)
                    if self.method.rule.is_adaptive() || onset.step >= steps as f64 =>
                {
                    format!("{}. The long run is unknown.", words.onset(onset))
                }
                _ => words.sentence(&report.finding, "In the long run it", "long run", named),
            };
            let plural = if steps == 1 { "" } else { "s" };
            format!("After {steps} step{plural} {}. {later}", words.standing(standing))
        })
    }

    /// The fullest message that fits: the reason goes first, then the last coordinates.
    fn fitted(mut self, limit: usize, write: &dyn Fn(Self) -> String) -> String {
        loop {
            let message = write(self);
            match (message.chars().count() < limit, self.gives_reason, self.coordinates) {
                (false, true, _) => self.gives_reason = false,
                (false, _, 2..) => self.coordinates -= 1,
                _ => return message,
            }
        }
    }

    fn subject(self) -> &'static str {
        match self.method.rule {
            Rule::Gd => "Descent",
            Rule::Newton => "Newton’s method",
            rule => rule.label(),
        }
    }

    fn standing(self, standing: Standing) -> String {
        let who = match self.method.rule {
            Rule::Gd | Rule::Momentum { .. } => self.subject().to_lowercase(),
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
                    "the objective has risen from {} to {}",
                    number::short(from),
                    number::short(to)
                )
            }
            Standing::At(point) => format!("{who} is at {}", self.point(&point)),
        }
    }

    fn onset(self, Onset { step, size }: Onset) -> String {
        let verb = if matches!(self.method.rule, Rule::Adam { .. }) { "jitter" } else { "hop" };
        format!("Near step {} it starts to {verb}, by about {}", roughly(step, 2), roughly(size, 2))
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
            Finding::Singular { step } => format!("Step {step} is undefined"),
            Finding::Unknown(_) => format!("The {topic} is unknown"),
            Finding::Settles(Limit { at, .. }) if named == Some(at) => {
                format!("{who} converges there")
            }
            Finding::Settles(Limit { at, place, .. }) => {
                format!("{who} converges to {}", self.place(place, &at))
            }
            Finding::Halts { at, .. } => format!("{who} converges to about {}", self.point(&at)),
            Finding::Chaos => format!("{who} oscillates chaotically"),
            Finding::Jitters { minimum } => {
                format!("{who} oscillates around the minimum at {}", self.point(&minimum))
            }
            // Without its reason this one would mislead.
            Finding::Strays { from, .. } => {
                let from = if named == Some(from) { "it".into() } else { self.point(&from) };
                return format!(
                    "{who} diverges: only exact arithmetic would reach {from}, and rounding sends this run away."
                );
            }
            _ => match finding.outcome() {
                Outcome::Oscillates { period: Some(period) } => {
                    format!("{who} oscillates with period {period}")
                }
                _ => format!("{who} diverges"),
            },
        };
        if self.gives_reason {
            format!("{claim}: {}.", self.reason(finding))
        } else {
            format!("{claim}.")
        }
    }

    fn reason(self, finding: &Finding) -> String {
        let is_memoryless = self.method.is_plain() || self.method.rule == Rule::Newton;
        String::from(match *finding {
            Finding::Settles(limit) => return self.approach(&limit, is_memoryless),
            Finding::Halts { .. } if self.method.decay == Schedule::Cosine => {
                "its rate falls to 0, which stops it there"
            }
            Finding::Halts { on_slope: true, .. } => {
                "its rates have a finite sum, so it stalls there, still on a slope"
            }
            Finding::Halts { .. } => "its rates have a finite sum, so it comes to a halt",
            Finding::Reflects if is_memoryless => {
                "each step overshoots and lands just as far away on the other side"
            }
            Finding::Reflects => "at exactly this rate its swings neither die out nor grow",
            Finding::Cycles { period, through } => return cycle(period, &through),
            Finding::Chatters { .. } => {
                "the slope does not fade near a kink, so the steps never shrink and keep jumping across it"
            }
            Finding::Chaos => {
                "it keeps overshooting, and stayed bounded without repeating for as long as we followed it"
            }
            Finding::Jitters { .. } => {
                "it magnifies a fading slope, so it jitters and cannot settle"
            }
            Finding::Swings { growth: Some(growth) } if growth.is_finite() => {
                let each =
                    if is_memoryless { "Each one overshoots and" } else { "In the end each one" };
                return format!(
                    "the step is too long. {each} multiplies the distance by {}",
                    apart_from_one(growth)
                );
            }
            Finding::Swings { .. } | Finding::Strays { .. } => {
                "the step is too long, so it overshoots further and further"
            }
            Finding::Hops => {
                "the step is so long that it jumps over one valley after another, always the same way"
            }
            Finding::NoRateHelps if !self.objective.is_quadratic() => {
                "these steps overshoot, and short ones would fall without end"
            }
            Finding::NoRateHelps => {
                match PointKind::at(self.objective, &Point::zero(self.objective.dimension())) {
                    PointKind::Saddle => {
                        "this is a saddle, so no rate would do. Long steps swing out, and short ones fall without end"
                    }
                    _ => {
                        "there is no minimum, so no rate would do. Long steps swing out, and short ones fall without end"
                    }
                }
            }
            Finding::Falls => "the objective falls without end along its path",
            Finding::LevelsOff => {
                "it moves on for ever, as the objective levels off towards a value that it never reaches"
            }
            Finding::Climbs => {
                "the objective curves downwards here, so each step leads uphill and further away"
            }
            Finding::LeavesDomain { .. } => {
                "it leaves the region where the objective has a value and a slope"
            }
            Finding::Singular { .. } => {
                "the Hessian is singular there, or too nearly so to invert, and Newton’s method needs its inverse"
            }
            Finding::Unknown(doubt) => return self.doubt(doubt),
        })
    }

    fn doubt(self, doubt: Doubt) -> String {
        String::from(match doubt {
            Doubt::Restless { at_kink: false } => {
                "it keeps overshooting within a bounded region, with no period, but may yet settle"
            }
            Doubt::Restless { at_kink: true } => {
                "the steps keep jumping across a kink, but we found neither a period nor chaos"
            }
            Doubt::StartTooLarge => "the objective is too large to compute at this start",
            Doubt::Overflows => "the numbers grow too large to compute",
            Doubt::Plateau if self.method.rule == Rule::Newton => {
                "the run reaches a plateau, where the curvature is too small to compute"
            }
            Doubt::Plateau => {
                "the run stalls on a plateau, where the slope is too small to compute"
            }
            Doubt::Saturates => {
                "a tanh or a sigmoid comes so near 1 that rounding hides what follows"
            }
            Doubt::Teeters => "exact arithmetic would settle, but rounding may send this run away",
            Doubt::RateRunsOut => "the rate falls to 0, which stops the run wherever it is",
            Doubt::Blocked { step, uphill } => {
                let why = if uphill {
                    "Newton’s direction points uphill"
                } else {
                    "no halving gains enough"
                };
                return format!("the line search is stuck from step {step}, where {why}");
            }
            Doubt::Unsettled { at } => {
                return format!(
                    "we followed it as far as {}, and could not tell where it ends",
                    self.point(&at)
                );
            }
        })
    }

    fn approach(self, limit: &Limit, is_memoryless: bool) -> String {
        let Method { rule, decay, .. } = *self.method;
        let slope =
            if limit.place == Place::Kink { "the slope is taken as 0" } else { "the slope is 0" };
        let is_high = matches!(limit.place, Place::Smooth(PointKind::Saddle | PointKind::Maximum));
        String::from(match limit.approach {
            Approach::Lands(0) => return format!("it starts there and stays, as {slope}"),
            _ if rule == Rule::Newton && is_high => "it seeks any point with no slope",
            Approach::Lands(1) => return format!("one step lands on it, and there {slope}"),
            Approach::Lands(steps) => {
                return format!("step {steps} lands on it, and there {slope}");
            }
            Approach::Sticks(step) => {
                return format!(
                    "it stays, with no jitter, once it lands on it exactly at step {step}"
                );
            }
            Approach::Balanced => "its path leads exactly there, but a nudge would send it away",
            Approach::Delayed(steps) => {
                return format!(
                    "the steps are so short that it needs some {} of them",
                    roughly(steps, 1)
                );
            }
            Approach::Geometric { shrinkage, .. } if !is_memoryless && shrinkage < 1e-6 => {
                "it closes in very slowly"
            }
            Approach::Geometric { shrinkage, .. } if !is_memoryless => {
                let swings = if limit.overshoots { "it overshoots, and " } else { "" };
                return format!(
                    "{swings}in the end a step leaves {} of the distance",
                    apart_from_one(1.0 - shrinkage)
                );
            }
            Approach::Geometric { shrinkage, alternates, exact } => {
                let is_alike = limit.at.len() == 1 || rule == Rule::Newton;
                let when = if !exact {
                    "near it, "
                } else if is_alike {
                    ""
                } else {
                    "in the slowest direction, "
                };
                return geometric(when, shrinkage, alternates);
            }
            Approach::Gradual if decay == Schedule::Cosine => {
                "it gets there before the rate falls to 0"
            }
            Approach::Gradual if limit.place == Place::Flat && !is_memoryless => {
                "with no slope to drive it, it comes to rest"
            }
            Approach::Gradual if self.method.backtracks() => {
                "the line search lets no step go uphill"
            }
            Approach::Gradual if decay != Schedule::Sqrt => "the steps shrink as the slope fades",
            Approach::Gradual if matches!(rule, Rule::AdaGrad { .. }) => {
                "its steps can shrink like 1/t, so it may take vastly many"
            }
            Approach::Gradual => "the rates shrink, yet add up to any distance",
        })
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

fn geometric(when: &str, shrinkage: f64, alternates: bool) -> String {
    if shrinkage < 1e-6 && !alternates {
        let share = significant(shrinkage.max(f64::MIN_POSITIVE), 2);
        format!("{when}each step covers only {share} of the distance")
    } else if shrinkage > 1.0 - 1e-9 {
        format!("{when}each step leaves almost none of the distance")
    } else if shrinkage < 1e-14 {
        "it overshoots, and the swings die out very slowly".into()
    } else {
        let crosses = if alternates { "overshoots but " } else { "" };
        format!(
            "{when}each step {crosses}leaves {} of the distance",
            apart_from_one(1.0 - shrinkage)
        )
    }
}

fn cycle(period: usize, through: &[Point; 2]) -> String {
    let size = through[0].max_norm().max(through[1].max_norm());
    let [a, b] = through.map(|point| without_noise(&point, 1e-9 * size));
    let [low, high] = if a[0] <= b[0] { [a, b] } else { [b, a] }.map(|point| number::point(&point));
    if period == 2 && low != high && a.len() <= 2 {
        format!("it keeps overshooting, and ends up jumping between {low} and {high}")
    } else {
        format!("it keeps overshooting, and ends up visiting the same {period} points in turn")
    }
}

fn without_noise(point: &Point, noise: f64) -> Point {
    point.iter().map(|&x| if x.abs() < noise { 0.0 } else { x }).collect()
}

/// With enough digits to show two of the difference from 1.
fn apart_from_one(factor: f64) -> String {
    let digits = 2.0 - (factor - 1.0).abs().log10().floor();
    significant(factor, digits.clamp(4.0, 16.0) as usize)
}

fn roughly(value: f64, digits: usize) -> String {
    significant(round_to(value, digits), digits)
}

/// A bound on `value`, with two digits.
fn rounded_up(value: f64) -> String {
    let unit = 10_f64.powf(value.log10().floor() - 1.0).max(f64::MIN_POSITIVE);
    roughly((value / unit).ceil() * unit, 2)
}

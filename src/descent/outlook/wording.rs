//! A method's fate in a sentence, under the same rules as those of plain descent.

use super::fate::Fate;
use crate::descent::finding::{Approach, Finding, Limit, Place};
use crate::descent::method::Method;
use crate::descent::rule::Rule;
use crate::descent::schedule::Schedule;
use crate::descent::wording::{self, apart_from_one, first_coordinates, fits, named};
use crate::formula::Objective;
use crate::geometry::Point;
use crate::landscape::curvature::PointKind;
use crate::number;

const UNKNOWN: &str = "The outcome is unknown:";

pub(super) fn message(fate: &Fate, objective: &Objective, method: &Method) -> String {
    let who = match method.rule {
        Rule::Gd => "Descent",
        Rule::Newton => "Newton’s method",
        rule => rule.label(),
    };
    let about = |at: &Point, sentence: &dyn Fn(&str) -> String| fitted(objective, at, sentence);
    match *fate {
        Fate::Common(Finding::Settles(limit)) => {
            let sentence = |at: &str, reason: &str| {
                format!("{who} converges to {}{reason}.", wording::place(limit.place, at))
            };
            let reason = format!(": {}", reason(&limit, method));
            let full = sentence(&named(objective.variables(), &limit.at), &reason);
            if fits(&full) { full } else { about(&limit.at, &|at| sentence(at, "")) }
        }
        Fate::Common(finding) => common(&finding, who, objective),
        Fate::Halts { at, on_slope, .. } => {
            let how = if on_slope { "stalls there, still on a slope" } else { "comes to a halt" };
            about(&at, &|at| {
                format!("{who} converges to about {at}: its rates have a finite sum, so it {how}.")
            })
        }
        Fate::Singular { step } => format!(
            "Step {} is undefined: the Hessian is singular there, or too nearly so to invert, and Newton’s method needs its inverse.",
            step + 1
        ),
        Fate::Hovers { minimum, within } => {
            let nears = if within < 1e-9 * minimum.norm().max(1.0) {
                "reaches".into()
            } else {
                format!(
                    "gets within {} of",
                    number::significant(number::round_to(1.5 * within, 1), 1)
                )
            };
            about(&minimum, &|at| {
                format!(
                    "{UNKNOWN} {who} in time {nears} the minimum at {at}, but may not stay, as it magnifies a fading slope."
                )
            })
        }
        Fate::Sticks { limit, step } => about(&limit.at, &|at| {
            format!(
                "{who} converges to the minimum at {at}, but stays only because rounding lands it exactly there, at step {step}."
            )
        }),
        Fate::Bursts { minimum } => about(&minimum, &|at| {
            format!(
                "{who} oscillates chaotically around the minimum at {at}: it magnifies a fading slope, so it cannot settle."
            )
        }),
        Fate::RateRunsOut { step, at } => about(&at, &|at| {
            format!(
                "Where it would settle is unknown: the rate falls to 0 after step {step}, which stops the run at {at}."
            )
        }),
        Fate::Blocked { step, at, uphill } => {
            let why = if uphill {
                "Newton’s direction points uphill"
            } else {
                "no halving lowers J enough"
            };
            about(&at, &|at| {
                format!(
                    "{UNKNOWN} the line search is stuck from step {} at {at}, where {why}.",
                    step + 1
                )
            })
        }
        Fate::Overflows { step } => {
            format!("{UNKNOWN} at step {step} the numbers grow too large to compute.")
        }
        Fate::Unsettled { step, at } => about(&at, &|at| {
            format!(
                "{UNKNOWN} we followed the run for {step} steps, to {at}, and could not tell where it ends."
            )
        }),
    }
}

/// The sentence with as much of the point as fits.
fn fitted(objective: &Objective, at: &Point, sentence: &dyn Fn(&str) -> String) -> String {
    let mut message = sentence(&named(objective.variables(), at));
    for shown in (1..=at.len()).rev() {
        if !fits(&message) {
            message = sentence(&first_coordinates(at, shown));
        }
    }
    message
}

fn common(finding: &Finding, who: &str, objective: &Objective) -> String {
    match *finding {
        Finding::Swings { growth: Some(growth) } if growth.is_finite() => format!(
            "{who} diverges: the step is too long. In the long run each one multiplies the distance by {}.",
            apart_from_one(growth)
        ),
        Finding::Reflects => format!(
            "{who} oscillates with period 2: at exactly this rate its swings neither die out nor grow."
        ),
        _ => {
            let plain = wording::message(finding, objective.variables());
            Some(plain.replacen("Descent", who, 1)).filter(|own| fits(own)).unwrap_or(plain)
        }
    }
}

fn reason(limit: &Limit, method: &Method) -> String {
    let not_lowest = matches!(limit.place, Place::Smooth(PointKind::Saddle | PointKind::Maximum));
    match limit.approach {
        Approach::Lands(0) => wording::reason(limit),
        _ if method.rule == Rule::Newton && not_lowest => "it seeks any point with no slope".into(),
        Approach::Lands(_) | Approach::Balanced => wording::reason(limit),
        _ if method.decay == Schedule::Cosine => "it gets there before the rate falls to 0".into(),
        Approach::Geometric { pull, .. } if pull < 1e-6 => "it closes in very slowly".into(),
        Approach::Geometric { pull, .. } if pull > 1.0 - 1e-9 => {
            "near it, each step leaves almost none of the distance".into()
        }
        Approach::Geometric { pull, .. } => {
            let swings = if limit.overshoots { "it overshoots, and " } else { "" };
            let left = apart_from_one(1.0 - pull);
            format!("{swings}in the long run the distance shrinks by a factor of {left} a step")
        }
        _ if limit.place == Place::Flat => "with no slope to drive it, it comes to rest".into(),
        _ if method.backtracks() => "the line search lets no step go uphill".into(),
        _ if method.decay == Schedule::Sqrt && matches!(method.rule, Rule::AdaGrad { .. }) => {
            "its steps can shrink like 1/t, so it may take vastly many".into()
        }
        _ if method.decay == Schedule::Sqrt => {
            "the rates shrink, yet add up to any distance".into()
        }
        _ => "the steps shrink as the slope fades".into(),
    }
}

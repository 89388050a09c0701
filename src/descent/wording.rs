//! A finding in a sentence or two, short enough for a phone.
//!
//! A message has the one of "converges", "oscillates" and "diverges" that applies, and no form
//! of the others.

use super::finding::{Approach, Finding, Limit, Place};
use crate::formula::name_text;
use crate::geometry::Point;
use crate::landscape::curvature::PointKind;
use crate::number;

/// A message has fewer characters than this.
const LENGTH_LIMIT: usize = 150;

pub(super) fn message(finding: &Finding, variables: &[String]) -> String {
    let fixed = match *finding {
        Finding::Settles(limit) => return settles(&limit, variables),
        Finding::Cycles { period, through } => return cycles(period, &through),
        Finding::Chatters { period: Some(period) } => {
            return format!(
                "Descent oscillates with period {period}: the slope does not fade near a kink, so the steps never shrink and keep jumping across it."
            );
        }
        Finding::LeavesDomain { step, counted } => return leaves_domain(step, counted),
        Finding::Swings { growth: Some(growth) } if growth.is_finite() => {
            let growth = apart_from_one(growth);
            return format!(
                "Descent diverges: the step is too long. Each one overshoots and multiplies the distance by {growth}."
            );
        }
        Finding::Swings { .. } => {
            "Descent diverges: the step is too long, so it overshoots further and further."
        }
        Finding::Reflects => {
            "Descent oscillates with period 2: each step overshoots and lands just as far away on the other side."
        }
        Finding::Chaos => {
            "Descent oscillates chaotically: it keeps overshooting, and stayed bounded without repeating for as long as we followed it."
        }
        Finding::Restless => {
            "The outcome is unknown: the run keeps overshooting within a bounded region, but we found neither a period nor chaos."
        }
        Finding::Chatters { period: None } => {
            "The outcome is unknown: the steps keep jumping across a kink, where the slope does not fade, but we found neither a period nor chaos."
        }
        Finding::Hops => {
            "Descent diverges: the step is so long that it jumps over one valley after another, always the same way."
        }
        Finding::Falls => "Descent diverges: the objective falls without end along its path.",
        Finding::LevelsOff => {
            "Descent diverges: it moves on for ever, as the objective levels off towards a value that it never reaches."
        }
        Finding::StartTooLarge => {
            "The outcome is unknown: the objective is too large to compute at this start."
        }
        Finding::Overflows => {
            "The outcome is unknown: the step is too long, and the numbers grow too large to compute."
        }
        Finding::Plateau => {
            "The outcome is unknown: the run stalls on a plateau, where the slope is too small to compute."
        }
        Finding::Saturates => {
            "The outcome is unknown: a tanh or a sigmoid comes so near 1 that rounding hides what follows."
        }
        Finding::OutOfBudget => {
            "The outcome is unknown: the run showed no lasting pattern in as many steps as we could follow."
        }
    };
    fixed.into()
}

pub(super) fn fits(message: &str) -> bool {
    message.chars().count() < LENGTH_LIMIT
}

/// The fullest message that fits: the detail of the reason goes first, then the last coordinates.
fn settles(limit: &Limit, variables: &[String]) -> String {
    let sentence = |at: &str, reason: &str| {
        format!("Descent converges to {}: {reason}.", place(limit.place, at))
    };
    let mut message = sentence(&named(variables, &limit.at), &reason(limit));
    for shown in (1..=limit.at.len()).rev() {
        if !fits(&message) {
            let brief = match limit.approach {
                Approach::Lands(_) => "the slope there is 0",
                _ => "the steps shrink with the slope",
            };
            message = sentence(&first_coordinates(&limit.at, shown), brief);
        }
    }
    message
}

pub(super) fn named(variables: &[String], at: &Point) -> String {
    match variables {
        [name] => format!("{} = {}", name_text(name), number::point(at)),
        _ => number::point(at),
    }
}

pub(super) fn first_coordinates(point: &Point, shown: usize) -> String {
    let text = number::point(&point[..shown]);
    if shown == point.len() { text } else { format!("({}, …)", text.trim_matches(['(', ')'])) }
}

pub(super) fn place(place: Place, at: &str) -> String {
    match place {
        Place::Smooth(PointKind::Undecided) => format!("{at}, where the Hessian test is undecided"),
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

pub(super) fn reason(limit: &Limit) -> String {
    let slope = match limit.place {
        Place::Kink => "the slope is taken as 0",
        _ => "the slope is 0",
    };
    match limit.approach {
        Approach::Lands(0) => format!("it starts there and stays, as {slope}"),
        Approach::Lands(1) => format!("one step lands on it, and there {slope}"),
        Approach::Lands(steps) => format!("step {steps} lands on it, and there {slope}"),
        Approach::Balanced => "its path leads exactly there, but a nudge would send it away".into(),
        Approach::Delayed(steps) => {
            let steps = number::significant(number::round_to(steps, 1), 1);
            format!("the steps are so short that it needs some {steps} of them")
        }
        Approach::Gradual => "the steps shrink as the slope fades".into(),
        Approach::Geometric { pull, exact } => geometric(pull, exact, limit.at.len() == 1),
    }
}

fn geometric(pull: f64, exact: bool, one_variable: bool) -> String {
    let left = (1.0 - pull).abs();
    let when = match (exact, one_variable) {
        (true, true) => "",
        (true, false) => "in the slowest direction, ",
        (false, _) => "near it, ",
    };
    let crosses = if pull > 1.0 { "overshoots but " } else { "" };
    if pull < 1e-6 {
        let pull = number::significant(pull.max(f64::MIN_POSITIVE), 2);
        format!("{when}each step covers only {pull} of the distance")
    } else if left < 1e-9 {
        format!("{when}each step leaves almost none of the distance")
    } else if left > 1.0 - 1e-14 {
        "it overshoots, and the swings die out very slowly".into()
    } else {
        let left = apart_from_one(left);
        format!("{when}each step {crosses}leaves {left} of the distance")
    }
}

/// With enough digits to show two of the difference from 1.
pub(super) fn apart_from_one(factor: f64) -> String {
    let digits = 2.0 - (factor - 1.0).abs().log10().floor();
    number::significant(factor, digits.clamp(4.0, 16.0) as usize)
}

fn cycles(period: usize, through: &[Point; 2]) -> String {
    let size = through[0].max_norm().max(through[1].max_norm());
    let [a, b] = through.map(|point| {
        let visible = |&x: &f64| if x.abs() < 1e-9 * size { 0.0 } else { x };
        point.iter().map(visible).collect::<Point>()
    });
    let (low, high) = if a[0] <= b[0] { (a, b) } else { (b, a) };
    let (low, high) = (number::point(&low), number::point(&high));
    let opening = format!("Descent oscillates with period {period}: it keeps overshooting, and");
    let detailed = format!("{opening} ends up jumping between {low} and {high}.");
    if period == 2 && low != high && fits(&detailed) {
        detailed
    } else {
        format!("{opening} ends up visiting the same {period} points in turn.")
    }
}

fn leaves_domain(step: f64, counted: bool) -> String {
    if step == 0.0 {
        return "The objective is undefined at this start, so descent cannot begin.".into();
    }
    let which = if counted {
        format!("Step {}", step as usize)
    } else {
        let step = number::round_to(step.min(f64::MAX), 2);
        format!("After about {} steps it", number::significant(step, 2))
    };
    format!(
        "The run becomes undefined. {which} leaves the region where the objective has a value and a slope."
    )
}

//! The reason for a finding: what follows the colon in its message.

use super::digits::{apart_from_one, roughly, without_noise};
use crate::landscape::point_kind::PointKind;
use crate::verdict::finding::{Approach, Doubt, Finding, Limit, Place};
use formula::Objective;
use math::geometry::Point;
use math::number::{self, significant};
use optim::{Method, Rule, Schedule};

/// `point` writes a point as the rest of the message does.
pub fn reason(
    objective: &Objective,
    method: &Method,
    finding: &Finding,
    point: &dyn Fn(&Point) -> String,
) -> String {
    let is_memoryless = method.is_plain() || method.rule.is_newton();
    // On a quadratic such a step has the same factor in every direction.
    let is_alike = objective.dimension() == 1 || method.rule.is_newton();
    String::from(match *finding {
        Finding::Settles(limit) => return approach(method, &limit, is_memoryless, is_alike),
        Finding::Halts { .. } if method.schedule.is_typed() && method.schedule.reads_length() => {
            "its schedule ends, which stops it there"
        }
        Finding::Halts { .. } if method.is_opaque() => {
            "the rule takes no step from there, though the slope is not 0"
        }
        Finding::Halts { .. } if method.schedule == Schedule::Cosine => {
            "its rate falls to 0, which stops it there"
        }
        Finding::Halts { on_slope: true, .. } => {
            "its rates have a finite sum, so it stalls there, still on a slope"
        }
        Finding::Halts { .. } => "its rates have a finite sum, so it comes to a halt",
        Finding::Reflects if !is_alike => "in the steepest direction its swings never die out",
        Finding::Reflects if is_memoryless => {
            "each step overshoots and lands just as far away on the other side"
        }
        Finding::Reflects => "at exactly this rate its swings neither die out nor grow",
        Finding::Cycles { period, through } => return cycle(method, period, &through),
        Finding::Chaos => {
            "it keeps overshooting, and stayed bounded without repeating for as long as we followed it"
        }
        Finding::Jitters { .. } => "it magnifies a fading slope, so it jitters and cannot settle",
        Finding::Swings(Some(growth)) if growth.is_finite() => {
            let along = if is_alike { "" } else { " in the steepest direction" };
            let each = match (is_memoryless, is_alike) {
                (true, true) => "Each one overshoots and",
                (true, false) => "There each one overshoots and",
                (false, _) => "In the end each one",
            };
            return format!(
                "the step is too long{along}. {each} multiplies the distance by {}",
                apart_from_one(growth)
            );
        }
        Finding::Swings(_) | Finding::ThrownOffByRounding { .. } => {
            "the step is too long, so it overshoots further and further"
        }
        Finding::RunsAway => "it moves ever further off, until the numbers overflow",
        Finding::LeapsValleys => {
            "the step is so long that it jumps over one valley after another, always the same way"
        }
        Finding::NoRateHelps if !objective.is_quadratic() => {
            "these steps overshoot, and short ones would fall without end"
        }
        Finding::NoRateHelps => {
            match PointKind::at(objective, &Point::zero(objective.dimension())) {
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
        Finding::NoStep { .. } => {
            "the arithmetic has no value there. Look for a division by 0, or a root of a negative number"
        }
        Finding::Noisy => noise(method),
        Finding::Unknown(cause) => return doubt(method, cause, point),
    })
}

/// A whole sentence.
pub fn noise(method: &Method) -> &'static str {
    match method.schedule.reads_step() {
        true => "The noise jolts each step in proportion to its rate, and the long run is unknown.",
        false => "The noise jolts every step, so where it is in the long run is unknown.",
    }
}

fn doubt(method: &Method, doubt: Doubt, point: &dyn Fn(&Point) -> String) -> String {
    String::from(match doubt {
        Doubt::Restless { at_kink: false } => {
            "it keeps overshooting within a bounded region, with no period, but may yet settle"
        }
        Doubt::Restless { at_kink: true } => {
            "the steps keep jumping across a kink, but we found neither a period nor chaos"
        }
        Doubt::StartTooLarge => "the objective is too large to compute at this start",
        Doubt::Overflows => "the numbers grow too large to compute",
        Doubt::Plateau if method.rule.is_newton() => {
            "the run reaches a plateau, where the curvature is too small to compute"
        }
        Doubt::Plateau => "the run stalls on a plateau, where the slope is too small to compute",
        Doubt::Saturates => "a tanh or a sigmoid comes so near 1 that rounding hides what follows",
        Doubt::RoundingDecides => {
            "exact arithmetic would settle, but rounding may send this run away"
        }
        Doubt::RateRunsOut if method.schedule.is_typed() => {
            "the schedule ends, which stops the run wherever it is"
        }
        Doubt::RateRunsOut => "the rate falls to 0, which stops the run wherever it is",
        Doubt::Blocked { step, uphill } => {
            let why = if uphill {
                "Newton’s direction points uphill"
            } else if method.is_exact() {
                "no step goes lower"
            } else {
                "no shorter step gains enough"
            };
            return format!("the line search is stuck from step {step}, where {why}");
        }
        Doubt::NoMinimumOnLine => "the line search found no minimum along its line",
        Doubt::Unsettled { at } => {
            return format!(
                "we followed it as far as {}, and could not tell where it ends",
                point(&at)
            );
        }
    })
}

fn approach(method: &Method, limit: &Limit, is_memoryless: bool, is_alike: bool) -> String {
    let Method { rule, schedule, .. } = method;
    let slope =
        if limit.place == Place::Kink { "the slope is taken as 0" } else { "the slope is 0" };
    let is_high = matches!(limit.place, Place::Smooth(PointKind::Saddle | PointKind::Maximum));
    String::from(match limit.approach {
        Approach::Lands(0) => return format!("it starts there and stays, as {slope}"),
        _ if rule.is_newton() && is_high => "it seeks any point with no slope",
        Approach::Lands(1) => return format!("one step lands on it, and there {slope}"),
        Approach::Lands(steps) => {
            return format!("step {steps} lands on it, and there {slope}");
        }
        Approach::Sticks(step) => {
            return format!("by step {step} the gap is too small to store");
        }
        Approach::OnStableLine => "its path leads exactly there, but a nudge would send it away",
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
            let when = if !exact {
                "near it, "
            } else if is_alike {
                ""
            } else {
                "in the slowest direction, "
            };
            return geometric(when, shrinkage, alternates);
        }
        Approach::Gradual if schedule.is_typed() && schedule.reads_length() => {
            "it gets there before its schedule ends"
        }
        Approach::Gradual if method.is_opaque() => "we followed it until it came to rest",
        Approach::Gradual if *schedule == Schedule::Cosine => {
            "it gets there before the rate falls to 0"
        }
        Approach::Gradual if limit.place == Place::Flat && !is_memoryless => {
            "with no slope to drive it, it comes to rest"
        }
        Approach::Gradual if method.searches() => "the line search lets no step go uphill",
        Approach::Gradual
            if *schedule != Schedule::Sqrt && matches!(limit.place, Place::Kink | Place::Flat) =>
        {
            "the slope there counts as 0, so it goes no further"
        }
        Approach::Gradual if *schedule != Schedule::Sqrt => "the steps shrink as the slope fades",
        Approach::Gradual if matches!(rule, Rule::AdaGrad { .. }) => {
            "its steps can shrink like 1/t, so it may take vastly many"
        }
        Approach::Gradual => "the rates shrink, yet add up to any distance",
    })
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

/// Newton's cycles need not lie across any minimum.
fn cycle(method: &Method, period: usize, through: &[Point; 2]) -> String {
    let cause = if method.rule.is_newton() || method.is_opaque() {
        "it"
    } else {
        "it keeps overshooting, and"
    };
    let size = through[0].max_norm().max(through[1].max_norm());
    let [a, b] = through.map(|point| without_noise(&point, 1e-7 * size));
    let [low, high] = if a[0] <= b[0] { [a, b] } else { [b, a] }.map(|point| number::point(&point));
    if period == 2 && low != high && a.len() <= 2 {
        format!("{cause} ends up jumping between {low} and {high}")
    } else {
        format!("{cause} ends up visiting the same {period} points in turn")
    }
}

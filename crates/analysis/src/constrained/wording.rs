//! What is said of a lowest point, of its absence, and of a projected run.

use super::feasible::Feasible;
use super::judge::Finding;
use super::lowest::{Lowest, Missing, Standing};
use super::{in_plane, point_of, slope_at};
use crate::landscape::point_kind::PointKind;
use formula::{Objective, name_text};
use math::geometry::{Point, Range};
use math::number::{point, short, significant};
use optim::{Method, Stop};

fn letter(objective: &Objective) -> String {
    name_text(objective.name().unwrap_or("J"))
}

impl Lowest {
    pub fn place(&self, objective: &Objective, digits: usize) -> String {
        let parts =
            Vec::from_iter(point_of(objective, self.at).iter().map(|&it| significant(it, digits)));
        if parts.len() == 1 { parts.concat() } else { format!("({})", parts.join(", ")) }
    }
    /// How much is known of it, in a sentence or two.
    pub fn claim(&self, objective: &Objective) -> String {
        let (letter, at) = (letter(objective), self.place(objective, self.digits));
        let seen = format!("{letter} = {} at {at}", short(self.value));
        let ties = if self.is_tied { " Other points are as low." } else { "" };
        let has_slope = slope_at(objective, self.at).1.is_finite();
        match self.standing {
            Standing::Global => {
                format!("{seen}. The problem is convex, so no feasible point is lower.{ties}")
            }
            Standing::InWindow => format!("{seen} is the lowest in this view.{ties}"),
            Standing::AtWindowEdge => {
                format!("{seen} is the lowest in this view, but only because the view ends there.")
            }
            Standing::NoMultiplier => {
                let cause = match self.balance.normals.len() {
                    _ if !has_slope => format!("{letter} has no finite slope there"),
                    0 => format!(
                        "no constraint has a finite, nonzero gradient there to balance that of {letter}"
                    ),
                    _ => {
                        format!("the constraints’ gradients there cannot balance that of {letter}")
                    }
                };
                format!("{seen} is the lowest in this view. It has no multiplier: {cause}.")
            }
        }
    }
}

impl Missing {
    pub fn explanation(
        self,
        feasible: &Feasible,
        objective: &Objective,
        window: &[Range],
    ) -> String {
        let (letter, centre) =
            (letter(objective), Vec::from_iter(window.iter().map(|it| it.centre())));
        let named = |at| point(&point_of(objective, at));
        match self {
            Self::NothingFeasible => match feasible.nearest(in_plane(&centre)) {
                Some(at) => format!("No point in this view is feasible. The nearest that is lies at {}.", named(at)),
                None => feasible.why_empty(),
            },
            Self::NoValue => format!("{letter} has no finite value at any feasible point in this view."),
            Self::NotAttained(at) => {
                format!("There is no lowest point: {letter} keeps falling towards {}, where it or a constraint has no value.", named(at))
            }
            Self::TooIntricate => {
                "The search could not settle on a lowest point. Try a smaller view, or simpler constraints.".into()
            }
        }
    }
}

impl Feasible {
    /// For a set in which no point was found.
    pub fn why_empty(&self) -> String {
        let names = Vec::from_iter(self.conflict().iter().map(|index| (index + 1).to_string()));
        let unmet = match &names[..] {
            _ if self.constraints.len() == 1 => "the constraint".into(),
            [only] => format!("constraint {only}"),
            [others @ .., last] => format!("constraints {} and {last} together", others.join(", ")),
            [] => "the constraints".into(),
        };
        format!(
            "No point was found that meets {unmet}, here or further out. An empty set has no lowest point."
        )
    }
}

/// `shown` is the last step on show, its point, and its KKT residual unless that is 0.
pub(super) fn verdict(
    objective: &Objective,
    method: &Method,
    finding: &Finding,
    shown: Option<(usize, Point, Option<f64>)>,
    is_noisy: bool,
) -> String {
    let letter = letter(objective);
    let opening = |is_wanted: bool| {
        shown.filter(|_| is_wanted).map_or(String::new(), |(steps, at, residual)| {
            let residual = match residual {
                Some(size) if size.is_nan() => "is not finite".into(),
                _ => format!("is {}", significant(residual.unwrap_or(0.0), 2)),
            };
            let plural = if steps == 1 { "" } else { "s" };
            format!(
                "After {steps} step{plural} the run is at {}, and its KKT residual {residual}. ",
                point(&at)
            )
        })
    };
    match *finding {
        Finding::NoStart => {
            format!("The run is undefined: {letter} has no finite value at the start.")
        }
        Finding::NothingFeasible => {
            "No feasible point was found, so a step has nowhere to land.".into()
        }
        Finding::Rests { at, point: kind, is_global, residual } => {
            let is_far = shown
                .is_some_and(|it| (it.1 - at).norm() > 1e-3 * at.norm().max(it.1.norm()).max(1e-2));
            let standing = match (residual, kind) {
                (None, _) if is_global => ", a lowest feasible point. The KKT conditions hold there.".into(),
                (None, PointKind::Minimum) => ", where the KKT conditions hold. No feasible point close by is lower.".into(),
                (None, PointKind::Undecided) => ", where the KKT conditions hold.".into(),
                (None, _) => ". The KKT conditions hold there, yet it is no minimum: feasible points close by are lower.".into(),
                (Some(size), _) => {
                    let cause = match method.rule.is_adaptive() || method.rule.is_newton() {
                        true => " This rule turns each step away from the gradient, and the projection then undoes it.",
                        false => "",
                    };
                    format!(", but the KKT conditions fail there, with a residual of {}.{cause}", significant(size, 2))
                }
            };
            format!("{}The run converges to {}{standing}", opening(is_far), point(&at))
        }
        Finding::Cycles(period) => {
            format!("The run oscillates among {period} feasible points, and never settles.")
        }
        Finding::Escapes { is_falling: true } => {
            format!("The run diverges: {letter} keeps falling, and no constraint holds it back.")
        }
        Finding::Escapes { .. } => {
            "The run diverges: its steps grow, and no constraint holds them in.".into()
        }
        Finding::Stops(Stop::Undefined, step) => format!(
            "The run is undefined from step {step}: {letter} has no value at the feasible point that it reaches."
        ),
        Finding::Stops(stop, step) => {
            let cause = match stop {
                Stop::NoSlope => format!(": {letter} has no finite slope there"),
                Stop::Singular => ": the Hessian is singular there".into(),
                Stop::NoMinimum => ": the line search takes no notice of constraints, and its line falls without end".into(),
                _ => String::new(),
            };
            format!("The run cannot go on from step {}{cause}.", step - usize::from(is_noisy))
        }
        Finding::Unknown if is_noisy => {
            format!("{}With noise, the long run is unknown.", opening(true))
        }
        Finding::Unknown => format!("{}The long run is unknown.", opening(true)),
    }
}

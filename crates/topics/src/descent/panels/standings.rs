//! When each run of a race finishes: from which step on it stays near the point that it has come to.
//! The same distance counts as near for all of them.

use super::race::Entrant;
use crate::descent::{has_landscape, objective};
use analysis::landscape::point_kind::PointKind;

use analysis::verdict::Outcome;
use figure::prelude::*;
use optim::{Run, Stop};

/// Near is this share of the way from a start to its end.
const NEAR: f64 = 0.001;
/// An end is looked for within this share of the way that a run has come.
const REACH: f64 = 0.01;
/// Distances under this share of a point's size are rounding error.
const ROUNDING: f64 = 1e-9;

type End = (Point, PointKind);

pub struct Standings {
    /// None until some run has come to an end.
    pub near: Option<f64>,
    /// For each run, its steps to finish or why it has none.
    pub results: Vec<String>,
}

impl Standings {
    pub fn of(figure: &Figure, runs: &[Entrant]) -> Self {
        let end_within = |run: &Run, reach: f64| {
            let last = run.iterates.last()?;
            crate::descent::runs(figure).end_near(figure, last, reach.max(ROUNDING * last.norm()))
        };
        let end = |run: &Run| {
            let way = (*run.iterates.last()? - run.iterates[0]).norm();
            // A run that has been flung far is not near everything that lies within its stride.
            let is_lower = run.values.last() <= run.values.first();
            let reach = if is_lower { way } else { way.min(run.iterates[0].norm().max(1.0)) };
            end_within(run, REACH * reach)
        };
        let ends: Vec<Option<End>> = runs.iter().map(|it| end(&it.run)).collect();
        let way = |(Entrant { run, .. }, end): (&Entrant, &Option<End>)| {
            let at = end.as_ref()?.0;
            Some((at - run.iterates[0]).norm()).filter(|&way| way > ROUNDING * at.norm())
        };
        let ways: Vec<f64> = runs.iter().zip(&ends).filter_map(way).collect();
        let ways = math::order::sorted(&ways);
        // The median, which one start beside its end or one long leap does not move.
        let near = ways.get(ways.len().saturating_sub(1) / 2).map(|way| round_to(NEAR * way, 2));
        let result = |(entrant, end): (&Entrant, Option<End>)| {
            let run = &entrant.run;
            if !has_landscape(figure) {
                let ending = match entrant.stop {
                    None => " so far",
                    Some(Stop::Finished) => "",
                    Some(_) => ", then broke down",
                };
                return format!("{}{ending}", run.values.len().saturating_sub(1));
            }
            if entrant.stop.is_none() {
                return "running".into();
            }
            (end.or_else(|| end_within(run, 2.0 * near?)))
                .and_then(|end| finish(run, &end, near.unwrap_or(ROUNDING * end.0.norm())))
                .or_else(|| breakdown(figure, entrant))
                .unwrap_or("not yet".into())
        };
        Self { near, results: runs.iter().zip(ends).map(result).collect() }
    }
}

fn finish(run: &Run, &(end, kind): &End, near: f64) -> Option<String> {
    let stayed = run.iterates.iter().rev().take_while(|&&at| (at - end).norm() <= near).count();
    // The quickest run may not have won.
    let place = match kind {
        PointKind::Maximum => ", at a maximum",
        PointKind::Saddle => ", at a saddle",
        _ => "",
    };
    (stayed > 0).then(|| format!("{}{place}", run.iterates.len() - stayed))
}

/// Why a run has fewer steps than it was asked for.
fn breakdown(figure: &Figure, Entrant { run, method, stop, .. }: &Entrant) -> Option<String> {
    let step = stop.filter(|&stop| stop != Stop::Finished).map(|_| run.iterates.len())?;
    let Some(&start) = run.iterates.first() else { return Some("no value at its start".into()) };
    let end = run.stepper.as_ref()?.state.at;
    Some(match (crate::descent::judge(figure).outcome)(objective(figure), start, method) {
        _ if *stop == Some(Stop::NoMinimum) => format!("no minimum on line {step}"),
        _ if !objective(figure).overflows_at(&end) => format!("undefined at step {step}"),
        Outcome::Undefined { .. } => format!("undefined at step {step}"),
        // Its Hessian may underflow before any number overflows.
        _ if method.rule.is_newton() => format!("broke down at step {step}"),
        _ => format!("overflowed at step {step}"),
    })
}

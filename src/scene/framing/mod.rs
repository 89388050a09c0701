//! Defaults that suit the objective: a start that moves, a rate that works, a view of both.

mod rate;
mod start;

pub use rate::{highest_rate, nearby_minimum};
pub(super) use rate::{suited_rate, usual_rate};

use super::study::Classification;
use super::{Scene, classifier};
use math::geometry::{Point, Range, round_step, snap};
use models::scaling::Scaling;
use optim::Run;
use rate::limit;

/// A curved model's safe rate is set where it is steepest, and is slow everywhere else.
const TYPED_STEPS: usize = 2000;
/// In the units of `Objective::cost`. A long model on many rows gets fewer steps.
const TYPED_WORK: usize = 20_000_000;

/// Gives a new objective whatever was not `taken` along with it.
pub(super) fn fill_in(scene: &mut Scene, taken: &[&str]) {
    let is_missing = |key| !taken.contains(&key);
    if is_missing("frame") {
        scene.frame = frame(scene);
    }
    if is_missing("chord") {
        scene.chord = None;
    }
    if is_missing("step") {
        scene.step = None;
    }
    if let Some(Classification { training: classes, .. }) = scene.classification()
        && is_missing("line")
    {
        scene.classifier.line = classifier::first_line(classes, scene.frame);
    }
    if scene.has_typed_model() && is_missing("steps") {
        scene.steps = scene.steps.max(TYPED_STEPS.min(TYPED_WORK / scene.objective.cost().max(1)));
    }
    if is_missing("start") {
        scene.start = start::suited(scene, if is_missing("window") { &[] } else { &scene.window });
    }
    if !scene.is_rate_chosen && is_missing("rate") {
        scene.rate = suited_rate(scene);
    }
    let dimension = scene.dimension();
    scene.pins.retain(|pin| pin.start.is_none_or(|start| start.len() == dimension));
    if is_missing("window") {
        scene.window = window(scene);
    }
}

/// Frames the start and what is near it: where the run settles, or a minimum that it overshoots.
pub fn window(scene: &Scene) -> Vec<Range> {
    if let Some(Classification { training: classes, .. }) = scene.classification() {
        return classifier::weight_window(classes, scene.classifier.line);
    }
    let (objective, start) = (&scene.objective, scene.start);
    let settles_at = if scene.method().is_plain() { limit(scene, scene.rate.get()) } else { None };
    let target = settles_at.or_else(|| nearby_minimum(scene));
    let mut points = vec![start];
    if let Some(target) = target {
        // The far side of the minimum is where an overshoot lands.
        points.push(target + (target - start) * if scene.dimension() == 1 { 1.0 } else { 0.6 });
    }
    if settles_at.is_some() {
        points.extend(Run::new(objective, start, scene.rate, scene.steps.min(200)).iterates);
    }
    let spread = points.iter().map(|&point| (point - start).max_norm()).fold(0.0, f64::max);
    let is_still = spread <= 1e-6 * start.max_norm();
    // Where the axes have very different units, each gets room in its own: 1/√(curvature).
    let hessian = objective.hessian(&target.unwrap_or(start));
    let mut weights = [0, hessian.len() - 1].map(|axis| hessian[axis][axis].abs().sqrt());
    if (0.1..=10.0).contains(&(weights[0] / weights[1]))
        || !(weights[0] * weights[1]).is_normal()
        || scene.regression().is_none()
    {
        weights = [1.0; 2];
    }
    let weighted = |at: &Point| {
        (*at - start)
            .iter()
            .zip(weights)
            .fold(0.0, |most, (offset, weight)| (offset.abs() * weight).max(most))
    };
    let reach = points.iter().map(weighted).fold(0.0, f64::max);
    let range = |axis: usize| {
        let (low, high) = points.iter().fold((start[axis], start[axis]), |(low, high), at| {
            (low.min(at[axis]), high.max(at[axis]))
        });
        let room =
            if is_still { start.max_norm().max(2.0) * 1.5 } else { 0.3 * reach / weights[axis] };
        let step = round_step(room / 4.0);
        Range::repaired(snap(low - room, step), snap(high + room, step))
    };
    (0..scene.dimension()).map(range).collect()
}

/// Frames the data, with the origin if it is near, since the line meets the axis there.
pub fn frame(scene: &Scene) -> [Range; 2] {
    if let Some(rows) = scene.classification() {
        return classifier::frame(&rows.training);
    }
    let Some(rows) = scene.regression().filter(|_| scene.has_landscape()) else {
        return scene.frame;
    };
    [0, 1].map(|axis| {
        let range = Range::holding(
            rows.training.iter().chain(&rows.test).map(|point| [point.x, point.y][axis]),
        );
        // The line that descent usually starts from is y = 0.
        let has_origin = axis == 1
            || range.padded(1.0, 1.0).contains(0.0) && scene.study().scaling == Scaling::Raw;
        Range::holding([if has_origin { 0.0 } else { range.low() }, range.low(), range.high()])
            .padded(0.15, if axis == 0 { 0.1 } else { 0.2 })
    })
}

//! Defaults that suit the objective: a start that moves, a rate that works, a view of both.

use super::study::Classification;
use super::{Scene, classifier};
use crate::data::scaling::Scaling;
use crate::descent::{Rate, Rule, Run, Verdict};
use crate::formula::Objective;
use crate::geometry::{Point, Range, round_step, snap};
use crate::landscape::curvature::Curvature;
use crate::number::round_to;

const USUAL_RATE: f64 = 0.1;

pub(super) fn usual_rate() -> Rate {
    Rate::new(USUAL_RATE).expect("the usual rate is positive")
}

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
    if is_missing("start") {
        scene.start = start(scene, if is_missing("window") { &[] } else { &scene.window });
    }
    if !scene.is_rate_chosen {
        scene.rate = suited_rate(scene);
    }
    let dimension = scene.dimension();
    scene.pins.retain(|pin| pin.start.is_none_or(|start| start.len() == dimension));
    if is_missing("window") {
        scene.window = window(scene);
    }
}

pub(super) fn suited_rate(scene: &Scene) -> Rate {
    let suited = match scene.rule {
        Rule::Newton => 1.0,
        Rule::Gd | Rule::Momentum { .. } | Rule::Nesterov { .. } => {
            tried(scene, round_to(0.5 * stable_rate(scene), 1))
        }
        _ => round_to(0.1 * travel(scene), 1),
    };
    let is_usual_fine = scene.rule != Rule::Newton
        && scene.regression().is_none()
        && (USUAL_RATE..50.0 * USUAL_RATE).contains(&suited);
    Rate::new(suited).ok().filter(|_| !is_usual_fine).unwrap_or(usual_rate())
}

/// A curved model can be far steeper a few steps on than at its start, so its rate is cut until
/// those steps lower the loss.
fn tried(scene: &Scene, rate: f64) -> f64 {
    const STEPS: usize = 30;
    if scene.regression().is_none() || scene.objective.is_quadratic() {
        return rate;
    }
    let descends = |rate: &f64| {
        Rate::new(*rate).is_ok_and(|rate| {
            let values = Run::new(&scene.objective, scene.start, rate, STEPS).values;
            values.len() > STEPS
                && values.windows(2).all(|pair| pair[1] <= pair[0] + 1e-9 * pair[0].abs())
        })
    };
    (0..24).map(|cuts| round_to(rate / 3f64.powi(cuts), 1)).find(descends).unwrap_or(rate)
}

/// How far a run has to go. An adaptive rule's rate is a distance, and is measured against this.
fn travel(scene: &Scene) -> f64 {
    let to_minimum = nearby_minimum(scene).map(|at| (at - scene.start).max_norm());
    to_minimum.filter(|distance| distance.is_normal()).unwrap_or(scene.start.max_norm().max(1.0))
}

/// The first candidate at which there is a slope to follow, else the first that is defined.
fn start(scene: &Scene, window: &[Range]) -> Point {
    let (objective, dimension) = (&scene.objective, scene.dimension());
    let mut candidates: Vec<Point> =
        scene.chosen_start.into_iter().filter(|at| at.len() == dimension).collect();
    for shares in
        [[0.2, 0.8], [0.8, 0.7], [0.6, 0.3], [0.4, 0.45]].iter().filter(|_| !window.is_empty())
    {
        let round = |(range, &share): (&Range, &f64)| {
            snap(range.at(share), round_step(range.width() / 25.0))
        };
        candidates.push(window.iter().zip(shares).map(round).collect());
    }
    for size in [0.0, 2.0, 0.5, 5.0, 20.0, 200.0, 2000.0] {
        for direction in [[1.0, 0.75], [-1.0, 0.75], [0.75, -1.0], [-0.75, -1.0]] {
            candidates.push(Point::new(&direction[..dimension]) * size);
        }
    }
    let is_defined = |at: &&Point| objective.value(at).is_finite();
    let has_slope = |at: &&Point| {
        let slope = objective.gradient(at).norm();
        slope.is_finite()
            && slope > objective.rounding(at).gradient.norm()
            && !objective.kink_at(at)
    };
    // On an axis of symmetry a run would stay there, and end on a saddle.
    let is_general = |at: &&Point| {
        scene.regression().is_some()
            || Some(**at) == scene.chosen_start
            || !objective.gradient(at).contains(&0.0)
    };
    let mut defined = candidates.iter().filter(is_defined);
    let mut sloping = defined.clone().filter(has_slope);
    *sloping
        .clone()
        .find(is_general)
        .or(sloping.next())
        .or(defined.next())
        .unwrap_or(&candidates[0])
}

fn beta_at(objective: &Objective, at: &Point) -> f64 {
    Curvature::of(&objective.hessian(at)).map_or(0.0, |curvature| curvature.beta())
}

/// A rate whose first step is short beside the bend of the objective and the size of the start.
fn cautious_rate(objective: &Objective, start: Point) -> f64 {
    let slope = if objective.degree() == Some(2) { 0.0 } else { objective.gradient(&start).norm() };
    let rate = 1.0 / beta_at(objective, &start).max(slope / start.norm().max(1.0));
    if rate.is_normal() { rate } else { 1.0 }
}

fn limit(scene: &Scene, rate: f64) -> Option<Point> {
    if scene.is_classifier() {
        return None;
    }
    Verdict::of(&scene.objective, scene.start, Rate::new(rate).ok()?).outcome.limit()
}

/// Where short steps from the start end.
pub fn nearby_minimum(scene: &Scene) -> Option<Point> {
    if let Some(Ok(best)) = scene.regression().and_then(|rows| rows.best.clone()) {
        return Some(best);
    }
    let rate = cautious_rate(&scene.objective, scene.start);
    limit(scene, 0.5 * rate).or_else(|| limit(scene, 0.03 * rate))
}

/// 1/β on a quadratic. Elsewhere β is the larger of the curvatures at the start and its minimum.
fn stable_rate(scene: &Scene) -> f64 {
    if let Some(Classification { training: classes, .. }) = scene.classification() {
        return classifier::usual_rate(classes, scene.classifier.c.unwrap_or(1.0));
    }
    let at_minimum = nearby_minimum(scene).map_or(0.0, |at| beta_at(&scene.objective, &at));
    cautious_rate(&scene.objective, scene.start).min(1.0 / at_minimum)
}

/// The far end of a slider that reaches past the rates that work, and past the present one.
pub fn highest_rate(scene: &Scene) -> f64 {
    let at_minimum = nearby_minimum(scene).map_or(0.0, |at| beta_at(&scene.objective, &at));
    let stable = stable_rate(scene);
    let natural =
        2.5 * (1.0 / at_minimum).min(if at_minimum > 0.0 { 4.0 * stable } else { 2.0 * stable });
    let natural = match scene.rule {
        Rule::Gd | Rule::Nesterov { .. } => natural,
        Rule::Momentum { momentum } => natural * (1.0 + momentum),
        Rule::Newton => 2.5,
        _ => 0.5 * travel(scene),
    };
    // Past its stable rates a run may cycle, and the slider goes on to where it escapes.
    let escapes = |rate: &f64| {
        Rate::new(*rate).is_ok_and(|rate| {
            Verdict::of(&scene.objective, scene.start, rate).outcome.kind() == "diverges"
        })
    };
    let is_cheap = scene.rule == Rule::Gd && !scene.is_classifier() && scene.objective.cost() < 500;
    let natural = [1.0, 1.4, 1.9, 2.6]
        .map(|factor| factor * natural)
        .into_iter()
        .filter(|_| is_cheap)
        .find(escapes)
        .unwrap_or(natural);
    let highest = natural.max(1.1 * scene.rate.get()).clamp(1e-300, 1e300);
    let step = round_step(highest / 40.0);
    snap(highest + 0.49 * step, step)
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
    let Some(rows) = scene.regression() else { return scene.frame };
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

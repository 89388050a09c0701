//! A rate that works: guessed from the curvature, then tried with the scene's own rule.

use super::start;
use crate::descent::{has_points, method, objective, problem, setup};
use analysis::verdict::Outcome;
use figure::prelude::*;
use formula::Objective;
use math::eigen::Curvature;
use optim::{Method, Rate, Rule, Run};

const USUAL_RATE: f64 = 0.1;
/// Of one trial run, in the units of [`Objective::cost`].
const TRIAL_WORK: usize = 400_000;
pub fn usual_rate() -> Rate {
    Rate::new(USUAL_RATE).expect("the usual rate is positive")
}

pub fn suited_rate(scene: &Scene) -> Rate {
    Rate::new(problem(scene).suited_rate(scene)).unwrap_or(usual_rate())
}

pub fn trial_steps(scene: &Scene) -> usize {
    setup(scene).steps.min(TRIAL_WORK / objective(scene).cost().max(1)).clamp(30, 2000)
}

pub fn for_objective(scene: &Scene) -> f64 {
    if setup(scene).rule.is_newton() {
        return 1.0;
    }
    let method = Method { steps: trial_steps(scene), ..method(scene) };
    let score =
        |rate| score(&method, rate, &|it| Run::of(objective(scene), setup(scene).start, it));
    let first = objective(scene).value(&setup(scene).start);
    let minimum = nearby_minimum(scene);
    let (suited, reached) = match setup(scene).rule.is_adaptive() {
        // Such a rule's rate is a distance.
        true => best_rate(0.5 * travel(scene, minimum), first, &score),
        false => best_rate(0.5 * stable_rate(scene, minimum), first, &score),
    };
    // A formula keeps the familiar rate where that does nearly as well.
    let is_usual_fine = !has_points(scene)
        && suited >= USUAL_RATE
        && first - score(USUAL_RATE) >= 0.95 * (first - reached);
    if is_usual_fine { USUAL_RATE } else { suited }
}

/// The highest value in the last third of a run, so that a lucky hop counts for nothing. A run that
/// climbs further than it ends up falling is scored by its peak.
pub fn score(method: &Method, rate: f64, run: &dyn Fn(&Method) -> Run) -> f64 {
    let values = Rate::new(rate).map_or(Vec::new(), |rate| run(&method.with_rate(rate)).values);
    let Some(last_third) = values.get(2 * method.steps / 3..=method.steps) else {
        return f64::INFINITY;
    };
    let [peak, end] = [&values, last_third].map(|it| it.iter().copied().fold(f64::MIN, f64::max));
    if peak - values[0] > values[0] - end { peak } else { end }
}

/// Halves `highest` until the runs end below `first` and have stopped improving. Gives the best of
/// those rates with its score, or `highest` if none helps.
pub fn best_rate(highest: f64, first: f64, score: &dyn Fn(f64) -> f64) -> (f64, f64) {
    const MOST_HALVINGS: i32 = 40;
    const PATIENCE: i32 = 3;
    let (mut best, mut improved_at) = ((round_to(highest, 1), first), None);
    for halvings in 0..MOST_HALVINGS {
        if improved_at.is_some_and(|at| halvings > at + PATIENCE) {
            break;
        }
        let rate = round_to(highest / 2f64.powi(halvings), 1);
        let reached = score(rate);
        if reached < best.1 - 1e-9 * (first - best.1) {
            (best, improved_at) = ((rate, reached), Some(halvings));
        }
    }
    best
}

/// How far a run has to go.
fn travel(scene: &Scene, minimum: Option<Point>) -> f64 {
    let to_minimum = minimum.map(|at| (at - setup(scene).start).max_norm());
    to_minimum
        .filter(|distance| distance.is_normal())
        .unwrap_or(setup(scene).start.max_norm().max(1.0))
}

pub fn beta_at(objective: &Objective, at: &Point) -> f64 {
    Curvature::of(&objective.hessian(at)).map_or(0.0, |curvature| curvature.beta())
}

/// A rate whose first step is short beside the bend of the objective and the size of the start.
pub fn cautious_rate(objective: &Objective, start: Point) -> f64 {
    let slope = if objective.degree() == Some(2) { 0.0 } else { objective.gradient(&start).norm() };
    let rate = 1.0 / beta_at(objective, &start).max(slope / start.norm().max(1.0));
    if rate.is_normal() { rate } else { 1.0 }
}

pub fn limit_from(scene: &Scene, start: Point, rate: f64) -> Option<Point> {
    plain_outcome(scene, start, rate)?.limit()
}

fn plain_outcome(scene: &Scene, start: Point, rate: f64) -> Option<Outcome> {
    let method = optim::Method::plain(Rate::new(rate).ok()?);
    Some((crate::descent::judge(scene).outcome)(objective(scene), start, &method))
}

/// The best fit, or else where short steps from the start end.
pub fn nearby_minimum(scene: &Scene) -> Option<Point> {
    minimum_from(scene, setup(scene).start)
}

fn minimum_from(scene: &Scene, start: Point) -> Option<Point> {
    if let Some(best) = problem(scene).best() {
        return Some(best);
    }
    let rate = cautious_rate(objective(scene), start);
    limit_from(scene, start, 0.5 * rate).or_else(|| limit_from(scene, start, 0.03 * rate))
}

fn beta_at_minimum(scene: &Scene, minimum: Option<Point>) -> f64 {
    minimum.map_or(0.0, |at| beta_at(objective(scene), &at))
}

/// 1/β on a quadratic. Elsewhere β is the larger of the curvatures at the start and its minimum.
/// A start that leads to none may be far out on a plain, so a fresh one is consulted as well.
fn stable_rate(scene: &Scene, minimum: Option<Point>) -> f64 {
    let from = |start, minimum| {
        cautious_rate(objective(scene), start).min(1.0 / beta_at_minimum(scene, minimum))
    };
    let is_lost = !beta_at_minimum(scene, minimum).is_normal() && !objective(scene).is_quadratic();
    let fresh = is_lost.then(|| start::fresh(scene)).filter(|&fresh| fresh != setup(scene).start);
    let own = from(setup(scene).start, minimum);
    fresh.map_or(own, |fresh| own.min(from(fresh, minimum_from(scene, fresh))))
}

/// The far end of a slider that reaches past the rates that work, and past the present one.
pub fn highest_rate(scene: &Scene) -> f64 {
    let descends = problem(scene).descends_objective();
    let natural = match &setup(scene).rule {
        rule if !descends || rule.is_adaptive() => 8.0 * suited_rate(scene).get(),
        // Past the edge 2(1 + μ)/β for every μ, so that this slider holds still while μ moves.
        Rule::Momentum { .. } | Rule::Typed(_) => 1.8 * past_stable_rates(scene),
        Rule::Newton => 2.5,
        _ => past_stable_rates(scene),
    };
    // Past its stable rates a run may cycle, and the slider goes on to where it escapes.
    let escapes = |rate: &f64| {
        matches!(plain_outcome(scene, setup(scene).start, *rate), Some(Outcome::Diverges { .. }))
    };
    let is_cheap =
        matches!(setup(scene).rule, Rule::Gd) && descends && objective(scene).cost() < 500;
    let further = [1.0, 1.4, 1.9, 2.6].map(|factor| factor * natural);
    let natural = further.into_iter().find(|rate| is_cheap && escapes(rate)).unwrap_or(natural);
    let highest = natural.max(1.1 * setup(scene).rate.get()).clamp(1e-300, 1e300);
    let step = round_step(highest / 40.0);
    snap(highest + 0.49 * step, step)
}

fn past_stable_rates(scene: &Scene) -> f64 {
    let minimum = nearby_minimum(scene);
    let (beta, stable) = (beta_at_minimum(scene, minimum), stable_rate(scene, minimum));
    2.5 * (1.0 / beta).min(if beta > 0.0 { 4.0 * stable } else { 2.0 * stable })
}

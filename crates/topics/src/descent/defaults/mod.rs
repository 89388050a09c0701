//! Defaults that suit the objective: a start that moves, a rate that works, a view of both.

mod rate;
mod start;

pub use rate::{best_rate, cautious_rate, highest_rate, nearby_minimum, score};
pub use rate::{suited_rate, trial_steps, usual_rate};

use super::{
    Confinement, dimension, formula, has_points, method, objective, posed, problem, set_frame,
    setup, setup_mut, slider, view, window,
};
use figure::prelude::*;
use optim::Run;

/// What suits a problem where its scene is silent. Each body here suits a formula.
pub trait Defaults {
    fn suited_frame(&self, _: &Scene) -> Option<[Range; 2]> {
        None
    }

    /// Gives a new problem any defaults of its own. The frame is set by now, and the run is not.
    fn prepare(&self, _: &mut Scene, _: &Change) {}

    /// Its minimiser, if that is known without a run.
    fn best(&self) -> Option<Point> {
        None
    }

    /// Tried before any other start, unless the reader has chosen one.
    fn suited_start(&self, _: &Scene) -> Option<Point> {
        None
    }

    fn suited_rate(&self, scene: &Scene) -> f64 {
        rate::for_objective(scene)
    }

    /// Any number besides the objective that scales its slopes, and so changes which rates suit.
    fn steepness(&self, _: &Scene) -> Option<f64> {
        None
    }

    fn suited_window(&self, scene: &Scene) -> Vec<Range> {
        let mut window = around_run(scene);
        if let Some(set) = scene.offer::<Confinement>() {
            (set.widen)(scene, &mut window);
        }
        window
    }
}

/// Whether a change has posed another problem. Moving a point or changing an entry has not: the
/// view then stays still, so that the effect can be seen.
pub fn is_new_problem(scene: &Scene, change: &Change) -> bool {
    change.before.as_ref().is_none_or(|before| {
        let (old, new) = (posed(before), posed(scene));
        (old.key, old.problem.units()) != (new.key, new.problem.units())
            || old.objective.variables() != new.objective.variables()
            || (formula::F.write)(before) != (formula::F.write)(scene)
    })
}

pub(super) fn follow(scene: &mut Scene, change: &mut Change) {
    if let Err((most, message)) = setup::check_work(scene) {
        setup_mut(scene).steps = most;
        change.refusals.push(Refusal::of_key(setup::STEPS.name, message));
    }
    if change.before.as_ref().is_some_and(|it| problem(it).units() != problem(scene).units()) {
        forget_choices(scene, change);
    }
    let is_new = is_new_problem(scene, change);
    if is_new {
        fill_in(scene, change);
    }
    slider::follow(scene, change, change.before.as_ref().filter(|_| !is_new));
    view::follow(scene, change, is_new);
    formula::follow(scene, change, is_new);
}

/// Forgets a start and a rate that were chosen in other units, unless `change` has just given them.
pub fn forget_choices(scene: &mut Scene, change: &Change) {
    let setup = setup_mut(scene);
    setup.chosen_start = setup.chosen_start.filter(|_| change.took(&setup::START));
    setup.is_rate_chosen &= change.took(&setup::RATE);
}

/// Gives a new problem whatever was not taken along with it.
fn fill_in(scene: &mut Scene, change: &Change) {
    let (problem, has_window) = (problem(scene).clone(), change.took(&view::WINDOW));
    if !change.took(&view::FRAME)
        && let Some(frame) = problem.suited_frame(scene)
    {
        set_frame(scene, frame);
    }
    problem.prepare(scene, change);
    if !change.took(&setup::STEP) {
        setup_mut(scene).step = None;
    }
    if !change.took(&setup::START) {
        setup_mut(scene).start = start::suited(scene, if has_window { window(scene) } else { &[] });
    }
    if !setup(scene).is_rate_chosen && !change.took(&setup::RATE) {
        setup_mut(scene).rate = suited_rate(scene);
    }
    let count = dimension(scene);
    setup_mut(scene).pins.retain(|pin| pin.start.is_none_or(|start| start.len() == count));
    if !has_window {
        view::set_window(scene, problem.suited_window(scene));
    }
}

/// Frames the start and what is near it: where the run settles, or a minimum that it overshoots.
fn around_run(scene: &Scene) -> Vec<Range> {
    let (objective, start) = (objective(scene), setup(scene).start);
    let plain_limit = || rate::limit_from(scene, start, setup(scene).rate.get());
    let settles_at = method(scene).is_plain().then(plain_limit).flatten();
    let target = settles_at.or_else(|| nearby_minimum(scene));
    let mut points = vec![start];
    if let Some(target) = target {
        // The far side of the minimum is where an overshoot lands.
        points.push(target + (target - start) * if dimension(scene) == 1 { 1.0 } else { 0.6 });
    }
    if settles_at.is_some() {
        points.extend(
            Run::new(objective, start, setup(scene).rate, setup(scene).steps.min(200)).iterates,
        );
    }
    let spread = points.iter().map(|&point| (point - start).max_norm()).fold(0.0, f64::max);
    let is_still = spread <= 1e-6 * start.max_norm();
    // Where the axes have very different units, each gets room in its own: 1/√(curvature).
    let hessian = objective.hessian(&target.unwrap_or(start));
    let mut weights = [0, hessian.len() - 1].map(|axis| hessian[axis][axis].abs().sqrt());
    if (0.1..=10.0).contains(&(weights[0] / weights[1]))
        || !(weights[0] * weights[1]).is_normal()
        || !has_points(scene)
    {
        weights = [1.0; 2];
    }
    let weighted = |at: &Point| {
        (*at - start)
            .iter()
            .zip(weights)
            .map(|(d, weight)| d * weight)
            .collect::<Point>()
            .max_norm()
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
    (0..dimension(scene)).map(range).collect()
}

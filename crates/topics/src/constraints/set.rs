//! A scene's constraints: their text, and the set that they make with the present formula.

use crate::descent::defaults::is_new_problem;
use crate::descent::formula::Formula;
use crate::descent::{objective, pose_again, problem, problem_as, variables, view, window};
use analysis::constrained::{Feasible, in_plane, point_of};
use figure::prelude::*;
use formula::{Constraint, FormulaError, Objective};
use std::rc::Rc;

#[derive(Clone, Default)]
struct Set {
    text: String,
    /// The objective that the text was last read with, and the set or why there is none.
    read: Option<(Same<Objective>, Reading)>,
}

pub type Reading = Result<Rc<Feasible>, String>;

pub static CONSTRAINTS: Key =
    Key::new("constraints", Phase::Problem, read, |scene| values::unless_empty(text(scene).into()))
        .of_formula();

pub fn text(scene: &Scene) -> &str {
    if problem_as::<Formula>(scene).is_some() { scene.part::<Set>().text.trim() } else { "" }
}

fn reading(scene: &Scene) -> Option<&Reading> {
    let (read_with, set) = scene.part::<Set>().read.as_ref()?;
    Rc::ptr_eq(&read_with.0, objective(scene)).then_some(set)
}

/// None without constraints, or while they do not suit the formula.
pub fn feasible(scene: &Scene) -> Option<&Rc<Feasible>> {
    reading(scene)?.as_ref().ok()
}

/// Why the constraints are not in use. They wait, so that a change of formula loses nothing.
pub fn why_unused(scene: &Scene) -> Option<&String> {
    reading(scene)?.as_ref().err()
}

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    if problem_as::<Formula>(scene).is_none() {
        return if text.trim().is_empty() {
            Ok(())
        } else {
            Err("Constraints go with a typed formula.".into())
        };
    }
    *scene.part_mut() = Set::default();
    pose_again(scene)?;
    objective(scene).sharing_letters(text, &|_, _| Some(1.0))?;
    scene.part_mut::<Set>().text = text.into();
    pose_again(scene)
}

/// Under the formula x, the y of x² + y² ≤ 1 is a second axis. Any other new letter is a constant.
pub fn share_letters(
    scene: &Scene,
    objective: Objective,
    has_open_axes: bool,
    value: &dyn Fn(&str) -> f64,
) -> Objective {
    let constant = |letter: &str, added: &[String]| {
        let axis = added
            .iter()
            .find(|it| has_open_axes && objective.name().is_none() && objective.pairs_with(it));
        axis.is_none_or(|axis| axis != letter).then(|| value(letter))
    };
    let text = &scene.part::<Set>().text;
    let shared = objective.sharing_letters(text, &constant).ok();
    shared
        .filter(|it| Constraint::read_all(text, it).is_ok_and(|all| idle(&all).is_none()))
        .unwrap_or(objective)
}

/// One that has none of the variables.
fn idle(constraints: &[Constraint]) -> Option<&Constraint> {
    constraints.iter().find(|it| !it.g.variables().iter().any(|axis| it.g.mentions(axis)))
}

pub fn follow(scene: &mut Scene, change: &mut Change) {
    if text(scene).is_empty() {
        if !scene.part::<Set>().text.is_empty() {
            *scene.part_mut() = Set::default();
        }
        return;
    }
    if reading(scene).is_none() {
        let set = read_set(scene, text(scene)).map(Rc::new);
        scene.part_mut::<Set>().read = Some((Same(objective(scene).clone()), set));
    }
    if change.took(&CONSTRAINTS) && !change.took(&view::WINDOW) && !is_new_problem(scene, change) {
        let mut wider = window(scene).to_vec();
        widen(scene, &mut wider);
        if wider != window(scene) {
            let suited = problem(scene).suited_window(scene);
            view::set_window(scene, suited);
        }
    }
}

/// Whether the text is one inequality. Keys are read before the set is made.
pub fn is_lone_inequality(scene: &Scene) -> bool {
    read_set(scene, text(scene))
        .is_ok_and(|set| matches!(&set.constraints[..], [only] if !only.is_equality()))
}

pub fn read_set(scene: &Scene, text: &str) -> Result<Feasible, String> {
    let refusal = |mistake: FormulaError| mistake.message;
    let widest = objective(scene).sharing_letters(text, &|_, _| Some(1.0)).map_err(refusal)?;
    if let Some(idle) = idle(&Constraint::read_all(text, &widest).map_err(refusal)?) {
        return Err(format!(
            "{} says nothing of {}.",
            values::quoted(&idle.plain()),
            variables(scene)
        ));
    }
    let feasible = Feasible::read(text, objective(scene)).map_err(refusal)?;
    if feasible.constraints.is_empty() { Err("There are none.".into()) } else { Ok(feasible) }
}

/// A window that misses the lowest point, or else every feasible one, comes to hold it.
pub fn widen(scene: &Scene, window: &mut [Range]) {
    let Some(feasible) = feasible(scene) else { return };
    let objective = objective(scene);
    let centre = in_plane(&Vec::from_iter(window.iter().map(|range| range.centre())));
    let lowest = feasible.lowest_around(objective, window);
    let Some(wanted) = lowest.map(|it| it.at).or_else(|| feasible.nearest(centre)) else { return };
    for (range, &at) in window.iter_mut().zip(point_of(objective, wanted).iter()) {
        if !range.padded(-0.08, -0.08).contains(at) {
            let room = 0.3 * range.width().max((at - range.centre()).abs());
            let step = round_step(room / 4.0);
            *range = Range::holding([
                range.low(),
                range.high(),
                snap(at - room, step),
                snap(at + room, step),
            ]);
        }
    }
}

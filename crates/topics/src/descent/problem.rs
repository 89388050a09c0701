//! What a scene is about: a formula, a fit, a classifier. It has exactly one problem at a time.

use super::panels::reading;
use super::{Defaults, Runs};
use figure::prelude::*;
use formula::{Objective, name_text};
use math::loss::Loss;
use std::any::Any;
use std::rc::Rc;

/// A topic poses one by storing a [`Posed`] in the scene. Each body here suits a formula.
pub trait Problem: Defaults + Runs + Any {
    /// Poses it again, after a change to a part of the scene that it was made from.
    fn pose_again(&self, _: &mut Scene) -> Result<(), Refusal> {
        Ok(())
    }

    /// None where it has no data.
    fn point_count(&self) -> Option<usize> {
        None
    }

    /// Names the units of its parameters. A start and a rate do not carry over to other units.
    fn units(&self) -> String {
        String::new()
    }

    /// Whether its run goes down [`Posed::objective`], from the scene's start and by its rule.
    fn descends_objective(&self) -> bool {
        true
    }

    /// Whether its run takes any rule and schedule, and can be raced.
    fn takes_rules(&self) -> bool {
        self.descends_objective()
    }

    /// The rows that batches are drawn from.
    fn training_rows(&self) -> usize {
        0
    }

    /// The problem, typeset.
    fn reading(&self, figure: &Figure) -> Markup {
        reading::of_objective(figure, &|| objective(figure).mathml_pieces())
    }
}

/// A kind of problem, as the lab offers it. A topic that has one lists it in its `offers`.
pub struct Mode {
    pub label: &'static str,
    /// Its place among the lab's modes, which no other may have.
    pub place: usize,
    /// The link of the scene that it opens with.
    pub first_scene: &'static str,
    /// What a class is most often kept from changing, each with the label of its switch.
    pub locks: [(&'static str, &'static Key); 2],
}

#[derive(Clone)]
pub struct Posed {
    /// The key of [`Phase::Source`] that gives it.
    pub key: &'static Key,
    pub mode: &'static Mode,
    /// The function of one or two variables that its curve or its contours show.
    pub objective: Rc<Objective>,
    pub problem: Rc<dyn Problem>,
}

/// Offered by a topic that keeps a formula's runs within a set.
pub struct Confinement {
    /// The objective with any letters that only the set has. Given whether the scene has left its
    /// axes open, and the value of a constant.
    pub letters: fn(&Scene, Objective, bool, Values) -> Objective,
    /// Makes a default window hold what matters of the set.
    pub widen: fn(&Scene, &mut [Range]),
    /// What follows the objective where it is typeset.
    pub reading: fn(&Scene) -> Markup,
    /// The objective with its projection. None in a scene that has no set.
    pub loss: fn(&Figure) -> Option<Rc<dyn Loss>>,
}

type Values<'a> = &'a dyn Fn(&str) -> f64;

pub fn confined(figure: &Figure) -> Option<Rc<dyn Loss>> {
    (figure.offer::<Confinement>()?.loss)(figure)
}

pub fn posed(scene: &Scene) -> &Posed {
    scene.part()
}

pub fn problem(scene: &Scene) -> &Rc<dyn Problem> {
    &posed(scene).problem
}

/// The problem, if it is of this type.
pub fn problem_as<P: Problem>(scene: &Scene) -> Option<&P> {
    (&**problem(scene) as &dyn Any).downcast_ref()
}

pub fn pose_again(scene: &mut Scene) -> Result<(), Refusal> {
    problem(scene).clone().pose_again(scene)
}

pub fn objective(scene: &Scene) -> &Rc<Objective> {
    &posed(scene).objective
}

/// 1 or 2.
pub fn dimension(scene: &Scene) -> usize {
    objective(scene).dimension()
}

pub fn has_points(scene: &Scene) -> bool {
    problem(scene).point_count().is_some()
}

/// Whether there is an objective to descend. A fit has none until it has a point.
pub fn has_landscape(scene: &Scene) -> bool {
    problem(scene).descends_objective() && problem(scene).point_count() != Some(0)
}

/// As [`Figure::remember`], for a result that also depends on the objective.
#[track_caller]
pub fn per_objective<K: PartialEq + Any, T: Any>(
    figure: &Figure,
    key: K,
    make: &dyn Fn() -> T,
) -> Rc<T> {
    figure.remember((Same(objective(figure).clone()), key), make)
}

/// The objective's letter.
pub fn letter(scene: &Scene) -> String {
    name_text(objective(scene).name().unwrap_or("J"))
}

pub fn variable(scene: &Scene, index: usize) -> String {
    name_text(&objective(scene).variables()[index])
}

/// `w` for one variable, `(w, b)` for two.
pub fn variables(scene: &Scene) -> String {
    match dimension(scene) {
        1 => variable(scene, 0),
        _ => format!("({}, {})", variable(scene, 0), variable(scene, 1)),
    }
}

pub(super) fn weigh(scene: &Scene, before: &Scene) -> usize {
    const LEAST: usize = 100;
    match Rc::ptr_eq(objective(scene), objective(before)) {
        true => 0,
        false => LEAST + objective(scene).cost() + problem(scene).point_count().unwrap_or(0),
    }
}

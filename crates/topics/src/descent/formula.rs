//! A typed formula as the problem: its axes, its constants, and how far their sliders run.

use super::{
    Confinement, Defaults, Mode, Posed, Problem, Runs, objective, pose_again, problem_as, setup,
    slider,
};
use figure::prelude::*;
use formula::{Objective, name_text};
use std::rc::Rc;

pub struct Formula {
    /// The axes, if the scene names them.
    axes: Option<Vec<String>>,
}

/// What outlives a change of formula.
#[derive(Clone, Default)]
struct Letters {
    /// Axes come only with a formula, so these wait for the `f` that is read next.
    next_axes: Option<Vec<String>>,
    constants: Vec<(String, f64)>,
    /// How far the slider runs each way from 0, for each constant whose slider has been moved.
    reaches: Vec<(String, f64)>,
}

pub static MODE: Mode = Mode {
    label: "Formula",
    place: 0,
    first_scene: "f=x^2 + 4y^2&start=-4,2&rate=0.2&auto=rate&window=-5,5,-2.6,2.6",
    locks: [("Lock the rate", &setup::RATE), ("Lock the start", &setup::START)],
};

pub static F: Key = Key::new("f", Phase::Source, read, |scene| {
    problem_as::<Formula>(scene).map(|_| objective(scene).text().trim().into())
})
.of_formula();

pub static VARIABLES: Key = Key::new("variables", Phase::First, read_axes, |scene| {
    problem_as::<Formula>(scene)?.axes.as_ref().map(|_| objective(scene).variables().join(","))
});

pub static CONSTANTS: Key = Key::new("constants", Phase::Problem, read_constants, |scene| {
    let pair = |(name, value): &(String, f64)| format!("{name}:{}", exact(*value));
    values::listed(objective(scene).constants().iter().map(pair))
});

pub static REACH: Key = Key::new("reach", Phase::Problem, read_reaches, |scene| {
    let constants = objective(scene).constants();
    let reaches: Vec<f64> = constants.iter().map(|constant| reach(scene, constant)).collect();
    let is_usual = constants.iter().zip(&reaches).all(|(it, &far)| usual_reach(it.1) == far);
    (!is_usual).then(|| values::write_numbers(&reaches))
});

/// The problem of a scene that gives none.
impl Default for Posed {
    fn default() -> Self {
        let bowl = Objective::parse("L(w) = (w - 3)^2", None).expect("the bowl is a formula");
        let problem = Rc::new(Formula { axes: None });
        Self { key: &F, mode: &MODE, objective: bowl.into(), problem }
    }
}

impl Defaults for Formula {}
impl Runs for Formula {}

impl Problem for Formula {
    fn pose_again(&self, scene: &mut Scene) -> Result<(), Refusal> {
        pose_formula(scene, objective(scene).clone().text(), self.axes.clone())
    }
}

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    pose_formula(scene, text, scene.part::<Letters>().next_axes.clone())
}

/// Letters beyond the axes are constants, and are 1 until they are given a value.
fn pose_formula(scene: &mut Scene, text: &str, axes: Option<Vec<String>>) -> Result<(), Refusal> {
    let constants = &scene.part::<Letters>().constants;
    let value = |name: &str| constants.iter().find(|it| it.0 == name).map_or(1.0, |it| it.1);
    let read = Objective::with_constants(text, axes.as_deref(), &value)?;
    let mut objective = match read.dimension() {
        0 => Objective::parse(text, Some(&["x".into()]))?,
        1 | 2 => read,
        count => {
            let names = read.variables().join(", ");
            let message = "A figure has one or two variables for axes, and this names";
            return Err(format!("{message} {count}: {names}.").into());
        }
    };
    if let Some(set) = scene.offer::<Confinement>() {
        objective = (set.letters)(scene, objective, axes.is_none(), &value);
    }
    let problem = Rc::new(Formula { axes });
    store(scene.part_mut(), Posed { key: &F, mode: &MODE, objective: objective.into(), problem })
}

fn read_axes(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    scene.part_mut::<Letters>().next_axes = Some(values::words(text)).filter(|it| !it.is_empty());
    Ok(())
}

/// `k:2, m:0.5`. Constants that are not named keep their values.
fn read_constants(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let mut constants = objective(scene).constants().to_vec();
    for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
        let (name, value) =
            pair.split_once([':', '=']).ok_or("Write each constant as name:value.")?;
        let known = constants.iter_mut().find(|it| name_text(&it.0) == name_text(name.trim()));
        let unknown = || format!("The formula has no constant {}.", values::quoted(name));
        known.ok_or_else(unknown)?.1 = values::number(value)?;
    }
    scene.part_mut::<Letters>().constants = constants;
    pose_again(scene)
}

fn usual_reach(value: f64) -> f64 {
    match value.is_normal() && !(0.2..=4.0).contains(&value.abs()) {
        true => round_step((2.0 * value.abs()).min(slider::LONGEST)),
        false => 5.0,
    }
}

/// How far the slider of a constant runs each way from 0.
pub fn reach(scene: &Scene, (name, value): &(String, f64)) -> f64 {
    let mut reaches = scene.part::<Letters>().reaches.iter();
    let held = reaches.find(|it| it.0 == *name && value.abs() <= it.1);
    held.map_or_else(|| usual_reach(*value), |held| held.1)
}

/// Keeps a constant's slider as long as it is now, or lets it follow the value again.
pub fn hold_reach(scene: &mut Scene, constant: &(String, f64), is_held: bool) {
    let present = reach(scene, constant);
    let reaches = &mut scene.part_mut::<Letters>().reaches;
    reaches.retain(|it| it.0 != constant.0);
    reaches.extend(is_held.then(|| (constant.0.clone(), present)));
}

fn read_reaches(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let constants = objective(scene).constants();
    let reaches = values::exactly(constants.len(), "one for each constant", text)?;
    if !reaches.iter().all(|it| it.is_normal() && (0.0..=10.0 * slider::LONGEST).contains(it)) {
        return Err("A constant’s slider reaches further than 0.".into());
    }
    let reaches = constants.iter().map(|it| it.0.clone()).zip(reaches).collect();
    scene.part_mut::<Letters>().reaches = reaches;
    Ok(())
}

pub(super) fn follow(scene: &mut Scene, change: &Change, is_new: bool) {
    let letters = scene.part_mut::<Letters>();
    letters.next_axes = None;
    if is_new && !change.took(&REACH) {
        letters.reaches.clear();
    }
}

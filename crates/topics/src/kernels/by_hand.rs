//! Multipliers that the reader sets. They always meet the dual's constraints: each is from 0 to C,
//! and the two classes have the same total.

use super::fit::{best, model_of};
use crate::svm::{ON_CLASSES, classes, classification, classifier};
use figure::prelude::*;

pub const MOST_POINTS: usize = 12;

pub static BY_HAND: Instrument = Instrument {
    name: "by-hand",
    is_outcome: true,
    switch: Some((Shelf::Theory, "The dual by hand", "Multipliers to drag, for up to 12 points")),
    applies: |figure| {
        classes(figure).points.len() <= MOST_POINTS && !super::smo::SMO.is_wanted(figure)
    },
    place: Place::Knobs,
    markup: |figure| {
        html! {
            div.row {
                span.note { "Set the multipliers to" }
                (figure.button("Zero", &MULTIPLIERS, ""))
                (figure.button_if("The best", &SOLVE, best(figure).is_some()))
            }
        }
    },
    verbs: &[&SOLVE],
    ..ON_CLASSES
};

#[derive(Clone, Default)]
struct Given(Vec<f64>);

/// The point whose multiplier was moved last.
#[derive(Default)]
struct InHand(usize);

pub static MULTIPLIERS: Key = Key::new("multipliers", Phase::Problem, read, |scene| {
    classification(scene).and(values::unless_empty(values::write_numbers(&scene.part::<Given>().0)))
});

static SOLVE: Verb = Verb::new("best-multipliers", |figure, _, _| {
    if let Some(best) = best(figure) {
        *figure.part_mut() = Given(best.multipliers.clone());
    }
})
.locked_by(&MULTIPLIERS);

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let given = values::numbers(text)?;
    if given.len() > MOST_POINTS || given.iter().any(|it| !(0.0..=1e100).contains(it)) {
        return Err("This takes up to 12 multipliers, each from 0 to 10¹⁰⁰.".into());
    }
    store(scene.part_mut(), Given(given))
}

fn ceiling(scene: &Scene) -> f64 {
    classifier(scene).c.unwrap_or(1e100)
}

fn members(scene: &Scene, is_positive: bool) -> Vec<usize> {
    let labels = &classes(scene).is_positive;
    (0..labels.len()).filter(|&index| labels[index] == is_positive).collect()
}

fn total(multipliers: &[f64], members: &[usize]) -> f64 {
    members.iter().map(|&index| multipliers[index]).sum()
}

/// Brings these members' multipliers to a total that they have room for: in proportion as far as
/// the ceiling lets them, and then by the room that each has left.
fn share_out(multipliers: &mut [f64], members: &[usize], wanted: f64, ceiling: f64) {
    let had = total(multipliers, members);
    for &index in members.iter().filter(|_| had > 0.0) {
        multipliers[index] = (multipliers[index] / had * wanted).min(ceiling);
    }
    let has = total(multipliers, members);
    let room = ceiling * members.len() as f64 - has;
    for &index in members.iter().filter(|_| wanted - has > 1e-12 * wanted && room > 0.0) {
        let share = (ceiling - multipliers[index]) / room;
        multipliers[index] = (multipliers[index] + share * (wanted - has)).min(ceiling);
    }
}

/// The scene's multipliers, made to fit its points and its C, which may have changed since.
pub fn multipliers(scene: &Scene) -> Vec<f64> {
    let given =
        |index| scene.part::<Given>().0.get(index).map_or(0.0, |it: &f64| it.min(ceiling(scene)));
    let mut all: Vec<f64> = (0..classes(scene).points.len()).map(given).collect();
    let sides = [true, false].map(|class| members(scene, class));
    let lighter = total(&all, &sides[0]).min(total(&all, &sides[1]));
    for side in &sides {
        if total(&all, side) > lighter * (1.0 + 1e-14) {
            share_out(&mut all, side, lighter, ceiling(scene));
        }
    }
    all
}

/// The multipliers with one of them as near to `value` as it can go. The other class follows.
pub fn with_one_at(scene: &Scene, index: usize, value: f64) -> Vec<f64> {
    let (mut all, ceiling) = (multipliers(scene), ceiling(scene));
    let Some(&class) = classes(scene).is_positive.get(index) else { return all };
    let (own, other) = (members(scene, class), members(scene, !class));
    all[index] = 0.0;
    let rest = total(&all, &own);
    all[index] = value.min(ceiling).min(ceiling * other.len() as f64 - rest).max(0.0);
    let wanted = rest + all[index];
    share_out(&mut all, &other, wanted, ceiling);
    all
}

pub fn in_hand(figure: &Figure) -> usize {
    figure.transient.get::<InHand>().0.min(classes(figure).points.len().saturating_sub(1))
}

pub fn drag(index: usize) -> Drag {
    Drag::new(index, |figure, index, to| set(figure, index, to.y))
}

pub fn set(figure: &mut Figure, index: usize, value: f64) {
    let moved = with_one_at(figure, index, value);
    *figure.part_mut() = Given(moved.into_iter().map(|it| round_to(it, 12)).collect());
    figure.transient.edit::<InHand>().0 = index;
}

/// Primal and dual as the multiplier in hand goes from 0 to `top`, or as far as it can.
pub fn curves(figure: &Figure, top: f64) -> [Vec<Xy>; 2] {
    let (index, mut curves) = (in_hand(figure), [Vec::new(), Vec::new()]);
    for part in 0..=120 {
        let multipliers = with_one_at(figure, index, top * f64::from(part) / 120.0);
        if let Some(it) = model_of(figure, &multipliers) {
            curves[0].push(xy(it.multipliers[index], it.primal));
            curves[1].push(xy(it.multipliers[index], it.dual));
        }
    }
    curves
}

//! The lab's kinds of problem. It keeps the last scene of each, so that a look at another loses nothing.

use crate::descent::{Mode, posed, problem};
use figure::bundle;
use figure::prelude::*;

/// A reload's state is written at every change, so a scene of more points is not kept once it is left.
const MOST_POINTS_KEPT: usize = 25_000;

/// Part of the present scene, so that undo and a reload bring them back with it.
#[derive(Clone, Default)]
struct Left(Vec<Scene>);

pub static LEFT: Key = Key::new("left", Phase::Private, read, |scene| {
    let is_small = |it: &&Scene| problem(it).point_count() <= Some(MOST_POINTS_KEPT);
    let small = scene.part::<Left>().0.iter().filter(is_small);
    values::unless_empty(small.map(|it| bundle::entry("", &it.write_whole())).collect())
});

pub static CHOOSE_MODE: Verb = Verb::new("mode", |figure, place, _| {
    let other = |mode: &&Mode| mode.place == place && place != place_of(figure);
    if let Some(mode) = figure.offers::<Mode>().into_iter().find(other) {
        let left = figure.part::<Left>().0.iter().find(|it| place_of(it) == place).cloned();
        let first = || figure.open_another(&link::read(mode.first_scene)).0;
        figure.replace_scene(left.unwrap_or_else(first));
    }
});

fn place_of(scene: &Scene) -> usize {
    posed(scene).mode.place
}

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let left = bundle::read(text).iter().map(|entry| scene.open_whole(entry.1)).collect();
    store(scene.part_mut(), Left(left))
}

pub fn leave(figure: &mut Figure, left: &Scene) {
    let mut left = left.clone();
    let Left(mut all) = std::mem::take(left.part_mut());
    if figure.is_lab() {
        all.retain(|scene| place_of(scene) != place_of(&left));
        all.push(left);
        all.retain(|scene| place_of(scene) != place_of(figure));
    }
    *figure.part_mut() = Left(all);
}

pub fn mode_buttons(figure: &Figure) -> Markup {
    html! {
        span.modes role="group" aria-label="Kind of problem" {
            @for mode in math::order::sorted_by(&figure.offers::<Mode>(), &|mode| mode.place as f64) {
                (figure.choice(mode.label, &CHOOSE_MODE.at(mode.place), "", mode.place == place_of(figure)))
            }
        }
    }
}

//! The hidden unit whose picture takes the place of the network's on the main plot.

use super::design::design;
use super::problem::trained;
use super::rows::table;
use figure::prelude::*;
use network::Activation;

#[derive(Clone, Default)]
struct LookedAt(Option<[usize; 2]>);

pub static UNIT: Key = Key::new("unit", Phase::View, read, |scene| {
    looked_at(scene).map(|[layer, unit]| format!("{layer},{}", unit + 1))
});

fn exists(scene: &Scene, [layer, unit]: [usize; 2]) -> bool {
    let width = layer.checked_sub(1).and_then(|layer| design(scene).hidden.get(layer));
    trained(scene).is_some()
        && table(scene).width() <= 2
        && width.is_some_and(|&width| unit < width)
}

/// Its layer, where the inputs are 0, and its place in that.
pub fn looked_at(scene: &Scene) -> Option<[usize; 2]> {
    scene.part::<LookedAt>().0.filter(|&it| exists(scene, it))
}

pub fn look_at(scene: &mut Scene, unit: Option<[usize; 2]>) {
    *scene.part_mut() = LookedAt(unit.filter(|&it| exists(scene, it)));
}

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    if text.trim().is_empty() {
        return store(scene.part_mut(), LookedAt(None));
    }
    let numbers = values::exactly(2, "a hidden layer and a unit, each counted from 1", text)?;
    let unit = [numbers[0] as usize, (numbers[1] as usize).wrapping_sub(1)];
    if !exists(scene, unit) || numbers.iter().any(|it| it.fract() != 0.0) {
        return Err("There is no such unit with a picture.".into());
    }
    store(scene.part_mut(), LookedAt(Some(unit)))
}

pub fn name([layer, unit]: [usize; 2]) -> String {
    format!("unit {} of layer {layer}", unit + 1)
}

/// Brings the values of an input or a hidden unit within ±1. Those that have no bound are scaled to their largest.
pub fn fit_to_colours(scene: &Scene, layer: usize, values: &mut [f64]) {
    if layer == 0 || matches!(design(scene).activation, Activation::Relu | Activation::Linear) {
        let sizes = values.iter().map(|it| it.abs()).filter(|it| it.is_finite());
        let largest = sizes.fold(f64::MIN_POSITIVE, f64::max);
        values.iter_mut().for_each(|value| *value /= largest);
    }
}

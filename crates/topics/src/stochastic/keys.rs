//! What this topic adds to a scene. The batch size and the seed belong to `dataset`.

use figure::prelude::*;
use optim::Noise;

#[derive(Clone, Default)]
pub struct Settings {
    /// The standard deviation of what is added to each slope.
    pub noise: f64,
    pub is_unshuffled: bool,
    /// An index into [`COUNTS`].
    pub count: usize,
}

pub const ORDERS: [&str; 2] = ["shuffled", "fixed"];
/// What the loss plot's x axis may count: its name in a scene, its label, and the axis's name.
pub const COUNTS: [[&str; 3]; 3] =
    [["steps", "Steps", "step"], ["rows", "Rows", "rows seen"], ["epochs", "Epochs", "epoch"]];

pub fn settings(scene: &Scene) -> &Settings {
    scene.part()
}

pub static NOISE: Key = Key::new(
    "noise",
    Phase::Run,
    |scene, text| {
        store(&mut scene.part_mut::<Settings>().noise, Noise::checked(values::number(text)?)?)
    },
    |scene| values::unless_usual(settings(scene).noise, 0.0),
);
pub static ORDER: Key = Key::new(
    "order",
    Phase::Run,
    |scene, text| {
        store(&mut scene.part_mut::<Settings>().is_unshuffled, values::one_of(&ORDERS, text)? == 1)
    },
    |scene| settings(scene).is_unshuffled.then(|| ORDERS[1].into()),
);
pub static COUNT: Key = Key::new(
    "count",
    Phase::View,
    |scene, text| {
        store(
            &mut scene.part_mut::<Settings>().count,
            values::one_of(&COUNTS.map(|it| it[0]), text)?,
        )
    },
    |scene| {
        Some(settings(scene).count).filter(|&count| count > 0).map(|count| COUNTS[count][0].into())
    },
);

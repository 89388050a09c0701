//! The network's layers, its penalty and its starting weights, and their keys.

use super::problem::{pose_if_trained, trained};
use figure::prelude::*;
use network::{Activation, Network, check_hidden};

#[derive(Clone)]
pub struct Design {
    pub hidden: Vec<usize>,
    pub activation: Activation,
    pub decay: f64,
    /// Formulas in the features, between semicolons. Without any, the features are the inputs.
    pub inputs: String,
    pub start: Start,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Start {
    /// None where all the weights start equal.
    pub seed: Option<u32>,
    pub scale: f64,
}

impl Default for Design {
    fn default() -> Self {
        let start = Start { seed: Some(0), scale: 1.0 };
        Self {
            hidden: vec![8, 8],
            activation: Activation::Tanh,
            decay: 0.0,
            inputs: String::new(),
            start,
        }
    }
}

impl Start {
    pub fn weights(self, network: &Network) -> Vec<f64> {
        let plain = self.seed.map_or(vec![0.5; network.weight_count()], |seed| network.drawn(seed));
        plain.iter().map(|weight| weight * self.scale).collect()
    }

    /// The start of the next draw.
    pub fn next(self) -> Self {
        Self { seed: Some(self.seed.map_or(0, |seed| seed.wrapping_add(1))), ..self }
    }
}

pub fn design(scene: &Scene) -> &Design {
    scene.part()
}

fn change(scene: &mut Scene, edit: &dyn Fn(&mut Design)) -> Result<(), Refusal> {
    edit(scene.part_mut());
    pose_if_trained(scene)
}

fn in_use(scene: &Scene) -> Option<&Design> {
    trained(scene).map(|_| design(scene))
}

pub static LAYERS: Key = Key::new("layers", Phase::Problem, read_layers, |scene| {
    Some(write_layers(&in_use(scene)?.hidden))
});

pub static ACTIVATION: Key = Key::new(
    "activation",
    Phase::Problem,
    |scene, text| {
        let index = values::one_of(&Activation::ALL.map(|it| it.1), text)?;
        change(scene, &|design| design.activation = Activation::ALL[index].0)
    },
    |scene| Some(Activation::ALL[in_use(scene)?.activation as usize].1.into()),
);

pub static DECAY: Key = Key::new(
    "weight-decay",
    Phase::Problem,
    |scene, text| {
        let decay = not_negative(text, "The weight decay")?;
        change(scene, &|design| design.decay = decay)
    },
    |scene| values::unless_usual(in_use(scene)?.decay, 0.0),
);

pub static INPUTS: Key = Key::new(
    "inputs",
    Phase::Problem,
    |scene, text| change(scene, &|design| design.inputs = text.trim_end().into()),
    |scene| values::unless_empty(in_use(scene)?.inputs.clone()),
)
.of_formula();

pub static INIT: Key = Key::new("init", Phase::Run, read_seed, |scene| {
    Some(write_seed(in_use(scene)?.start)).filter(|text| text != "0")
});

pub static INIT_SCALE: Key = Key::new(
    "init-scale",
    Phase::Run,
    |scene, text| {
        let scale = not_negative(text, "The scale of the starting weights")?;
        store(&mut scene.part_mut::<Design>().start.scale, scale)
    },
    |scene| values::unless_usual(in_use(scene)?.start.scale, 1.0),
);

fn not_negative(text: &str, name: &str) -> Result<f64, String> {
    Some(values::number(text)?)
        .filter(|&it| it >= 0.0)
        .ok_or_else(|| format!("{name} is 0 or more."))
}

fn read_layers(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let widths = if text.trim() == "none" { Vec::new() } else { values::numbers(text)? };
    let hidden = check_hidden(&widths)?;
    change(scene, &|design| design.hidden.clone_from(&hidden))
}

pub fn write_layers(hidden: &[usize]) -> String {
    values::listed(hidden.iter().map(usize::to_string)).unwrap_or("none".into())
}

fn read_seed(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let seed = text.trim().parse().ok();
    if seed.is_none() && text.trim() != "equal" {
        let given = values::quoted(text);
        return Err(format!(
            "The weights’ seed is a whole number below 4 billion, or equal, not {given}."
        )
        .into());
    }
    store(&mut scene.part_mut::<Design>().start.seed, seed)
}

pub fn write_seed(start: Start) -> String {
    start.seed.map_or("equal".into(), |seed| seed.to_string())
}

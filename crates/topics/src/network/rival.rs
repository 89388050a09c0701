//! The second set of weights that a slice passes through. The first is the end of the run.

use super::design::design;
use super::leg::Checkpoint;
use super::problem::{fit, trained};
use super::training::{RESEEDED, pictured};
use super::{chord::CHORD, plane::PLANE};
use crate::descent::setup;
use figure::prelude::*;
use network::Network;
use std::rc::Rc;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Rival {
    #[default]
    Seed,
    Swap,
    Pin,
    Start,
}

/// Each with its name in a scene, and its label.
const RIVALS: [(Rival, &str, &str); 4] = [
    (Rival::Seed, "seed", "another seed’s run"),
    (Rival::Swap, "swap", "two units swapped"),
    (Rival::Pin, "pin", "the pinned run"),
    (Rival::Start, "start", "the start"),
];

pub static BETWEEN: Key = Key::new(
    "between",
    Phase::View,
    |scene, text| store(scene.part_mut(), RIVALS[values::one_of(&RIVALS.map(|it| it.1), text)?].0),
    |scene| {
        let chosen = *scene.part::<Rival>();
        (trained(scene).is_some() && chosen != Rival::Seed)
            .then(|| RIVALS[chosen as usize].1.into())
    },
);

/// The choice of it, for any slice on show.
pub static CHOICE: Instrument = Instrument {
    name: "between",
    presence: Presence::Usual,
    applies: has_slice,
    markup: |figure| {
        let possible = RIVALS.iter().filter(|it| it.0.is_possible(figure));
        let options = Vec::from_iter(possible.map(|it| (it.1, it.2)));
        html! { div.row { (figure.menu("Slice towards", &BETWEEN, &options, RIVALS[rival(figure) as usize].1)) } }
    },
    ..super::ON_TRAINING
};

impl Rival {
    fn is_possible(self, scene: &Scene) -> bool {
        match self {
            Self::Swap => design(scene).hidden.first().is_some_and(|&width| width > 1),
            Self::Pin => !setup(scene).pins.is_empty(),
            _ => true,
        }
    }

    pub fn label(self) -> &'static str {
        RIVALS[self as usize].2
    }
}

pub fn rival(scene: &Scene) -> Rival {
    Some(*scene.part::<Rival>()).filter(|it| it.is_possible(scene)).unwrap_or_default()
}

fn has_slice(figure: &Figure) -> bool {
    figure.shows(&CHORD) || figure.shows(&PLANE)
}

/// The other run that a slice on show needs.
pub fn run_number(figure: &Figure) -> Option<usize> {
    match has_slice(figure).then(|| rival(figure))? {
        Rival::Seed => Some(RESEEDED),
        Rival::Pin => Some(1),
        _ => None,
    }
}

/// The same function, with the first two units of the first hidden layer in each other's place.
fn swapped(network: &Network, weights: &[f64]) -> Vec<f64> {
    let (mut swapped, [inputs, units]) = (weights.to_vec(), [0, 1].map(|it| network.widths[it]));
    let ([matrix, biases], [onward, _]) = (network.layer(0), network.layer(1));
    swapped[matrix][..2 * inputs].rotate_left(inputs);
    swapped[biases].swap(0, 1);
    swapped[onward].chunks_mut(units).for_each(|row| row.swap(0, 1));
    swapped
}

/// The last checkpoint of a run that goes no further.
fn end(figure: &Figure, nth: usize) -> Option<Rc<Checkpoint>> {
    let training = pictured(figure, nth);
    (training.has_ended() || training.is_halted.get()).then(|| training.record().last().clone())
}

/// The run's end and its rival. None until both are there.
pub fn ends(figure: &Figure) -> Option<Rc<[Vec<f64>; 2]>> {
    let (own, rival) = (end(figure, 0)?, rival(figure));
    let other = match run_number(figure) {
        Some(nth) => end(figure, nth)?,
        None => pictured(figure, 0).record().checkpoints[0].clone(),
    };
    Some(figure.remember((Same(own.clone()), Same(other.clone()), rival), &|| {
        let swap =
            (rival == Rival::Swap).then(|| swapped(&fit(figure).model.network, &own.weights));
        [own.weights.clone(), swap.unwrap_or_else(|| other.weights.clone())]
    }))
}

//! Descent with chance in its slopes: from batches of a fit's rows, or from noise on any objective.

mod cloud;
pub mod controls;
mod fan;
mod judge;
mod keys;
mod law;
mod runs;
mod sampling;
mod spread;

use crate::descent::panels::loss::Counter;
use crate::descent::{Runs, Variation, has_landscape};
use figure::prelude::*;
pub use sampling::Sampling;

pub static TOPIC: Topic = Topic {
    name: "stochastic",
    keys: &[&keys::NOISE, &keys::ORDER, &keys::COUNT],
    instruments: &[
        &controls::CONTROLS,
        &controls::SHUFFLING,
        &controls::COUNTING,
        &runs::NEXT_ROWS,
        &fan::FAN,
        &spread::CLOUD,
        &spread::SPREAD,
    ],
    offers: &[
        &Variation(|scene| {
            (has_landscape(scene) && !Sampling::of(scene).is_exact())
                .then_some(&runs::Sampled as &dyn Runs)
        }),
        &runs::IN_PINS,
        &Counter(runs::count),
        #[cfg(feature = "scripts")]
        &crate::export::Script(runs::script),
        #[cfg(feature = "scripts")]
        &crate::export::python::Draws(sampling::write_draws),
        #[cfg(feature = "scripts")]
        &crate::descent::facts::Facts(|figure, name, _| match name {
            "variance" => Some(law::Law::of(figure)?.settled()?[0]),
            "floor" => law::Law::of(figure)?.floor(),
            "spread" => Some(fan::Fan::of(figure)?.spread),
            "typical-miss" => Some(fan::Fan::of(figure)?.typical_miss(figure)),
            _ => None,
        }),
    ],
    ..Topic::BLANK
};

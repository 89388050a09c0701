//! Why other rules beat plain descent, and where they do not: momentum, a rate for each coordinate,
//! and line searches.

mod conditioning;
mod factors;
mod gains;
mod laws;
mod ray;
mod tuning;
mod turned;
mod velocity;

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "momentum",
    keys: &[&conditioning::KAPPA, &turned::DEGREES],
    instruments: &[
        &factors::FACTORS,
        &tuning::TUNING,
        &conditioning::CONDITIONING,
        &laws::PACE,
        &conditioning::COUNTS,
        &velocity::VELOCITY,
        &gains::GAINS,
        &turned::TURNED,
        &turned::TIMES,
        &ray::RAY,
    ],
    offers: &[
        #[cfg(feature = "scripts")]
        &crate::descent::facts::Facts(|figure, name, _| {
            let extremes = crate::descent::bowl(figure)?.extremes();
            match name {
                "slowest-factor" => Some(laws::factor(&laws::linear(figure)?, extremes)),
                "best-rate" => Some(laws::best_rate(extremes)),
                "best-pair-rate" => Some(laws::best_pair(extremes).x),
                "best-pair-momentum" => Some(laws::best_pair(extremes).y),
                "turned-steps" => turned::Turned::of(figure)?.steps[0][1].map(|steps| steps as f64),
                _ => None,
            }
        }),
    ],
    ..Topic::BLANK
};

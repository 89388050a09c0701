//! The shape of the objective: its stationary points, its convexity and its curvature.

pub mod chord;
mod dial;
mod direction;
pub mod eigen;
mod matrix;
mod model;
mod slice;
mod stationary;

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "shape",
    keys: &[&matrix::ENTRIES, &chord::ENDS, &chord::SHARE, &dial::ANGLE],
    instruments: &[
        &matrix::MATRIX,
        &model::MODEL,
        &stationary::STATIONARY,
        &eigen::EIGEN,
        &direction::DIRECTION,
        &slice::SLICE,
        &slice::BENDING,
        &dial::DIAL,
        &chord::SECTION,
        &chord::CHORD,
    ],
    offers: &[
        #[cfg(feature = "scripts")]
        &crate::descent::facts::Facts(|figure, name, _| {
            let index = ["chord", "under-chord"].iter().position(|&it| it == name)?;
            Some(chord::heights(figure)[index])
        }),
    ],
    after_reading: chord::follow,
    ..Topic::BLANK
};

/// These stand after what describes the run, and draw over it.
const ON_SHAPE: Instrument = Instrument { order: Order::Late, ..crate::descent::ON_LANDSCAPE };

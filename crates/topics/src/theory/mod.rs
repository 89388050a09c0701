//! What the theory of a step predicts, drawn on what the step does.

mod bend;
mod bound;
mod cut;
mod factor;
mod parabola;
mod tangent;

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "theory",
    keys: &[&bend::EXTRA],
    instruments: &[
        &cut::CUT,
        &tangent::TANGENT,
        &bend::BEND,
        &parabola::PARABOLA,
        &bound::BOUND,
        &factor::FACTOR,
    ],
    ..Topic::BLANK
};

/// A change in the loss, in words. `drop` is positive for a fall.
fn change(drop: f64) -> String {
    match drop {
        0.0 => "no change".into(),
        ..0.0 => format!("up {}", short(-drop)),
        0.0.. => format!("down {}", short(drop)),
        _ => "not defined".into(),
    }
}

//! What the theory of a step predicts, drawn on what the step does.

pub mod bound;
pub mod factor;
pub mod parabola;
pub mod tangent;

use math::number::short;

/// A change in the loss, in words. `drop` is positive for a fall.
fn change(drop: f64) -> String {
    match drop {
        0.0 => "no change".into(),
        ..0.0 => format!("up {}", short(-drop)),
        0.0.. => format!("down {}", short(drop)),
        _ => "not defined".into(),
    }
}

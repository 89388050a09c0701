//! The way down from every point, and the curve that follows it.

mod curve;
pub mod field;

use figure::prelude::*;

pub static TOPIC: Topic =
    Topic { name: "flow", instruments: &[&field::FIELD, &curve::FLOW], ..Topic::BLANK };

//! The choice of a rule other than plain descent, and its arithmetic.

pub mod method;
mod working;

use crate::descent::panels::update::Working;
use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "rules",
    instruments: &[&method::METHOD],
    offers: &[&Working(working::markup)],
    ..Topic::BLANK
};

//! Rules other than plain descent, and schedules: their keys, their controls and their arithmetic.

mod keys;
pub mod method;
mod momentum;
mod rates;
mod settings;
mod text;
mod working;

pub use keys::{IN_PINS, OPTIMIZER, SCHEDULE, SYMBOL, read_schedule};
pub use momentum::HIGHEST_MOMENTUM;

use crate::descent::panels::update::Working;
use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "rules",
    keys: &[
        &keys::RULE,
        &OPTIMIZER,
        &keys::SETTINGS[0],
        &keys::SETTINGS[1],
        &keys::SETTINGS[2],
        &keys::SETTINGS[3],
        &keys::SETTINGS[4],
        &SCHEDULE,
        &SYMBOL,
    ],
    instruments: &[
        &method::METHOD,
        &method::RULE_MENU,
        &method::SCHEDULE_MENU,
        &settings::SETTINGS,
        &text::TEXT,
        &momentum::MOMENTUM,
        &rates::RATES_BY_STEP,
    ],
    offers: &[&Working(working::markup), &keys::IN_PINS],
    ..Topic::BLANK
};

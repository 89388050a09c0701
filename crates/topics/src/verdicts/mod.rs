//! The verdict engine, for `descent` to call. It is a topic so that a lesson can do without it.

use crate::descent::Judge;
use analysis::verdict::{Outcome, Verdict};
use figure::Topic;

pub static TOPIC: Topic = Topic {
    name: "verdicts",
    offers: &[&Judge { outcome: Outcome::of, beside: Verdict::beside }],
    ..Topic::BLANK
};

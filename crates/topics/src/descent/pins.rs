//! Runs kept for comparison, as text.
//!
//! A pin is a rate, then whatever it does not share with the present run, between colons:
//! `0.25`, `0.1:adam`, `0.01:momentum(0.8):cosine:-1,1`.

use super::rule_text::{read_rule, read_schedule, write_rule};
use super::{dimension, setup, setup_mut};
use figure::prelude::*;
use optim::{Method, Rate, Rule, Schedule};

pub const MAX_PINS: usize = 5;

pub static PINS: Key =
    Key::new("pins", Phase::View, read, |scene| values::unless_empty(write(&setup(scene).pins)));

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pin {
    pub rate: Rate,
    /// Each of these follows the present run where it is None.
    pub rule: Option<(Rule, Schedule)>,
    pub start: Option<Point>,
}

impl Pin {
    pub fn method(&self, scene: &Scene) -> Method {
        let (rule, schedule) = self.rule.unwrap_or((setup(scene).rule, setup(scene).schedule));
        Method { rule, schedule, rate: self.rate, steps: setup(scene).steps }
    }
}

fn read_pin(text: &str, scene: &Scene) -> Result<Pin, String> {
    let mut parts = text.split(':').map(str::trim);
    let mut pin = Pin {
        rate: Rate::new(values::number(parts.next().unwrap_or_default())?)?,
        rule: None,
        start: None,
    };
    for part in parts {
        let (rule, schedule) = pin.rule.unwrap_or_default();
        match read_schedule(part) {
            Ok(schedule) => pin.rule = Some((rule, schedule)),
            Err(_) if part.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                pin.rule = Some((read_rule(part)?, schedule))
            }
            Err(_) => {
                pin.start = Some(Point::new(&values::exactly(dimension(scene), "its start", part)?))
            }
        }
    }
    pin.method(scene).checked().map(|_| pin)
}

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let separators: &[char] = if text.contains(':') { &[';'] } else { &[';', ','] };
    let pins: Vec<&str> = text.split(separators).filter(|pin| !pin.trim().is_empty()).collect();
    if pins.len() > MAX_PINS {
        return Err(format!("At most {MAX_PINS} runs can be pinned.").into());
    }
    let pins = pins.into_iter().map(|pin| read_pin(pin, scene)).collect::<Result<_, _>>()?;
    store(&mut setup_mut(scene).pins, pins)
}

fn write(pins: &[Pin]) -> String {
    let text = |pin: &Pin| {
        let mut parts = vec![exact(pin.rate.get())];
        parts.extend(pin.rule.map(|(rule, _)| write_rule(rule)));
        parts.extend(pin.rule.filter(|it| it.1 != Schedule::None).map(|it| it.1.name().into()));
        parts.extend(pin.start.map(|start| values::write_numbers(&start)));
        parts.join(":")
    };
    pins.iter().map(text).collect::<Vec<_>>().join(";")
}

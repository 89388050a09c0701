//! Runs kept for comparison, as text.
//!
//! A pin is a rate, then whatever it does not share with the present run, between colons:
//! `0.25`, `0.1:adam`, `0.01:momentum(0.8):cosine:-1,1`, `0.1:batch(4)`.

use super::{Launcher, dimension, setup, setup_mut};
use figure::prelude::*;
use optim::{Method, Rate, Rule, Schedule};
use std::rc::Rc;

pub const MAX_PINS: usize = 5;

pub static PINS: Key =
    Key::new("pins", Phase::View, read, |scene| values::unless_empty(write(scene)));

#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    pub rate: Rate,
    /// Each of these follows the present run where it is None.
    pub rule: Option<(Rule, Schedule)>,
    pub start: Option<Point>,
    /// Those of [`Chance::keys`] for which it does not.
    pub own: Vec<Setting>,
}

/// Offered by the topic that knows rules and schedules by name: the parts of a pin that give them.
pub struct MethodParts {
    pub read: fn(&str, &mut (Rule, Schedule)) -> Result<(), String>,
    pub write: fn(&Rule, &Schedule) -> Vec<String>,
}

/// Offered by the topic whose settings, such as a batch size, each run may have for itself.
pub struct Chance {
    pub keys: &'static [&'static Key],
    /// Their values in a scene, as far as they have a meaning there.
    pub settings: fn(&Scene) -> Vec<Setting>,
    /// A few words on each, in the same order.
    pub words: fn(&Scene) -> Vec<String>,
    /// For the run of this number, which has this scene.
    pub launcher: fn(&Figure, usize, &Scene) -> Rc<Launcher>,
}

impl Pin {
    pub fn method(&self, scene: &Scene) -> Method {
        let present = || (setup(scene).rule.clone(), setup(scene).schedule.clone());
        let (rule, schedule) = self.rule.clone().unwrap_or_else(present);
        Method { rule, schedule, rate: self.rate, steps: setup(scene).steps }
    }

    /// `scene` with its own settings, which were checked as they were read.
    pub fn scene(&self, scene: &Scene) -> Scene {
        let mut own = scene.clone();
        self.own.iter().for_each(|setting| _ = apply(&mut own, setting));
        own
    }
}

fn chance_key(scene: &Scene, name: &str) -> Option<&'static Key> {
    scene.offer::<Chance>()?.keys.iter().copied().find(|key| key.name == name)
}

fn apply(scene: &mut Scene, (name, value): &Setting) -> Result<(), Refusal> {
    chance_key(scene, name).map_or(Ok(()), |key| (key.read)(scene, value))
}

/// The pieces between those `separators` that are in no round bracket.
fn split<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let mut depth = 0;
    let is_separator = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && separators.contains(&c)
    };
    text.split(is_separator).map(str::trim).collect()
}

fn read_pin(text: &str, scene: &Scene) -> Result<Pin, Refusal> {
    let parts = split(text, &[':']);
    let mut pin = Pin {
        rate: Rate::new(values::number(parts[0])?)?,
        rule: None,
        start: None,
        own: Vec::new(),
    };
    for &part in &parts[1..] {
        let call = part.strip_suffix(')').and_then(|part| part.split_once('('));
        if let Some((name, value)) = call.filter(|call| chance_key(scene, call.0).is_some()) {
            apply(&mut scene.clone(), pin.own.push_mut((name.into(), value.into())))?;
        } else if let Some(parts) = scene
            .offer::<MethodParts>()
            .filter(|_| part.starts_with(|c: char| c.is_ascii_alphabetic()))
        {
            (parts.read)(part, pin.rule.get_or_insert_default())?;
        } else {
            pin.start = Some(Point::new(&values::exactly(dimension(scene), "its start", part)?));
        }
    }
    Ok(pin.method(scene).checked().map(|_| pin)?)
}

fn read(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let mut pins = split(text, if text.contains(':') { &[';'] } else { &[';', ','] });
    pins.retain(|pin| !pin.is_empty());
    if pins.len() > MAX_PINS {
        return Err(format!("At most {MAX_PINS} runs can be pinned.").into());
    }
    let pins = pins.into_iter().map(|pin| read_pin(pin, scene)).collect::<Result<_, _>>()?;
    store(&mut setup_mut(scene).pins, pins)
}

fn write(scene: &Scene) -> String {
    let text = |pin: &Pin| {
        let mut parts = vec![exact(pin.rate.get())];
        if let Some(((rule, schedule), method)) =
            pin.rule.as_ref().zip(scene.offer::<MethodParts>())
        {
            parts.extend((method.write)(rule, schedule));
        }
        parts.extend(pin.own.iter().map(|(name, value)| format!("{name}({value})")));
        parts.extend(pin.start.map(|start| values::write_numbers(&start)));
        parts.join(":")
    };
    setup(scene).pins.iter().map(text).collect::<Vec<_>>().join(";")
}

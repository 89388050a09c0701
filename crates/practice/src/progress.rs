//! A student's work as a list of named entries, and the text that stores it.
//!
//! Nothing here says what is right. Answers are kept as they were given, and marked when read.

use crate::kinds::{Kind, Posed};
use crate::question::Standing;
use figure::{Setting, link};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress(pub(crate) Vec<Setting>);

/// Changes are applied to whatever is stored at that moment, so two tabs do not undo each other.
#[derive(Clone, Debug)]
pub enum Change {
    Add(String, String),
    Set(String, String),
}

/// The version of a format, from the entry that names both.
pub(crate) fn check_format(settings: &[Setting], format: &str, latest: u8) -> Result<u8, String> {
    let version =
        link::value(settings, format).ok_or(format!("This is not a Downhill {format}."))?;
    let known = version.parse().ok().filter(|version| (1..=latest).contains(version));
    known.ok_or(format!(
        "This {format} is in an unknown format, so it may come from a later Downhill."
    ))
}

pub(crate) fn format_entry(format: &str, version: u8) -> Setting {
    (format.into(), version.to_string())
}

/// The name of one part of one question.
pub fn slot(posed: &Posed, part: usize) -> String {
    format!("{}.{part}", posed.id)
}

impl Progress {
    pub fn read(text: &str) -> Result<Self, String> {
        let mut entries = link::read(text);
        check_format(&entries, "progress", 1)?;
        entries.retain(|(key, _)| key != "progress");
        Ok(Self(entries))
    }

    pub fn write(&self) -> String {
        link::write(&[&[format_entry("progress", 1)], &self.0[..]].concat())
    }

    pub fn apply(&mut self, change: &Change) {
        let (Change::Add(key, value) | Change::Set(key, value)) = change;
        if matches!(change, Change::Set(..)) {
            self.0.retain(|entry| entry.0 != *key);
        }
        self.0.push((key.clone(), value.clone()));
    }

    /// Sets each of the other's entries.
    pub fn take_in(&mut self, other: &Self) {
        other.0.iter().cloned().for_each(|(key, value)| self.apply(&Change::Set(key, value)));
    }

    pub fn all(&self, key: &str) -> Vec<&str> {
        self.0.iter().filter(|entry| entry.0 == key).map(|entry| entry.1.as_str()).collect()
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.all(key).pop()
    }

    pub fn tries(&self, slot: &str) -> Vec<&str> {
        self.all(&format!("try.{slot}"))
    }

    /// What stands in a part's field, checked or not.
    pub fn draft(&self, slot: &str) -> Option<&str> {
        self.get(&format!("draft.{slot}"))
    }

    pub fn standings(&self, posed: &Posed) -> Vec<Standing> {
        let parts = posed.question.parts.iter().enumerate();
        parts.map(|(index, part)| part.standing(&self.tries(&slot(posed, index)))).collect()
    }

    pub fn is_solved(&self, posed: &Posed) -> bool {
        self.standings(posed).iter().all(|&standing| standing >= Standing::Right)
    }

    pub fn has_seen_solution(&self, posed: &Posed) -> bool {
        self.get(&format!("seen.{}", posed.id)).is_some()
    }

    /// The seed of the question of this kind that is being practised.
    pub fn seed(&self, kind: &Kind) -> Option<u32> {
        self.get(&format!("seed.{}", kind.name))?.parse().ok()
    }

    /// How many questions of this kind were solved without a look at the solution.
    pub fn solved_count(&self, kind: &Kind) -> usize {
        self.all(&format!("solved.{}", kind.name)).len()
    }

    /// The link of each homework that this teacher handed out and when, the earliest first.
    pub fn handed_out(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|(key, time)| Some((key.strip_prefix("handed.")?, time.as_str())))
    }

    /// The changes that checking `answer` makes.
    pub fn attempt(&self, posed: &Posed, part: usize, answer: &str) -> Vec<Change> {
        let (slot, mut after) = (slot(posed, part), self.clone());
        let mut changes = vec![Change::draft(&slot, answer)];
        if self.tries(&slot).last() != Some(&answer) {
            changes.push(Change::Add(format!("try.{slot}"), answer.into()));
        }
        changes.iter().for_each(|change| after.apply(change));
        if after.is_solved(posed) && !self.is_solved(posed) && !self.has_seen_solution(posed) {
            changes.push(Change::Add(format!("solved.{}", posed.kind.name), posed.id.clone()));
        }
        changes
    }
}

impl Change {
    pub fn draft(slot: &str, text: &str) -> Self {
        Self::Set(format!("draft.{slot}"), text.into())
    }

    pub fn seed(kind: &Kind, seed: u32) -> Self {
        Self::Set(format!("seed.{}", kind.name), seed.to_string())
    }

    pub fn hand_out(fragment: &str, time: String) -> Self {
        Self::Set(format!("handed.{fragment}"), time)
    }

    pub fn see_solution(posed: &Posed) -> Self {
        Self::Set(format!("seen.{}", posed.id), String::new())
    }
}

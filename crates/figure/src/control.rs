//! What a button, field, menu or slider does: it sets a [`Key`], or performs a [`Verb`].

use crate::{Figure, Key};

pub trait Control {
    /// What the page holds in `data-do`, and gives back to [`Figure::act`].
    fn name(&self) -> String;
    /// The key whose lock disables it.
    fn key(&self) -> Option<&Key>;
}

/// An action that is more than setting one key. Its instrument must list it.
pub struct Verb {
    pub name: &'static str,
    /// Takes the control's index and its value.
    pub perform: fn(&mut Figure, usize, &str),
    sets: Option<&'static Key>,
}

impl Verb {
    pub const fn new(name: &'static str, perform: fn(&mut Figure, usize, &str)) -> Self {
        Self { name, perform, sets: None }
    }

    /// One that only a browser can carry out, such as saving a file. The host has a table of them.
    pub const fn for_host(name: &'static str) -> Self {
        Self::new(name, |_, _, _| {})
    }

    pub const fn locked_by(self, key: &'static Key) -> Self {
        Self { sets: Some(key), ..self }
    }

    /// For one of several controls that share this verb.
    pub fn at(&self, index: usize) -> impl Control {
        (self, index)
    }
}

impl Control for Key {
    fn name(&self) -> String {
        self.name.into()
    }

    fn key(&self) -> Option<&Key> {
        Some(self)
    }
}

impl Control for Verb {
    fn name(&self) -> String {
        self.name.into()
    }

    fn key(&self) -> Option<&Key> {
        self.sets
    }
}

impl Control for (&Verb, usize) {
    fn name(&self) -> String {
        format!("{}.{}", self.0.name, self.1)
    }

    fn key(&self) -> Option<&Key> {
        self.0.sets
    }
}

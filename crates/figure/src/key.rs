//! A key: one named value of a scene, as links, attributes, lesson blocks and controls give it.

use crate::Scene;
use formula::FormulaError;

/// A key and its value, as text.
pub type Setting = (String, String);

pub struct Key {
    pub name: &'static str,
    pub phase: Phase,
    /// After a refusal the scene's parts are put back as they were.
    pub read: fn(&mut Scene, &str) -> Result<(), Refusal>,
    /// None where leaving the key out says the same.
    pub write: fn(&Scene) -> Option<String>,
    /// A refused formula is work, and stays in its field until it is mended, even one from a link.
    pub is_formula: bool,
    /// The key that writes its value, where that is another. That key's lock holds it too.
    pub written_by: Option<&'static Key>,
}

/// Keys are read and written phase by phase, so each may rely on those of earlier phases.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// What must be known before the problem is read.
    First,
    /// Each of these poses the problem, so a scene takes only one.
    Source,
    /// What alters the problem.
    Problem,
    Run,
    View,
    /// What a tab keeps through a reload, and a link neither carries nor sets.
    Private,
}

impl Key {
    pub const fn new(
        name: &'static str,
        phase: Phase,
        read: fn(&mut Scene, &str) -> Result<(), Refusal>,
        write: fn(&Scene) -> Option<String>,
    ) -> Self {
        Self { name, phase, read, write, is_formula: false, written_by: None }
    }

    pub const fn of_formula(self) -> Self {
        Self { is_formula: true, ..self }
    }
}

/// Ends a key's `read` by putting its value in place.
pub fn store<T>(place: &mut T, value: T) -> Result<(), Refusal> {
    *place = value;
    Ok(())
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// Why a setting or an action was not taken.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// Empty where the reader used a control, and not a key.
    pub key: String,
    pub message: String,
    /// The place of a mistake in a formula, in UTF-16 units.
    pub span: Option<[usize; 2]>,
}

impl Refusal {
    pub fn of_key(key: &str, message: String) -> Self {
        Self { key: key.into(), message, span: None }
    }
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self::of_key("", message)
    }
}

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        Self::of_key("", message.into())
    }
}

impl From<FormulaError> for Refusal {
    fn from(error: FormulaError) -> Self {
        Self { span: Some(error.span), ..error.message.into() }
    }
}

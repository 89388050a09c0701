//! A mistake in a formula, and its place.

use thiserror::Error;

/// From and to, in UTF-16 units, as a browser counts the characters of a field.
pub type Span = [usize; 2];

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{message}")]
pub struct FormulaError {
    pub message: String,
    /// From and to, in UTF-16 units.
    pub span: [usize; 2],
}

pub const TOO_LONG: &str = "This formula is too long: the limit is 10,000 characters.";
pub const TOO_DEEP: &str = "This formula is nested too deeply: the limit is 100 levels.";
pub const TOO_MANY_VARIABLES: &str = "There are too many variables: the limit is 8.";

impl FormulaError {
    /// Whether the formula is refused for its size, and may have no mistake in it.
    pub fn is_past_limit(&self) -> bool {
        [TOO_LONG, TOO_DEEP, TOO_MANY_VARIABLES].contains(&self.message.as_str())
    }
}

pub type Result<T, E = FormulaError> = std::result::Result<T, E>;

pub fn refuse<T>(span: Span, message: impl Into<String>) -> Result<T> {
    Err(FormulaError { message: message.into(), span })
}

pub fn whole(text: &str) -> Span {
    [0, text.encode_utf16().count()]
}

/// The piece of `text` under `span`, to quote in a message.
pub fn excerpt(text: &str, [from, to]: Span) -> String {
    let mut position = 0;
    let inside = |c: &char| {
        position += c.len_utf16();
        from < position && position <= to
    };
    text.chars().filter(inside).collect()
}

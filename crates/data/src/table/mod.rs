//! Tables as people save them. `docs/reference/tables.md` says what is read and how.
//!
//! The first lines settle the separator (`separator`) and the header (`header`). The rows
//! (`records`) are then passed over twice: to learn how each column writes its numbers
//! (`convention`), and to read them (`numeral`). Last, totals below the rows are dropped (`footer`).

mod column;
mod convention;
mod footer;
mod header;
mod numeral;
mod other_formats;
mod printed;
mod reader;
mod records;
mod selection;
mod separator;
mod warnings;
mod words;

pub use column::{Cell, Column, Values};
pub use reader::{Progress, Reader};
pub use selection::{Class, MAX_CLASSES, Selection};

pub const MAX_BYTES: usize = 20 << 20;
pub const MAX_ROWS: usize = 200_000;
pub const MAX_COLUMNS: usize = 2_000;

/// The refusal past [`MAX_BYTES`], for a caller who knows a file's size before reading it.
pub const TOO_LARGE: &str =
    "This is too large to open: the limit is 20 MB. Save fewer rows or columns and try again.";

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// At least one. Their names differ, and each has a cell for every row.
    pub columns: Vec<Column>,
    /// At least one.
    pub rows: usize,
    /// Sentences on what was skipped or assumed. A clean file has none.
    pub notes: Vec<String>,
}

/// Reads all of `text` at once. A [`Reader`] does the same in short turns.
pub fn read(text: &str) -> Result<Table, String> {
    if text.len() > MAX_BYTES {
        return Err(TOO_LARGE.into());
    }
    let mut reader = Reader::new(text.into())?;
    loop {
        if let Progress::Done(table) = reader.advance()? {
            return Ok(table);
        }
    }
}

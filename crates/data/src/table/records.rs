//! Text is cut into records, and records into cells.

use super::MAX_COLUMNS;
use csv_core::{ReadFieldResult, ReaderBuilder};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Byte(u8),
    /// A run of at least this many spaces.
    Spaces(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Where it starts in the file.
    pub offset: usize,
    /// Whether a quotation mark opened a cell and swallowed the lines after it.
    pub has_open_quote: bool,
    /// For cells set apart by spaces, the characters of the line that each covers.
    pub spans: Vec<[usize; 2]>,
    text: String,
    ends: Vec<usize>,
}

impl Record {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Empty past the last cell.
    pub fn cell(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        &self.text[self.start(index)..end]
    }

    fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    pub fn insert_empty_cell(&mut self, index: usize) {
        self.ends.insert(index, self.start(index));
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.cell(index))
    }

    /// Whether it is empty, a rule drawn in dashes, or the fence of a Markdown code block.
    pub fn is_blank(&self) -> bool {
        let is_rule = || self.text.bytes().all(|byte| b"-=:+".contains(&byte));
        self.text.is_empty()
            || self.text.starts_with("```")
            || is_rule() && (self.cells()).any(|cell| cell.len() >= 3)
    }

    pub fn is_comment(&self) -> bool {
        self.cell(0).starts_with("# ") || self.cell(0) == "#"
    }

    /// One cell past the limit is enough to show that there are too many.
    fn push(&mut self, cell: &str) {
        if self.len() <= MAX_COLUMNS {
            let is_padding = |c: char| c.is_whitespace() || matches!(c, '\0' | '\x1a' | '\u{feff}');
            self.text += cell.trim_matches(is_padding);
            self.ends.push(self.text.len());
        }
    }

    fn restart(&mut self, offset: usize) {
        (self.offset, self.has_open_quote) = (offset, false);
        self.spans.clear();
        self.text.clear();
        self.ends.clear();
    }

    /// Becomes the line at `offset`, cut at runs of `gap` spaces. Returns where the line ends.
    pub fn split_at_spaces(&mut self, text: &str, offset: usize, gap: usize) -> usize {
        self.restart(offset);
        let line = line_at(text, offset);
        let (mut rest, mut column) = (line, 0);
        while self.len() <= MAX_COLUMNS {
            let cell = rest.trim_start_matches([' ', '\t']);
            if cell.is_empty() {
                break;
            }
            let quoted = cell.strip_prefix('"').and_then(|inside| inside.split_once('"'));
            let (content, after) = quoted.unwrap_or_else(|| {
                let bytes = cell.as_bytes();
                let ends =
                    |&at: &usize| bytes[at] == b'\t' || bytes[at..].starts_with(&b"  "[..gap]);
                cell.split_at((0..cell.len()).find(ends).unwrap_or(cell.len()))
            });
            let from = column + rest.len() - cell.len();
            column = from + cell[..cell.len() - after.len()].chars().count();
            self.spans.push([from, column]);
            self.push(content);
            rest = after;
        }
        offset + line.len()
    }
}

/// A place in a text, which each call is given anew.
pub struct Records {
    pub offset: usize,
    separator: Separator,
    parser: Box<csv_core::Reader>,
    field: Vec<u8>,
}

impl Records {
    pub fn new(separator: Separator, offset: usize) -> Self {
        let byte = if let Separator::Byte(byte) = separator { byte } else { b' ' };
        let parser = Box::new(ReaderBuilder::new().delimiter(byte).build());
        Self { offset, separator, parser, field: vec![0; 256] }
    }

    /// Fills `record`, or returns false at the end of the text.
    pub fn next(&mut self, text: &str, record: &mut Record) -> bool {
        self.skip(text, b"\r\n");
        if self.offset == text.len() {
            return false;
        }
        match self.separator {
            Separator::Spaces(gap) => self.offset = record.split_at_spaces(text, self.offset, gap),
            Separator::Byte(_) => {
                record.restart(self.offset);
                while self.read_cell(text, record) {}
            }
        }
        true
    }

    fn skip(&mut self, text: &str, bytes: &[u8]) {
        let rest = text.as_bytes()[self.offset..].iter();
        self.offset += rest.take_while(|byte| bytes.contains(byte)).count();
    }

    /// Returns whether the record goes on.
    fn read_cell(&mut self, text: &str, record: &mut Record) -> bool {
        // The parser honours a quotation mark only as a cell's very first byte.
        self.skip(text, b" ");
        let (bytes, start, mut length) = (text.as_bytes(), self.offset, 0);
        if record.len() == 0 && matches!(bytes.get(start), None | Some(b'\r' | b'\n')) {
            return false;
        }
        let goes_on = loop {
            let (result, read, written) =
                self.parser.read_field(&bytes[self.offset..], &mut self.field[length..]);
            self.offset += read;
            length += written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.field.resize(2 * length, 0),
                ReadFieldResult::Field { record_end } => break !record_end,
                ReadFieldResult::End => break false,
            }
        };
        let field = &self.field[..length];
        if field.iter().any(|byte| b"\r\n".contains(byte)) {
            let written = bytes[start..self.offset - usize::from(goes_on)].trim_ascii_end();
            let quotes = written.iter().filter(|&&byte| byte == b'"').count();
            record.has_open_quote |= quotes % 2 == 1 || !written.ends_with(b"\"");
        }
        record.push(str::from_utf8(field).unwrap_or_default());
        goes_on
    }
}

/// The number of the line that holds `offset`, as an editor counts.
pub fn line_number(text: &str, offset: usize) -> usize {
    let bytes = text.as_bytes();
    let ends_line =
        |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
    1 + (0..offset).filter(ends_line).count()
}

/// The start of the line or cell `text`, in quotation marks.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let line = line_at(text, 0);
    match line.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("“{}…”", &line[..end]),
        None => format!("“{line}”"),
    }
}

/// From `offset` to the end of its line.
pub fn line_at(text: &str, offset: usize) -> &str {
    text[offset..].split(['\n', '\r']).next().unwrap_or_default()
}

//! Reading in short turns, so that a page can show progress between them.

use super::column::{Cell, Column, Values};
use super::convention::{CellTally, Convention, settle};
use super::header::{self, Header};
use super::numeral::is_number;
use super::other_formats::refuse_other_formats;
use super::records::{Record, Records, Separator, line_at, line_number, quoted};
use super::separator::FirstLines;
use super::{MAX_BYTES, MAX_COLUMNS, MAX_ROWS, TOO_LARGE, Table, footer, printed, warnings, words};
use std::mem::{replace, take};

/// The work of one turn, in bytes passed and cells made.
const TURN: usize = 1 << 17;

#[derive(Debug)]
pub enum Progress {
    /// The share that is done, rising from 0 to 1.
    Reading(f64),
    Done(Table),
}

pub struct Reader {
    text: String,
    separator: Separator,
    header: Header,
    /// The header's names, made distinct, with numbers for those that it lacks.
    names: Vec<String>,
    records: Records,
    record: Record,
    rows: usize,
    short_rows: usize,
    /// For each column, what the first pass has seen.
    tallies: Vec<CellTally>,
    /// What the second pass has read. Empty until it begins.
    columns: Vec<(Convention, Values)>,
    is_over: bool,
}

impl Reader {
    pub fn new(mut text: String) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(TOO_LARGE.into());
        }
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        refuse_other_formats(&text)?;
        let text = printed::as_cells(&text).unwrap_or(text);
        let head = FirstLines::of(&text);
        let header = header::find(&text, &head)?;
        Ok(Self {
            separator: head.separator,
            names: distinct(&header.names),
            records: Records::new(head.separator, header.body),
            record: Record::default(),
            rows: 0,
            short_rows: 0,
            tallies: vec![CellTally::default(); header.names.len()],
            columns: Vec::new(),
            is_over: false,
            header,
            text,
        })
    }

    /// A few milliseconds of work. After `Done` or an error, every call is an error.
    pub fn advance(&mut self) -> Result<Progress, String> {
        if replace(&mut self.is_over, true) {
            return Err("This table has been read already.".into());
        }
        let (start, mut cells) = (self.records.offset, 0);
        while self.records.offset - start + cells < TURN {
            if !self.records.next(&self.text, &mut self.record) {
                if !self.columns.is_empty() {
                    return Ok(Progress::Done(self.finish()));
                }
                self.start_second_pass()?;
                break;
            } else if self.is_row()? {
                self.take_row()?;
                cells += self.names.len();
            }
        }
        self.is_over = false;
        let passes_done = f64::from(!self.columns.is_empty());
        Ok(Progress::Reading(
            (passes_done + self.records.offset as f64 / self.text.len() as f64) / 2.0,
        ))
    }

    /// Whether the record in hand is a row. If so, its cells are matched with the columns.
    fn is_row(&mut self) -> Result<bool, String> {
        let (record, width) = (&self.record, self.names.len());
        if record.has_open_quote {
            return Err(self
                .complaint("opens a quotation mark that is never closed. Close it or remove it"));
        }
        if record.is_blank() || record.is_comment() && !self.may_be_numbered() {
            return Ok(false);
        }
        if matches!(self.separator, Separator::Spaces(_)) && record.len() != width {
            return self.align().map(|()| true);
        }
        if record.len() > MAX_COLUMNS || record.cells().skip(width).any(|it| !it.is_empty()) {
            let way_out = match self.separator {
                Separator::Byte(b',') => {
                    "If numbers have commas in them, save the table with semicolons or tabs \
                     between its cells. Otherwise name every column"
                }
                _ => "Name every column, or remove the extra cells",
            };
            let count = record.len();
            return Err(self.complaint(&format!(
                "has {count} cells, but the table's first line has {width}. {way_out}"
            )));
        }
        Ok(true)
    }

    /// Whether a record that starts like a comment is a row with a label such as “# 1”.
    fn may_be_numbered(&self) -> bool {
        matches!(self.separator, Separator::Byte(_))
            && self.record.len() == self.names.len()
            && self.record.cell(0).ends_with(|c: char| c.is_ascii_digit())
    }

    /// Where spaces set cells apart, only its position tells the column of a cell beside a gap.
    fn align(&mut self) -> Result<(), String> {
        let (offset, width) = (self.record.offset, self.names.len());
        for gap in [1, 2] {
            self.record.split_at_spaces(&self.text, offset, gap);
            // Cut at every space, “New York” could pass for two cells in a row that lacks one.
            let splits_words = gap == 1
                && self.separator != Separator::Spaces(1)
                && !self.record.cells().all(is_number);
            if self.record.len() == width && !splits_words {
                return Ok(());
            }
        }
        let (names, mut column) = (&self.header.spans, 0);
        let has_positions = names.len() == width && !line_at(&self.text, offset).contains('\t');
        for [from, to] in take(&mut self.record.spans) {
            while names.get(column).is_some_and(|name| name[1] <= from) {
                self.record.insert_empty_cell(column);
                column += 1;
            }
            let overlaps = |column: usize| names.get(column).is_some_and(|name| name[0] < to);
            if !has_positions || !overlaps(column) || overlaps(column + 1) {
                return Err(self.complaint(&format!(
                    "does not line up with the table's {width} columns. Write NA in each empty \
                     cell, or put commas or tabs between the cells"
                )));
            }
            column += 1;
        }
        (column..width).for_each(|column| self.record.insert_empty_cell(column));
        Ok(())
    }

    fn complaint(&self, fault: &str) -> String {
        let offset = self.record.offset;
        let line = quoted(&self.text[offset..]);
        format!("Line {}, {line}, {fault}.", line_number(&self.text, offset))
    }

    fn take_row(&mut self) -> Result<(), String> {
        let record = &self.record;
        if !self.columns.is_empty() {
            for (column, (convention, values)) in self.columns.iter_mut().enumerate() {
                values.push(convention.read(record.cell(column)));
            }
            return Ok(());
        }
        self.rows += 1;
        if self.rows > MAX_ROWS {
            return Err("This table has too many rows: the limit is 200,000.".into());
        }
        // Only rows that stop short can hold more cells than bytes.
        if self.rows * self.names.len() > MAX_BYTES {
            return Err("This table has too many cells: the limit is 20 million.".into());
        }
        let mut unreached = self.header.names.iter().skip(record.len());
        self.short_rows += usize::from(unreached.any(|name| !name.is_empty()));
        for (column, tally) in self.tallies.iter_mut().enumerate() {
            tally.note(record.cell(column), record.offset);
        }
        Ok(())
    }

    fn start_second_pass(&mut self) -> Result<(), String> {
        if self.rows == 0 {
            return Err("This table has no rows: it holds only one line of names.".into());
        }
        let notes = &mut self.header.notes;
        for convention in settle(&self.text, self.separator, &self.names, &self.tallies, notes)? {
            self.columns.push((convention, Values::with_capacity(self.rows)));
        }
        self.records = Records::new(self.separator, self.header.body);
        Ok(())
    }

    fn finish(&mut self) -> Table {
        let (notes, columns) = (take(&mut self.header.notes), take(&mut self.columns));
        let mut table = Table { columns: Vec::new(), rows: self.rows, notes };
        let names = take(&mut self.names).into_iter().zip(&self.header.names);
        let is_void = |values: &Values| values.missing_count() == values.len();
        let has_header = self.header.names.iter().any(|name| !name.is_empty());
        let all_void = columns.iter().all(|column| is_void(&column.1));
        for ((name, written), (_, values)) in names.zip(columns) {
            if !written.is_empty() || !is_void(&values) || all_void {
                let labels_rows =
                    table.columns.is_empty() && has_header && are_labels(written, &values);
                table.columns.push(Column { name, values, labels_rows });
            }
        }
        footer::remove(&mut table);
        warnings::add(&mut table, self.short_rows, &self.text);
        table
    }
}

/// Whether a first column only tells the rows apart.
fn are_labels(name: &str, values: &Values) -> bool {
    let numbers = || values.iter().filter_map(Cell::number);
    let counts = || values.number_count() > 1 && numbers().is_sorted_by(|a, b| a + 1.0 == *b);
    (words::names_row_labels(name) || words::may_name_row_numbers(name) && counts())
        && numbers().all(|it| it.fract() == 0.0)
}

fn distinct(written: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (place, name) in (1..).zip(written) {
        let mut name = match name.as_str() {
            "" => format!("Column {place}"),
            name => name.replace("\r\n", " ").replace(['\r', '\n', '\t'], " "),
        };
        while names.contains(&name) {
            name += &format!(" ({place})");
        }
        names.push(name);
    }
    names
}

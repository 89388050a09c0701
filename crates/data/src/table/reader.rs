//! Reading in short turns, so that a page can show progress between them.

use super::column::{Cell, Column, Values};
use super::foreign::refuse_foreign;
use super::header::{self, Header};
use super::numeral::Numeral;
use super::records::{Record, Records, Separator, line_number, quoted};
use super::separator::Sample;
use super::survey::{Convention, Survey, settle};
use super::{MAX_BYTES, MAX_COLUMNS, MAX_ROWS, TOO_LARGE, Table, printed, remarks, words};
use std::mem::take;

/// The work of one turn, in bytes passed and cells made.
const TURN: usize = 1 << 17;

#[derive(Debug)]
pub enum Progress {
    /// The share that is done, rising from 0 to 1.
    Reading(f64),
    Done(Table),
}

enum Pass {
    Surveying(Vec<Survey>),
    Reading(Vec<(Convention, Values)>),
    Over,
}

pub struct Reader {
    text: String,
    separator: Separator,
    header: Header,
    /// The header's names, made distinct, with numbers for those that it lacks.
    names: Vec<String>,
    records: Records,
    record: Record,
    /// For a row with gaps in an aligned table, the record's cell for each column.
    places: Vec<usize>,
    rows: usize,
    short_rows: usize,
    pass: Pass,
}

impl Reader {
    pub fn new(mut text: String) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(TOO_LARGE.into());
        }
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        refuse_foreign(&text)?;
        let text = printed::as_cells(&text).unwrap_or(text);
        let sample = Sample::of(&text);
        let header = header::find(&text, &sample)?;
        Ok(Self {
            separator: sample.separator,
            names: distinct(&header.names),
            records: Records::new(sample.separator, header.body),
            record: Record::default(),
            places: Vec::new(),
            rows: 0,
            short_rows: 0,
            pass: Pass::Surveying(vec![Survey::default(); header.names.len()]),
            header,
            text,
        })
    }

    /// A few milliseconds of work. After `Done` or an error, every call is an error.
    pub fn advance(&mut self) -> Result<Progress, String> {
        let mut pass = std::mem::replace(&mut self.pass, Pass::Over);
        let (start, mut cells, mut is_through) = (self.records.offset, 0, false);
        while !is_through && self.records.offset - start + cells < TURN {
            is_through = !self.records.next(&self.text, &mut self.record);
            if !is_through && self.is_row()? {
                self.take_row(&mut pass)?;
                cells += self.names.len();
            }
        }
        let share = self.records.offset as f64 / self.text.len() as f64 / 2.0;
        let (pass, share) = match pass {
            Pass::Surveying(surveys) if is_through => (self.start_reading(&surveys)?, share),
            Pass::Reading(columns) if is_through => {
                return Ok(Progress::Done(self.finish(columns)));
            }
            Pass::Surveying(_) => (pass, share),
            Pass::Reading(_) => (pass, 0.5 + share),
            Pass::Over => return Err("This table has been read already.".into()),
        };
        self.pass = pass;
        Ok(Progress::Reading(share))
    }

    /// Whether the record in hand is a row. If so, its cells are matched with the columns.
    fn is_row(&mut self) -> Result<bool, String> {
        let (record, width) = (&self.record, self.names.len());
        self.places.clear();
        if record.has_open_quote {
            return Err(self
                .complaint("opens a quotation mark that is never closed. Close it or remove it"));
        }
        if record.is_blank() || record.is_comment() && !self.may_be_numbered() {
            return Ok(false);
        }
        if matches!(self.separator, Separator::Spaces(_)) && record.len() != width {
            return self.align();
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
    fn align(&mut self) -> Result<bool, String> {
        let (offset, width) = (self.record.offset, self.names.len());
        for gap in [1, 2] {
            self.record.split_at_spaces(&self.text, offset, gap);
            // Cut at every space, “New York” could pass for two cells in a row that lacks one.
            let splits_words = gap == 1
                && self.separator != Separator::Spaces(1)
                && !self.record.cells().all(|cell| Numeral::of(cell).is_some());
            if self.record.len() == width && !splits_words {
                return Ok(true);
            }
        }
        self.places.resize(width, usize::MAX);
        let line = self.text[offset..].split(['\r', '\n']).next();
        let has_positions =
            self.header.spans.len() == width && !line.is_some_and(|it| it.contains('\t'));
        let mut column = 0;
        for (index, &[from, to]) in self.record.spans.iter().enumerate() {
            let names = &self.header.spans;
            column += names[column..].iter().take_while(|name| name[1] <= from).count();
            let overlaps = |column: usize| names.get(column).is_some_and(|name| name[0] < to);
            if !has_positions || !overlaps(column) || overlaps(column + 1) {
                return Err(self.complaint(&format!(
                    "does not line up with the table's {width} columns. Write NA in each empty \
                     cell, or put commas or tabs between the cells"
                )));
            }
            self.places[column] = index;
            column += 1;
        }
        Ok(true)
    }

    fn complaint(&self, fault: &str) -> String {
        let offset = self.record.offset;
        let line = quoted(&self.text[offset..]);
        format!("Line {}, {line}, {fault}.", line_number(&self.text, offset))
    }

    fn take_row(&mut self, pass: &mut Pass) -> Result<(), String> {
        let cell = |column: usize| self.record.cell(*self.places.get(column).unwrap_or(&column));
        match pass {
            Pass::Surveying(surveys) => {
                self.rows += 1;
                if self.rows > MAX_ROWS {
                    return Err("This table has too many rows: the limit is 200,000.".into());
                }
                // Only rows that stop short can hold more cells than bytes.
                if self.rows * surveys.len() > MAX_BYTES {
                    return Err("This table has too many cells: the limit is 20 million.".into());
                }
                let is_cut_short = self.places.is_empty()
                    && self.header.names.iter().skip(self.record.len()).any(|it| !it.is_empty());
                self.short_rows += usize::from(is_cut_short);
                for (column, survey) in surveys.iter_mut().enumerate() {
                    survey.note(cell(column), self.record.offset);
                }
            }
            Pass::Reading(columns) => {
                for (column, (convention, values)) in columns.iter_mut().enumerate() {
                    values.push(convention.read(cell(column)));
                }
            }
            Pass::Over => {}
        }
        Ok(())
    }

    fn start_reading(&mut self, surveys: &[Survey]) -> Result<Pass, String> {
        if self.rows == 0 {
            return Err("This table has no rows: it holds only one line of names.".into());
        }
        let notes = &mut self.header.notes;
        let conventions = settle(&self.text, self.separator, &self.names, surveys, notes)?;
        self.records = Records::new(self.separator, self.header.body);
        let columns = conventions.into_iter().map(|it| (it, Values::with_capacity(self.rows)));
        Ok(Pass::Reading(columns.collect()))
    }

    fn finish(&mut self, columns: Vec<(Convention, Values)>) -> Table {
        let notes = take(&mut self.header.notes);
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
        remarks::conclude(&mut table, self.short_rows, &self.text);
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

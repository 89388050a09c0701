//! Which line names the columns, and where the rows begin.
//!
//! A header is told by its text above columns of numbers. Whatever stands above it is a title.

use super::numeral::{Mark, Numeral, is_number};
use super::records::{Record, Separator, line_at, line_number, quoted};
use super::separator::FirstLines;
use super::{MAX_COLUMNS, words};

/// A cell longer than this reads as a sentence rather than a name.
const LONGEST_NAME: usize = 24;

pub struct Header {
    /// One for each column, empty where the file gives none.
    pub names: Vec<String>,
    /// The characters that each name covers, in a table aligned with spaces.
    pub spans: Vec<[usize; 2]>,
    /// Where the first row starts.
    pub body: usize,
    pub notes: Vec<String>,
}

pub fn find(text: &str, head: &FirstLines) -> Result<Header, String> {
    let FirstLines { records, width, .. } = head;
    if records.is_empty() {
        return Err("There is no table here: the text is empty.".into());
    }
    if records.iter().any(|record| record.len() > MAX_COLUMNS) {
        return Err("This table has too many columns: the limit is 2,000.".into());
    }
    let evidence = Evidence::of(head);
    let line = |index: usize| line_number(text, records[index].offset);
    let named_by = evidence.header(text);
    let top = named_by.unwrap_or_else(|| evidence.first_row());
    let mut first_row = top + usize::from(named_by.is_some());
    let mut header = Header {
        names: vec![String::new(); *width],
        spans: records[top].spans.clone(),
        body: text.len(),
        notes: Vec::new(),
    };
    if top > 0 {
        let title = quoted(&text[records[0].offset..]);
        header.notes.push(format!("The table starts at line {}, below {title}.", line(top)));
    }
    if named_by.is_some() {
        header.take_names(text, top, head);
        if records[top].cells().any(is_number) {
            header.notes.push(format!(
                "Line {} was taken for the column names, though it holds numbers.",
                line(top)
            ));
        }
        if first_row + 1 < records.len() && evidence.is_units(&records[first_row]) {
            header.notes.push(format!("Line {} was skipped as a row of units.", line(first_row)));
            first_row += 1;
        }
    } else {
        refuse_split_numbers(text, head, top)?;
        header.notes.push("No line names the columns, so they are numbered.".into());
    }
    header.body = records.get(first_row).map_or(text.len(), |record| record.offset);
    Ok(header)
}

impl Header {
    fn take_names(&mut self, text: &str, index: usize, head: &FirstLines) {
        let (record, rows) = (&head.records[index], &head.records[index + 1..]);
        self.names = record.cells().map(String::from).collect();
        let is_spaced = matches!(head.separator, Separator::Spaces(_));
        // NumPy writes its header as a comment.
        if is_spaced && record.cell(0) == "#" && record.len() > head.width {
            self.names.remove(0);
            self.spans.remove(0);
        } else if let Some(name) = record.cell(0).strip_prefix("# ")
            && !name.starts_with("of ")
        {
            self.names[0] = name.into();
        }
        // R and pandas print a column of row names, and R writes one, with no cell in the header.
        // Between commas, a cell too many may be a decimal comma. R quotes every name and label.
        let quotes = line_at(text, record.offset).matches('"').count();
        let has_label = |(place, row): (usize, &Record)| {
            let counts =
                head.separator != Separator::Byte(b',') && row.cell(0).parse() == Ok(place);
            (counts || quotes >= 2 * record.len() && text[row.offset..].starts_with('"'))
                && !row.cell(head.width - 1).is_empty()
        };
        let is_labelled = is_spaced || (1..).zip(rows).take(3).all(has_label);
        if is_labelled && self.names.len() + 1 == head.width {
            self.names.insert(0, String::new());
            self.spans.splice(..0, self.spans.first().map(|name| [0, name[0]]));
            let note =
                "The header is one name short, so the first cells were taken for row labels.";
            self.notes.push(note.into());
        }
    }
}

/// A word above “1,5” and “2,5” is the name of one column, or the title of two.
fn refuse_split_numbers(text: &str, head: &FirstLines, top: usize) -> Result<(), String> {
    let line = |record: &Record| line_at(text, record.offset);
    let rows = &head.records[top..];
    let is_named =
        top == 1 && head.records[0].len() == 1 && !line(&head.records[0]).trim().contains(' ');
    if is_named && head.width > 1 && rows.iter().all(|row| is_number(line(row).trim())) {
        return Err(format!(
            "Line {} holds {}, which may be one number or several. Give each column a name in the \
             first line, or write the numbers with a decimal point and no grouping.",
            line_number(text, rows[0].offset),
            quoted(line(&rows[0]))
        ));
    }
    Ok(())
}

fn is_word(cell: &str) -> bool {
    !is_number(cell) && !words::is_missing_number(cell)
}

struct Evidence<'a> {
    head: &'a FirstLines,
    /// The columns that hold mostly numbers.
    numeric: Vec<usize>,
    /// How many columns hold anything.
    filled: usize,
}

impl<'a> Evidence<'a> {
    fn of(head: &'a FirstLines) -> Self {
        let is_row = |it: &&Record| it.len() == head.width && it.cells().any(is_number);
        let rows: Vec<&Record> = head.records.iter().filter(is_row).collect();
        let count = |column: usize, test: fn(&str) -> bool| {
            rows.iter().filter(|row| test(row.cell(column))).count()
        };
        let columns = || 0..head.width;
        let numeric = columns().filter(|&it| count(it, is_number) >= count(it, is_word).max(1));
        let filled = columns().filter(|&it| count(it, |cell| !cell.is_empty()) > 0).count();
        Self { head, numeric: numeric.collect(), filled }
    }

    fn count_over_numbers(&self, record: &Record, test: fn(&str) -> bool) -> usize {
        self.numeric.iter().filter(|&&column| test(record.cell(column))).count()
    }

    /// The first record that is surely a row. One number may be a detail such as “Year,2024”, so it
    /// takes two, or a second such record.
    fn first_sure_row(&self) -> Option<usize> {
        let records = &self.head.records;
        let numbers = |record: &Record| {
            let fits = record.len() == self.head.width
                && !record.is_comment()
                && !record.cell(0).ends_with(':')
                && self.count_over_numbers(record, is_word) == 0;
            if fits { self.count_over_numbers(record, is_number) } else { 0 }
        };
        (0..records.len()).find(|&index| match numbers(&records[index]) {
            0 => false,
            1 => records.get(index + 1).is_none_or(|next| !self.may_name_columns(next)),
            _ => true,
        })
    }

    /// Where a table without a header starts. Rows with gaps may come before the first sure one.
    fn first_row(&self) -> usize {
        let above = &self.head.records[..self.first_sure_row().unwrap_or(0)];
        let is_title = |record: &Record| {
            record.is_comment()
                || record.cell(0).ends_with(':')
                || self.count_over_numbers(record, is_word) > 0
                || record.cells().skip(1).all(str::is_empty) && is_word(record.cell(0))
        };
        above.iter().rposition(is_title).map_or(0, |last| last + 1)
    }

    fn may_name_columns(&self, record: &Record) -> bool {
        let filled = record.cells().filter(|cell| !cell.is_empty()).count();
        let is_wide =
            2 * filled > self.filled || filled == record.len() || record.cell(0).is_empty();
        (self.numeric.is_empty() || self.count_over_numbers(record, is_word) > 0)
            && is_wide
            && (record.len() > 1 || self.head.width == 1)
    }

    /// Of the records above the rows, the one with the most names. Among equals, prose loses.
    fn header(&self, text: &str) -> Option<usize> {
        let FirstLines { records, width, .. } = self.head;
        let rank = |index: usize| {
            let record = &records[index];
            // Without numbers below, nothing but its place sets a header apart from the rows.
            if self.numeric.is_empty() {
                return (0, record.len() == *width, true);
            }
            let stands_apart = records.get(index + 1).is_some_and(|next| {
                line_number(&text[record.offset..], next.offset - record.offset) > 2
            });
            let is_prose = record.is_comment()
                || stands_apart
                || record.cells().any(|cell| cell.contains(':') || cell.len() > LONGEST_NAME);
            let names = record.cells().filter(|cell| is_word(cell)).count();
            (names.min(*width), record.len() == *width, !is_prose)
        };
        let sure = self.first_sure_row();
        let above = 0..sure.unwrap_or(records.len());
        let best = above.filter(|&it| self.may_name_columns(&records[it])).reduce(|best, index| {
            if rank(index) > rank(best) && !self.is_units(&records[index]) { index } else { best }
        });
        sure.filter(|&index| self.numbers_its_columns(index)).or(best)
    }

    /// Whether a record that looks like a row is a header such as “country,2019,2020” or “,0,1”.
    fn numbers_its_columns(&self, index: usize) -> bool {
        let counts = |record: &Record| {
            let value = |cell| Numeral::of(cell)?.value(Mark::Point);
            let values: Option<Vec<f64>> = record.cells().skip(1).map(value).collect();
            let values = values.unwrap_or_default();
            let is_year = |it: &f64| it.fract() == 0.0 && (1800.0..=2200.0).contains(it);
            let are_years = values.iter().all(is_year) && values.is_sorted_by(|a, b| a < b);
            let are_places = values.iter().enumerate().all(|(place, &it)| it == place as f64);
            let label = record.cell(0);
            values.len() > 1 && (are_years && !is_number(label) || are_places && label.is_empty())
        };
        let records = &self.head.records;
        let is_named_above = index > 0 && self.may_name_columns(&records[index - 1]);
        !is_named_above
            && counts(&records[index])
            && records.get(index + 1).is_some_and(|next| !counts(next))
    }

    fn is_units(&self, record: &Record) -> bool {
        let is_unit = |cell: &str| words::is_unit(cell) && is_word(cell);
        let is_void = |cell: &str| matches!(cell, "" | "-");
        record.cells().all(is_void)
            || self.count_over_numbers(record, is_word) > 0
                && record.cells().all(|cell| is_unit(cell) || is_void(cell))
    }
}

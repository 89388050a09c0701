//! How a column writes its numbers, learnt from all its cells before any is read.
//!
//! “1,234” alone could be two numbers. A “0,5” or a “2.75” in its column settles it, and failing
//! that a cell elsewhere in the table, a currency sign, or the custom of files with this separator.

use super::column::Cell;
use super::numeral::{Mark, Numeral, Style};
use super::records::{Separator, line_number, quoted};
use super::words;

/// The forms that the cells of one column have been seen to take.
#[derive(Clone, Default)]
pub struct CellTally {
    numbers: usize,
    texts: usize,
    /// For each mark, whether some cell needs it as the decimal mark.
    needs: [bool; 2],
    /// For each mark, the first doubtful cell written with it, and its record's offset.
    doubts: [Option<(String, usize)>; 2],
    /// Whether a doubtful cell has just one digit before its mark.
    has_small_doubt: bool,
    unit: Option<char>,
    /// How many numbers have a unit.
    with_unit: usize,
    units_differ: bool,
    dates: Dates,
}

/// Counts of numerals that could be dates.
#[derive(Clone, Default)]
struct Dates {
    /// 20240131
    compact: usize,
    /// 31.01 or 12.2024
    dotted: usize,
    /// 01.02, as nobody writes a number.
    padded: usize,
    /// 202401 or 1.2024
    monthly: usize,
    /// Days since 1900, as spreadsheets count them, from 1954 to 2118.
    serial: usize,
}

impl Dates {
    fn note(&mut self, ascii: &[u8]) {
        let within = |digits: &[u8], low: u32, high: u32| {
            let add = |sum: u32, &digit: &u8| Some(10 * sum + char::from(digit).to_digit(10)?);
            digits.iter().try_fold(0, add).is_some_and(|value| (low..=high).contains(&value))
        };
        let is_year = |digits| within(digits, 1800, 2199);
        let (is_month, is_day) = (|digits| within(digits, 1, 12), |digits| within(digits, 1, 31));
        let is_dotted = ascii.get(2) == Some(&b'.')
            && match ascii.len() {
                5 => is_day(&ascii[..2]) && is_month(&ascii[3..]),
                7 => is_month(&ascii[..2]) && is_year(&ascii[3..]),
                _ => false,
            };
        self.dotted += usize::from(is_dotted);
        self.padded += usize::from(is_dotted && ascii[0] == b'0');
        self.serial += usize::from(ascii.len() == 5 && within(ascii, 20_000, 79_999));
        self.monthly += usize::from(match ascii {
            [month @ .., b'.', _, _, _, _] if month.len() < 3 => {
                is_month(month) && is_year(&ascii[month.len() + 1..])
            }
            _ => ascii.len() == 6 && is_year(&ascii[..4]) && is_month(&ascii[4..]),
        });
        self.compact += usize::from(
            ascii.len() == 8
                && is_year(&ascii[..4])
                && is_month(&ascii[4..6])
                && is_day(&ascii[6..]),
        );
    }
}

impl CellTally {
    pub fn note(&mut self, cell: &str, offset: usize) {
        let Some(numeral) = Numeral::of(cell) else {
            self.texts += usize::from(!words::is_missing_number(cell));
            return;
        };
        if let Some(unit) = numeral.unit {
            self.units_differ |= *self.unit.get_or_insert(unit) != unit;
            self.with_unit += 1;
        }
        self.numbers += 1;
        self.dates.note(cell.as_bytes());
        match numeral.style {
            Style::Plain => {}
            Style::Needs(mark) => self.needs[mark as usize] = true,
            Style::Doubtful(mark) => {
                self.has_small_doubt |= numeral.ascii().len() == "1.234".len();
                self.doubts[mark as usize].get_or_insert_with(|| (cell.into(), offset));
            }
        }
    }

    /// Accounts give a currency sign to only some lines. But 50% beside 0.5 may be the same number
    /// or a hundred times more, so only the commoner of those two forms is read.
    fn usual_unit(&self) -> Option<char> {
        let is_usual = |unit: &char| *unit != '%' || 2 * self.with_unit > self.numbers;
        self.unit.filter(|unit| !self.units_differ && is_usual(unit))
    }

    fn currency(&self) -> Option<char> {
        self.unit.filter(|&unit| unit != '%')
    }

    /// Whether it is money that some countries write with a decimal point, and some with a comma.
    fn is_money_of_either_mark(&self) -> bool {
        self.currency().is_some_and(|sign| !['$', '£', '¥', '₹'].contains(&sign))
    }

    /// The decimal mark, if it is money and every doubtful cell looks grouped in thousands. Only a
    /// small price has three decimals, and dollars and pounds have theirs after a point.
    fn mark_of_money(&self) -> Option<Mark> {
        self.currency()?;
        let is_either = self.is_money_of_either_mark();
        match self.doubts {
            [None, Some(_)] if !(is_either && self.has_small_doubt) => Some(Mark::Point),
            [Some(_), None] if is_either && !self.has_small_doubt => Some(Mark::Comma),
            _ => None,
        }
    }

    fn holds_dates(&self, name: &str) -> bool {
        let (dates, all) = (&self.dates, self.numbers);
        let is_named = words::names_dates(name);
        all > 0
            && (dates.compact == all
                || dates.dotted == all && (dates.padded > 0 || is_named)
                || dates.serial.max(dates.monthly) == all && is_named)
    }
}

/// How to read the cells of one column.
pub struct Convention {
    mark: Mark,
    unit: Option<char>,
    is_numeric: bool,
    reads_numbers: bool,
}

impl Convention {
    pub fn read<'a>(&self, cell: &'a str) -> Cell<'a> {
        let fits =
            |unit: Option<char>| unit == self.unit || unit.is_none() && self.unit != Some('%');
        let numeral = Numeral::of(cell).filter(|it| self.reads_numbers && fits(it.unit));
        let is_missing = if self.is_numeric { words::is_missing_number } else { words::is_missing };
        match numeral.as_ref().and_then(|it| it.value(self.mark)) {
            Some(value) => Cell::Number(value),
            None if is_missing(cell) => Cell::Missing,
            None => Cell::Text(cell),
        }
    }
}

/// A convention for each column. What is assumed goes into `notes`.
pub fn settle(
    text: &str,
    separator: Separator,
    names: &[String],
    tallies: &[CellTally],
    notes: &mut Vec<String>,
) -> Result<Vec<Convention>, String> {
    let is_numeric =
        |name: &str, it: &CellTally| it.numbers >= it.texts.max(1) && !it.holds_dates(name);
    let columns = || names.iter().zip(tallies);
    let mut table_needs =
        [0, 1].map(|mark| columns().any(|(name, it)| it.needs[mark] && is_numeric(name, it)));
    if table_needs[Mark::Comma as usize] {
        notes.push("Decimal commas were read: 1,5 is 1.5.".into());
    }
    // The look of money is only a guess, and yields to any cell that proves a mark.
    let is_unproven = table_needs == [false; 2];
    let mark_of_money =
        |it: &CellTally| it.mark_of_money().filter(|_| is_unproven && it.needs == [false; 2]);
    for mark in tallies.iter().filter_map(mark_of_money) {
        table_needs[mark as usize] = true;
    }
    let mut conventions = Vec::new();
    for (name, tally) in columns() {
        let (is_numeric, holds_dates) = (is_numeric(name, tally), tally.holds_dates(name));
        let (mark, unit) = (Mark::Point, tally.usual_unit());
        let mut convention = Convention { mark, unit, is_numeric, reads_numbers: !holds_dates };
        let name = quoted(name);
        if holds_dates {
            notes.push(format!("Column {name} holds dates, which are kept as text."));
        } else if let Some(unit) = convention.unit {
            notes.push(format!("Column {name} was read without its {unit} signs."));
        }
        let doubt = |mark: Mark| Some((mark, tally.doubts[mark as usize].as_ref()?));
        if let Some((written, (cell, offset))) = doubt(Mark::Comma).or(doubt(Mark::Point)) {
            let reading = |mark| {
                let value = Numeral::of(cell).and_then(|it| it.value(mark));
                math::number::exact(value.unwrap_or_default())
            };
            match mark_of_money(tally).or(decimal_mark(tally, table_needs, separator, written)) {
                Some(mark) => convention.mark = mark,
                None if !is_numeric => convention.reads_numbers = false,
                None => {
                    return Err(format!(
                        "On line {}, “{cell}” in column {name} may mean {} or {}. Save the table \
                         without thousands separators, or with more or fewer than three decimals.",
                        line_number(text, *offset),
                        reading(written),
                        reading(written.other())
                    ));
                }
            }
            // A decimal point needs no remark, except in money or in cells from any spreadsheet.
            let is_guess = separator == Separator::Byte(b'\t') && is_unproven
                || tally.currency().is_some() && tally.needs == [false; 2];
            let is_usual = written == Mark::Point && convention.mark == Mark::Point && !is_guess;
            if is_numeric && !is_usual {
                let value = reading(convention.mark);
                notes.push(format!("In column {name}, “{cell}” was read as {value}."));
            }
        }
        conventions.push(convention);
    }
    Ok(conventions)
}

/// For a column with a doubtful cell that is `written` with this mark.
fn decimal_mark(
    tally: &CellTally,
    table_needs: [bool; 2],
    separator: Separator,
    written: Mark,
) -> Option<Mark> {
    let only = |needs: [bool; 2]| Mark::BOTH.into_iter().find(|&it| !needs[it.other() as usize]);
    if tally.needs != [false; 2] {
        return only(tally.needs);
    }
    match (separator, table_needs, written) {
        // Between commas, a “1,2” in another column may be a list, and proves nothing of “1.234”.
        (Separator::Byte(b','), [false, true], Mark::Point) => None,
        (Separator::Byte(b','), [true, true], Mark::Point) => Some(Mark::Point),
        (_, [true, _] | [_, true], _) => only(table_needs),
        _ if tally.doubts.iter().all(Option::is_some) => None,
        (Separator::Byte(b','), ..) => Some(Mark::Point),
        (Separator::Byte(b';'), _, Mark::Comma) => Some(Mark::Comma),
        (Separator::Byte(b';'), _, Mark::Point) | (_, _, Mark::Comma) => None,
        (_, _, Mark::Point) => (!tally.is_money_of_either_mark()).then_some(Mark::Point),
    }
}

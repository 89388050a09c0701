//! The lines below a table's rows: totals, averages and footnotes.

use super::records::quoted;
use super::{Cell, Column, Table, words};
use math::{number, order};

const MOST_LINES: usize = 12;

/// Drops the last rows that are not data, with a note for each. There is one too for a row above
/// them that sounds like one of them, but is kept.
pub fn remove(table: &mut Table) {
    let rows = table.rows.saturating_sub(MOST_LINES).max(1)..table.rows;
    let lines: Vec<Line> = rows.filter_map(|row| Line::at(table, row)).collect();
    let data = (0..lines.len()).take_while(|&it| !ends_the_data(table, &lines[it..])).count();
    let (kept, cut) = lines.split_at(data);
    let (end, mut notes) = (cut.first().map_or(table.rows, |line| line.row), Vec::new());
    for row in end..table.rows {
        let first_text = || table.columns.iter().find_map(|it| it.values.get(row).text());
        let label = cut.iter().find(|line| line.row == row).map(|line| line.label);
        let label = quoted(label.or_else(first_text).unwrap_or_default());
        notes.push(format!("The closing line {label} is not data, and was skipped."));
    }
    if let Some(line) =
        kept.iter().rfind(|it| it.label.contains(' ') || words::is_summary(it.label))
    {
        notes.push(format!("The row {} was read as data.", quoted(line.label)));
    }
    table.notes.append(&mut notes);
    table.columns.iter_mut().for_each(|column| column.values.truncate(end));
    table.rows = end;
}

/// Whether the data stop above the first of `lines`. Either such lines run on to the table's end,
/// or they include a true total or average, below which anything may stand.
fn ends_the_data(table: &Table, lines: &[Line]) -> bool {
    let start = lines[0].row;
    let run = || (start..).zip(lines).take_while(|(row, line)| line.row == *row).map(|it| it.1);
    (start + run().count() == table.rows || run().any(|line| line.concludes(table, start)))
        && lines[0].closes(table)
}

struct Line<'a> {
    row: usize,
    /// The column that holds the label.
    column: &'a Column,
    label: &'a str,
    is_among_numbers: bool,
    is_footnote: bool,
}

impl<'a> Line<'a> {
    /// None unless the row is a footnote, or its label mentions a statistic.
    fn at(table: &'a Table, row: usize) -> Option<Self> {
        let mut filled = table.columns.iter().filter(|it| it.values.get(row) != Cell::Missing);
        let (first, is_alone) =
            (filled.next()?, table.columns.len() > 1 && filled.next().is_none());
        // The label comes first, or stands to the right in a column that is mostly empty.
        let is_aside = |column: &&Column| {
            column.values.get(row).text().is_some_and(words::mentions_statistic)
                && 2 * column.values.missing_count() > table.rows
        };
        let column = table.columns.iter().find(is_aside).unwrap_or(first);
        let label = column.values.get(row).text()?;
        let is_among_numbers = column.values.get(0).number().is_some() || column.holds_numbers();
        let is_footnote =
            is_alone && (label.contains(": ") || is_among_numbers && label.contains(' '));
        // “Average” may be a class like any other.
        let is_unusual = (is_footnote || words::mentions_statistic(label)) && is_new(column, row);
        is_unusual.then_some(Self { row, column, label, is_among_numbers, is_footnote })
    }

    fn closes(&self, table: &Table) -> bool {
        self.is_footnote
            || self.is_among_numbers
            || words::is_summary(self.label)
            || self.sums_up(table, self.row, statistics)
    }

    /// Whether it is the total or the average of the first `rows`, and no more data follow, as they
    /// do a subtotal.
    fn concludes(&self, table: &Table, rows: usize) -> bool {
        let name = words::words_of(self.label);
        let is_remark = |row: usize| {
            matches!(self.column.values.get(row), Cell::Text(it) if words::words_of(it) != name)
                && is_new(self.column, row)
        };
        rows > 1
            && words::is_summary(self.label)
            && name != ["subtotal"]
            && (self.row + 1..table.rows).all(is_remark)
            && (self.sums_up(table, rows, |it| vec![it.iter().sum()])
                || self.sums_up(table, rows, |it| vec![mean(&it)]))
    }

    /// Whether each of its numbers is a statistic of the first `rows`, to the digits that it shows.
    fn sums_up(&self, table: &Table, rows: usize, statistics: fn(Vec<f64>) -> Vec<f64>) -> bool {
        let columns = table.columns.iter().map(|column| &column.values);
        let mut own = columns.filter_map(|it| Some((it, it.get(self.row).number()?))).peekable();
        own.peek().is_some()
            && own.all(|(values, value)| {
                let decimals = number::exact(value).split('.').nth(1).map_or(0, str::len);
                let rounding = 0.5 / 10f64.powi(decimals as i32) + 1e-12 * value.abs();
                let above = values.iter().take(rows).filter_map(Cell::number).collect();
                statistics(above).iter().any(|it| (it - value).abs() <= rounding)
            })
    }
}

fn is_new(column: &Column, row: usize) -> bool {
    let own = column.values.get(row);
    column.values.iter().take(row).all(|cell| cell != own)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn statistics(values: Vec<f64>) -> Vec<f64> {
    let values = order::sorted(&values);
    let Some(last) = values.len().checked_sub(1) else { return vec![0.0] };
    let (count, centre) = (values.len() as f64, mean(&values));
    let median = mean(&values[last / 2..=values.len() / 2]);
    let squares: f64 = values.iter().map(|value| (value - centre).powi(2)).sum();
    let variances = [squares / (count - 1.0), squares / count];
    let plain = [count, values.iter().sum(), centre, median, values[0], values[last]];
    [&plain[..], &variances, &variances.map(f64::sqrt)].concat()
}

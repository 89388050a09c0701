//! The lines below a table's rows: totals, averages and footnotes.

use super::{Cell, Column, Table, words};
use crate::number;

const MOST_LINES: usize = 12;

/// The labels of the last rows, as far up as each could be a closing line.
pub struct Ending {
    pub labels: Vec<String>,
    /// How many of them, from the first, are data all the same, as a pupil called Max is.
    pub data: usize,
}

impl Ending {
    pub fn of(table: &Table) -> Self {
        let rows = (1..table.rows).rev().take(MOST_LINES);
        let mut lines: Vec<Line> = rows.map_while(|row| Line::at(table, row)).collect();
        lines.reverse();
        let data = lines.iter().take_while(|line| !line.closes(table)).count();
        Self { labels: lines.iter().map(|line| line.label.into()).collect(), data }
    }
}

struct Line<'a> {
    row: usize,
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
            matches!(column.values.get(row), Cell::Text(text) if words::is_summary(text))
                && 2 * column.values.missing_count() > table.rows
        };
        let column = table.columns.iter().find(is_aside).unwrap_or(first);
        let Cell::Text(label) = column.values.get(row) else { return None };
        let is_among_numbers = column.values.get(0).number().is_some() || column.holds_numbers();
        let is_footnote =
            is_alone && (label.contains(": ") || is_among_numbers && label.contains(' '));
        // “Average” may be a class like any other.
        let is_new = || column.values.iter().take(row).all(|cell| cell != Cell::Text(label));
        ((is_footnote || words::mentions_statistic(label)) && is_new()).then_some(Self {
            row,
            label,
            is_among_numbers,
            is_footnote,
        })
    }

    fn closes(&self, table: &Table) -> bool {
        self.is_footnote
            || self.is_among_numbers
            || words::is_summary(self.label)
            || self.sums_up(table)
    }

    /// Whether each of its numbers is a statistic of those above it, to the digits that it shows.
    fn sums_up(&self, table: &Table) -> bool {
        let columns = table.columns.iter().map(|column| &column.values);
        let mut own = columns.filter_map(|it| Some((it, it.get(self.row).number()?))).peekable();
        own.peek().is_some()
            && own.all(|(values, value)| {
                let decimals = number::exact(value).split('.').nth(1).map_or(0, str::len);
                let rounding = 0.5 / 10f64.powi(decimals as i32) + 1e-12 * value.abs();
                let above = values.iter().take(self.row).filter_map(Cell::number).collect();
                statistics(above).iter().any(|it| (it - value).abs() <= rounding)
            })
    }
}

fn statistics(values: Vec<f64>) -> [f64; 7] {
    let (count, sum) = (values.len() as f64, values.iter().sum::<f64>());
    let squares: f64 = values.iter().map(|value| (value - sum / count).powi(2)).sum();
    let [least, most] =
        [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or(f64::NAN));
    let [deviation, of_population] = [count - 1.0, count].map(|it| (squares / it).sqrt());
    [count, sum, sum / count, least, most, deviation, of_population]
}

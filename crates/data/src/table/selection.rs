//! From a table to the numbers of a fit.

use super::{Cell, Column, Table, words};
use math::geometry::{Xy, xy};
use math::number;

/// A column with more distinct values than this does not hold classes.
pub const MAX_CLASSES: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub label: String,
    pub count: usize,
    /// The first row that has it.
    row: usize,
}

/// The complete rows of some columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// The chosen columns, in the order asked for. Classes come last, as −1 and +1.
    pub columns: Vec<Vec<f64>>,
    /// The table's row behind each point.
    pub rows: Vec<usize>,
    /// Rows in which a chosen cell is missing or is not a number.
    pub left_out: usize,
    /// Rows of a class that was not chosen. These are not counted in `left_out`.
    pub other_classes: usize,
}

impl Selection {
    /// The first two columns.
    pub fn points(&self) -> Vec<Xy> {
        self.columns[0].iter().zip(&self.columns[1]).map(|(&x, &y)| xy(x, y)).collect()
    }
}

impl Column {
    /// Whether it has numbers, and no more texts than numbers.
    pub(super) fn holds_numbers(&self) -> bool {
        self.values.number_count() >= self.values.text_count().max(1)
    }

    /// Whether it can be a feature.
    pub fn is_numeric(&self) -> bool {
        self.holds_numbers() && !self.labels_rows
    }

    /// Whether its name is one that people give a column of classes.
    pub fn is_named_for_classes(&self) -> bool {
        words::names_classes(&self.name)
    }

    /// Whether its numbers look like the codes of two classes, or its name says that they are.
    pub fn holds_codes(&self) -> bool {
        let is_binary = |classes: Vec<Class>| classes.len() == 2 && self.values.len() > 3;
        self.classes().is_some_and(|it| self.is_named_for_classes() || is_binary(it))
    }

    /// Its distinct values, if there are from 2 to [`MAX_CLASSES`]: numbers ascending, then texts
    /// in the order of their characters. Names that never repeat are not classes, and nor are dates,
    /// unless just two of them divide the rows.
    pub fn classes(&self) -> Option<Vec<Class>> {
        let mut found: Vec<(Cell, Class)> = Vec::new();
        for (row, cell) in self.values.iter().enumerate().filter(|it| it.1 != Cell::Missing) {
            if let Some((_, class)) = found.iter_mut().find(|known| known.0 == cell) {
                class.count += 1;
                continue;
            }
            if found.len() == MAX_CLASSES {
                return None;
            }
            let label = match cell {
                Cell::Text(text) => text.into(),
                _ => number::exact(cell.number()?),
            };
            let place = found.partition_point(|known| known.0 < cell);
            found.insert(place, (cell, Class { label, count: 1, row }));
        }
        let classes: Vec<Class> = found.into_iter().map(|it| it.1).collect();
        let is_pair = classes.len() == 2;
        let repeats = classes.iter().any(|class| class.count > 1);
        let are_dates = !self.holds_numbers() && classes.iter().all(|it| words::is_date(&it.label));
        let divides = if are_dates { is_pair && repeats } else { is_pair || repeats };
        (classes.len() > 1 && divides && !self.labels_rows).then_some(classes)
    }
}

impl Table {
    /// Those that can be features. Codes of classes come last, if two other columns can be.
    pub fn numeric_columns(&self) -> Vec<usize> {
        let all = (0..self.columns.len()).filter(|&index| self.columns[index].is_numeric());
        let (codes, measures): (Vec<_>, Vec<_>) =
            all.clone().partition(|&index| self.columns[index].holds_codes());
        if measures.len() < 2 { all.collect() } else { [measures, codes].concat() }
    }

    /// The rows that have a number in each of `columns`.
    pub fn complete_rows(&self, columns: &[usize]) -> Selection {
        let mut selection = Selection::with_columns(columns.len());
        for row in 0..self.rows {
            selection.add(self, columns, row, None);
        }
        selection
    }

    /// The same for the rows of two classes, which come from the `classes` of column `labels`.
    pub fn labelled_rows(
        &self,
        columns: &[usize],
        labels: usize,
        [negative, positive]: [&Class; 2],
    ) -> Selection {
        let labels = &self.columns[labels].values;
        let (negative, positive) = (labels.get(negative.row), labels.get(positive.row));
        let mut selection = Selection::with_columns(columns.len() + 1);
        for (row, cell) in labels.iter().enumerate() {
            match cell {
                Cell::Missing => selection.left_out += 1,
                _ if cell == negative => selection.add(self, columns, row, Some(-1.0)),
                _ if cell == positive => selection.add(self, columns, row, Some(1.0)),
                _ => selection.other_classes += 1,
            }
        }
        selection
    }
}

impl Selection {
    fn with_columns(count: usize) -> Self {
        Self { columns: vec![Vec::new(); count], ..Self::default() }
    }

    fn add(&mut self, table: &Table, columns: &[usize], row: usize, label: Option<f64>) {
        let numbers =
            || columns.iter().filter_map(|&it| table.columns[it].values.get(row).number());
        if numbers().count() < columns.len() {
            self.left_out += 1;
            return;
        }
        self.rows.push(row);
        for (column, value) in self.columns.iter_mut().zip(numbers().chain(label)) {
            column.push(value);
        }
    }
}

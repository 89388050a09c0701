//! A column's cells, in eight bytes each beside their text.

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub values: Values,
    /// Whether it only numbers or names the rows, and so is neither a feature nor a class.
    pub labels_rows: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Cell<'a> {
    /// Always finite.
    Number(f64),
    Text(&'a str),
    Missing,
}

impl<'a> Cell<'a> {
    pub fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn number(self) -> Option<f64> {
        if let Self::Number(value) = self { Some(value) } else { None }
    }
}

/// No finite double has all of these bits, so the bits below them are free to number a text.
const NOT_A_NUMBER: u64 = 0x7ff << 52;
const MISSING: u64 = u64::MAX;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values {
    cells: Vec<u64>,
    /// Every text, end to end, and where each ends.
    text: String,
    ends: Vec<u32>,
    numbers: usize,
}

impl<'a> FromIterator<Cell<'a>> for Values {
    fn from_iter<I: IntoIterator<Item = Cell<'a>>>(cells: I) -> Self {
        let mut values = Self::default();
        cells.into_iter().for_each(|cell| values.push(cell));
        values
    }
}

impl Values {
    pub(super) fn with_capacity(rows: usize) -> Self {
        Self { cells: Vec::with_capacity(rows), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn number_count(&self) -> usize {
        self.numbers
    }

    pub fn text_count(&self) -> usize {
        self.ends.len()
    }

    pub fn missing_count(&self) -> usize {
        self.len() - self.number_count() - self.text_count()
    }

    /// Panics past the last row.
    pub fn get(&self, row: usize) -> Cell<'_> {
        match self.cells[row] {
            MISSING => Cell::Missing,
            bits if bits & NOT_A_NUMBER == NOT_A_NUMBER => {
                let index = (bits & !NOT_A_NUMBER) as usize;
                let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
                Cell::Text(&self.text[start as usize..self.ends[index] as usize])
            }
            bits => Cell::Number(f64::from_bits(bits)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell<'_>> {
        (0..self.len()).map(|row| self.get(row))
    }

    pub(super) fn push(&mut self, cell: Cell) {
        self.cells.push(match cell {
            Cell::Number(value) => {
                self.numbers += 1;
                value.to_bits()
            }
            Cell::Text(text) => {
                self.text += text;
                self.ends.push(self.text.len() as u32);
                NOT_A_NUMBER | (self.ends.len() - 1) as u64
            }
            Cell::Missing => MISSING,
        });
    }

    pub(super) fn truncate(&mut self, rows: usize) {
        if rows < self.len() {
            *self = self.iter().take(rows).collect();
        }
    }
}

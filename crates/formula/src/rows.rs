//! The data over which a formula is averaged.

#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub(super) columns: Vec<Vec<f64>>,
    /// Each row's share of the mean.
    pub(super) shares: Vec<f64>,
}

impl Rows {
    /// Rows count equally without `weights`. Panics on columns of different lengths.
    pub fn new(columns: Vec<Vec<f64>>, weights: Option<Vec<f64>>) -> Result<Self, String> {
        let count = columns.first().map_or(0, Vec::len);
        let mut shares = weights.unwrap_or_else(|| vec![1.0; count]);
        assert!(columns.iter().all(|it| it.len() == shares.len()), "every row is complete");
        if count == 0 {
            return Err("There are no points to fit.".into());
        }
        let is_finite = |row: usize| columns.iter().all(|column| column[row].is_finite());
        if let Some(row) = (0..count).find(|&row| !is_finite(row)) {
            return Err(format!("Point {} has a value that is not a finite number.", row + 1));
        }
        let total: f64 = shares.iter().sum();
        if !(total.is_finite() && shares.iter().all(|&weight| weight > 0.0)) {
            return Err("Every weight must be a positive number.".into());
        }
        shares.iter_mut().for_each(|share| *share /= total);
        Ok(Self { columns, shares })
    }

    /// Adds a row that makes up `share` of the mean.
    pub fn push(&mut self, row: &[f64], share: f64) {
        self.columns.resize_with(row.len(), Vec::new);
        self.columns.iter_mut().zip(row).for_each(|(column, &value)| column.push(value));
        self.shares.push(share);
    }

    pub(super) fn len(&self) -> usize {
        self.shares.len()
    }

    pub(super) fn clear(&mut self) {
        self.columns.iter_mut().for_each(Vec::clear);
        self.shares.clear();
    }

    pub(super) fn row(&self, index: usize) -> impl Iterator<Item = f64> {
        self.columns.iter().map(move |column| column[index])
    }
}

/// Few rows that stand in for many. Over them, the formula and its first two derivatives have the
/// same means as over the data, to within rounding.
pub trait Digest {
    /// The rows that serve at `point`. `spare` is empty, for a digest that has to gather them.
    fn rows_at<'a>(&'a self, point: &[f64], spare: &'a mut Rows) -> &'a Rows;

    /// About how many those are.
    fn usual_rows(&self) -> usize;
}

/// Rows that serve at every point.
impl Digest for Rows {
    fn rows_at<'a>(&'a self, _: &[f64], _: &'a mut Rows) -> &'a Rows {
        self
    }

    fn usual_rows(&self) -> usize {
        self.len()
    }
}

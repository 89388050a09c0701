//! What the first layer is fed: the features themselves, or formulas in them.

use figure::prelude::*;
use formula::{FormulaError, Objective, name_text};
use network::MAX_FEATURES;

pub struct Inputs {
    /// How many features a row has.
    width: usize,
    /// Each with the feature behind each of its variables.
    pub formulas: Vec<(Objective, Vec<usize>)>,
}

/// `x3` is the third feature. Of one or two features, `x` is the first, and `y` any second.
fn feature_named(name: &str, width: usize) -> Option<usize> {
    let feature = match name_text(name).as_str() {
        "x" if width <= 2 => 0,
        "y" if width == 2 => 1,
        text => (0..width).find(|index| name_text(&format!("x{}", index + 1)) == text)?,
    };
    Some(feature)
}

impl Inputs {
    pub fn read(text: &str, width: usize) -> Result<Self, Refusal> {
        let (mut formulas, mut offset) = (Vec::new(), 0);
        for piece in text.split(';') {
            let (from, length) = (offset, piece.encode_utf16().count());
            offset += length + 1;
            if piece.trim().is_empty() {
                continue;
            }
            if formulas.len() == MAX_FEATURES {
                return Err(format!("A network takes at most {MAX_FEATURES} inputs.").into());
            }
            let placed = |FormulaError { message, span }| FormulaError {
                message,
                span: span.map(|end| from + end),
            };
            let formula = Objective::parse(piece, None).map_err(placed)?;
            let feature = |name: &String| {
                feature_named(name, width).ok_or_else(|| {
                    let known = if width == 1 {
                        "The feature is x".into()
                    } else {
                        format!("The features are x1 to x{width}")
                    };
                    let message = format!("{known}, and there is no {}.", name_text(name));
                    placed(FormulaError { message, span: [0, length] })
                })
            };
            let features = formula.variables().iter().map(feature).collect::<Result<_, _>>()?;
            formulas.push((formula, features));
        }
        Ok(Self { width, formulas })
    }

    pub fn count(&self) -> usize {
        if self.formulas.is_empty() { self.width } else { self.formulas.len() }
    }

    /// For rows of features, row by row.
    pub fn of(&self, features: &[f64]) -> Vec<f64> {
        if self.formulas.is_empty() {
            return features.into();
        }
        let (rows, count) = (features.len() / self.width, self.count());
        let (mut inputs, mut values) = (vec![0.0; rows * count], vec![0.0; rows]);
        for (index, (formula, used)) in self.formulas.iter().enumerate() {
            let column =
                |&feature: &usize| features.chunks(self.width).map(|row| row[feature]).collect();
            let columns: Vec<Vec<f64>> = used.iter().map(column).collect();
            formula.values(&Vec::from_iter(columns.iter().map(Vec::as_slice)), &mut values);
            inputs.chunks_mut(count).zip(&values).for_each(|(row, &value)| row[index] = value);
        }
        inputs
    }
}

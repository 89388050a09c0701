//! Fitting a model to rows of data: where they come from, how they are used, and the fit.

pub mod batches;
mod columns;
pub mod data;
pub mod handling;
pub mod import;
mod numbers;
pub mod results;
mod samples;
pub mod settings;

pub use import::Import;

use super::Figure;

/// The longest name that an axis shows.
const LONGEST_NAME: usize = 26;

impl Figure {
    /// One of the study's names, cut to fit a plot, or else `usual`.
    pub(super) fn column_name(&self, index: usize, usual: &str) -> String {
        let name = &self.scene.study().names[index];
        match name.char_indices().nth(LONGEST_NAME) {
            _ if name.is_empty() => usual.into(),
            Some((cut, _)) => format!("{}…", &name[..cut]),
            None => name.clone(),
        }
    }
}

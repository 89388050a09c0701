//! The batches of a regression's rows. The topic `batches` descends on them.

use super::regression;
use crate::dataset::data_settings;
use figure::prelude::*;
use optim::Method;
use optim::batches::Batches;

/// Rows times steps. A run past this is cut short, so that the slider keeps up.
pub const MOST_WORK: usize = 5_000_000;

/// The size of a batch, where a step sees only some of the rows.
pub fn batch_size(scene: &Scene) -> Option<usize> {
    let rows = regression(scene)?.training.len();
    data_settings(scene).batch.filter(|&size| size < rows)
}

pub fn batches(scene: &Scene) -> Option<Batches> {
    let size = batch_size(scene)?;
    Some(Batches::new(regression(scene)?.training.len(), size, data_settings(scene).seed))
}

/// `method` with no more steps than batches of this size allow.
pub fn cut_short(method: Method, size: usize) -> Method {
    Method { steps: method.steps.min(MOST_WORK / size), ..method }
}

//! Fitting a curve with two parameters to points, by least squares or by logistic regression.

mod batches;
mod data;
mod defaults;
mod handling;
mod numbers;
mod problem;
mod results;
mod script;
mod test_loss;

pub use problem::{Fitting, MODEL, Regression, model, pose_regression, regression};

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "regression",
    keys: &[&problem::UNSEEN, &problem::DATA, &MODEL],
    instruments: &[&data::DATA, &data::UNSEEN, &results::RESULTS],
    offers: &[
        &problem::MODE,
        &crate::export::Script(script::write),
        #[cfg(not(target_arch = "wasm32"))]
        &crate::descent::facts::Facts(|figure, name, _| {
            let test = regression(figure)?.test_loss.as_ref().filter(|_| name == "unseen-loss")?;
            Some(test.value(&crate::descent::setup(figure).start))
        }),
    ],
    ..Topic::BLANK
};

//! Fitting a model with two parameters to points. It knows the line, and `curves` adds the others.

mod data;
mod defaults;
mod handling;
mod numbers;
mod problem;
mod results;
#[cfg(feature = "scripts")]
mod script;
mod test_loss;

pub use problem::{
    Fitter, Fitting, MODEL, Regression, TOTAL, TOTALS, Total, has_typed_model, model,
    pose_regression, regression,
};

pub use data::DATA as DATA_PLOT;
pub use results::OPTIMUM;

pub use problem::MODE;

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "regression",
    keys: &[&problem::UNSEEN, &problem::DATA, &TOTAL],
    instruments: &[
        &data::DATA,
        &data::DATA_TOOLS,
        &data::UNSEEN,
        &results::RESULTS,
        &results::OPTIMUM,
    ],
    offers: &[
        &problem::MODE,
        #[cfg(feature = "scripts")]
        &crate::export::Script(script::write),
        #[cfg(feature = "scripts")]
        &crate::descent::facts::Facts(|figure, name, _| {
            let test = regression(figure)?.test_loss.as_ref()?;
            Some(test.value(&match name {
                "unseen-loss" => crate::descent::setup(figure).start,
                "held-out-loss" => *crate::descent::whole_run(figure).iterates.last()?,
                _ => return None,
            }))
        }),
    ],
    ..Topic::BLANK
};

//! The maximum-margin classifier: labelled points, the reader's line, and the best one.

mod angle;
mod best;
mod classifier;
mod defaults;
mod drawing;
mod edit;
mod facts;
mod hulls;
pub mod legends;
mod line;
mod list;
mod margins;
mod plane;
mod problem;
mod scale;
#[cfg(feature = "scripts")]
mod script;
mod slack;
mod subgradient;
mod weights;

pub use best::{BEST, legend};
pub use classifier::C;
pub use classifier::{Classifier, classifier, classifier_mut};
pub use drawing::style;
pub use plane::{FEW, MOST_DRAWN, PLANE};
pub use problem::{Classification, OtherFit, classes, classification, pose_classification, solved};
pub use problem::{MODE, labelled};
#[cfg(feature = "scripts")]
pub use script::training_rows;
pub use slack::SLACK;
pub use subgradient::SUBGRADIENT;

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "svm",
    keys: &[
        &problem::POINTS,
        &classifier::GOAL,
        &classifier::LINE,
        &classifier::HANDLES,
        &classifier::K,
        &classifier::C,
    ],
    instruments: &[
        &plane::PLANE,
        &weights::WEIGHTS,
        &weights::GOAL,
        &angle::ANGLE,
        &angle::AIMING,
        &scale::SCALE,
        &edit::EDIT,
        &best::BEST,
        &hulls::HULLS,
        &SLACK,
        &best::FINDING,
        &subgradient::SUBGRADIENT,
        &subgradient::PROGRESS,
        &line::LINE,
        &line::CONTEST,
        &scale::NORMALISE,
        &margins::MARGINS,
        &plane::POINTS,
        &list::LIST,
    ],
    offers: &[
        &problem::MODE,
        #[cfg(feature = "scripts")]
        &crate::export::Script(script::write),
        #[cfg(feature = "scripts")]
        &crate::descent::facts::Facts(facts::measure),
    ],
    kept: &[edit::KEPT_CLASS],
    ..Topic::BLANK
};

/// The base of an instrument that needs points to classify.
pub const ON_CLASSES: Instrument =
    Instrument { needs: |figure| classification(figure).is_some(), ..BLANK };

/// The base of one that is true only of a straight boundary, found over w and b.
const ON_LINES: Instrument = Instrument {
    needs: |figure| classification(figure).is_some() && problem::other_fit(figure).is_none(),
    ..BLANK
};

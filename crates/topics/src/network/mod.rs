//! A network on rows of data: its design, its runs, and what can be seen of them.

mod beside;
mod chord;
mod controls;
mod curvature;
pub mod design;
mod diagram;
mod edit;
mod facts;
mod field;
mod fitted;
mod inputs;
mod lanes;
mod leg;
mod look;
mod losses;
mod made_up;
mod model;
mod modes;
mod moment;
mod parcel;
mod plane;
mod prepared;
mod problem;
mod report;
mod rival;
pub mod rows;
mod scan;
#[cfg(feature = "scripts")]
mod script;
mod sharpness;
pub mod training;
mod unit;

pub use moment::moment;
pub use problem::{MODE, fit, trained};

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "network",
    keys: &[
        &rows::ROWS,
        &rows::TASK,
        &rows::COLUMNS,
        &rows::CLASSES,
        &field::AXES,
        &design::INPUTS,
        &design::LAYERS,
        &design::ACTIVATION,
        &design::DECAY,
        &design::INIT,
        &design::INIT_SCALE,
        &unit::UNIT,
        &rival::BETWEEN,
        &chord::WAY,
    ],
    instruments: &[
        &field::FIELD,
        &fitted::FITTED,
        &beside::BESIDE,
        &field::DOTS,
        &diagram::DIAGRAM,
        &edit::EDIT,
        &edit::LEGEND,
        &controls::PANEL,
        &controls::LAYER_KNOBS,
        &controls::ACTIVATION_KNOB,
        &controls::START_KNOB,
        &controls::DECAY_KNOB,
        &report::REPORT,
        &losses::LOSSES,
        &losses::HELD_OUT,
        &sharpness::SHARPNESS,
        &modes::MODES,
        &chord::CHORD,
        &plane::PLANE,
        &rival::CHOICE,
    ],
    offers: &[
        &problem::MODE,
        #[cfg(feature = "scripts")]
        &crate::export::Script(script::write),
        #[cfg(feature = "scripts")]
        &crate::export::Table(script::table),
        #[cfg(feature = "scripts")]
        &crate::descent::facts::Facts(facts::measure),
    ],
    kept: &[edit::KEPT_CLASS],
    after_reading: problem::follow,
    work: training::work,
    errand: lanes::begin,
    ..Topic::BLANK
};

/// The base of an instrument that needs a network.
pub const ON_NETWORK: Instrument =
    Instrument { needs: |figure| trained(figure).is_some(), ..BLANK };

/// The base of one that needs it to have rows to train on.
const ON_TRAINING: Instrument = Instrument { needs: |figure| training::has_run(figure), ..BLANK };

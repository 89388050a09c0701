//! The lab's tables: opening one, choosing its columns and a model, and keeping it with its points.

mod columns;
mod features;
pub mod files;
mod import;
mod origin;
mod samples;
mod settings;
mod sheet;

pub use import::CHOOSE_ENCODING;

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "tables",
    keys: &[&origin::TABLE, &features::SOURCE],
    instruments: &[&import::IMPORT, &settings::SETTINGS],
    settle: |figure| {
        if figure.is_lab() {
            origin::amend(figure);
        }
    },
    differ: origin::differ,
    weigh: origin::weigh,
    ..Topic::BLANK
};

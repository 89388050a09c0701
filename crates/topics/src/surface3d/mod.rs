//! The objective as a surface in three dimensions.

mod floor;
mod relief;
mod surface;

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "surface3d",
    instruments: &[&surface::SURFACE, &floor::GRADIENT],
    ..Topic::BLANK
};

//! The objective as a surface in three dimensions.

pub mod camera;
mod floor;
mod relief;
mod surface;
pub mod turning;

use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "surface3d",
    keys: &[&turning::TURN],
    instruments: &[&surface::SURFACE, &floor::GRADIENT],
    settle: turning::let_go,
    ..Topic::BLANK
};

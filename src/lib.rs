//! Downhill: the maths and the figures of its lessons on optimisation.

pub use {analysis, data, formula, math, models, optim};

pub mod export;
pub mod figure;
pub mod lecture;
pub mod paint;
pub mod practice;
pub mod scene;
#[cfg(target_arch = "wasm32")]
mod web;

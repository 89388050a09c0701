//! Downhill: the maths and the figures of its lessons on optimisation.
//!
//! Each module imports only from those listed before it in `docs/architecture.md`.

pub mod data;
pub mod descent;
pub mod figure;
pub mod formula;
pub mod geometry;
pub mod kernel;
pub mod landscape;
pub mod number;
pub mod paint;
pub mod practice;
pub mod scene;
pub mod svm;
#[cfg(target_arch = "wasm32")]
mod web;

//! Downhill: the maths and the figures of its lessons on optimisation.
//!
//! Each module imports only from those listed before it in `docs/architecture.md`.

pub mod data;
pub mod descent;
pub mod export;
pub mod figure;
pub mod formula;
pub mod geometry;
pub mod kernel;
pub mod landscape;
pub mod lecture;
pub mod number;
pub mod paint;
pub mod practice;
pub mod scene;
pub mod svm;
#[cfg(target_arch = "wasm32")]
mod web;

/// False in the small module for a lesson's first figure: plain descent on the bowl. What this
/// turns off is still compiled and checked, and the linker then drops it.
const IS_FULL: bool = cfg!(feature = "full");

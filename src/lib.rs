//! Downhill: the maths and the figures of its lessons on optimisation, and their host in a browser.

pub use {analysis, data, figure, formula, math, models, optim, topics};

pub mod practice;
#[cfg(target_arch = "wasm32")]
mod web;

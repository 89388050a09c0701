//! Downhill: the maths and the figures of its lessons on optimisation, and their host in a browser.

pub use {analysis, data, figure, formula, math, models, optim, practice, topics};

#[cfg(target_arch = "wasm32")]
mod web;

//! Fully connected networks: their outputs, losses, training and sharpness. `docs/contributing/solvers.md` has
//! the maths.
//!
//! A run at the edge of stability is chaotic, so every machine must round alike. Each sum here has
//! one order, no product is fused with a sum, and no function comes from the platform's library.

mod activation;
mod criterion;
mod curvature;
mod lanczos;
mod loss;
mod network;
mod newton;
mod pair;
mod passes;
mod products;
mod trainer;
mod tridiagonal;
mod vector;

pub use activation::Activation;
pub use criterion::Criterion;
pub use loss::NetworkLoss;
pub use network::{Network, check_hidden};
pub use trainer::{Trained, Trainer};

pub const MAX_FEATURES: usize = 64;
pub const MAX_CLASSES: usize = 20;
/// Of hidden layers.
pub const MAX_LAYERS: usize = 6;
/// In one hidden layer.
pub const MAX_UNITS: usize = 64;
/// A step of Newton's method takes a Hessian product for each weight, and a dense solution.
pub const MAX_NEWTON_WEIGHTS: usize = 128;

//! Downhill: the maths and the figures of its lessons on optimisation.

pub use {analysis, data, figure, formula, math, models, network, optim, practice, topics};

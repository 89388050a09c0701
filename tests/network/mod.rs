//! Networks: their losses, runs and sharpness.

mod cases;
mod derivatives;
mod extremes;
mod problems;
mod runs;
mod shapes;
mod sharpness;

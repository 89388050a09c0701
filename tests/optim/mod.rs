//! Update rules and runs.

mod rules;
mod stepper;
mod trajectories;

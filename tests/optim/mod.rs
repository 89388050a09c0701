//! Update rules and runs.

mod rules;
mod trajectories;

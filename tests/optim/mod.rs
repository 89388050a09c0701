//! Update rules and runs.

mod noise;
mod rules;
mod search;
mod stepper;
mod trajectories;
mod typed;

//! Figures, without a browser.

mod constraints;
mod defaults;
mod document;
mod edits;
mod export;
mod export_python;
mod fates;
mod fits;
pub mod kernels;
mod latex;
mod lectures;
mod lesson_numbers;
mod network_data;
mod networks;
mod new_topic;
mod paint;
mod percentages;
mod predictions;
mod random_user;
mod rules;
mod scenes;
mod slices;
mod statements;
mod stochastic;
mod structure;
pub mod support;

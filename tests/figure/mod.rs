//! Figures, without a browser.

mod defaults;
mod document;
mod export;
mod export_python;
mod fates;
mod fits;
mod lectures;
mod lesson_numbers;
mod random_user;
mod scenes;
mod statements;
pub mod support;

//! Turns a lesson's Markdown and LaTeX into a page that reads before any script runs.

pub mod assets;
mod bar;
mod blocks;
pub mod drawing;
pub mod embed;
pub mod engines;
mod facts;
pub mod gallery;
pub mod guide;
pub mod help;
pub mod lab;
mod layout;
pub mod lecture;
pub mod lesson;
mod maths;
pub mod notices;
pub mod offline;
pub mod one_file;
pub mod page;
pub mod practice;
mod prose;
mod scenes;
pub mod scorm;
pub mod stills;

/// What is wrong with a lesson, and where.
#[derive(Debug)]
pub struct Mistake {
    /// From 1.
    pub line: usize,
    pub message: String,
}

fn at(line: usize) -> impl Fn(String) -> Mistake {
    move |message| Mistake { line, message }
}

fn line_of(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}

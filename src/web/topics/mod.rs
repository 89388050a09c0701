//! The topics that this module is built with, and what a few of them need of the browser.

mod clipboard;
mod embedding;
mod export;
mod film;
mod lab;
mod lecture;
mod pictures;
mod reel;
mod sweeps;
mod tables;

use super::mount::{Mount, Reaction};
use figure::{Figure, Topic, Topics, Verb};

/// The linker drops any topic that is not listed here. The site builds a lesson's module with a 1
/// or a 0 for each topic, as the lesson's Markdown chooses.
pub const TOPICS: Topics = &{
    let choice = option_env!("DOWNHILL_TOPICS");
    let (mut chosen, mut index) = ([&Topic::BLANK; topics::ALL.len()], 0);
    while index < chosen.len() {
        if !matches!(choice, Some(digits) if digits.as_bytes()[index] == b'0') {
            chosen[index] = topics::ALL[index];
        }
        index += 1;
    }
    chosen
};

pub static EXTENSIONS: [&Extension; 7] = [
    with("export", if cfg!(feature = "whole") { &export::EXTENSION } else { &BLANK }),
    with("kernels", &ERRANDS),
    with("network", &ERRANDS),
    with("lab", &lab::EXTENSION),
    with("lecture", &lecture::EXTENSION),
    with("sweeps", &sweeps::EXTENSION),
    with("tables", &tables::EXTENSION),
];

/// Carries out a verb, with its control's value.
type Errand = fn(&mut Mount, &str) -> Option<()>;

pub struct Extension {
    /// Those of the topic that are [for the host](Verb::for_host).
    pub verbs: &'static [(&'static Verb, Errand)],
    pub reactions: &'static [(&'static str, Reaction)],
    /// Before the figure is first drawn.
    pub begin: fn(&mut Mount),
    /// After the figure or the window has changed.
    pub after_change: fn(&mut Mount),
    /// True if it has used up this frame.
    pub take_frame: fn(&mut Mount) -> bool,
    /// What the page's address holds in place of the scene.
    pub address: fn(&Figure) -> Option<String>,
}

const BLANK: Extension = Extension {
    verbs: &[],
    reactions: &[],
    begin: |_| {},
    after_change: |_| {},
    take_frame: |_| false,
    address: |_| None,
};

const ERRANDS: Extension = Extension { begin: super::workers::errands::hire, ..BLANK };

/// `extension`, if its topic is listed.
const fn with(topic: &str, extension: &'static Extension) -> &'static Extension {
    let mut index = 0;
    while index < TOPICS.len() && !TOPICS[index].name.eq_ignore_ascii_case(topic) {
        index += 1;
    }
    if index < TOPICS.len() { extension } else { &BLANK }
}

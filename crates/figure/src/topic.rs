//! A topic: the keys and instruments of one subject, and the few moments at which it must act.

use crate::errands::Labour;
use crate::framework_keys::{HIDE, LOCK, SHOW, VERSION};
use crate::{Change, Figure, Instrument, Kept, Key, Phase, Scene, Setting, alert, tools};
use std::any::Any;

/// The topics of a page, in the order that their instruments stand on it.
pub type Topics = &'static [&'static Topic];

pub struct Topic {
    pub name: &'static str,
    pub keys: &'static [&'static Key],
    pub instruments: &'static [&'static Instrument],
    /// Values of types that other topics ask for. See [`Figure::offers`].
    pub offers: &'static [&'static (dyn Any + Sync)],
    /// Its instruments' state that outlives a reload.
    pub kept: &'static [Kept],
    /// After keys are read, gives defaults to whatever they have outdated.
    pub after_reading: fn(&mut Scene, &mut Change),
    /// Ends a gesture, just before the scene becomes a step of the history.
    pub settle: fn(&mut Figure),
    /// Follows the opening of another scene, and is given the one that was left.
    pub leave: fn(&mut Figure, &Scene),
    /// Opens settings that are not one scene's, such as a lecture. False for any others.
    pub claim: fn(&mut Figure, &[Setting], Via) -> bool,
    /// Whether two scenes differ in a way that their links do not show.
    pub differ: fn(&Scene, &Scene) -> bool,
    /// The memory that a scene does not share with the one before, counted in rows of data.
    pub weigh: fn(&Scene, &Scene) -> usize,
    /// As [`Instrument::work`], for what several instruments share.
    pub work: fn(&Figure) -> bool,
    /// Begins one of its [errands](crate::errands), on any thread.
    pub errand: fn(&[f64]) -> Labour,
}

/// How settings arrived.
#[derive(Clone, Copy, PartialEq)]
pub enum Via {
    Link,
    File,
}

impl Topic {
    pub const BLANK: Self = Self {
        name: "",
        keys: &[],
        instruments: &[],
        offers: &[],
        kept: &[],
        after_reading: |_, _| {},
        settle: |_| {},
        leave: |_, _| {},
        claim: |_, _, _| false,
        differ: |_, _| false,
        weigh: |_, _| 0,
        work: |_| false,
        errand: |_| unreachable!(),
    };
}

/// What every figure has.
static FRAMEWORK: Topic = Topic {
    keys: &[&SHOW, &HIDE, &LOCK],
    instruments: &[&tools::TOOLS, &tools::WAYS_BACK, &alert::ALERT],
    settle: crate::layout::forget_absent_plot,
    kept: &[crate::widgets::KEPT_ROW, crate::layout::KEPT_ENLARGED],
    ..Topic::BLANK
};

pub(crate) fn with_framework(topics: Topics) -> impl Iterator<Item = &'static Topic> {
    topics.iter().copied().chain([&FRAMEWORK])
}

/// The keys that a link may have, in the order of reading and writing.
pub fn keys(topics: Topics) -> Vec<&'static Key> {
    let mut all = vec![&VERSION];
    for phase in [Phase::First, Phase::Source, Phase::Problem, Phase::Run, Phase::View] {
        for topic in with_framework(topics) {
            all.extend(topic.keys.iter().filter(|key| key.phase == phase));
        }
    }
    all
}

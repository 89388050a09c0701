//! Answers to a teacher's questions, run and measured. A run may be long, so it waits its turn, is
//! made in slices, and is remembered: a page marks each try again whenever it is written.

use super::task::Task;
use figure::{Figure, Role, Setting};
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

pub const CHECKING: &str = "Checking…";

/// About ten seconds. It counts work and not time, so every machine gives the same mark.
const MOST_SLICES: usize = 2_000;
const TOO_LONG: &str = "This takes too long to check, so it was no try. Choose something lighter.";

type Measured = Result<Vec<f64>, String>;

struct Trial {
    name: u64,
    task: Rc<Task>,
    settings: Vec<Setting>,
    /// Opened when its turn comes.
    figure: Option<Figure>,
    slices: usize,
}

#[derive(Default)]
struct Trials {
    /// None while it waits.
    known: HashMap<u64, Option<Measured>>,
    waiting: VecDeque<Trial>,
}

thread_local! {
    static TRIALS: RefCell<Trials> = RefCell::default();
}

pub(super) fn measured(
    question: String,
    settings: Vec<Setting>,
    task: &Rc<Task>,
) -> Option<Measured> {
    let name = BuildHasherDefault::<DefaultHasher>::new().hash_one((question, &settings));
    TRIALS.with_borrow_mut(|Trials { known, waiting }| {
        let begin = || {
            waiting.push_back(Trial {
                name,
                task: task.clone(),
                settings,
                figure: None,
                slices: 0,
            });
            None
        };
        known.entry(name).or_insert_with(begin).clone()
    })
}

impl Trial {
    fn advance(&mut self) -> Option<Measured> {
        let figure = self
            .figure
            .get_or_insert_with(|| Figure::open(topics::ALL, &self.settings, Role::Inline));
        if let Some(refusal) = figure.refusals.first() {
            return Some(Err(refusal.message.clone()));
        }
        self.slices += 1;
        if !topics::descent::work_on_result(figure) {
            let mut found = (self.task.goal.measure)(figure, &self.task);
            found.retain(|number| number.is_finite());
            return Some(Ok(found));
        }
        (self.slices >= MOST_SLICES).then(|| Err(TOO_LONG.into()))
    }
}

pub fn is_busy() -> bool {
    TRIALS.with_borrow(|trials| !trials.waiting.is_empty())
}

/// Does a slice of the first trial that waits. False if there was none.
pub fn work() -> bool {
    let Some(mut trial) = TRIALS.with_borrow_mut(|trials| trials.waiting.pop_front()) else {
        return false;
    };
    // This stands if the trial panics, and so it is not begun again.
    let fault = Err("This answer met a fault in Downhill, and could not be checked.".into());
    TRIALS.with_borrow_mut(|trials| trials.known.insert(trial.name, Some(fault)));
    let found = trial.advance();
    TRIALS.with_borrow_mut(|trials| {
        let (name, has_ended) = (trial.name, found.is_some());
        trials.known.insert(name, found);
        if !has_ended {
            trials.waiting.push_front(trial);
        }
    });
    true
}

/// For a screen that no longer needs them.
pub fn drop_waiting() {
    TRIALS.with_borrow_mut(|Trials { known, waiting }| {
        waiting.drain(..).for_each(|it| _ = known.remove(&it.name))
    });
}

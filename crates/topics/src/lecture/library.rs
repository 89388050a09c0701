//! A teacher's lectures, in a store that every tab shares.
//!
//! Each lecture has keys of its own, and each change is made to what is stored at that moment, so
//! no tab overwrites another's work. Nothing is written until something is changed.

use super::Lecture;
use figure::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Of a lecture, its earlier version, and a mark that it has a saved copy. Lecture 0 has these keys,
/// and lecture 7 has each with `-7` after it.
const STEMS: [&str; 3] = ["downhill-lecture", "downhill-earlier-lecture", "downhill-saved-lecture"];
/// The number of the lecture that was changed last, which a new tab opens.
const LATEST: &str = "downhill-latest-lecture";

const MOST_OLDER: usize = 20;

pub trait Store {
    fn keys(&self) -> Vec<String>;
    /// Empty if there is no such key.
    fn get(&self, key: &str) -> String;
    /// Empty text removes the key. False if the store refuses.
    fn set(&self, key: &str, text: &str) -> bool;
}

/// The store of a lab that does not own its page.
pub type Memory = RefCell<Vec<Setting>>;

impl Store for Memory {
    fn keys(&self) -> Vec<String> {
        self.borrow().iter().map(|entry| entry.0.clone()).collect()
    }

    fn get(&self, key: &str) -> String {
        self.borrow().iter().find(|entry| entry.0 == key).map_or(String::new(), |it| it.1.clone())
    }

    fn set(&self, key: &str, text: &str) -> bool {
        let mut entries = self.borrow_mut();
        entries.retain(|entry| entry.0 != key);
        entries.extend((!text.is_empty()).then(|| (key.into(), text.into())));
        true
    }
}

fn keys(id: u32) -> [String; 3] {
    STEMS.map(|stem| if id == 0 { stem.into() } else { format!("{stem}-{id}") })
}

fn id_of(key: &str) -> Option<u32> {
    match key.strip_prefix(STEMS[0])? {
        "" => Some(0),
        suffix => suffix.strip_prefix('-')?.parse().ok(),
    }
}

#[derive(Clone, Default)]
pub struct Entry {
    pub lecture: Lecture,
    /// The lecture before the last change that lost something.
    pub earlier: Lecture,
    /// The versions before that, latest last, which only this tab remembers.
    older: Vec<Rc<Lecture>>,
    /// After going back: the newest version, which the store must keep, and the one gone back to.
    rewound: Option<[Rc<Lecture>; 2]>,
    /// Whether it is just what was last saved as a file or a link.
    pub has_copy: bool,
    /// Whether the store refused its last change, which then lives in this tab alone.
    pub is_unstored: bool,
    /// What the store held when this tab last looked.
    stored: [String; 3],
}

impl Entry {
    pub fn new(lecture: Lecture, has_copy: bool) -> Self {
        Self { lecture, has_copy, ..Self::default() }
    }

    /// The lecture, for a change that can be taken back.
    pub fn overwrite(&mut self) -> &mut Lecture {
        if !self.lecture.slides.is_empty() {
            self.rewound = None;
            let displaced = std::mem::replace(&mut self.earlier, self.lecture.clone());
            self.older.extend((!displaced.slides.is_empty()).then(|| displaced.into()));
            self.older.drain(..self.older.len().saturating_sub(MOST_OLDER));
        }
        &mut self.lecture
    }

    /// Goes back one version. The present one goes behind the oldest, so that none is lost.
    pub fn restore(&mut self) {
        let newest = match self.rewound.take() {
            Some([newest, reached]) if *reached == self.lecture => newest,
            _ => self.lecture.clone().into(),
        };
        if !self.lecture.slides.is_empty() {
            self.older.insert(0, self.lecture.clone().into());
        }
        let next = self.older.pop().map(Rc::unwrap_or_clone).unwrap_or_default();
        self.lecture.slides = std::mem::replace(&mut self.earlier, next).slides;
        let is_behind = !newest.slides.is_empty() && *newest != self.lecture;
        self.rewound = is_behind.then(|| [newest, self.lecture.clone().into()]);
    }

    fn read(stored: [String; 3]) -> Self {
        let [lecture, earlier] = [0, 1].map(|at| Lecture::open(&link::read(&stored[at])).lecture);
        Self { lecture, earlier, has_copy: !stored[2].is_empty(), stored, ..Self::default() }
    }
}

/// A change to a lecture, which may be refused.
pub type Edit<'a> = &'a dyn Fn(&mut Entry) -> Result<(), String>;

pub struct Library {
    pub store: Rc<dyn Store>,
    pub entries: BTreeMap<u32, Entry>,
    /// The lecture that this tab works on.
    pub open: u32,
    /// Whether the store has taken a lecture from this tab.
    pub has_written: bool,
}

impl Default for Library {
    fn default() -> Self {
        let store = Rc::new(Memory::default());
        Self { store, entries: BTreeMap::new(), open: u32::MAX, has_written: false }
    }
}

impl Library {
    pub fn entry(&self) -> Option<&Entry> {
        self.entries.get(&self.open)
    }

    /// Takes in what other tabs have done. False if that is nothing.
    pub fn follow_store(&mut self) -> bool {
        let (mut before, mut has_news) = (std::mem::take(&mut self.entries), false);
        for id in self.store.keys().iter().filter_map(|key| id_of(key)) {
            let stored = keys(id).map(|key| self.store.get(&key));
            let is_known = before.get(&id).is_some_and(|entry| entry.stored == stored);
            has_news |= !is_known;
            let known = is_known.then(|| before.remove(&id)).flatten();
            self.entries.insert(id, known.unwrap_or_else(|| Entry::read(stored)));
        }
        has_news |= before.values().any(|entry| !entry.is_unstored);
        // Where another tab has changed a lecture that this one could not store, both versions stay.
        let open = self.open;
        for (id, entry) in before.into_iter().filter(|it| it.1.is_unstored) {
            let place = if self.entries.contains_key(&id) { self.free_id() } else { id };
            self.entries.insert(place, entry);
            self.open = if id == open { place } else { self.open };
        }
        if self.entry().is_none() {
            let latest = self.store.get(LATEST).parse().ok();
            let latest = latest.filter(|id| self.entries.contains_key(id));
            self.open = latest.or(self.entries.keys().next().copied()).unwrap_or(open);
        }
        has_news
    }

    fn free_id(&self) -> u32 {
        self.entries.keys().last().map_or(0, |last| last.wrapping_add(1))
    }

    /// Stores another lecture, and opens it.
    pub fn add(&mut self, entry: Entry) {
        self.follow_store();
        self.open = self.free_id();
        self.write(entry);
    }

    /// Changes the open lecture, or a first one. Nothing is stored if `change` refuses.
    pub fn change(&mut self, change: Edit) -> Result<(), String> {
        self.follow_store();
        let before = self.entry().cloned().unwrap_or_default();
        let mut entry = before.clone();
        change(&mut entry)?;
        entry.has_copy &= entry.lecture == before.lecture;
        let open = if self.entry().is_some() { self.open } else { self.free_id() };
        // An earlier version stored without a count may be another lecture, which a link displaced.
        let is_filed = self.entries.values().any(|entry| entry.lecture == before.earlier);
        if before.stored[1].starts_with("v=1&title=") && !is_filed {
            self.add(Entry::new(before.earlier, false));
        }
        self.open = open;
        self.write(entry);
        Ok(())
    }

    pub fn delete(&mut self) {
        for key in keys(self.open) {
            self.store.set(&key, "");
        }
        self.entries.remove(&self.open);
        self.follow_store();
    }

    fn write(&mut self, mut entry: Entry) {
        let earlier = entry.rewound.as_ref().map_or(&entry.earlier, |rewound| &rewound[0]);
        let earlier = Some(earlier).filter(|earlier| !earlier.slides.is_empty());
        let texts = [
            entry.lecture.write(None),
            earlier.map_or(String::new(), |earlier| earlier.write(None)),
            if entry.has_copy { "yes".into() } else { String::new() },
        ];
        for (index, (key, text)) in keys(self.open).iter().zip(texts).enumerate() {
            if self.store.set(key, &text) {
                entry.stored[index] = text;
                (entry.is_unstored, self.has_written) = (false, true);
            } else if index == 0 {
                entry.is_unstored = true;
                break;
            }
        }
        self.store.set(LATEST, &self.open.to_string());
        self.entries.insert(self.open, entry);
    }
}

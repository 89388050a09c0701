//! Progress in the browser's storage. Where that fails, the work goes on in memory.

use crate::web::window;
use practice::marking::Gradebook;
use practice::own::draft;
use practice::progress::{Change, Progress};
use web_sys::Storage;

const KEY: &str = "downhill.progress";
const MAKING_KEY: &str = "downhill.making";
const MARKS_KEY: &str = "downhill.marks";

const BLOCKED: &str = "This browser's storage is blocked or full, so your work is not being saved. It lasts until you reload or close this page.";
const UNREADABLE: &str = "The progress saved in this browser cannot be read, and may come from a later Downhill. It has been left as it is, so new work is not being saved.";

#[derive(Default)]
pub struct Store {
    /// What is stored, with the unsaved changes on top.
    pub progress: Progress,
    /// Why nothing is being saved.
    pub trouble: Option<&'static str>,
    unsaved: Vec<Change>,
    /// The form of a question in the making, which is this tab's alone. None until it has been read.
    making: Option<Progress>,
    /// Whether a course system keeps the work, and not this browser, which others may use next.
    is_in_memory: bool,
}

impl Store {
    pub fn in_memory(progress: Progress) -> Self {
        Self { progress, is_in_memory: true, ..Self::default() }
    }

    /// Reads the storage afresh, since another tab may have written to it, and adds `changes`.
    pub fn update(&mut self, changes: Vec<Change>) {
        if self.is_in_memory {
            return changes.iter().for_each(|change| self.progress.apply(change));
        }
        let (own, changes) = changes.into_iter().partition(draft::is_of_form);
        let stored = load();
        let pending = if stored.is_ok() { 0 } else { self.unsaved.len() };
        self.unsaved.extend(changes);
        let storage = stored.map(|(storage, progress)| {
            self.progress = progress;
            storage
        });
        self.unsaved[pending..].iter().for_each(|change| self.progress.apply(change));
        self.trouble = storage.and_then(|storage| self.save(&storage)).err();
        self.update_making(own);
    }

    fn update_making(&mut self, changes: Vec<Change>) {
        let read = || Progress::read(&tab()?.get_item(MAKING_KEY).ok()??).ok();
        let making = self.making.get_or_insert_with(|| read().unwrap_or_default());
        changes.iter().for_each(|change| making.apply(change));
        if let Some(storage) = tab().filter(|_| !changes.is_empty()) {
            _ = storage.set_item(MAKING_KEY, &making.write());
        }
        self.progress.take_in(making);
    }

    fn save(&mut self, storage: &Storage) -> Result<(), &'static str> {
        if !self.unsaved.is_empty() {
            storage.set_item(KEY, &self.progress.write()).map_err(|_| BLOCKED)?;
            self.unsaved.clear();
        }
        Ok(())
    }
}

fn load() -> Result<(Storage, Progress), &'static str> {
    let storage = window().local_storage().ok().flatten().ok_or(BLOCKED)?;
    let progress = match storage.get_item(KEY).map_err(|_| BLOCKED)? {
        Some(text) => Progress::read(&text).map_err(|_| UNREADABLE)?,
        None => Progress::default(),
    };
    Ok((storage, progress))
}

fn tab() -> Option<Storage> {
    window().session_storage().ok()?
}

/// A class's results outlive a reload, but not the tab. None if they could not be kept.
pub fn keep_marks(book: &Gradebook) -> Option<()> {
    let storage = tab()?;
    storage.remove_item(MARKS_KEY).and_then(|()| storage.set_item(MARKS_KEY, &book.write())).ok()
}

pub fn load_marks() -> Option<Gradebook> {
    Some(Gradebook::read(&tab()?.get_item(MARKS_KEY).ok()??))
}

//! The lecture at hand in one tab: one of the teacher's own, or a guest that a link has brought.

use super::library::{Edit, Entry, Library};
use super::{Lecture, Opened};
use figure::prelude::*;

#[derive(Default)]
pub struct Lectures {
    pub library: Library,
    /// With the text of its link. It is stored only once it is kept or changed.
    guest: Option<(Entry, String)>,
    /// Whether the guest's link was cut short.
    pub is_cut: bool,
}

impl Lectures {
    pub fn entry(&self) -> Option<&Entry> {
        self.guest.as_ref().map(|guest| &guest.0).or(self.library.entry())
    }

    pub fn lecture(&self) -> &Lecture {
        static EMPTY: Lecture = Lecture { name: String::new(), slides: Vec::new() };
        self.entry().map_or(&EMPTY, |entry| &entry.lecture)
    }

    pub fn has_guest(&self) -> bool {
        self.guest.is_some()
    }

    pub fn dismiss_guest(&mut self) {
        self.guest = None;
    }

    /// Takes up the lecture of a link.
    pub fn view(&mut self, settings: &[Setting]) -> Opened {
        let opened = Lecture::open_link(settings);
        self.guest =
            Some((Entry::new(opened.lecture.clone(), !opened.is_cut), link::write(settings)));
        self.is_cut = opened.is_cut;
        self.follow_store();
        opened
    }

    /// Takes up the lecture of a file, and keeps it.
    pub fn import(&mut self, settings: &[Setting]) -> Opened {
        let opened = Lecture::open(settings);
        self.guest = Some((Entry::new(opened.lecture.clone(), !opened.is_cut), String::new()));
        self.is_cut = opened.is_cut;
        self.keep();
        opened
    }

    /// Takes in what other tabs have done. A guest that is one of the teacher's own becomes that.
    pub fn follow_store(&mut self) -> bool {
        let has_news = self.library.follow_store();
        let is_at_hand = |entry: &Entry| entry.lecture == *self.lecture();
        if self.has_guest() && !self.is_cut {
            let own = self.library.entries.iter().filter(|it| is_at_hand(it.1)).map(|it| *it.0);
            if let Some(id) = own.max_by_key(|&id| id == self.library.open) {
                self.choose(id);
            }
        }
        has_news
    }

    pub fn choose(&mut self, id: u32) {
        (self.guest, self.library.open) = (None, id);
        self.library.follow_store();
    }

    pub fn begin_another(&mut self) {
        self.dismiss_guest();
        self.library.add(Entry::default());
    }

    /// Makes the guest one of the teacher's own.
    pub fn keep(&mut self) {
        self.follow_store();
        if let Some((entry, _)) = self.guest.take() {
            self.library.add(entry);
        }
    }

    pub fn change(&mut self, change: Edit) -> Result<(), String> {
        self.keep();
        self.library.change(change)
    }

    /// Notes that `lecture` was saved as a file or a link.
    pub fn note_copy(&mut self, lecture: &Lecture) {
        if !self.has_guest() {
            let _ = self.library.change(&|entry| {
                entry.has_copy |= entry.lecture == *lecture;
                Ok(())
            });
        }
    }

    /// Which lecture is at hand, for [`Self::take_up`] after a reload.
    pub fn place(&self) -> String {
        self.guest.as_ref().map_or(self.library.open.to_string(), |guest| guest.1.clone())
    }

    pub fn take_up(&mut self, place: &str) {
        match place.parse() {
            Ok(id) => self.choose(id),
            Err(_) => drop(self.view(&link::read(place))),
        }
    }
}

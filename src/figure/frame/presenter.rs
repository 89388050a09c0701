//! Presenting a lecture: the title of the slide, and the way from one slide to the next.

use super::formula::mode;
use super::slides::{self, Deck};
use crate::figure::history::{History, State};
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::{Figure, widgets};
use crate::lecture::{Lecture, Opened};
use crate::scene::{Scene, Setting, link};
use maud::{Markup, html};

pub const LECTERN: Instrument = Instrument {
    name: "lectern",
    presence: Presence::Usual,
    needs: Needs::Nothing,
    applies: |figure| figure.slide().is_some(),
    place: Place::Head,
    markup,
    actions: &[
        ("present", |figure, index, _| figure.present(index)),
        ("end-lecture", |figure, _, _| figure.leave_stage()),
        ("slides", slides::edit),
        ("retitle", slides::retitle),
        ("rename-lecture", slides::rename),
        ("lectures", slides::manage),
        ("toggle-lock", |figure, _, key| figure.toggle_lock(key)),
    ],
    ..BLANK
};

/// The lab as it was left for a lecture.
pub struct Backstage {
    history: History,
    own: Vec<Setting>,
    /// False if a link began the lecture, which then ends on its last slide.
    has_scene: bool,
}

impl Figure {
    /// The index of the slide being presented.
    pub fn slide(&self) -> Option<usize> {
        self.deck.slide
    }

    /// Only the lab opens lectures.
    pub(in crate::figure) fn takes_lecture(&self, settings: &[Setting]) -> bool {
        (self.is_lab() || self.slide().is_some()) && Lecture::is_in(settings)
    }

    /// A link's lecture is only viewed.
    pub(in crate::figure) fn open_lecture(&mut self, settings: &[Setting]) {
        let opened = self.deck.lectures.view(settings);
        self.show_lecture(opened);
    }

    /// A file's lecture is kept.
    pub fn import_lecture(&mut self, settings: &[Setting]) {
        let opened = self.deck.lectures.import(settings);
        self.show_lecture(opened);
    }

    fn show_lecture(&mut self, opened: Opened) {
        self.leave_stage();
        self.unfolded = vec![slides::FOLD.into()];
        if let Some(index) = opened.slide {
            self.present(index);
            self.deck.backstage.iter_mut().for_each(|backstage| backstage.has_scene = false);
        } else {
            self.show_slide(0);
        }
        self.problems.extend(opened.problems);
    }

    pub(super) fn show_slide(&mut self, index: usize) {
        if let Some(slide) = self.deck.lectures.lecture().slides.get(index) {
            self.open_scene(&link::read(&slide.scene));
        }
    }

    /// A slide is a figure as a lesson would show it, without the lab around it, and with a history
    /// of its own. Past either end of the lecture nothing happens.
    fn present(&mut self, index: usize) {
        if self.slide().is_none() {
            self.deck.lecture = self.deck.lectures.lecture().clone();
        }
        let Some(slide) = self.deck.lecture.slides.get(index) else { return };
        let settings = link::read(&slide.scene);
        match self.deck.slide.replace(index) {
            Some(last) if last == index => return,
            Some(_) => {}
            None => {
                self.settle();
                let fresh = History::new(self.state());
                let history = std::mem::replace(&mut self.history, fresh);
                let own = self.own.clone();
                self.deck.backstage = Some(Backstage { history, own, has_scene: true });
            }
        }
        self.is_lab = false;
        self.open_scene(&settings);
        self.begin_history();
    }

    /// For a scene that takes the lecture's place. A guest goes too, since its link still has it.
    pub(in crate::figure) fn end_lecture(&mut self) {
        self.leave_stage();
        self.deck.lectures.dismiss_guest();
    }

    fn leave_stage(&mut self) {
        if let Some(Backstage { history, own, has_scene }) = self.deck.backstage.take() {
            (self.history, self.own) = (history, own);
            if has_scene {
                self.travel(0);
            }
            (self.deck.slide, self.is_lab) = (None, true);
        }
    }

    /// The lab's scene during a lecture. The desk keeps it among the scenes that were left.
    pub(in crate::figure) fn backstage_scene(&self) -> Option<&Scene> {
        let backstage = self.deck.backstage.as_ref().filter(|backstage| backstage.has_scene)?;
        Some(&backstage.history.present().scene)
    }

    /// What a reload needs beside the address: the lecture at hand, and during a lecture the lab's
    /// mode and what has been made of the slide.
    pub fn lecture_desk(&self) -> Vec<Setting> {
        let mut desk = vec![("lecture".into(), self.deck.lectures.place())];
        desk.extend(self.backstage_scene().map(|it| ("backstage".into(), mode(it).to_string())));
        if self.slide().is_some() {
            desk.push(("slide".into(), link::write(&self.scene.settings())));
        }
        desk
    }

    pub fn read_lecture_desk(&mut self, key: &str, text: &str) {
        match (key, &mut self.deck.backstage) {
            ("lecture", _) => self.deck.lectures.take_up(text),
            ("backstage", Some(backstage)) => {
                let slot = text.parse().ok().and_then(|mode: usize| self.left_scenes.get_mut(mode));
                if let Some(scene) = slot.and_then(Option::take) {
                    let left_scenes = self.left_scenes.clone();
                    backstage.history =
                        History::new(State { left_scenes, ..State::of((*scene).clone()) });
                    backstage.has_scene = true;
                }
            }
            ("slide", Some(_)) => self.replace_scene(Scene::open(&link::read(text)).0),
            _ => {}
        }
    }
}

fn markup(figure: &Figure) -> Markup {
    let Deck { lecture, slide, .. } = &figure.deck;
    let (index, count) = (slide.unwrap_or(0), lecture.slides.len());
    let turn = |label, to: usize, path| {
        widgets::icon(label, &format!("present.{to}"), path, to != index && to < count)
    };
    html! {
        h2 tabindex="-1" aria-live="polite" { (lecture.slides[index].title) }
        (turn("Previous scene", index.saturating_sub(1), "m10 3-5 5 5 5"))
        span.note { (index + 1) " / " (count) }
        (turn("Next scene", index + 1, "m6 3 5 5-5 5"))
        button.icon type="button" data-full-screen aria-label="Full screen" title="Full screen" {
            svg viewBox="0 0 16 16" aria-hidden="true" { path d="M9.5 3H13v3.5M13 3 3 13m0-3.5V13h3.5" {} }
        }
        (widgets::icon("End the lecture", "end-lecture", widgets::CROSS, true))
    }
}

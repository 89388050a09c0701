//! Presenting a lecture: the title of the slide, and the way from one slide to the next.

use super::slides::{self, Deck};
use crate::IS_FULL;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::{Figure, widgets};
use crate::lecture::Lecture;
use crate::scene::{Setting, link};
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
        ("end-lecture", |figure, _, _| figure.end_lecture()),
        ("slides", slides::edit),
        ("retitle", slides::retitle),
        ("toggle-lock", |figure, _, key| figure.toggle_lock(key)),
    ],
    ..BLANK
};

impl Figure {
    /// The index of the slide being presented.
    pub fn slide(&self) -> Option<usize> {
        self.deck.slide.filter(|_| IS_FULL)
    }

    /// Only the lab opens lectures.
    pub(in crate::figure) fn takes_lecture(&self, settings: &[Setting]) -> bool {
        (self.is_lab() || self.slide().is_some()) && Lecture::is_in(settings)
    }

    pub(in crate::figure) fn open_lecture(&mut self, settings: &[Setting]) {
        let opened = Lecture::open(settings);
        self.end_lecture();
        self.deck.replace(opened.lecture);
        self.unfolded = vec![slides::FOLD.into()];
        match opened.slide {
            Some(index) => self.present(index),
            None => self.show_slide(0),
        }
        self.problems.extend(opened.problems);
    }

    pub(super) fn show_slide(&mut self, index: usize) {
        if let Some(slide) = self.deck.lecture.slides.get(index) {
            self.open_scene(&link::read(&slide.scene));
        }
    }

    /// A slide is a figure as a lesson would show it, without the lab around it. Past either end
    /// of the lecture nothing happens.
    fn present(&mut self, index: usize) {
        if index < self.deck.lecture.slides.len() && self.slide() != Some(index) {
            (self.deck.slide, self.is_lab) = (Some(index), false);
            self.show_slide(index);
        }
    }

    pub(in crate::figure) fn end_lecture(&mut self) {
        self.is_lab |= self.deck.slide.take().is_some();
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

//! Collecting scenes into a lecture: adding, naming, ordering and removing them.

use super::export;
use crate::figure::{Figure, widgets};
use crate::lecture::{Lecture, Slide};
use crate::scene::link;
use maud::{Markup, html};

pub const FOLD: &str = "lecture";

#[derive(Default)]
pub struct Deck {
    pub lecture: Lecture,
    /// The lecture before the last change that lost something.
    pub earlier: Lecture,
    /// The slide being presented.
    pub(super) slide: Option<usize>,
    /// Counts changes, so that the page knows when to store them.
    pub revision: usize,
    /// Set by the page where the browser will not store the lecture.
    pub is_unsaved: bool,
}

impl Deck {
    fn edit(&mut self) -> &mut Lecture {
        self.revision += 1;
        &mut self.lecture
    }

    /// As [`Self::edit`], for a change that can be taken back.
    fn overwrite(&mut self) -> &mut Lecture {
        if !self.lecture.slides.is_empty() {
            self.earlier = self.lecture.clone();
        }
        self.edit()
    }

    pub(super) fn replace(&mut self, lecture: Lecture) {
        if lecture != self.lecture {
            *self.overwrite() = lecture;
        }
    }

    /// Takes what the browser stored. A lecture that a link has brought goes on top of it.
    pub fn recall(&mut self, lecture: Lecture, earlier: Lecture) {
        let linked = std::mem::replace(&mut self.lecture, lecture);
        (self.earlier, self.revision) = (earlier, 0);
        if !linked.slides.is_empty() {
            self.replace(linked);
        }
    }
}

/// Does what a control of the editor says to slide number `index`.
pub(super) fn edit(figure: &mut Figure, index: usize, verb: &str) {
    let (deck, scene) = (&mut figure.deck, link::write(&figure.scene.settings()));
    let count = deck.lecture.slides.len();
    match verb {
        "add" => {
            if let Err(message) =
                deck.edit().add(Slide::new(&format!("Scene {}", count + 1), scene))
            {
                figure.refuse(FOLD, message);
            }
        }
        "clear" => deck.overwrite().slides.clear(),
        "restore" => {
            let earlier = std::mem::take(&mut deck.earlier);
            *deck.overwrite() = earlier;
        }
        _ if index >= count => {}
        "show" => figure.show_slide(index),
        "update" => {
            let mut lecture = deck.lecture.clone();
            lecture.slides[index].scene = scene;
            match lecture.check_size() {
                Ok(()) => deck.replace(lecture),
                Err(message) => figure.refuse(FOLD, message),
            }
        }
        "remove" => drop(deck.overwrite().slides.remove(index)),
        "raise" => deck.edit().slides.swap(index, index.saturating_sub(1)),
        "lower" => deck.edit().slides.swap(index, (index + 1).min(count - 1)),
        _ => {}
    }
}

pub(super) fn retitle(figure: &mut Figure, index: usize, title: &str) {
    if let Some(slide) = figure.deck.edit().slides.get_mut(index) {
        *slide = Slide::new(title, std::mem::take(&mut slide.scene));
    }
}

pub(super) fn editor(figure: &Figure) -> Markup {
    let Deck { lecture, earlier, is_unsaved, .. } = &figure.deck;
    let count = lecture.slides.len();
    html! {
        div.row { (widgets::button("Add this scene", "slides", "add")) (restraints(figure)) }
        ol.slides { @for (index, slide) in lecture.slides.iter().enumerate() { (row(index, slide, count)) } }
        div.row {
            @if count > 0 {
                button.primary type="button" data-do="present.0" { "Present" }
                (export::button("Copy the lecture's link", "lecture-link"))
                (export::button("Save the lecture", "lecture-file"))
                (widgets::button("Clear", "slides", "clear"))
            } @else {
                p.note { "Set the figure up and add it, once for each point that you want to make." }
            }
            @if !earlier.slides.is_empty() { (widgets::button("Bring back the earlier version", "slides", "restore")) }
        }
        p.note.warning aria-live="polite" {
            @if *is_unsaved { "This browser will not store the lecture. Save it as a file or a link before you leave." }
        }
    }
}

/// Switches for what a class is most often kept from changing, or from seeing too soon.
fn restraints(figure: &Figure) -> Markup {
    let scene = &figure.scene;
    let locks = match scene.is_classifier() {
        true => [("Lock the points", "points"), ("Lock C", "c")],
        false => [("Lock the rate", "rate"), ("Lock the start", "start")],
    };
    html! {
        span.row.chips {
            @for (label, key) in locks { (widgets::choice(label, "toggle-lock", key, figure.is_locked(key))) }
            @if !scene.is_classifier() {
                (widgets::choice("Hide the verdict", "switch", "verdict", figure.hides_verdict()))
            }
        }
    }
}

fn row(index: usize, slide: &Slide, count: usize) -> Markup {
    let number = index + 1;
    let tools = [
        (
            format!("Show scene {number}"),
            "show",
            "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8M8 6.5a1.5 1.5 0 1 0 .01 0",
            true,
        ),
        (
            format!("Replace scene {number} with this one"),
            "update",
            "M13 8a5 5 0 1 1-1.7-3.8M12 1.5v3H9",
            true,
        ),
        (format!("Move scene {number} up"), "raise", "m4 10 4-4 4 4", index > 0),
        (format!("Move scene {number} down"), "lower", "m4 6 4 4 4-4", number < count),
        (format!("Remove scene {number}"), "remove", widgets::CROSS, true),
    ];
    html! {
        li {
            span.note aria-hidden="true" { (number) }
            (widgets::field(&format!("Title of scene {number}"), &format!("retitle.{index}"), &slide.title))
            @for (label, verb, path, is_enabled) in tools {
                (widgets::icon_with(&label, &format!("slides.{index}"), Some(verb), path, is_enabled))
            }
        }
    }
}

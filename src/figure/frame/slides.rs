//! Collecting scenes into a lecture: adding, naming, ordering and removing them.

use super::export;
use super::presenter::Backstage;
use crate::figure::{Figure, widgets};
use crate::lecture::library::Entry;
use crate::lecture::{Lecture, Lectures, Slide, checked_title};
use crate::scene::link;
use maud::{Markup, html};

pub const FOLD: &str = "lecture";

#[derive(Default)]
pub struct Deck {
    pub lectures: Lectures,
    /// The lecture being presented, as it was when that began. Other tabs cannot change it.
    pub lecture: Lecture,
    pub(super) slide: Option<usize>,
    pub(super) backstage: Option<Backstage>,
}

fn change(figure: &mut Figure, change: impl FnOnce(&mut Entry) -> Result<(), String>) {
    if let Err(message) = figure.deck.lectures.change(change) {
        figure.refuse(message);
    }
}

/// Does what a control of the editor says to slide number `index`.
pub(super) fn edit(figure: &mut Figure, index: usize, verb: &str) {
    if verb == "show" {
        return figure.show_slide(index);
    }
    let scene = link::write(&figure.scene.settings());
    change(figure, |entry| {
        let count = entry.lecture.slides.len();
        match verb {
            "add" => {
                let is_free =
                    |title: &String| entry.lecture.slides.iter().all(|it| it.title != *title);
                let title = (count + 1..).map(|number| format!("Scene {number}")).find(is_free);
                entry.lecture.add(Slide::new(&title.unwrap_or_default(), scene))?
            }
            "clear" => entry.overwrite().slides.clear(),
            "restore" if !entry.earlier.slides.is_empty() => entry.restore(),
            _ if index >= count => {}
            "update" if entry.lecture.slides[index].scene != scene => {
                entry.overwrite().slides[index].scene = scene;
                entry.lecture.check_size()?;
            }
            "remove" => drop(entry.overwrite().slides.remove(index)),
            "raise" => entry.lecture.slides.swap(index, index.saturating_sub(1)),
            "lower" => entry.lecture.slides.swap(index, (index + 1).min(count - 1)),
            _ => {}
        }
        Ok(())
    });
}

/// Puts a typed title in its `place`, if that is still there.
fn entitle(
    figure: &mut Figure,
    text: &str,
    place: impl FnOnce(&mut Lecture) -> Option<&mut String>,
) {
    match checked_title(text) {
        Ok(title) => change(figure, |entry| {
            place(&mut entry.lecture).into_iter().for_each(|place| place.clone_from(&title));
            Ok(())
        }),
        Err(message) => figure.refuse(message),
    }
}

pub(super) fn retitle(figure: &mut Figure, index: usize, text: &str) {
    entitle(figure, text, |lecture| Some(&mut lecture.slides.get_mut(index)?.title));
}

pub(super) fn rename(figure: &mut Figure, _: usize, text: &str) {
    entitle(figure, text, |lecture| Some(&mut lecture.name));
}

/// Does what a control says to the lectures as a whole. The menu gives a lecture's number.
pub(super) fn manage(figure: &mut Figure, _: usize, verb: &str) {
    let lectures = &mut figure.deck.lectures;
    lectures.follow_store();
    match verb {
        "new" => lectures.begin_another(),
        "keep" => lectures.keep(),
        "delete" if !lectures.has_guest() && lectures.lecture().slides.is_empty() => {
            lectures.library.delete()
        }
        _ => verb.parse().into_iter().for_each(|id| lectures.choose(id)),
    }
}

pub(super) fn editor(figure: &Figure) -> Markup {
    let (lectures, slides) = (&figure.deck.lectures, &figure.deck.lectures.lecture().slides);
    html! {
        div.row.lectures { (chooser(figure)) }
        div.row { (widgets::button("Add this scene", "slides", "add")) (restraints(figure)) }
        ol.slides { @for (index, slide) in slides.iter().enumerate() { (row(index, slide, slides.len())) } }
        div.row {
            @if slides.is_empty() {
                p.note { "Set the figure up and add it, once for each point that you want to make." }
            } @else {
                button.primary type="button" data-do="present.0" { "Present" }
                (export::button("Copy the lecture's link", "lecture-link"))
                (export::button("Save the lecture", "lecture-file"))
                @if !lectures.has_guest() { (widgets::button("Clear", "slides", "clear")) }
            }
            @if let Some(entry) = lectures.entry() {
                @if !entry.earlier.slides.is_empty() { (widgets::button("Bring back the earlier version", "slides", "restore")) }
                @if lectures.has_guest() { (widgets::button("Keep this lecture", "lectures", "keep")) }
                @else if slides.is_empty() { (widgets::button("Delete this lecture", "lectures", "delete")) }
            }
        }
        p.note.warning[lectures.entry().is_some_and(|entry| entry.is_unstored)] aria-live="polite" { (safety(figure)) }
    }
}

fn chooser(figure: &Figure) -> Markup {
    let lectures = &figure.deck.lectures;
    let option = |(id, entry): (&u32, &Entry)| {
        let count = entry.lecture.slides.len();
        let plural = if count == 1 { "" } else { "s" };
        (id.to_string(), format!("{} ({count} scene{plural})", entry.lecture.label()))
    };
    let mut options: Vec<_> = lectures.library.entries.iter().map(option).collect();
    let mut chosen = lectures.library.open.to_string();
    if lectures.has_guest() || options.is_empty() {
        let label = if lectures.has_guest() { "From a link" } else { "None yet" };
        options.insert(0, (label.into(), label.into()));
        chosen = label.into();
    }
    html! {
        (widgets::menu("Your lectures", "lectures", &options, &chosen))
        label { "Name" (widgets::field("Name of this lecture", "rename-lecture", &lectures.lecture().name)) }
        (widgets::button("New lecture", "lectures", "new"))
    }
}

/// What would become of the lecture if nothing more were done.
fn safety(figure: &Figure) -> &'static str {
    let lectures = &figure.deck.lectures;
    match lectures.entry() {
        Some(_) if lectures.has_guest() && lectures.is_cut => {
            "This came from an incomplete link. It is not stored here until you keep or change it."
        }
        Some(_) if lectures.has_guest() => {
            "This came from a link. It is not stored here until you keep or change it."
        }
        Some(entry) if entry.is_unstored => {
            "This browser will not store the lecture. Save it as a file or a link before you leave."
        }
        Some(entry) if !entry.has_copy && !entry.lecture.slides.is_empty() => {
            "As it stands, this lecture has no saved copy. A browser may erase what it stores, so save it as a file or a link."
        }
        _ => "",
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

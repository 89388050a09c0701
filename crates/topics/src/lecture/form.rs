//! The lecture at hand as a list of slides, with the controls that change it.

use super::editor::*;
use super::library::Entry;
use super::prediction::PREDICT;
use super::{Slide, lectures};
use crate::descent::panels::verdict::VERDICT;
use crate::descent::{posed, problem};
use figure::latex;
use figure::prelude::*;

pub fn markup(figure: &Figure) -> Markup {
    let (lectures, slides) = (lectures(figure), &lectures(figure).lecture().slides);
    let words: Vec<[String; 3]> =
        slides.iter().map(|it| [&it.title, &it.caption, &it.answer].map(String::clone)).collect();
    let mistake = |words: &[String; 3]| words.iter().find_map(|text| latex::within_text(text).1);
    let mistakes = figure.remember(words.clone(), &|| Vec::from_iter(words.iter().map(mistake)));
    html! {
        div.row.lectures { (chooser(figure)) }
        (restraints(figure))
        div.row { (figure.button("Add this scene", &ADD, "")) (figure.button("Add a text slide", &ADD_TEXT, "")) }
        ol.slides { @for (index, slide) in slides.iter().enumerate() { (row(figure, index, slide, slides.len(), &mistakes[index])) } }
        div.row {
            @if slides.is_empty() {
                p.note { "Set the figure up and add it, once for each point that you want to make." }
            } @else {
                button.primary type="button" data-do=(BEGIN.name) { "Present" }
                (figure.button("Copy the lecture's link", &COPY_LECTURE, ""))
                (figure.button("Save the lecture", &SAVE_LECTURE, ""))
                @if !lectures.has_guest() { (figure.button("Clear", &CLEAR, "")) }
            }
            @if let Some(entry) = lectures.entry() {
                @if !entry.earlier.slides.is_empty() { (figure.button("Bring back the earlier version", &RESTORE, "")) }
                @if lectures.has_guest() { (figure.button("Keep this lecture", &KEEP, "")) }
                @else if slides.is_empty() { (figure.button("Delete this lecture", &DELETE, "")) }
            }
        }
        p.note.warning[lectures.entry().is_some_and(|entry| entry.is_unstored)] aria-live="polite" { (safety(figure)) }
    }
}

fn chooser(figure: &Figure) -> Markup {
    let lectures = lectures(figure);
    let option = |(id, entry): (&u32, &Entry)| {
        let scenes = values::counted(entry.lecture.slides.len(), "scene");
        (id.to_string(), format!("{} ({scenes})", entry.lecture.label()))
    };
    let mut options: Vec<_> = lectures.library.entries.iter().map(option).collect();
    let mut chosen = lectures.library.open.to_string();
    if lectures.has_guest() || options.is_empty() {
        let label = if lectures.has_guest() { "From a link" } else { "None yet" };
        options.insert(0, (label.into(), label.into()));
        chosen = label.into();
    }
    html! {
        (figure.menu("Your lectures", &CHOOSE, &options, &chosen))
        label { "Name" (figure.field("Name of this lecture", &RENAME, &lectures.lecture().name)) }
        (figure.button("New lecture", &NEW, ""))
    }
}

/// What would become of the lecture if nothing more were done.
fn safety(figure: &Figure) -> &'static str {
    let lectures = lectures(figure);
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
    html! {
        span.row.chips {
            (figure.choice("Predict first", &PREDICT, if figure.is_predicting { "no" } else { "yes" }, figure.is_predicting))
            @for (index, (label, key)) in posed(figure).mode.locks.into_iter().enumerate() {
                (figure.choice(label, &TOGGLE_LOCK.at(index), "", figure.is_locked(key)))
            }
            @if problem(figure).descends_objective() {
                (figure.choice("Hide the verdict", &figure::tools::SWITCH, VERDICT.name, figure.hide.contains(&&VERDICT)))
            }
        }
    }
}

fn row(
    figure: &Figure,
    index: usize,
    slide: &Slide,
    count: usize,
    mistake: &Option<String>,
) -> Markup {
    let number = index + 1;
    let tools = [
        (
            format!("Show scene {number}"),
            &SHOW,
            "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8M8 6.5a1.5 1.5 0 1 0 .01 0",
            slide.scene.is_some(),
        ),
        (
            format!("Replace scene {number} with this one"),
            &UPDATE,
            "M13 8a5 5 0 1 1-1.7-3.8M12 1.5v3H9",
            true,
        ),
        (format!("Move scene {number} up"), &RAISE, "m4 10 4-4 4 4", index > 0),
        (format!("Move scene {number} down"), &LOWER, "m4 6 4 4 4-4", number < count),
        (format!("Remove scene {number}"), &REMOVE, widgets::CROSS, true),
    ];
    let field = |name, verb: &Verb, text, hint| {
        figure.text_input(
            "field",
            &format!("{name} of scene {number}"),
            &verb.at(index),
            text,
            Some(hint),
        )
    };
    html! {
        li {
            span.note aria-hidden="true" { (number) }
            (field("Title", &RETITLE, &slide.title, "Title"))
            @match slide.scene {
                Some(_) => (field("Caption", &CAPTION, &slide.caption, "Caption, with $LaTeX$ if you like")),
                None => (field("Text", &CAPTION, &slide.caption, "Text, with $LaTeX$. \\\\ ends a line")),
            }
            @if slide.is_prediction() { (field("Answer", &ANSWER, &slide.answer, "Caption once it is revealed")) }
            @if let Some(mistake) = mistake { p.note.warning { (mistake) } }
            @for (label, verb, path, is_enabled) in tools {
                (figure.icon(&label, &verb.at(index), path, is_enabled))
            }
        }
    }
}

//! Collecting scenes into a lecture: adding, naming, ordering and removing them.

use super::format::checked_title;
use super::library::{Edit, Entry};
use super::{Slide, lectures, lectures_mut};
use crate::descent::panels::verdict::{VERDICT, hides_verdict};
use crate::descent::{posed, problem};
use figure::prelude::*;

pub const FOLD: &str = "lecture";

/// The lab shows its markup, in a fold.
pub static EDITOR: Instrument = Instrument {
    name: "lecture-editor",
    place: Place::Nowhere,
    verbs: &[
        &ADD,
        &SHOW,
        &UPDATE,
        &RAISE,
        &LOWER,
        &REMOVE,
        &RETITLE,
        &CLEAR,
        &RESTORE,
        &RENAME,
        &CHOOSE,
        &NEW,
        &KEEP,
        &DELETE,
        &TOGGLE_LOCK,
        &BEGIN,
        &COPY_LECTURE,
        &SAVE_LECTURE,
    ],
    ..BLANK
};

pub static BEGIN: Verb = Verb::for_host("begin-lecture");
pub static COPY_LECTURE: Verb = Verb::for_host("copy-lecture");
pub static SAVE_LECTURE: Verb = Verb::for_host("save-lecture");

static SHOW: Verb = Verb::new("show-slide", |figure, index, _| show_slide(figure, index));
static RENAME: Verb = Verb::new("rename-lecture", |figure, _, text| {
    change(figure, &|entry| checked_title(text).map(|name| entry.lecture.name = name))
});
static RETITLE: Verb = Verb::new("retitle", |figure, index, text| {
    change_slide(figure, index, &|entry| {
        checked_title(text).map(|it| entry.lecture.slides[index].title = it)
    })
});
static ADD: Verb = Verb::new("add-slide", |figure, _, _| {
    let scene = figure.link();
    change(figure, &|Entry { lecture, .. }| {
        let is_free = |title: &String| lecture.slides.iter().all(|it| it.title != *title);
        let mut titles = (lecture.slides.len() + 1..).map(|number| format!("Scene {number}"));
        lecture.add(Slide::new(&titles.find(is_free).unwrap_or_default(), scene.clone()))
    })
});
static UPDATE: Verb = Verb::new("update-slide", |figure, index, _| {
    let scene = figure.link();
    change_slide(figure, index, &|entry| {
        if entry.lecture.slides[index].scene != scene {
            entry.overwrite().slides[index].scene = scene.clone();
        }
        entry.lecture.check_size()
    })
});
static RAISE: Verb =
    Verb::new("raise-slide", |figure, index, _| swap(figure, index, index.saturating_sub(1)));
static LOWER: Verb = Verb::new("lower-slide", |figure, index, _| swap(figure, index + 1, index));
static REMOVE: Verb = Verb::new("remove-slide", |figure, index, _| {
    change_slide(figure, index, &|entry| Ok(_ = entry.overwrite().slides.remove(index)))
});
static CLEAR: Verb = Verb::new("clear-lecture", |figure, _, _| {
    change(figure, &|entry| Ok(_ = entry.overwrite().slides.drain(..)))
});
static RESTORE: Verb = Verb::new("restore-lecture", |figure, _, _| {
    change(figure, &|entry| Ok(_ = (!entry.earlier.slides.is_empty()).then(|| entry.restore())))
});
/// Its value is a lecture's number.
static CHOOSE: Verb = Verb::new("lectures", |figure, _, id| {
    id.parse().into_iter().for_each(|id| lectures_mut(figure).choose(id))
});
static NEW: Verb = Verb::new("new-lecture", |figure, _, _| lectures_mut(figure).begin_another());
static KEEP: Verb = Verb::new("keep-lecture", |figure, _, _| lectures_mut(figure).keep());
static DELETE: Verb = Verb::new("delete-lecture", |figure, _, _| {
    let lectures = lectures_mut(figure);
    lectures.follow_store();
    if !lectures.has_guest() && lectures.lecture().slides.is_empty() {
        lectures.library.delete();
    }
});
static TOGGLE_LOCK: Verb = Verb::new("toggle-lock", |figure, index, _| {
    let (_, key) = posed(figure).mode.locks[index.min(1)];
    match figure.is_locked(key) {
        true => figure.lock.retain(|&locked| locked != key),
        false => figure.lock.push(key),
    }
});

fn change(figure: &mut Figure, edit: Edit) {
    if let Err(message) = lectures_mut(figure).change(edit) {
        figure.refuse(message);
    }
}

/// Another tab may have removed the slide.
fn change_slide(figure: &mut Figure, index: usize, edit: Edit) {
    change(figure, &|entry| if index < entry.lecture.slides.len() { edit(entry) } else { Ok(()) });
}

fn swap(figure: &mut Figure, later: usize, earlier: usize) {
    change_slide(figure, later, &|entry| {
        entry.lecture.slides.swap(later, earlier);
        Ok(())
    });
}

pub(super) fn show_slide(figure: &mut Figure, index: usize) {
    if let Some(slide) = lectures(figure).lecture().slides.get(index) {
        figure.open_scene(&link::read(&slide.scene));
    }
}

pub fn markup(figure: &Figure) -> Markup {
    let (lectures, slides) = (lectures(figure), &lectures(figure).lecture().slides);
    html! {
        div.row.lectures { (chooser(figure)) }
        div.row { (figure.button("Add this scene", &ADD, "")) (restraints(figure)) }
        ol.slides { @for (index, slide) in slides.iter().enumerate() { (row(figure, index, slide, slides.len())) } }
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
            @for (index, (label, key)) in posed(figure).mode.locks.into_iter().enumerate() {
                (figure.choice(label, &TOGGLE_LOCK.at(index), "", figure.is_locked(key)))
            }
            @if problem(figure).descends_objective() {
                (figure.choice("Hide the verdict", &figure::tools::SWITCH, VERDICT.name, hides_verdict(figure)))
            }
        }
    }
}

fn row(figure: &Figure, index: usize, slide: &Slide, count: usize) -> Markup {
    let number = index + 1;
    let tools = [
        (
            format!("Show scene {number}"),
            &SHOW,
            "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8M8 6.5a1.5 1.5 0 1 0 .01 0",
            true,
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
    html! {
        li {
            span.note aria-hidden="true" { (number) }
            (figure.field(&format!("Title of scene {number}"), &RETITLE.at(index), &slide.title))
            @for (label, verb, path, is_enabled) in tools {
                (figure.icon(&label, &verb.at(index), path, is_enabled))
            }
        }
    }
}

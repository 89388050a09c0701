//! Collecting scenes into a lecture: adding, naming, ordering and removing them.

use super::format::{LONGEST_CAPTION, LONGEST_TITLE, checked};

use super::library::{Edit, Entry};
use super::{Slide, lectures, lectures_mut};
use crate::descent::posed;
use figure::prelude::*;

pub const FOLD: &str = "lecture";

/// The lab shows [its form](super::form), in a fold.
pub static EDITOR: Instrument = Instrument {
    name: "lecture-editor",
    place: Place::Nowhere,
    verbs: &[
        &ADD,
        &ADD_TEXT,
        &SHOW,
        &UPDATE,
        &RAISE,
        &LOWER,
        &REMOVE,
        &RETITLE,
        &CAPTION,
        &ANSWER,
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

pub(super) static SHOW: Verb =
    Verb::new("show-slide", |figure, index, _| show_slide(figure, index));
pub(super) static RENAME: Verb = Verb::new("rename-lecture", |figure, _, text| {
    change(figure, &|entry| checked(text, LONGEST_TITLE).map(|name| entry.lecture.name = name))
});
pub(super) static RETITLE: Verb = Verb::new("retitle", |figure, index, text| {
    reword(figure, index, checked(text, LONGEST_TITLE), |slide| &mut slide.title)
});
pub(super) static CAPTION: Verb = Verb::new("caption", |figure, index, text| {
    reword(figure, index, checked(text, LONGEST_CAPTION), |slide| &mut slide.caption)
});
pub(super) static ANSWER: Verb = Verb::new("slide-answer", |figure, index, text| {
    reword(figure, index, checked(text, LONGEST_CAPTION), |slide| &mut slide.answer)
});
pub(super) static ADD: Verb =
    Verb::new("add-slide", |figure, _, _| add(figure, Some(figure.link())));
pub(super) static ADD_TEXT: Verb = Verb::new("add-text", |figure, _, _| add(figure, None));
pub(super) static UPDATE: Verb = Verb::new("update-slide", |figure, index, _| {
    let scene = Some(figure.link());
    change_slide(figure, index, &|entry| {
        if entry.lecture.slides[index].scene != scene {
            entry.overwrite().slides[index].scene = scene.clone();
        }
        entry.lecture.check_size()
    })
});
pub(super) static RAISE: Verb =
    Verb::new("raise-slide", |figure, index, _| swap(figure, index, index.saturating_sub(1)));
pub(super) static LOWER: Verb =
    Verb::new("lower-slide", |figure, index, _| swap(figure, index + 1, index));
pub(super) static REMOVE: Verb = Verb::new("remove-slide", |figure, index, _| {
    change_slide(figure, index, &|entry| Ok(_ = entry.overwrite().slides.remove(index)))
});
pub(super) static CLEAR: Verb = Verb::new("clear-lecture", |figure, _, _| {
    change(figure, &|entry| Ok(_ = entry.overwrite().slides.drain(..)))
});
pub(super) static RESTORE: Verb = Verb::new("restore-lecture", |figure, _, _| {
    change(figure, &|entry| Ok(_ = (!entry.earlier.slides.is_empty()).then(|| entry.restore())))
});
/// Its value is a lecture's number.
pub(super) static CHOOSE: Verb = Verb::new("lectures", |figure, _, id| {
    id.parse().into_iter().for_each(|id| lectures_mut(figure).choose(id))
});
pub(super) static NEW: Verb =
    Verb::new("new-lecture", |figure, _, _| lectures_mut(figure).begin_another());
pub(super) static KEEP: Verb =
    Verb::new("keep-lecture", |figure, _, _| lectures_mut(figure).keep());
pub(super) static DELETE: Verb = Verb::new("delete-lecture", |figure, _, _| {
    let lectures = lectures_mut(figure);
    lectures.follow_store();
    if !lectures.has_guest() && lectures.lecture().slides.is_empty() {
        lectures.library.delete();
    }
});
pub(super) static TOGGLE_LOCK: Verb = Verb::new("toggle-lock", |figure, index, _| {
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

fn add(figure: &mut Figure, scene: Option<String>) {
    change(figure, &|Entry { lecture, .. }| {
        let is_free = |title: &String| lecture.slides.iter().all(|it| it.title != *title);
        let mut titles = (lecture.slides.len() + 1..).map(|number| format!("Scene {number}"));
        lecture.add(Slide::new(&titles.find(is_free).unwrap_or_default(), scene.clone()))
    })
}

fn reword(
    figure: &mut Figure,
    index: usize,
    text: Result<String, String>,
    words: fn(&mut Slide) -> &mut String,
) {
    change_slide(figure, index, &|entry| {
        *words(&mut entry.lecture.slides[index]) = text.clone()?;
        entry.lecture.check_size()
    })
}

fn swap(figure: &mut Figure, later: usize, earlier: usize) {
    change_slide(figure, later, &|entry| {
        entry.lecture.slides.swap(later, earlier);
        Ok(())
    });
}

pub(super) fn show_slide(figure: &mut Figure, index: usize) {
    let slides = lectures(figure).lecture().slides.iter().skip(index);
    if let Some(scene) =
        slides.filter_map(|slide| slide.scene.as_ref()).next().map(|it| link::read(it))
    {
        figure.open_scene(&scene);
    }
}

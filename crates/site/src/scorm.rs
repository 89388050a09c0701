//! The pages that a course system opens, and the manifest of the whole course.

use crate::page::{Kind, Page, SHEETS, document};
use crate::{offline, practice};
use ::practice::scorm::{HOMEWORK_FILES, Item, LINK_FILE, MANIFEST, manifest};
use maud::html;
use std::path::Path;
use std::{fs, io};

/// Of the course's package, which has a copy at its root.
pub fn manifest_file() -> String {
    format!("scorm/{MANIFEST}")
}

fn homework() -> String {
    let head = html! {
        @for sheet in SHEETS.map(|it| it.0).into_iter().chain(["practice.css"]) { link rel="stylesheet" href={ "../" (sheet) }; }
        script type="module" src="../practice.js" {}
    };
    let body = html! { main { (practice::root(Some(LINK_FILE))) } };
    document("Homework", "../icon.svg", head, body)
}

fn round_lesson(page: &Page) -> String {
    let head = html! {
        link rel="stylesheet" href="lesson.css";
        script type="module" src="lesson.js" {}
    };
    let body = html! {
        p.notice role="alert" hidden {}
        iframe title=(page.title) data-lesson={ "../" (page.file()) } allow="fullscreen; clipboard-write" {}
    };
    document(&page.title, "../icon.svg", head, body)
}

/// Last but for the service worker, since the manifest lists every other file.
pub fn write(pages: &[Page], out: &Path) -> io::Result<()> {
    fs::write(out.join(HOMEWORK_FILES[0]), homework())?;
    let is_lesson = |page: &Page| matches!(page.kind, Kind::Lesson(_));
    let file =
        |page: &Page| if is_lesson(page) { format!("scorm/{}", page.file()) } else { page.file() };
    let files = Vec::from_iter(pages.iter().map(file));
    let mut items = Vec::new();
    for (page, file) in pages.iter().zip(&files) {
        if is_lesson(page) {
            fs::write(out.join(file), round_lesson(page))?;
        }
        items.push(Item { title: &page.title, page: file, is_scored: is_lesson(page) });
    }
    let all = offline::site_files(out)?;
    let all = Vec::from_iter(all.iter().map(String::as_str).filter(|&it| it != manifest_file()));
    fs::write(out.join(manifest_file()), manifest("course", "Downhill", &items, &all))
}

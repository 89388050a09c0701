//! Packages for a course system, in SCORM 1.2.

pub mod suspended;

use crate::homework::Homework;
use maud::{PreEscaped, html};
use std::io::{Cursor, Write};
use zip::result::ZipResult;
use zip::write::{SimpleFileOptions, ZipWriter};

pub const MANIFEST: &str = "imsmanifest.xml";

/// The files of the site that a homework needs. The course system opens the first.
pub const HOMEWORK_FILES: [&str; 19] = [
    "scorm/homework.html",
    "scorm/session.js",
    "NOTICES.txt",
    "element.js",
    "engine.js",
    "engine/downhill.js",
    "engine/downhill_bg.wasm",
    "errand-worker.js",
    "figure.css",
    "fonts/sans-bold.woff2",
    "fonts/sans.woff2",
    "fonts/serif.woff2",
    "host.js",
    "icon.svg",
    "practice.css",
    "practice.js",
    "style.css",
    "worker.js",
    "written.js",
];

/// Holds the homework's link.
pub const LINK_FILE: &str = "scorm/homework.txt";

/// One entry of the course system's menu.
pub struct Item<'a> {
    pub title: &'a str,
    pub page: &'a str,
    /// Whether it reports to the course system.
    pub is_scored: bool,
}

/// `name` tells this package from others, and has only letters, digits and hyphens.
pub fn manifest(name: &str, title: &str, items: &[Item], files: &[&str]) -> String {
    // XML has no way to write these.
    let text = |text: &str| {
        text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "")
    };
    let markup = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        manifest identifier={ "downhill-" (name) } version="1"
            xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2" {
            metadata { schema { "ADL SCORM" } schemaversion { "1.2" } }
            organizations default="course" {
                organization identifier="course" {
                    title { (text(title)) }
                    @for (index, item) in items.iter().enumerate() {
                        item identifier={ "item-" (index) } identifierref={ "page-" (index) } { title { (text(item.title)) } }
                    }
                }
            }
            resources {
                @for (index, item) in items.iter().enumerate() {
                    resource identifier={ "page-" (index) } type="webcontent" href=(item.page)
                        adlcp:scormtype=(if item.is_scored { "sco" } else { "asset" }) {
                        file href=(item.page) {}
                        dependency identifierref="site" {}
                    }
                }
                resource identifier="site" type="webcontent" adlcp:scormtype="asset" {
                    @for path in files { file href=(path) {} }
                }
            }
        }
    };
    markup.into_string()
}

/// `contents` are those of [`HOMEWORK_FILES`]. They are stored as they are, which takes no time.
pub fn homework_zip(homework: &Homework, contents: &[Vec<u8>]) -> ZipResult<Vec<u8>> {
    let (link, files) = (homework.fragment(), [&HOMEWORK_FILES[..], &[LINK_FILE]].concat());
    let item = Item { title: &homework.title, page: files[0], is_scored: true };
    let manifest =
        manifest(&crate::packing::hash(&link).to_string(), &homework.title, &[item], &files);
    let own = [(MANIFEST, manifest.as_bytes()), (LINK_FILE, link.as_bytes())];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in
        own.into_iter().chain(HOMEWORK_FILES.into_iter().zip(contents.iter().map(Vec::as_slice)))
    {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

//! The teacher's guide, from the manual. The rest of the manual is not served, so a link to it
//! becomes plain words.

use crate::page::{Kind, Page};
use maud::{PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::path::Path;
use std::{fs, io};

pub const FILE: &str = "guide.html";
/// Beside the guide, in the manual and on the site.
pub const PICTURES: &str = "pictures";

pub fn page(docs: &Path) -> io::Result<Page> {
    let source = fs::read_to_string(docs.join("guide.md"))?;
    let events =
        Parser::new_ext(&source, Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION)
            .filter(|event| {
                !matches!(event, Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link))
            });
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, events);
    Ok(Page {
        name: FILE.replace(".html", ""),
        title: "Teacher’s guide".into(),
        description: "Lectures, homework and marking with Downhill.".into(),
        engine: None,
        head: html! { link rel="stylesheet" href="guide.css"; },
        content: html! { article.guide { section { (PreEscaped(body)) } } },
        kind: Kind::Guide,
    })
}

pub fn write_assets(www: &Path, docs: &Path, out: &Path) -> io::Result<()> {
    fs::create_dir_all(out.join(PICTURES))?;
    for entry in fs::read_dir(docs.join(PICTURES))? {
        let entry = entry?;
        fs::copy(entry.path(), out.join(PICTURES).join(entry.file_name()))?;
    }
    fs::copy(www.join("styles/guide.css"), out.join("guide.css")).map(drop)
}

//! The page for practice and homework. Its screens depend on the address and on saved progress, so
//! the browser writes them.

use crate::drawing;
use crate::page::{Kind, Page};
use figure::{Figure, Role, link};
use maud::{Markup, html};
use practice::kinds::KINDS;
use practice::view::student::thumbnail_file;
use std::path::Path;
use std::{fs, io};

/// `link` is the file that holds a package's homework.
pub fn root(link: Option<&str>) -> Markup {
    html! {
        div.practice data-link=[link] {
            p.notice.saving role="alert" {}
            div.screen {
                h1 { "Practice" }
                p.lead { "The questions appear once WebAssembly has loaded. If they do not, reload the page." }
            }
        }
    }
}

pub fn page() -> Page {
    let description =
        "Questions on gradient descent and the SVM, with feedback, and homework by link.";
    Page {
        name: "practice".into(),
        title: "Practice".into(),
        description: description.into(),
        engine: None,
        head: html! { link rel="stylesheet" href="practice.css"; script type="module" src="practice.js" {} },
        content: root(None),
        kind: Kind::Practice,
    }
}

/// Its own style sheet, and a picture for each kind of question.
pub fn write_assets(www: &Path, out: &Path, theme: &str) -> io::Result<()> {
    for kind in KINDS {
        let settings = link::read(&kind.pose(7).question.scene);
        let mut figure = Figure::open(topics::ALL, &settings, Role::Inline);
        topics::descent::setup_mut(&mut figure).step = None;
        fs::write(out.join(thumbnail_file(kind)), drawing::thumbnail(&figure, theme))?;
    }
    fs::copy(www.join("styles/practice.css"), out.join("practice.css")).map(drop)
}

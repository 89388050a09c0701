//! The lab's ways to hand a scene over: a link, a file, or markup for another page.

use super::{BLANK, Extension, clipboard, embedding};
use crate::web::mount::Mount;
use crate::web::{address, files};
use topics::export::embed;
use topics::lab::{BAR, COPY_ELEMENT, COPY_IFRAME, COPY_LINK, SAVE_SCENE, SHARE};

pub static EXTENSION: Extension = Extension {
    verbs: &[
        (&COPY_LINK, |mount, _| copy_link(mount)),
        (&SAVE_SCENE, |mount, _| save_scene(mount)),
        (&COPY_ELEMENT, |mount, _| {
            copy_markup(mount, embedding::site().map(|site| embed::element(&mount.figure, &site)))
        }),
        (&COPY_IFRAME, |mount, _| copy_markup(mount, embedding::iframe(&mount.figure))),
    ],
    ..BLANK
};

/// A scene file holds what its link would, after the `#`.
fn save_scene(mount: &Mount) -> Option<()> {
    files::save("scene.downhill", &mount.figure.link())
}

fn copy_link(mount: &mut Mount) -> Option<()> {
    let link = address::with_fragment(&mount.figure.link())?;
    if link.len() > address::LONGEST_LINK {
        mount.figure.notify(&BAR, "This scene is too large for a link, so it is saved as a file.");
        return save_scene(mount);
    }
    clipboard::write(mount, &link, |figure, is_copied| match is_copied {
        true => figure.notify(&BAR, "Link copied"),
        false => {
            figure.notify(&BAR, "The browser would not copy. The address bar holds the same link.")
        }
    })
}

fn copy_markup(mount: &mut Mount, markup: Result<String, &str>) -> Option<()> {
    let markup = markup.map_err(|reason| mount.figure.notify(&SHARE, reason)).ok()?;
    clipboard::write(mount, &markup.clone(), move |figure, is_copied| {
        if is_copied {
            return figure.notify(&SHARE, "Copied");
        }
        files::save("embed.txt", &markup);
        figure.notify(&SHARE, "The browser would not copy, so it is saved as a file.");
    })
}

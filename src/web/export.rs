//! The buttons that hand a figure over, as a download or on the clipboard.

use super::mount::Mount;
use super::{address, clipboard, embedding, files, pictures};

/// `plot` names the plot that a picture is of.
pub fn export(mount: &mut Mount, format: &str, plot: &str) -> Option<()> {
    let figure = &mount.figure;
    match format {
        "png" => pictures::save_png(mount, plot),
        "svg" => pictures::save_svg(mount, plot),
        "csv" => files::save("iterates.csv", &figure.csv()),
        "python" => match figure.python() {
            Ok(script) => files::save("downhill_run.py", &script),
            Err(reason) => tell(mount, "refuse-export", &reason),
        },
        "element" | "iframe" => match embedding::snippet(&figure.scene, format) {
            Ok(markup) => copy_markup(mount, markup),
            Err(reason) => tell(mount, "shared", reason),
        },
        "lecture-file" => save_lecture(mount),
        "lecture-link" => copy_lecture(mount),
        _ => None,
    }
}

fn tell(mount: &mut Mount, verb: &str, message: &str) -> Option<()> {
    mount.figure.act(verb, message);
    mount.refresh();
    Some(())
}

fn copy_markup(mount: &mut Mount, markup: String) -> Option<()> {
    clipboard::write(mount, &markup.clone(), move |mount, is_copied| {
        if is_copied {
            return tell(mount, "shared", "Copied");
        }
        files::save("embed.txt", &markup);
        tell(mount, "shared", "The browser would not copy, so it is saved as a file.")
    })
}

fn save_lecture(mount: &mut Mount) -> Option<()> {
    let lecture = mount.figure.deck.lectures.lecture().clone();
    let name = if lecture.name.is_empty() { "lecture" } else { &lecture.name };
    files::save(&format!("{name}.downhill"), &lecture.write(None))?;
    mount.figure.deck.lectures.note_copy(&lecture);
    tell(mount, "shared", "")
}

fn copy_lecture(mount: &mut Mount) -> Option<()> {
    let lecture = mount.figure.deck.lectures.lecture().clone();
    let link = address::with_fragment(&lecture.write(Some(0)))?;
    if link.len() > address::LONGEST_LINK {
        save_lecture(mount);
        return tell(mount, "shared", "This is too large for a link, so it is saved as a file.");
    }
    clipboard::write(mount, &link, move |mount, is_copied| match is_copied {
        true => {
            mount.figure.deck.lectures.note_copy(&lecture);
            tell(mount, "shared", "Link copied")
        }
        false => tell(
            mount,
            "shared",
            "The browser would not copy. Present, and the address bar holds the link.",
        ),
    })
}

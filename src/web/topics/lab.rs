//! What the lab needs of the browser: to hand a scene over, and to scroll its panel.

use super::{BLANK, Extension, clipboard, embedding};
use crate::web::mount::Mount;
use crate::web::{address, closest, controls, files, find, window};
use practice::own::draft::{self, Draft};
use topics::export::embed;
use topics::lab::{
    COPY_ELEMENT, COPY_IFRAME, COPY_LINK, FLIP, MAKE_QUESTION, PROBLEM, SAVE_SCENE, SHARE,
};

use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element, Event, HtmlInputElement};

pub static EXTENSION: Extension = Extension {
    verbs: &[
        (&FLIP, flip),
        (&COPY_LINK, |mount, _| copy_link(mount)),
        (&SAVE_SCENE, |mount, _| save_scene(mount)),
        (&COPY_ELEMENT, |mount, _| {
            copy_markup(mount, embedding::site().map(|site| embed::element(&mount.figure, &site)))
        }),
        (&COPY_IFRAME, |mount, _| copy_markup(mount, embedding::iframe(&mount.figure))),
        (&MAKE_QUESTION, |mount, _| make_question(mount)),
    ],
    reactions: &[("paste", paste_constraints)],
    ..BLANK
};

/// A field would turn each line end into a space, which parts nothing.
fn paste_constraints(mount: &mut Mount, event: &Event) -> Option<()> {
    let field: HtmlInputElement = closest(event, "input.constraints")?.unchecked_into();
    let text = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?.get_data("text/plain").ok()?;
    let lines = text.lines().map(|line| line.trim().trim_end_matches([';', ',']));
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    let ends = [field.selection_start().ok()??, field.selection_end().ok()??];
    (lines.len() > 1).then(|| event.prevent_default())?;
    let joined = lines.join("; ");
    field.set_range_text_with_start_and_end(&joined, ends[0], ends[1]).ok()?;
    let after = ends[0] + joined.encode_utf16().count() as u32;
    field.set_selection_range(after, after).ok()?;
    controls::input(mount, event)
}

/// The switch stays under the hand, and what it brings comes into view.
fn flip(mount: &mut Mount, name: &str) -> Option<()> {
    let top = |element: &Element| element.get_bounding_client_rect().top();
    let switch = find(&mount.root, &format!("[data-do={}][value={name}]", FLIP.name))?;
    let before = top(&switch);
    mount.figure.act(FLIP.name, name);
    mount.settle();
    if switch.get_attribute("value").as_deref() == Some(name) {
        mount.root.scroll_by_with_x_and_y(0.0, top(&switch) - before);
    }
    let readout = find(&mount.root, &format!(".readouts > [data-part={name}]:not(:empty)"))?;
    let list = readout.parent_element()?;
    list.scroll_by_with_x_and_y(0.0, (top(&readout) - top(&list)) / mount.magnification);
    Some(())
}

/// A scene file holds what its link would, after the `#`.
fn save_scene(mount: &Mount) -> Option<()> {
    files::save("scene.downhill", &mount.figure.link())
}

fn copy_link(mount: &mut Mount) -> Option<()> {
    let link = address::with_fragment(&mount.figure.link())?;
    if link.len() > address::LONGEST_LINK {
        mount
            .figure
            .notify(&PROBLEM, "This scene is too large for a link, so it is saved as a file.");
        return save_scene(mount);
    }
    clipboard::write(mount, &link, |figure, is_copied| match is_copied {
        true => figure.notify(&PROBLEM, "Link copied"),
        false => figure
            .notify(&PROBLEM, "The browser would not copy. The address bar holds the same link."),
    })
}

/// The scene stays in this page's address, so Back returns to it.
fn make_question(mount: &mut Mount) -> Option<()> {
    const NO_SITE: &str = "This copy of Downhill has no homework page. Save the scene, and open it in the lab on the web.";
    let scene = mount.figure.link();
    let site = Draft::open(&scene).and_then(|_| embedding::site().map_err(|_| NO_SITE.into()));
    let site = site.map_err(|reason| mount.figure.notify(&SHARE, &reason)).ok()?;
    address::store(mount);
    window().location().assign(&format!("{site}practice.html{}", draft::fragment(&scene))).ok()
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

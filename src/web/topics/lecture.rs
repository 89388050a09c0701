//! A lecture on the page: the whole screen, the keys of a clicker, and the browser's storage.

use super::{BLANK, Extension, clipboard};
use crate::web::listener::Listener;
use crate::web::mount::{Mount, Reaction};
use crate::web::{address, document, files, find, window};
use figure::{Figure, widgets};
use js_sys::Object;
use std::mem::replace;
use std::rc::Rc;
use topics::lab::SHARE;
use topics::lecture::editor::{BEGIN, COPY_LECTURE, SAVE_LECTURE};
use topics::lecture::library::Store;
use topics::lecture::presenter::{
    BACKWARD, END, FULL_SCREEN, ONWARD, PRESENT, has_scene, presented,
};
use topics::lecture::{lectures, lectures_mut, prediction, room};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, ShadowRoot, Storage};

/// A slide is laid out in at least this many CSS pixels, and magnified to fill the screen.
const SLIDE: [f64; 2] = [1040.0, 600.0];

pub static EXTENSION: Extension = Extension {
    verbs: &[
        (&FULL_SCREEN, |mount, _| fill_screen(mount)),
        (&BEGIN, |mount, _| {
            fill_screen(mount);
            mount.perform(&PRESENT);
            None
        }),
        (&SAVE_LECTURE, |mount, _| save(mount)),
        (&COPY_LECTURE, |mount, _| copy(mount)),
    ],
    begin: recall,
    after_change: |mount| {
        persist(mount);
        stage(mount);
    },
    address: |figure| presented(figure).map(|(lecture, slide)| lecture.write(Some(slide))),
    ..BLANK
};

#[derive(Default)]
struct Theatre {
    /// The slide on the page and its magnification, during a lecture.
    shown: Option<(usize, f64)>,
    /// Whether the browser has been asked to keep its storage.
    has_asked: bool,
    followers: Vec<Listener>,
    /// On the whole document, since a clicker's keys go wherever the focus is.
    listeners: Vec<Listener>,
}

fn theatre(mount: &mut Mount) -> &mut Theatre {
    mount.states.edit()
}

fn host(mount: &Mount) -> Option<HtmlElement> {
    Some(mount.root.parent_node()?.dyn_into::<ShadowRoot>().ok()?.host().unchecked_into())
}

/// The browser's own storage. Where that is blocked, it is empty and refuses everything.
struct BrowserStore(Option<Storage>);

impl Store for BrowserStore {
    fn keys(&self) -> Vec<String> {
        let keys =
            self.0.iter().flat_map(|storage| Object::keys(storage.unchecked_ref::<Object>()));
        keys.filter_map(|key| key.as_string()).collect()
    }

    fn get(&self, key: &str) -> String {
        self.0.as_ref().and_then(|storage| storage.get_item(key).ok()?).unwrap_or_default()
    }

    fn set(&self, key: &str, text: &str) -> bool {
        self.0.as_ref().is_some_and(|storage| match text {
            "" => storage.remove_item(key).is_ok(),
            _ => storage.set_item(key, text).is_ok(),
        })
    }
}

/// Joins the lab to the stored lectures, and keeps it in step with other tabs. A page that the
/// browser had put to sleep has missed their changes.
fn recall(mount: &mut Mount) {
    *mount.figure.lasting.edit() = room::Address(address::with_fragment("").unwrap_or_default());
    if !(mount.owns_address && mount.figure.is_from_lab()) {
        return;
    }
    let lectures = lectures_mut(&mut mount.figure);
    lectures.library.store = Rc::new(BrowserStore(window().local_storage().ok().flatten()));
    lectures.follow_store();
    let follow: Reaction = |mount, _| {
        (lectures_mut(&mut mount.figure).follow_store() && mount.gesture.is_none())
            .then(|| mount.settle())
    };
    theatre(mount).followers = ["storage", "pageshow"]
        .map(|kind| Listener::new(&mount.me, &window(), kind, follow))
        .into();
}

/// Once a lecture is stored, asks the browser not to erase it. Only a secure page may ask.
fn persist(mount: &mut Mount) {
    let has_written = mount.owns_address && lectures(&mount.figure).library.has_written;
    if has_written && !replace(&mut theatre(mount).has_asked, true) && window().is_secure_context()
    {
        let _ = window().navigator().storage().persist();
    }
}

fn fill_screen(mount: &Mount) -> Option<()> {
    // Where this is refused, the lecture still fills the window.
    document().fullscreen_enabled().then(|| host(mount)?.request_fullscreen().ok())?
}

/// Follows the figure into a lecture, through it and out of it, and follows the window's size.
fn stage(mount: &mut Mount) -> Option<()> {
    let before = theatre(mount).shown;
    let slide = presented(&mount.figure).map(|(_, slide)| slide);
    before.map(|shown| shown.0).or(slide)?;
    let room = [window().inner_width().ok()?.as_f64()?, window().inner_height().ok()?.as_f64()?];
    let magnification = (room[0] / SLIDE[0]).min(room[1] / SLIDE[1]).max(1.0);
    mount.magnification = slide.map_or(1.0, |_| magnification);
    theatre(mount).shown = slide.map(|index| (index, magnification));
    if theatre(mount).shown == before {
        return None;
    }
    let host = host(mount)?;
    host.toggle_attribute_with_force("data-presenting", slide.is_some()).ok()?;
    host.style().set_property("--magnification", &magnification.to_string()).ok()?;
    let page: HtmlElement = document().document_element()?.unchecked_into();
    page.style().set_property("overflow", if slide.is_some() { "hidden" } else { "" }).ok()?;
    if slide.is_none() {
        theatre(mount).listeners.clear();
        if document().fullscreen_element().is_some() {
            document().exit_fullscreen();
        }
    } else if before.is_none() {
        theatre(mount).listeners = listeners(mount);
    }
    // A slide has colours of its own.
    mount.frames.palette = None;
    mount.measure();
    mount.update_markup();
    (before.map(|shown| shown.0) != slide).then(|| take_focus(mount))?
}

fn take_focus(mount: &Mount) -> Option<()> {
    find(&mount.root, "[data-part=lectern] h2, .primary")?
        .unchecked_into::<HtmlElement>()
        .focus()
        .ok()
}

fn listeners(mount: &Mount) -> Vec<Listener> {
    let on = |kind, reaction| Listener::new(&mount.me, &document(), kind, reaction);
    vec![
        on("keydown", press),
        // After a drag, the arrow keys go back to turning the slides.
        on("click", |mount, event| {
            within(event, ".plot, [type=range]").then(|| take_focus(mount))?
        }),
        on("fullscreenchange", |mount, _| {
            document().fullscreen_element().is_none().then(|| mount.perform(&END))
        }),
    ]
}

/// Looks inside the figure's shadow tree, which an event's target at the document does not.
fn within(event: &Event, selector: &str) -> bool {
    let target = event.composed_path().get(0).dyn_into::<Element>();
    target.is_ok_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

/// Page Up and Page Down always turn the slide. The other keys yield to a control that has the focus.
fn press(mount: &mut Mount, event: &Event) -> Option<()> {
    let press = event.dyn_ref::<KeyboardEvent>()?;
    if press.alt_key() || press.ctrl_key() || press.meta_key() {
        return None;
    }
    let (lecture, _) = presented(&mount.figure)?;
    let (last, key) = (lecture.slides.len() - 1, press.key());
    let is_typing = within(event, "[type=text], select, textarea");
    let open_fold = [room::FOLD, Figure::PANEL].into_iter().find(|it| mount.figure.is_unfolded(it));
    let is_hotkey = !is_typing && has_scene(&mount.figure);
    match (key.as_str(), open_fold) {
        ("Escape", Some(name)) => fold(mount, name),
        ("Escape", None) => mount.perform(&END),
        ("PageDown", _) => mount.perform(&ONWARD),
        ("PageUp", _) => mount.perform(&BACKWARD),
        ("r" | "R", _) if is_hotkey => mount.perform(&prediction::FLIP),
        ("c" | "C", _) if is_hotkey => fold(mount, Figure::PANEL),
        ("q" | "Q", _) if is_hotkey => fold(mount, room::FOLD),
        _ if is_typing || within(event, ".plot, .scroll, input") => return None,
        (" ", _) if within(event, "button") => return None,
        ("ArrowRight" | "ArrowDown" | " ", _) => mount.perform(&ONWARD),
        ("ArrowLeft" | "ArrowUp", _) => mount.perform(&BACKWARD),
        ("Home", _) => mount.perform(&PRESENT.at(0)),
        ("End", _) => mount.perform(&PRESENT.at(last)),
        _ => return None,
    }
    event.prevent_default();
    Some(())
}

fn fold(mount: &mut Mount, name: &str) {
    mount.figure.act(widgets::FOLD.name, name);
    mount.settle();
}

fn save(mount: &mut Mount) -> Option<()> {
    let lecture = lectures(&mount.figure).lecture().clone();
    let name = if lecture.name.is_empty() { "lecture" } else { &lecture.name };
    files::save(&format!("{name}.downhill"), &lecture.write(None))?;
    lectures_mut(&mut mount.figure).note_copy(&lecture);
    mount.figure.clear_messages();
    Some(())
}

fn copy(mount: &mut Mount) -> Option<()> {
    let lecture = lectures(&mount.figure).lecture().clone();
    let link = address::with_fragment(&lecture.write(Some(0)))?;
    if link.len() > address::LONGEST_LINK {
        save(mount);
        mount.figure.notify(&SHARE, "This is too large for a link, so it is saved as a file.");
        return None;
    }
    clipboard::write(mount, &link, move |figure, is_copied| {
        if is_copied {
            lectures_mut(figure).note_copy(&lecture);
        }
        let refused = "The browser would not copy. Present, and the address bar holds the link.";
        figure.notify(&SHARE, if is_copied { "Link copied" } else { refused });
    })
}

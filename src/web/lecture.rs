//! A lecture on the page: the whole screen, the keys of a clicker, and the browser's storage.

use super::mount::{Mount, with_mount};
use super::{document, find, listen, window};
use crate::lecture::library::Store;
use gloo_events::EventListener;
use js_sys::Object;
use std::mem::replace;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, EventTarget, HtmlElement, KeyboardEvent, ShadowRoot, Storage};

/// A slide is laid out in at least this many CSS pixels, and magnified to fill the screen.
const SLIDE: [f64; 2] = [960.0, 580.0];

#[derive(Default)]
pub struct Theatre {
    /// The slide on the page and its magnification, during a lecture.
    shown: Option<(usize, f64)>,
    /// Whether the browser has been asked to keep its storage.
    has_asked: bool,
    followers: Vec<EventListener>,
    /// On the whole document, since a clicker's keys go wherever the focus is.
    listeners: Vec<EventListener>,
}

impl Theatre {
    pub fn magnification(&self) -> f64 {
        self.shown.map_or(1.0, |shown| shown.1)
    }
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
pub fn recall(mount: &mut Mount) {
    let lectures = &mut mount.figure.deck.lectures;
    lectures.library.store = Rc::new(BrowserStore(window().local_storage().ok().flatten()));
    lectures.follow_store();
    let follow: Reaction = |mount, _| {
        (mount.figure.deck.lectures.follow_store() && mount.gesture.is_none())
            .then(|| mount.settle())
    };
    mount.theatre.followers =
        ["storage", "pageshow"].map(|kind| on(mount, &window(), kind, follow)).into();
}

/// Once a lecture is stored, asks the browser not to erase it. Only a secure page may ask.
pub fn store(mount: &mut Mount) {
    let has_written = mount.owns_address && mount.figure.deck.lectures.library.has_written;
    if has_written && !replace(&mut mount.theatre.has_asked, true) && window().is_secure_context() {
        let _ = window().navigator().storage().persist();
    }
}

pub fn fill_screen(mount: &Mount) -> Option<()> {
    // Where this is refused, the lecture still fills the window.
    document().fullscreen_enabled().then(|| host(mount)?.request_fullscreen().ok())?
}

/// Follows the figure into a lecture, through it and out of it, and follows the window's size.
pub fn stage(mount: &mut Mount) -> Option<()> {
    let before = mount.theatre.shown;
    let slide = mount.figure.slide();
    before.map(|shown| shown.0).or(slide)?;
    let room = [window().inner_width().ok()?.as_f64()?, window().inner_height().ok()?.as_f64()?];
    let magnification = (room[0] / SLIDE[0]).min(room[1] / SLIDE[1]).max(1.0);
    mount.theatre.shown = slide.map(|index| (index, magnification));
    if mount.theatre.shown == before {
        return None;
    }
    let host = host(mount)?;
    host.toggle_attribute_with_force("data-presenting", slide.is_some()).ok()?;
    host.style().set_property("--magnification", &magnification.to_string()).ok()?;
    let page: HtmlElement = document().document_element()?.unchecked_into();
    page.style().set_property("overflow", if slide.is_some() { "hidden" } else { "" }).ok()?;
    if slide.is_none() {
        mount.theatre.listeners.clear();
        if document().fullscreen_element().is_some() {
            document().exit_fullscreen();
        }
    } else if before.is_none() {
        mount.theatre.listeners = listeners(mount);
    }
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

type Reaction = fn(&mut Mount, &Event) -> Option<()>;

fn on(
    mount: &Mount,
    target: &EventTarget,
    kind: &'static str,
    reaction: Reaction,
) -> EventListener {
    let me = mount.me.clone();
    let react = move |event: &Event| with_mount(&me, &mut |mount| _ = reaction(mount, event));
    listen(target, kind, Box::new(react))
}

fn listeners(mount: &Mount) -> Vec<EventListener> {
    let on = |kind, reaction| on(mount, &document(), kind, reaction);
    vec![
        on("keydown", press),
        // After a drag, the arrow keys go back to turning the slides.
        on("click", |mount, event| {
            within(event, ".plot, [type=range]").then(|| take_focus(mount))?
        }),
        on("fullscreenchange", |mount, _| {
            document().fullscreen_element().is_none().then(|| perform(mount, "end-lecture"))
        }),
    ]
}

/// Looks inside the figure's shadow tree, which an event's target at the document does not.
fn within(event: &Event, selector: &str) -> bool {
    let target = event.composed_path().get(0).dyn_into::<Element>();
    target.is_ok_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

fn perform(mount: &mut Mount, verb: &str) {
    mount.figure.begin(verb);
    mount.figure.act(verb, "");
    mount.settle();
}

/// Page Up and Page Down always turn the slide. The other keys yield to a control that has the focus.
fn press(mount: &mut Mount, event: &Event) -> Option<()> {
    let press = event.dyn_ref::<KeyboardEvent>()?;
    if press.alt_key() || press.ctrl_key() || press.meta_key() {
        return None;
    }
    let (index, last) = (mount.figure.slide()?, mount.figure.deck.lecture.slides.len() - 1);
    let present = |index: usize| format!("present.{index}");
    let verb = match press.key().as_str() {
        "Escape" => "end-lecture".into(),
        "PageDown" => present(index + 1),
        "PageUp" => present(index.saturating_sub(1)),
        _ if within(event, ".plot, .scroll, input, select, textarea") => return None,
        "ArrowRight" | "ArrowDown" => present(index + 1),
        "ArrowLeft" | "ArrowUp" => present(index.saturating_sub(1)),
        "Home" => present(0),
        "End" => present(last),
        _ => return None,
    };
    event.prevent_default();
    perform(mount, &verb);
    Some(())
}

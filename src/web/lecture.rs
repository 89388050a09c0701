//! A lecture on the page: the whole screen, the keys of a clicker, and the browser's storage.

use super::mount::{Mount, with_mount};
use super::{document, find, listen, window};
use crate::lecture::Lecture;
use crate::scene::link;
use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, ShadowRoot};

/// A slide is laid out in at least this many CSS pixels, and magnified to fill the screen.
const SLIDE: [f64; 2] = [960.0, 580.0];
const STORAGE_KEYS: [&str; 2] = ["downhill-lecture", "downhill-earlier-lecture"];

#[derive(Default)]
pub struct Theatre {
    /// The slide on the page and its magnification, during a lecture.
    shown: Option<(usize, f64)>,
    stored_revision: usize,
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

pub fn recall(mount: &mut Mount) {
    let [lecture, earlier] = STORAGE_KEYS.map(|key| {
        let text = window().local_storage().ok()??.get_item(key).ok()??;
        Some(Lecture::open(&link::read(&text)).lecture)
    });
    mount.figure.deck.recall(lecture.unwrap_or_default(), earlier.unwrap_or_default());
}

pub fn store(mount: &mut Mount) {
    let deck = &mut mount.figure.deck;
    if std::mem::replace(&mut mount.theatre.stored_revision, deck.revision) != deck.revision {
        let keep = |key, lecture: &Lecture| {
            window().local_storage().ok()??.set_item(key, &lecture.write(None)).ok()
        };
        let is_unsaved = keep(STORAGE_KEYS[0], &deck.lecture).is_none();
        keep(STORAGE_KEYS[1], &deck.earlier);
        deck.is_unsaved = is_unsaved;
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

fn listeners(mount: &Mount) -> Vec<EventListener> {
    let on = |kind, reaction: fn(&mut Mount, &Event) -> Option<()>| {
        let me = mount.me.clone();
        let react = move |event: &Event| with_mount(&me, &mut |mount| _ = reaction(mount, event));
        listen(&document(), kind, Box::new(react))
    };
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

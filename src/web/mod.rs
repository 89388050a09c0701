//! The browser: the `<downhill-figure>` element, the practice page and the JavaScript API.

#![cfg_attr(not(feature = "whole"), allow(dead_code))]

mod address;
#[cfg(feature = "whole")]
mod api;
mod attributes;
mod canvas;
mod controls;
mod element;
mod faults;
mod files;
mod frames;
mod keys;
mod lesson;
mod listener;
mod morph;
mod mount;
mod plot;
mod pointer;
#[cfg(feature = "whole")]
mod practice;
mod theme;
mod topics;
mod voice;
mod workers;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Event, EventTarget, Window};

#[wasm_bindgen]
extern "C" {
    /// The address of `engine/downhill.js`.
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static ENGINE_ADDRESS: String;

    type Thenable;
    #[wasm_bindgen(method)]
    fn then(this: &Thenable, fulfilled: JsValue, rejected: JsValue);
}

fn window() -> Window {
    web_sys::window().unwrap_throw()
}

fn document() -> Document {
    window().document().unwrap_throw()
}

fn create<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).unwrap_throw().unchecked_into()
}

fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// A listener that may prevent the default action.
fn listen(
    target: &EventTarget,
    kind: &'static str,
    handle: Box<dyn FnMut(&Event)>,
) -> EventListener {
    EventListener::new_with_options(
        target,
        kind,
        EventListenerOptions::enable_prevent_default(),
        handle,
    )
}

/// The nearest element at or above an event's target that matches `selector`.
fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

fn find(parent: &Element, selector: &str) -> Option<Element> {
    parent.query_selector(selector).ok()?
}

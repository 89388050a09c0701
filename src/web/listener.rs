//! A listener that may be called again while it runs, which gloo's may not. Removing a focused
//! field in answer to its `change` fires `change` once more.

use wasm_bindgen::prelude::*;
use web_sys::{Element, Event};

/// Listens until it is dropped.
pub struct Listener {
    target: Element,
    kind: &'static str,
    callback: Closure<dyn Fn(Event)>,
}

impl Listener {
    pub fn new(target: &Element, kind: &'static str, callback: Closure<dyn Fn(Event)>) -> Self {
        let _ = target.add_event_listener_with_callback(kind, callback.as_ref().unchecked_ref());
        Self { target: target.clone(), kind, callback }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self
            .target
            .remove_event_listener_with_callback(self.kind, self.callback.as_ref().unchecked_ref());
    }
}

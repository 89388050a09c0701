//! A listener that may be called again while it runs, which gloo's may not. Removing a focused
//! field in answer to its `change` fires `change` once more.

use super::mount::{Mount, Reaction, with_mount};
use std::cell::RefCell;
use std::rc::Weak;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget};

/// Listens until it is dropped.
pub struct Listener {
    target: EventTarget,
    kind: &'static str,
    callback: Closure<dyn Fn(Event)>,
}

impl Listener {
    pub fn new(
        mount: &Weak<RefCell<Mount>>,
        target: &EventTarget,
        kind: &'static str,
        reaction: Reaction,
    ) -> Self {
        let mount = mount.clone();
        let callback = Closure::<dyn Fn(Event)>::new(move |event| {
            with_mount(&mount, &mut |it| _ = reaction(it, &event))
        });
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

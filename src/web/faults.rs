//! Keeps a fault in one figure from stopping it, or any other.
//!
//! A panic traps, and no destructor runs on its way out. It is caught in JavaScript, inside the
//! borrow of the figure, so that borrow still ends.

use super::mount::Mount;
use js_sys::Array;
use maud::html;
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Reflect)]
    fn apply(action: &mut dyn FnMut(), this: JsValue, arguments: &Array) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: &JsValue);
}

/// Runs `action`. False if it panicked or threw, which the console is told.
pub fn survives(action: &mut dyn FnMut()) -> bool {
    apply(&mut || action(), JsValue::NULL, &Array::new()).inspect_err(report_error).is_ok()
}

/// Puts a message in the place of a figure that cannot go on.
pub fn give_up(root: &Element) {
    let message = html! {
        p role="alert" { "A fault in Downhill has stopped this figure. Reload the page to start it again." }
    };
    root.set_inner_html(&message.into_string());
}

impl Mount {
    /// Goes back to the last scene that was drawn. If that fails too, the figure stops.
    pub fn recover(&mut self) {
        let is_back = self.frames.last_drawn.take().is_some_and(|scene| {
            survives(&mut || {
                self.gesture = None;
                self.figure.recover(scene.clone());
                self.forget_page();
                self.settle();
            })
        });
        if !is_back {
            self.has_stopped = true;
            give_up(&self.root);
        }
    }
}

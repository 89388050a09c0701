//! Copying text.

use super::mount::{Mount, with_mount};
use super::window;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Thenable;
    #[wasm_bindgen(method)]
    fn then(this: &Thenable, fulfilled: JsValue, rejected: JsValue);
}

/// `report` learns whether the browser took the text.
pub fn write(
    mount: &mut Mount,
    text: &str,
    report: impl Fn(&mut Mount, bool) -> Option<()> + 'static,
) -> Option<()> {
    // A page served without HTTPS has no clipboard.
    if !window().is_secure_context() {
        return report(mount, false);
    }
    let report = Rc::new(report);
    let [copied, refused] = [true, false].map(|is_copied| {
        let (me, report) = (mount.me.clone(), report.clone());
        Closure::once_into_js(move || with_mount(&me, &mut |mount| _ = report(mount, is_copied)))
    });
    let writing = window().navigator().clipboard().write_text(text);
    writing.unchecked_into::<Thenable>().then(copied, refused);
    Some(())
}

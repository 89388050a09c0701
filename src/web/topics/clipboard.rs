//! Copying text.

use crate::web::mount::{Mount, with_mount};
use crate::web::{Thenable, window};
use figure::Figure;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// `report` learns whether the browser took the text.
pub fn write(
    mount: &mut Mount,
    text: &str,
    report: impl Fn(&mut Figure, bool) + 'static,
) -> Option<()> {
    // A page served without HTTPS has no clipboard.
    if !window().is_secure_context() {
        report(&mut mount.figure, false);
        return None;
    }
    let report = Rc::new(report);
    let [copied, refused] = [true, false].map(|is_copied| {
        let (me, report) = (mount.me.clone(), report.clone());
        Closure::once_into_js(move || {
            with_mount(&me, &mut |mount| {
                report(&mut mount.figure, is_copied);
                mount.refresh();
            })
        })
    });
    let writing = window().navigator().clipboard().write_text(text);
    writing.unchecked_into::<Thenable>().then(copied, refused);
    Some(())
}

//! Keeps the lab's scene in the page's address, and copies it.

use super::mount::{Mount, with_mount};
use super::window;
use crate::scene::{Setting, link};
use js_sys::Date;
use wasm_bindgen::prelude::*;

/// Milliseconds. Browsers refuse or ignore more than a few changes of address a second.
const PAUSE: f64 = 400.0;

/// Characters. Browsers take longer addresses, but mail and course systems do not.
const LONGEST_LINK: usize = 100_000;
/// The address of a scene that is too large for a link, and is kept in the tab's history.
const KEPT: &str = "#kept";

pub fn settings() -> Option<Vec<Setting>> {
    let hash = window().location().hash().ok()?;
    let kept = || window().history().ok()?.state().ok()?.as_string().filter(|_| hash == KEPT);
    Some(link::read(&kept().unwrap_or(hash.clone()))).filter(|settings| !settings.is_empty())
}

pub fn fragment(mount: &Mount) -> String {
    link::write(&mount.figure.scene.settings())
}

/// Writes the address now, and again after a pause if the browser did not take it.
pub fn store(mount: &mut Mount) {
    if !(crate::IS_FULL && mount.owns_address) {
        return;
    }
    let (fragment, was_due) = (fragment(mount), mount.frames.address_due.take());
    let (hash, state) = match fragment.len() > LONGEST_LINK {
        true => (KEPT.into(), fragment.into()),
        false => (format!("#{fragment}"), JsValue::NULL),
    };
    let is_stored = || window().location().hash().is_ok_and(|present| present == hash);
    if !is_stored() || hash == KEPT {
        let _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&state, "", Some(&hash)));
    }
    if !is_stored() && was_due.is_none_or(|due| due > Date::now()) {
        store_soon(mount);
    }
}

/// For changes that come many to the second.
pub fn store_soon(mount: &mut Mount) {
    if mount.owns_address {
        mount.frames.address_due = Some(Date::now() + PAUSE);
        mount.request_frame();
    }
}

pub fn copy(mount: &mut Mount) -> Option<()> {
    store(mount);
    let page = window().location().href().ok()?;
    let address = format!("{}#{}", page.split('#').next()?, fragment(mount));
    let me = mount.me.clone();
    let report = move |message: &'static str| {
        let me = me.clone();
        Closure::once_into_js(move || {
            with_mount(&me, &mut |mount| {
                mount.figure.act("copied", message);
                mount.refresh();
            });
        })
    };
    const REFUSED: &str = "The browser would not copy. The address bar holds the same link.";
    if address.len() > LONGEST_LINK {
        mount.figure.act("copied", "This scene is too large for a link, so it is saved as a file.");
        mount.refresh();
        super::files::save_scene(mount);
    } else if window().is_secure_context() {
        let writing = window().navigator().clipboard().write_text(&address);
        writing.unchecked_into::<Thenable>().then(report("Link copied"), report(REFUSED));
    } else {
        // A page served without HTTPS has no clipboard.
        mount.figure.act("copied", REFUSED);
        mount.refresh();
    }
    Some(())
}

#[wasm_bindgen]
extern "C" {
    type Thenable;
    #[wasm_bindgen(method)]
    fn then(this: &Thenable, fulfilled: JsValue, rejected: JsValue);
}

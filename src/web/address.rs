//! Keeps the lab's scene in the page's address, copies it, and tells the page when it changes.

use super::mount::Mount;
use super::topics::EXTENSIONS;
use super::window;
use figure::{Scene, Setting, link};
use js_sys::{Date, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit};

/// Milliseconds. Browsers refuse or ignore more than a few changes of address a second.
const PAUSE: f64 = 400.0;

/// Characters. Browsers take longer addresses, but mail and course systems do not.
pub const LONGEST_LINK: usize = 100_000;
/// What the tab's history holds for this address: a line with the scene, if that is too large for
/// the address, and then the rest of the figure's state.
fn state() -> Option<[String; 2]> {
    let state = window().history().ok()?.state().ok()?.as_string()?;
    let (scene, rest) = state.split_once('\n').unwrap_or((&state, ""));
    Some([scene.into(), rest.into()])
}

pub fn settings() -> Option<Vec<Setting>> {
    let hash = window().location().hash().ok()?;
    let fragment =
        state().filter(|_| hash.get(1..) == Some(link::TOO_LARGE)).map_or(hash, |[scene, _]| scene);
    Some(link::read(&fragment)).filter(|settings| !settings.is_empty())
}

pub fn tab_state() -> String {
    state().map(|[_, rest]| rest).unwrap_or_default()
}

/// Writes the address now, and again after a pause if the browser did not take it.
pub fn store(mount: &mut Mount) {
    let was_due = mount.frames.address_due.take();
    announce(mount);
    if !mount.owns_address {
        return;
    }
    let figure = &mount.figure;
    let fragment = (EXTENSIONS.iter().find_map(|extension| (extension.address)(figure)))
        .or_else(|| figure.scene_before_refusal().map(Scene::link))
        .unwrap_or_else(|| mount.announced.clone());
    let (hash, kept) = match fragment.len() > LONGEST_LINK {
        true => (format!("#{}", link::TOO_LARGE), fragment),
        false => (format!("#{fragment}"), String::new()),
    };
    let state = format!("{kept}\n{}", mount.figure.write_tab_state());
    let has_hash = || window().location().hash().is_ok_and(|present| present == hash);
    let replace = || window().history()?.replace_state_with_url(&(&state).into(), "", Some(&hash));
    if has_hash() && state == mount.stored || replace().is_ok() && has_hash() {
        mount.stored = state;
    } else if was_due.is_none_or(|due| due > Date::now()) {
        store_soon(mount);
    }
}

/// For changes that come many to the second.
pub fn store_soon(mount: &mut Mount) {
    mount.frames.address_due = Some(Date::now() + PAUSE);
    mount.request_frame();
}

/// Fires `scenechange` if the scene is new to the page. It waits until the figure is free again,
/// so that a listener may read or change it.
pub fn announce(mount: &mut Mount) -> Option<()> {
    let scene = Some(mount.figure.link()).filter(|scene| *scene != mount.announced)?;
    let (options, detail) = (CustomEventInit::new(), Object::new());
    Reflect::set(&detail, &"scene".into(), &scene.as_str().into()).ok()?;
    options.set_detail(&detail);
    options.set_bubbles(true);
    options.set_composed(true);
    let event = CustomEvent::new_with_event_init_dict("scenechange", &options).ok()?;
    let root = mount.root.clone();
    let fire = Closure::once_into_js(move || _ = root.dispatch_event(&event));
    window().queue_microtask(fire.unchecked_ref());
    mount.announced = scene;
    Some(())
}

/// The page's own address, with this after its `#`.
pub fn with_fragment(fragment: &str) -> Option<String> {
    Some(format!("{}#{fragment}", window().location().href().ok()?.split('#').next()?))
}

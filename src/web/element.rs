//! The state behind one `<downhill-figure>`. `www/element.js` passes on what the browser tells it.

use super::attributes::is_key;
use super::mount::{Mount, with_mount};
use super::plot::PlotElement;
use super::topics::TOPICS;
use super::{address, create, faults, theme};
use figure::{Figure, Role, Setting, link};
use std::cell::RefCell;
use std::rc::Rc;
use topics::descent::{playback, setup};
use wasm_bindgen::prelude::*;
use web_sys::Element;

/// The scene as the page gives it: the attributes, or the address where that has one.
fn given_settings(host: &Element) -> Vec<Setting> {
    let names = host.get_attribute_names().to_vec().into_iter().filter_map(|name| name.as_string());
    let attributes = names
        .filter(|name| is_key(name))
        .filter_map(|name| Some((name.clone(), host.get_attribute(&name)?)));
    let linked = (host.has_attribute("address")).then(address::settings).flatten();
    linked.unwrap_or_else(|| attributes.collect())
}

#[wasm_bindgen]
pub struct FigureState {
    host: Element,
    root: Element,
    mount: Option<Rc<RefCell<Mount>>>,
}

#[wasm_bindgen]
impl FigureState {
    /// Takes over any markup that the site wrote ahead, so that no text moves. An element that
    /// returns brings what it was `left` with: a line with its scene, then the rest of its state.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Element, left: Option<String>) -> Result<Self, JsValue> {
        let shadow = host.shadow_root().ok_or("The element has no shadow tree.")?;
        let written = shadow.first_element_child();
        let root = written.clone().unwrap_or_else(|| create("div"));
        if cfg!(feature = "whole") && written.is_none() {
            theme::adopt(&shadow)?;
            shadow.append_child(&root)?;
        }
        let mut state = Self { host, root, mount: None };
        if written.is_none() || left.is_some() || state.host.has_attribute("address") {
            state.open(left.as_deref());
        }
        Ok(state)
    }

    /// Opens the scene, unless that has been done.
    pub fn start(&mut self) {
        if self.mount.is_none() {
            self.open(None);
        }
    }

    /// A figure starts when it first comes near the screen, and rests while it is far from it.
    #[wasm_bindgen(js_name = setNear)]
    pub fn set_near(&mut self, is_near: bool) {
        if is_near {
            self.start();
        }
        self.with(&mut |mount| {
            mount.frames.is_near = is_near;
            mount.request_frame();
        });
    }

    /// Follows a new size, pixel ratio or theme.
    pub fn refit(&self) {
        self.with(&mut |mount| {
            mount.tell_extensions();
            mount.measure();
            mount.update_markup();
            mount.frames.palette = None;
            if mount.frames.is_near {
                mount.paint();
            }
            mount.request_frame();
        });
    }

    /// Draws every layer again, in a font that has just arrived.
    pub fn redraw(&self) {
        self.with(&mut |mount| mount.surfaces.iter_mut().for_each(PlotElement::forget));
        self.refit();
    }

    /// Draws the finished picture now, for the printer or in the place of a still.
    pub fn finish(&mut self) {
        self.start();
        self.with(&mut |mount| while mount.figure.work() {});
        self.redraw();
        self.with(&mut Mount::paint);
    }

    /// Follows a changed attribute. A new objective, or a key taken away, opens the scene afresh.
    pub fn follow(&mut self, name: &str) {
        if is_key(name) {
            self.start();
            self.with(&mut |mount| {
                mount.figure.begin("attribute");
                mount.figure.waive_locks();
                mount.figure.reset_settings = given_settings(&self.host);
                match self.host.get_attribute(name).filter(|_| !matches!(name, "f" | "variables")) {
                    Some(value) => mount.figure.apply(&[(name.into(), value)]),
                    None => mount.figure.reopen(&given_settings(&self.host)),
                }
                mount.settle();
            });
        }
    }

    /// Follows the address, after a link within the page or the browser's Back button.
    pub fn navigate(&self) {
        self.with(&mut |mount| {
            if mount.owns_address {
                mount.frames.address_due = None;
                mount.stored.clear();
                mount.figure.begin("address");
                mount.figure.reset_settings = given_settings(&self.host);
                mount.figure.reopen(&given_settings(&self.host));
                mount.figure.read_tab_state(&address::tab_state());
                mount.refresh();
                address::announce(mount);
            }
        });
    }

    /// Opens the element's own scene with `changes`, written as in a link, and plays it.
    pub fn demonstrate(&mut self, changes: &str) {
        self.start();
        self.with(&mut |mount| {
            mount.figure.begin("example");
            mount.figure.reopen(&link::overlay(TOPICS, given_settings(&self.host), changes));
            if setup(&mount.figure).step.is_none() {
                playback::replay(&mut mount.figure);
            }
            mount.settle();
        });
    }

    /// The present scene, written as in a link. None before the figure has started.
    pub fn scene(&self) -> Option<String> {
        Some(self.mount.as_ref()?.try_borrow().ok()?.figure.link())
    }

    /// What to bring back after a reload, if the reader has changed anything.
    pub fn left(&self) -> Option<String> {
        let mount = self.mount.as_ref()?.try_borrow().ok().filter(|it| it.figure.is_used())?;
        let rest = mount.figure.write_tab_state();
        Some(format!("{}\n{rest}", mount.figure.link()))
    }

    fn open(&mut self, left: Option<&str>) {
        let left = left.map(|left| left.split_once('\n').unwrap_or((left, "")));
        let has_opened = faults::survives(&mut || {
            let role = if self.host.has_attribute("lab") { Role::Lab } else { Role::Inline };
            let mut figure = Figure::open(TOPICS, &given_settings(&self.host), role);
            if !self.root.has_child_nodes() {
                self.root.set_inner_html(&figure.skeleton(&[]));
            }
            let owns_address = self.host.has_attribute("address");
            if owns_address {
                figure.read_tab_state(&address::tab_state());
                figure.forget_steps();
            }
            if let Some((scene, rest)) = left {
                if link::read(scene) != figure.scene.settings() {
                    figure.reopen(&link::read(scene));
                }
                figure.read_tab_state(rest);
            }
            self.mount = Some(Mount::new(self.root.clone(), figure, owns_address));
        });
        if !has_opened {
            faults::give_up(&self.root);
        } else if left.is_some() && self.host.has_attribute("data-kept") {
            // The page knows only the element's own scene.
            self.with(&mut |mount| {
                mount.announced.clear();
                address::announce(mount);
            });
        }
    }

    fn with(&self, action: &mut dyn FnMut(&mut Mount)) {
        if let Some(mount) = &self.mount {
            with_mount(&Rc::downgrade(mount), action);
        }
    }
}

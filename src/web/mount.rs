//! A running figure joined to its place on the page.

use super::address;
use super::frames::Frames;
use super::listener::Listener;
use super::plot::PlotElement;
use super::pointer::Gesture;
use super::topics::EXTENSIONS;
use super::voice::Voice;
use super::{controls, faults, find, keys, matches_media, morph, pointer};
use figure::{Figure, Scene, States};
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use topics::descent::playback;
use web_sys::{Element, Event};

/// What a listener does with an event. It returns None where the event is not for it.
pub type Reaction = fn(&mut Mount, &Event) -> Option<()>;

const REACTIONS: [(&str, Reaction); 11] = [
    ("click", controls::click),
    ("input", controls::input),
    ("change", controls::change),
    ("focusout", controls::finish_typing),
    ("keydown", keys::down),
    ("keyup", keys::up),
    ("pointerdown", pointer::down),
    ("pointermove", pointer::moved),
    ("pointerup", pointer::up),
    ("pointercancel", pointer::cancel),
    ("wheel", pointer::wheel),
];

pub struct Mount {
    pub me: Weak<RefCell<Mount>>,
    pub root: Element,
    pub figure: Figure,
    pub surfaces: Vec<PlotElement>,
    pub gesture: Option<Gesture>,
    /// The scene as it was when a finger landed on a slider.
    pub before_touch: Option<Scene>,
    pub frames: Frames,
    /// Whether the figure keeps its scene in the page's address.
    pub owns_address: bool,
    /// The scene as the page last heard of it.
    pub announced: String,
    /// What the tab's history last took.
    pub stored: String,
    /// How much larger than its layout the figure is shown, as on a slide.
    pub magnification: f64,
    /// What [extensions](super::topics::Extension) keep.
    pub states: States,
    pub voice: Voice,
    /// Whether a fault has ended it.
    pub has_stopped: bool,
    /// Each instrument's markup as it stands on the page.
    parts: Vec<Option<String>>,
    _listeners: Vec<Listener>,
}

/// Runs `action` unless the mount is gone, or is itself the cause of the event, as when removing
/// a focused field fires `change`.
pub fn with_mount(mount: &Weak<RefCell<Mount>>, action: &mut dyn FnMut(&mut Mount)) {
    if let Some(Ok(mut mount)) = mount.upgrade().as_deref().map(RefCell::try_borrow_mut)
        && !mount.has_stopped
        && !faults::survives(&mut || action(&mut mount))
    {
        mount.recover();
    }
}

impl Mount {
    pub fn new(root: Element, figure: Figure, owns_address: bool) -> Rc<RefCell<Self>> {
        let mount = Rc::new_cyclic(|me: &Weak<RefCell<Self>>| {
            let listener = |&(kind, reaction): &_| Listener::new(me, &root, kind, reaction);
            let others = EXTENSIONS.iter().flat_map(|extension| extension.reactions);
            RefCell::new(Self {
                _listeners: REACTIONS.iter().chain(others).map(listener).collect(),
                me: me.clone(),
                voice: Voice::within(&root),
                has_stopped: false,
                root,
                figure,
                surfaces: Vec::new(),
                gesture: None,
                before_touch: None,
                frames: Frames::default(),
                owns_address,
                announced: String::new(),
                stored: String::new(),
                magnification: 1.0,
                states: States::default(),
                parts: Vec::new(),
            })
        });
        mount.borrow_mut().begin();
        mount
    }

    fn begin(&mut self) {
        self.announced = self.figure.link();
        EXTENSIONS.iter().for_each(|extension| (extension.begin)(self));
        self.refresh();
    }

    /// Brings the markup up to date now, and the canvases at the next frame.
    pub fn refresh(&mut self) {
        self.bring_up_to_date();
        self.request_frame();
    }

    pub fn bring_up_to_date(&mut self) {
        self.frames.is_stale = false;
        self.figure.keep_locks();

        let classes = self.figure.css_classes();
        let is_rearranged = self.root.class_name() != classes;
        if is_rearranged {
            self.root.set_class_name(&classes);
        }
        if playback::is_playing(&self.figure)
            && self.gesture.is_none()
            && matches_media("(prefers-reduced-motion: reduce)")
        {
            playback::advance(&mut self.figure, f64::INFINITY);
        }
        self.update_markup();
        if self.update_surfaces() || is_rearranged {
            self.measure();
            self.update_markup();
        }
        self.tell_extensions();
        self.voice.wait(&self.root);
    }

    /// Lets each extension follow a change of the figure or of the window.
    pub fn tell_extensions(&mut self) {
        EXTENSIONS.iter().for_each(|extension| (extension.after_change)(self));
    }

    /// Does what a control says, as a step of its own.
    pub fn perform(&mut self, control: &dyn figure::Control) {
        self.figure.begin(&control.name());
        self.figure.act(&control.name(), "");
        self.settle();
    }

    /// Makes the next refresh write and draw everything, whatever the page holds.
    pub fn forget_page(&mut self) {
        self.parts.clear();
        self.surfaces.iter_mut().for_each(PlotElement::forget);
    }

    /// As [`Self::refresh`] at the next frame, for changes that come as fast as a hand moves.
    pub fn refresh_soon(&mut self) {
        self.figure.keep_locks();
        self.frames.is_stale = true;
        self.request_frame();
    }

    /// Ends a gesture.
    pub fn settle(&mut self) {
        self.frames.is_wheeling = false;
        self.figure.settle();
        self.refresh();
        address::store(self);
    }

    pub fn update_markup(&mut self) {
        let parts = self.figure.markups();
        self.parts.resize(parts.len(), None);
        for ((name, markup), shown) in parts.into_iter().zip(&mut self.parts) {
            if shown.as_ref() != Some(&markup) {
                if let Some(part) = find(&self.root, &format!("[data-part={name}]")) {
                    match shown {
                        Some(shown) => morph::patch(&part, shown, &markup),
                        None => morph::morph(&part, &markup),
                    }
                }
                *shown = Some(markup);
            }
        }
    }

    /// Gives each plot on show a surface. True if any has come or gone.
    fn update_surfaces(&mut self) -> bool {
        let (plots, before) = (self.figure.plots(), self.surfaces.len());
        self.surfaces.retain(|surface| {
            surface.element.is_connected() && plots.iter().any(|plot| plot.0 == surface.name)
        });
        let count = self.surfaces.len();
        for (name, plot) in plots {
            if !self.surfaces.iter().any(|surface| surface.name == name)
                && let Some(element) = find(&self.root, &format!("[data-part={name}] .plot"))
            {
                self.surfaces.push(PlotElement::new(name, plot, element));
            }
        }
        count < before || self.surfaces.len() > count
    }

    pub fn measure(&mut self) {
        for surface in &mut self.surfaces {
            surface.measure();
            if surface.has_room() {
                self.figure.resize(surface.name, surface.size);
            }
        }
    }

    /// The surface that an event happened on.
    pub fn surface_of(&self, event: &Event) -> Option<usize> {
        let plot = super::closest(event, ".plot")?;
        self.surfaces.iter().position(|surface| surface.element == plot && surface.has_room())
    }
}

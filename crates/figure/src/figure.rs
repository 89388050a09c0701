//! A scene, and what the reader is doing with it.

use crate::drafts::Draft;
use crate::memo::Memo;
use crate::{History, Instrument, Plot, Refusal, Scene, Setting, States, Topics, Via};
use math::geometry::{Viewport, Xy};
use std::any::Any;
use std::cell::Cell;
use std::ops::{Deref, DerefMut};

/// It stands in for its scene wherever a function takes one.
pub struct Figure {
    pub scene: Scene,
    pub role: Role,
    pub history: History,
    /// The scene that Reset returns to.
    pub reset_settings: Vec<Setting>,
    /// Instruments' state that goes when another scene is opened or a step is undone.
    pub transient: States,
    /// The rest of their state.
    pub lasting: States,
    /// What was wrong with the last change.
    pub refusals: Vec<Refusal>,
    pub(crate) drafts: Vec<Draft>,
    /// The control whose changes are not yet a step of the history.
    pub(crate) in_hand: Option<String>,
    /// The last scene that kept its locks, if it has any.
    pub(crate) last_allowed: Option<Scene>,
    /// The names of the folds that are open.
    pub(crate) unfolded: Vec<String>,
    /// An instrument's answer to the last button pressed.
    pub(crate) notice: Option<(&'static Instrument, String)>,
    pub(crate) memo: Memo,
    /// Whether the control in hand is under a finger, which is less exact than a mouse.
    pub is_touched: bool,
    /// Whether the handle in hand is moved by keys, a stride at a time.
    pub is_keyed: bool,
    sizes: Vec<(&'static str, Xy)>,
    wants_frame: Cell<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// In a lesson, or on someone else's page.
    Inline,
    /// With the fields that change the problem, and a choice of instruments.
    Lab,
    /// What the lab showed, without the lab around it.
    Slide,
}

impl Deref for Figure {
    type Target = Scene;
    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl DerefMut for Figure {
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }
}

impl Figure {
    /// The fold that holds the controls of a slide.
    pub const PANEL: &str = "controls";

    pub fn open(topics: Topics, settings: &[Setting], role: Role) -> Self {
        let (scene, refusals) = Scene::open(topics, settings);
        let mut figure = Self {
            history: History::new(scene.clone()),
            scene,
            role,
            reset_settings: settings.to_vec(),
            transient: States::default(),
            lasting: States::default(),
            refusals: Vec::new(),
            drafts: Vec::new(),
            in_hand: None,
            last_allowed: None,
            unfolded: Vec::new(),
            notice: None,
            memo: Memo::default(),
            is_touched: false,
            is_keyed: false,
            sizes: Vec::new(),
            wants_frame: Cell::new(false),
        };
        if !figure.let_topics_claim(settings, Via::Link) {
            figure.report(settings, refusals);
        }
        figure.settle();
        figure.forget_steps();
        figure
    }

    pub fn is_lab(&self) -> bool {
        self.role == Role::Lab
    }

    /// In the lab, or on a slide whose presenter has called for the lab's controls.
    pub fn has_panel(&self) -> bool {
        self.is_lab() || self.role == Role::Slide && self.is_unfolded(Self::PANEL)
    }

    /// In the lab, or on a slide.
    pub fn is_from_lab(&self) -> bool {
        self.role != Role::Inline
    }

    pub fn shows(&self, instrument: &Instrument) -> bool {
        let is_kept_back = self.is_predicting && instrument.is_outcome;
        instrument.is_wanted(self) && !is_kept_back && instrument.suits(self)
    }

    pub fn shown(&self) -> Vec<&'static Instrument> {
        let mut instruments = self.instruments();
        instruments.retain(|instrument| self.shows(instrument));
        instruments
    }

    /// Every `T` that a topic or a shown instrument offers, in their order. This is how code learns
    /// of topics that build on it, without naming them: it declares the type, and they offer it.
    pub fn offers<T: Any>(&self) -> Vec<&'static T> {
        let wanted = |offer: &&'static (dyn Any + Sync)| (*offer as &dyn Any).downcast_ref::<T>();
        let mut all = Vec::new();
        self.topics().for_each(|topic| all.extend(topic.offers.iter().filter_map(wanted)));
        for instrument in self.instruments() {
            let offers = instrument.offers.iter().filter_map(wanted);
            all.extend(offers.filter(|_| self.shows(instrument)));
        }
        all
    }

    /// The plots on show, each with its instrument's name. One that is enlarged is alone.
    pub fn plots(&self) -> Vec<(&'static str, &'static Plot)> {
        self.placed().into_iter().filter_map(|it| Some((it.name, it.plot.as_ref()?))).collect()
    }

    /// Notes the size in CSS pixels that the page gives a plot.
    pub fn resize(&mut self, plot: &'static str, size: Xy) {
        self.sizes.retain(|entry| entry.0 != plot);
        self.sizes.push((plot, size));
    }

    /// What an instrument's plot shows. None until the page has given it a size.
    pub fn view(&self, instrument: &Instrument) -> Option<Viewport> {
        let (_, size) = self.sizes.iter().find(|entry| entry.0 == instrument.name)?;
        let plot = instrument.plot.as_ref().filter(|_| self.shows(instrument))?;
        Some((plot.view)(self, *size))
    }

    /// Does a slice of slow work. False once there is none left.
    pub fn work(&self) -> bool {
        // Shared work comes first, since the rest may be done again when it ends.
        self.topics().any(|topic| (topic.work)(self))
            || self.shown().iter().fold(false, |is_busy, it| (it.work)(self) | is_busy)
    }

    /// For a drawing that has more to do in the next frame.
    pub fn ask_for_frame(&self) {
        self.wants_frame.set(true);
    }

    /// Whether a frame was asked for since the last call.
    pub fn wants_frame(&self) -> bool {
        self.wants_frame.take()
    }
}

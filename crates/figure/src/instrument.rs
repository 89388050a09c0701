//! What one part of a figure can contribute: markup, a plot, marks on other plots, and verbs.

use crate::{Backdrop, Drag, Figure, Key, Overlay, Scene, Verb};
use math::geometry::{Viewport, Xy};
use maud::{Markup, html};
use std::any::Any;
use std::rc::Rc;

/// The instrument whose plot is drawn on, and the drawing.
pub type Layer = (&'static Instrument, fn(&Figure, &mut Overlay));

pub struct Instrument {
    /// Its name in a scene's `show` and `hide`.
    pub name: &'static str,
    /// The row and the label of its switch in the lab.
    pub switch: Option<(Shelf, &'static str)>,
    pub presence: Presence,
    /// Whether the figure has its kind of problem. A topic's instruments share this.
    pub needs: fn(&Figure) -> bool,
    /// Any further condition for it to have a meaning.
    pub applies: fn(&Figure) -> bool,
    pub place: Place,
    pub order: Order,
    /// A CSS class that the whole figure has while this is shown.
    pub class: Option<&'static str>,
    pub markup: fn(&Figure) -> Markup,
    /// The key whose lock disables all its controls.
    pub locked_by: Option<&'static Key>,
    pub plot: Option<Plot>,
    pub layers: &'static [Layer],
    pub verbs: &'static [&'static Verb],
    /// Values of types that other instruments ask for. See [`Figure::offers`].
    pub offers: &'static [&'static (dyn Any + Sync)],
    /// Does a small piece of slow work, and says whether there was any.
    pub work: fn(&Figure) -> bool,
}

pub const BLANK: Instrument = Instrument {
    name: "",
    switch: None,
    presence: Presence::OnRequest,
    needs: |_| true,
    applies: |_| true,
    place: Place::Side,
    order: Order::Usual,
    class: None,
    markup: |_| html! {},
    locked_by: None,
    plot: None,
    layers: &[],
    verbs: &[],
    offers: &[],
    work: |_| false,
};

impl PartialEq for Instrument {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

pub enum Presence {
    /// Unless it is hidden.
    Usual,
    /// Unless it is hidden, in a scene that calls for it. Elsewhere on request.
    When(fn(&Scene) -> bool),
    OnRequest,
}

/// A row of the lab's switches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    View,
    Run,
    Shape,
    Theory,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Head,
    /// The main plot.
    Stage,
    /// Under the main plot.
    Main,
    /// A plot that is read together with the main one.
    Twin,
    Side,
    Foot,
    /// An instrument that only draws.
    Nowhere,
}

/// Instruments stand in a place, and draw, in the order of their topics' lists. This moves one
/// before or after the usual ones of every topic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Early,
    Usual,
    Late,
    Last,
}

impl Instrument {
    /// Whether it has a meaning in this figure.
    pub fn suits(&self, figure: &Figure) -> bool {
        (self.needs)(figure) && (self.applies)(figure)
    }

    pub fn is_wanted(&self, scene: &Scene) -> bool {
        let is_usual = match self.presence {
            Presence::Usual => true,
            Presence::When(is_called_for) => is_called_for(scene),
            Presence::OnRequest => false,
        };
        (is_usual || scene.show.contains(&self)) && !scene.hide.contains(&self)
    }

    /// Shows it if it is not wanted, and hides it if it is.
    pub fn toggle(&'static self, scene: &mut Scene) {
        let was_wanted = self.is_wanted(scene);
        scene.show.retain(|&it| it != self);
        scene.hide.retain(|&it| it != self);
        if self.is_wanted(scene) == was_wanted {
            (if was_wanted { &mut scene.hide } else { &mut scene.show }).push(self);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Plot {
    /// What a list of plots calls it, where that is not its instrument's name.
    pub title: Option<&'static str>,
    pub view: fn(&Figure, Xy) -> Viewport,
    /// What is redrawn only when this gives another allocation, so it should be
    /// [remembered](Figure::remember).
    pub backdrop: fn(&Figure, Viewport) -> Rc<Backdrop>,
    /// What a press away from every handle takes hold of.
    pub press: fn(&mut Figure, Xy) -> Option<Drag>,
    /// Stores a panned or zoomed view. A plot without this frames itself.
    pub reframe: Option<fn(&mut Scene, Viewport)>,
}

impl Plot {
    /// A plot that is only looked at, and is drawn wholly by layers.
    pub const fn framed_by(view: fn(&Figure, Xy) -> Viewport) -> Self {
        Self {
            title: None,
            view,
            backdrop: |figure, _| figure.remember((), &Backdrop::default),
            press: |_, _| None,
            reframe: None,
        }
    }
}

//! What one part of a figure can contribute: markup, a plot, marks on other plots, and verbs.

use crate::{Backdrop, Drag, Figure, Key, Overlay, Role, Scene, Verb, link};
use math::geometry::{Viewport, Xy};
use maud::{Markup, html};
use std::any::Any;
use std::rc::Rc;

/// The instrument whose plot is drawn on, and the drawing.
pub type Layer = (&'static Instrument, fn(&Figure, &mut Overlay));

pub struct Instrument {
    /// Its name in a scene's `show` and `hide`.
    pub name: &'static str,
    /// Its switch in the lab: the group, the label, and a line on what it shows.
    pub switch: Option<(Shelf, &'static str, &'static str)>,
    pub presence: Presence,
    /// Whether the figure has its kind of problem. A topic's instruments share this.
    pub needs: fn(&Figure) -> bool,
    /// Any further condition for it to have a meaning.
    pub applies: fn(&Figure) -> bool,
    /// Whether it gives away what happens, and so waits while the reader predicts.
    pub is_outcome: bool,
    pub place: Place,
    pub order: Order,
    /// Whether its readings are too long to stand under a plot.
    pub is_listed: bool,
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
    is_outcome: false,
    place: Place::Side,
    order: Order::Usual,
    is_listed: false,
    class: None,
    markup: |_| html! {},
    locked_by: None,
    plot: None,
    layers: &[],
    verbs: &[],
    offers: &[],
    work: |_| false,
};

/// The base of one that stands for a part of another, so that a scene can hide that part.
pub const PART: Instrument =
    Instrument { presence: Presence::Usual, place: Place::Nowhere, ..BLANK };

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
    /// On request, or on a slide that sets one of these keys, so that its presenter has their controls.
    OnSlideWith(&'static [&'static Key]),
    OnRequest,
}

/// A group of the lab's switches.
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
    /// Under the main plot: what is moved while it is watched.
    Knobs,
    /// The rate, and the buttons that play a run. These and the verdict never leave the screen.
    Steering,
    Verdict,
    /// Words above the other plots.
    Lead,
    /// A plot that is read together with the main one, and has no controls of its own.
    Twin,
    /// Any other plot, and readings.
    Side,
    Foot,
    /// The lab's controls for the problem, and then its other controls.
    Problem,
    Panel,
    /// At the foot of those, where it is always in reach.
    Tray,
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

    /// What a list of plots calls its plot.
    pub fn plot_title(&self) -> String {
        let own = self.plot.and_then(|plot| plot.title);
        own.map_or_else(|| self.name[..1].to_ascii_uppercase() + &self.name[1..], String::from)
    }

    pub fn is_wanted(&self, figure: &Figure) -> bool {
        let is_usual = match self.presence {
            Presence::Usual => true,
            Presence::When(is_called_for) => is_called_for(figure),
            Presence::OnSlideWith(keys) => {
                let was_set = |key: &Key| link::value(&figure.reset_settings, key.name).is_some();
                figure.role == Role::Slide
                    && keys.iter().any(|key| was_set(key) || (key.write)(figure).is_some())
            }
            Presence::OnRequest => false,
        };
        (is_usual || figure.show.contains(&self)) && !figure.hide.contains(&self)
    }

    /// Shows it if it is not wanted, and hides it if it is.
    pub fn toggle(&'static self, figure: &mut Figure) {
        let was_wanted = self.is_wanted(figure);
        figure.show.retain(|&it| it != self);
        figure.hide.retain(|&it| it != self);
        if self.is_wanted(figure) == was_wanted {
            (if was_wanted { &mut figure.hide } else { &mut figure.show }).push(self);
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

//! What one part of a figure can contribute: markup, a plot, marks on other plots, and actions.

use super::Figure;
use super::board::{Backdrop, Board, Grip};
use super::margin::subgradient::SUBGRADIENT;
use crate::scene::Scene;
use math::geometry::{Viewport, Xy};
use maud::{Markup, html};

/// A control's verb, and what it does with the control's index and value.
pub type Action = (&'static str, fn(&mut Figure, usize, &str));
/// The name of the instrument whose plot is drawn on, and the drawing.
pub type Layer = (&'static str, fn(&Figure, &mut Board));

#[derive(Clone, Copy)]
pub struct Instrument {
    /// Its name in a scene's `show` and `hide`.
    pub name: &'static str,
    /// The row and the label of its switch in the lab.
    pub switch: Option<(Shelf, &'static str)>,
    pub presence: Presence,
    pub needs: Needs,
    /// Any further condition for it to have a meaning.
    pub applies: fn(&Figure) -> bool,
    pub place: Place,
    pub markup: fn(&Figure) -> Markup,
    pub plot: Option<Plot>,
    pub layers: &'static [Layer],
    pub actions: &'static [Action],
    /// Does a small piece of slow work, and says whether there was any.
    pub work: fn(&Figure) -> bool,
}

pub const BLANK: Instrument = Instrument {
    name: "",
    switch: None,
    presence: Presence::OnRequest,
    needs: Needs::Objective,
    applies: |_| true,
    place: Place::Side,
    markup: |_| html! {},
    plot: None,
    layers: &[],
    actions: &[],
    work: |_| false,
};

#[derive(Clone, Copy)]
pub enum Presence {
    /// Unless it is hidden.
    Usual,
    /// Unless it or the path is hidden.
    WithPath,
    /// Unless it is hidden, in a scene that calls for it. Elsewhere on request.
    When(fn(&Scene) -> bool),
    OnRequest,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    View,
    Run,
    Shape,
    Theory,
}

impl Shelf {
    pub const ALL: [(Self, &str); 4] = [
        (Self::View, "Show"),
        (Self::Run, "Runs"),
        (Self::Shape, "Shape"),
        (Self::Theory, "Theory"),
    ];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// An objective of one or two variables to descend.
    Objective,
    /// Points to classify.
    Classes,
    /// A run, on an objective or on the soft margin.
    Run,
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

impl Instrument {
    /// Whether it has a meaning in this figure.
    pub fn suits(&self, figure: &Figure) -> bool {
        let is_met = match self.needs {
            Needs::Nothing => true,
            Needs::Objective => figure.scene.has_landscape(),
            Needs::Classes => figure.scene.is_classifier(),
            Needs::Run => figure.scene.has_landscape() || figure.shows(&SUBGRADIENT),
        };
        is_met && (self.applies)(figure)
    }

    pub fn is_wanted(&self, scene: &Scene) -> bool {
        let lists = |list: &[String], name: &str| list.iter().any(|listed| listed == name);
        let is_hidden = |name| lists(&scene.hide, name);
        let is_usual = match self.presence {
            Presence::Usual => true,
            Presence::WithPath => !is_hidden("path") && !is_hidden("start"),
            Presence::When(is_called_for) => is_called_for(scene),
            Presence::OnRequest => false,
        };
        (is_usual || lists(&scene.show, self.name)) && !is_hidden(self.name)
    }
}

#[derive(Clone, Copy)]
pub struct Plot {
    pub view: fn(&Figure, Xy) -> Viewport,
    /// What stays while the objective and the view stay.
    pub backdrop: fn(&Figure, Viewport) -> Backdrop,
    /// Any other numbers that the backdrop depends on.
    pub still: fn(&Figure) -> Vec<f64>,
    /// What a press away from every handle takes hold of.
    pub press: fn(&mut Figure, Xy) -> Option<Grip>,
    /// Stores a panned or zoomed view. A plot without this frames itself.
    pub reframe: Option<fn(&mut Scene, Viewport)>,
}

impl Plot {
    /// A plot that is only looked at, and is drawn wholly by layers.
    pub const fn framed_by(view: fn(&Figure, Xy) -> Viewport) -> Self {
        Self {
            view,
            backdrop: |_, _| Backdrop::default(),
            still: |_| Vec::new(),
            press: |_, _| None,
            reframe: None,
        }
    }
}

//! A scene and what the reader is doing with it, as markup and as pictures.
//!
//! A figure is made of [`Instrument`]s, one to a file, listed in `instruments.rs`.

mod actions;
mod board;
mod desk;
mod drafts;
mod edits;
mod frame;
mod history;
mod instrument;
mod instruments;
mod margin;
mod memo;
mod outcome;
mod playback;
mod regression;
mod run;
mod shape;
mod surface;
mod surface3d;
mod sweeps;
mod theory;
mod widgets;

pub use board::{Backdrop, Grip, Handle, Picture, Shade};
pub use edits::{Edit, edits};
pub use frame::formula::MODES;
pub use instrument::Plot;
pub use regression::import::ENCODINGS;
pub use sweeps::Runner;

use crate::scene::{Problem, Scene, Setting};
use history::{History, LeftScenes, State};
use instrument::{Instrument, Place};
use instruments::INSTRUMENTS;
use math::geometry::{Range, Viewport, Xy};
use maud::{PreEscaped, html};
use memo::Memo;
use std::cell::Cell;
use std::rc::Rc;

pub struct Figure {
    pub scene: Scene,
    /// The lab adds the fields that change the objective and the choice of instruments.
    is_lab: bool,
    problems: Vec<Problem>,
    drafts: Vec<drafts::Draft>,
    /// The control whose changes are not yet a step of the history.
    in_hand: Option<String>,
    /// The scene that Reset returns to.
    pub own: Vec<Setting>,
    /// While the run plays, how many steps it has taken, fractions included.
    playing: Option<f64>,
    /// Whether the gesture in progress has moved the start.
    is_start_moving: bool,
    /// The names of the folds that are open.
    unfolded: Vec<String>,
    /// An instrument's name and its answer to the last button pressed.
    notice: Option<(&'static str, String)>,
    first_table_row: usize,
    /// The point that "switch class" and "delete" act on.
    selected: Option<usize>,
    is_adding_positives: bool,
    /// While the surface is being turned: where the drag began, and from what angles.
    turning: Option<[Xy; 2]>,
    sizes: Vec<(&'static str, Xy)>,
    import: regression::Import,
    history: History,
    left_scenes: LeftScenes,
    pub deck: frame::slides::Deck,
    /// The last scene that kept its locks, if it has any.
    held: Option<Scene>,
    runner: Option<Box<dyn Runner>>,
    /// Set by a drawing that has more to do in the next frame.
    wants_frame: Cell<bool>,
    memo: Memo,
}

impl Figure {
    pub fn open(settings: &[Setting], is_lab: bool) -> Self {
        let (scene, problems) = Scene::open(settings);
        let mut figure = Self {
            is_lab,
            problems: Vec::new(),
            drafts: Vec::new(),
            in_hand: None,
            own: settings.to_vec(),
            playing: None,
            is_start_moving: false,
            unfolded: Vec::new(),
            notice: None,
            first_table_row: 0,
            selected: None,
            is_adding_positives: true,
            turning: None,
            sizes: Vec::new(),
            history: History::new(State::of(scene.clone())),
            left_scenes: Default::default(),
            import: regression::Import::default(),
            deck: Default::default(),
            held: None,
            runner: None,
            wants_frame: Cell::new(false),
            memo: Memo::default(),
            scene,
        };
        match figure.takes_lecture(settings) {
            true => figure.open_lecture(settings),
            false => figure.report(settings, problems),
        }
        figure.settle();
        figure.forget_steps();
        figure
    }

    pub fn is_lab(&self) -> bool {
        self.is_lab
    }

    /// In the lab, or on a slide, which shows what the lab showed.
    fn is_from_lab(&self) -> bool {
        self.is_lab || self.slide().is_some()
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The layout: a box for each instrument, holding its entry of [`Figure::parts`] if given.
    pub fn skeleton(parts: &[(&str, String)]) -> String {
        let group = |place: Place, class: &str| {
            html! {
                div class=(class) {
                    @for (index, instrument) in INSTRUMENTS.iter().enumerate().filter(|it| it.1.place == place) {
                        div data-part=(instrument.name) { (PreEscaped(parts.get(index).map_or("", |part| &part.1))) }
                    }
                }
            }
        };
        let markup = html! {
            (group(Place::Head, "head"))
            div.column { (group(Place::Stage, "stage")) (group(Place::Main, "main")) (group(Place::Foot, "foot")) }
            div.column { (group(Place::Twin, "twin")) (group(Place::Side, "side")) }
        };
        markup.into_string()
    }

    /// Each instrument's name and markup, which is empty while it is not shown.
    pub fn parts(&self) -> Vec<(&'static str, String)> {
        let drawn = |it: &Instrument| self.with_drafts((it.markup)(self).into_string());
        let markup = |instrument: &Instrument| match self.shows(instrument) {
            true => self.with_locks(instrument.name, drawn(instrument)),
            false => String::new(),
        };
        INSTRUMENTS.iter().map(|it| (it.name, markup(it))).collect()
    }

    /// The CSS classes that choose the layout. `:has()` could do without them, but a browser would
    /// weigh it again at every move.
    pub fn css_classes(&self) -> String {
        let fills = |place| self.instruments().any(|instrument| instrument.place == place);
        let classes = [
            (" twinned", fills(Place::Twin)),
            (" no-main", !fills(Place::Main)),
            (" no-side", !fills(Place::Side)),
            (" no-foot", !fills(Place::Foot)),
            (" lab", self.is_from_lab()),
            (" steered", self.shows(&run::rate::RATE)),
            (" importing", self.shows(&regression::import::IMPORT)),
            (" panning", self.is_panning()),
            (" typing", self.is_typing()),
        ];
        classes.iter().filter(|class| class.1).fold("figure".into(), |all, class| all + class.0)
    }

    /// The plots on show, each with its instrument's name.
    pub fn plots(&self) -> Vec<(&'static str, &'static Plot)> {
        self.instruments().filter_map(|it| Some((it.name, it.plot.as_ref()?))).collect()
    }

    /// Notes the size in CSS pixels that the page gives a plot.
    pub fn resize(&mut self, plot: &'static str, size: Xy) {
        self.sizes.retain(|entry| entry.0 != plot);
        self.sizes.push((plot, size));
    }

    /// Does a little of the work that sharpens the picture. False once there is none left.
    pub fn work(&self) -> bool {
        self.instruments().fold(false, |is_busy, instrument| (instrument.work)(self) | is_busy)
    }

    /// Whether the last drawing asked for another frame.
    pub fn wants_frame(&self) -> bool {
        self.wants_frame.take()
    }

    fn shows(&self, instrument: &Instrument) -> bool {
        instrument.is_wanted(&self.scene) && instrument.suits(self)
    }

    fn instruments(&self) -> impl Iterator<Item = &'static Instrument> {
        INSTRUMENTS.iter().copied().filter(|instrument| self.shows(instrument))
    }

    fn view(&self, instrument: &Instrument) -> Option<Viewport> {
        let size =
            self.sizes.iter().find(|entry| entry.0 == instrument.name && self.shows(instrument))?.1;
        Some((instrument.plot.as_ref()?.view)(self, size))
    }

    /// What the main plot shows, which equal scales can make wider than the scene's window.
    fn visible_window(&self) -> Vec<Range> {
        match self.scene.dimension() {
            2 => self
                .view(if self.scene.is_classifier() {
                    &margin::weights::WEIGHTS
                } else {
                    &surface::map::MAP
                })
                .map(|view| vec![view.x, view.y]),
            _ => None,
        }
        .unwrap_or_else(|| self.scene.window.clone())
    }

    /// `make`'s result, kept under `name` until the objective or a number in `key` changes.
    fn remember<T: 'static>(
        &self,
        name: &'static str,
        key: &[&[f64]],
        make: &dyn Fn() -> T,
    ) -> Rc<T> {
        self.memo.get(name, self.scene.objective(), key, make)
    }

    /// The objective's letter.
    fn letter(&self) -> String {
        formula::name_text(self.scene.objective().name().unwrap_or("J"))
    }

    fn variable(&self, index: usize) -> String {
        formula::name_text(&self.scene.objective().variables()[index])
    }

    /// `w` for one variable, `(w, b)` for two.
    fn variables(&self) -> String {
        match self.scene.dimension() {
            1 => self.variable(0),
            _ => format!("({}, {})", self.variable(0), self.variable(1)),
        }
    }
}

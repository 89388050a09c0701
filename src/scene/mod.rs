//! The whole description of one figure, checked on its way in. It is the one document: every
//! control is drawn from it, and undo, a link and a reload each bring back a scene.
//!
//! Links, attributes, lesson blocks and controls all speak in [`Setting`]s.

mod classifier;
pub mod framing;
mod keys;
pub mod link;
pub mod origin;
pub mod pins;
mod reach;
pub mod sheet;
mod source;
pub mod study;
pub mod values;
mod work;

pub use classifier::{Classifier, GOALS};
pub use keys::check_steps;
pub use source::Source;

use formula::Objective;
use keys::{KEYS, Key};
use math::geometry::{Point, Range, Xy};
use optim::{Method, Rate, Rule, Schedule};
use std::cell::OnceCell;
use std::rc::Rc;
use study::{Rows, Study};

const USUAL_TURN: Xy = Xy { x: 25.0, y: 32.0 };

/// From 0 up to 360, which `rem_euclid` alone rounds to for an angle just below 0.
fn bearing(degrees: f64) -> f64 {
    degrees.rem_euclid(360.0) % 360.0
}

/// A key and its value, as text.
pub type Setting = (String, String);

/// Why a setting was not taken.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub key: String,
    pub message: String,
    /// The place of a mistake in a formula, in UTF-16 units.
    pub span: Option<[usize; 2]>,
}

impl From<String> for Problem {
    fn from(message: String) -> Self {
        Self { key: String::new(), message, span: None }
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    source: Rc<Source>,
    source_text: Rc<OnceCell<String>>,
    study: Study,
    rows: Rc<Rows>,
    objective: Rc<Objective>,
    variables: Option<Vec<String>>,
    constants: Vec<(String, f64)>,
    pub start: Point,
    pub rate: Rate,
    pub rule: Rule,
    pub schedule: Schedule,
    pub steps: usize,
    /// The iterate under inspection. Without one the whole run shows.
    pub step: Option<usize>,
    /// A range for each variable.
    pub window: Vec<Range>,
    /// The window of the plot of the data.
    pub frame: [Range; 2],
    /// Points kept out of the fit.
    pub unseen: Vec<Xy>,
    pub is_loss_log: bool,
    pub pins: Vec<pins::Pin>,
    pub chord: Option<[Point; 2]>,
    /// The position s along the chord.
    pub share: f64,
    /// Of the turning direction, in degrees.
    pub angle: f64,
    /// The bearing and the elevation that the surface is seen from, in degrees.
    pub turn: Xy,
    pub classifier: Classifier,
    pub show: Vec<String>,
    pub hide: Vec<String>,
    /// The keys that a reader cannot change.
    pub lock: Vec<String>,
    reach: reach::Reach,
    pub origin: Option<origin::Origin>,
    /// What the reader chose outlives a change of formula. A default does not.
    chosen_start: Option<Point>,
    is_rate_chosen: bool,
}

impl Scene {
    /// A missing or bad key takes its default.
    pub fn open(settings: &[Setting]) -> (Self, Vec<Problem>) {
        let (source, objective) = source::bowl();
        let mut scene = Self {
            source,
            objective,
            source_text: Rc::default(),
            study: Study::default(),
            rows: Rc::new(Rows::None),
            variables: None,
            constants: Vec::new(),
            start: Point::zero(1),
            rate: framing::usual_rate(),
            rule: Rule::Gd,
            schedule: Schedule::None,
            steps: 30,
            step: None,
            window: Vec::new(),
            frame: [Range::around(0.0, 5.0); 2],
            unseen: Vec::new(),
            is_loss_log: false,
            pins: Vec::new(),
            chord: None,
            share: 0.5,
            angle: 0.0,
            turn: USUAL_TURN,
            classifier: Classifier::default(),
            show: Vec::new(),
            hide: Vec::new(),
            lock: Vec::new(),
            reach: Default::default(),
            origin: None,
            chosen_start: None,
            is_rate_chosen: false,
        };
        let (taken, problems) = scene.read(settings);
        framing::fill_in(&mut scene, &taken);
        scene.refit(&taken, None);
        (scene, problems)
    }

    /// Changes what the settings name. True if that makes a new objective, which then also gets a
    /// view that suits it.
    pub fn apply(&mut self, settings: &[Setting]) -> (bool, Vec<Problem>) {
        let before = self.clone();
        let (taken, problems) = self.read(settings);
        let has_new_units =
            (&self.study.model, self.study.scaling) != (&before.study.model, before.study.scaling);
        let is_new = !self.source.is_edit_of(&before.source)
            || self.objective.variables() != before.objective.variables();
        if has_new_units {
            self.start_afresh(&taken);
        } else if is_new {
            framing::fill_in(self, &taken);
            self.refit(&taken, None);
        } else {
            self.refit(&taken, Some(&before));
        }
        (is_new || has_new_units, problems)
    }

    /// Forgets a start and a rate that were chosen in other units, unless they were just `taken`.
    fn start_afresh(&mut self, taken: &[&str]) {
        self.chosen_start = self.chosen_start.filter(|_| taken.contains(&"start"));
        self.is_rate_chosen &= taken.contains(&"rate");
        framing::fill_in(self, taken);
        self.refit(taken, None);
    }

    /// The keys that were taken, and the problems with the rest. Of repeats, the last counts.
    fn read(&mut self, settings: &[Setting]) -> (Vec<&'static str>, Vec<Problem>) {
        let (mut taken, mut problems, variables) = (Vec::new(), Vec::new(), self.variables.clone());
        for key in KEYS {
            let given = settings.iter().rfind(|(name, _)| name == key.name);
            if let Some((_, text)) = given {
                match self.read_key(key, text, &taken) {
                    Ok(()) => taken.push(key.name),
                    Err(problem) => problems.push(Problem { key: key.name.into(), ..problem }),
                }
            }
            // Axes come only with a formula. One that is refused leaves the old one with its own.
            if key.name == "f" && !taken.contains(&"f") {
                self.variables.clone_from(&variables);
            }
        }
        if let Err((most, message)) = self.check_work() {
            self.steps = most;
            problems.push(Problem { key: "steps".into(), message, span: None });
        }
        for (name, _) in settings.iter().filter(|(name, _)| !Self::has_key(name)) {
            let message = match name.as_str() {
                "kept" => {
                    "This scene was too large for a link, and stayed in the tab that made it. Open its scene file instead."
                }
                _ => "Downhill has no key of this name.",
            };
            problems.push(Problem { key: name.clone(), message: message.into(), span: None });
        }
        (taken, problems)
    }

    fn read_key(&mut self, key: &Key, text: &str, taken: &[&str]) -> Result<(), Problem> {
        let is_source = |name: &&str| source::KEYS.contains(name);
        if is_source(&key.name) && taken.iter().any(is_source) {
            return Err("Give only one of f, data, matrix and points.".to_string().into());
        }
        if key.name == "f" && !taken.contains(&"variables") {
            self.variables = None;
        }
        (key.read)(self, text)
    }

    /// Whether this key gives the objective.
    pub fn is_source_key(name: &str) -> bool {
        source::KEYS.contains(&name)
    }

    pub fn has_key(name: &str) -> bool {
        Self::keys().any(|key| key == name)
    }

    pub fn keys() -> impl Iterator<Item = &'static str> {
        KEYS.iter().map(|key| key.name)
    }

    /// The value of one key, unless a link would leave it out.
    pub fn written(&self, name: &str) -> Option<String> {
        (KEYS.iter().find(|key| key.name == name)?.write)(self)
    }

    /// Settings that open this same scene.
    pub fn settings(&self) -> Vec<Setting> {
        KEYS.iter().filter_map(|key| Some((key.name.into(), (key.write)(self)?))).collect()
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn objective(&self) -> &Rc<Objective> {
        &self.objective
    }

    pub fn method(&self) -> Method {
        Method { rule: self.rule, rate: self.rate, decay: self.schedule, steps: self.steps }
    }

    /// Takes a rate that suits the present rule, if the rate meant something else under `old`: it
    /// multiplies a slope, is a distance, or is a share of Newton's step. A chosen rate stays
    /// unless it is a thousand times out.
    pub fn suit_rate_to_rule(&mut self, old: Rule) {
        let meaning = |rule| match rule {
            Rule::Gd | Rule::Momentum { .. } | Rule::Nesterov { .. } => 0,
            Rule::Newton => 1,
            _ => 2,
        };
        if meaning(old) != meaning(self.rule) {
            let suited = framing::suited_rate(self);
            let is_usable = (1e-3..=1e3).contains(&(self.rate.get() / suited.get()));
            if !(self.is_rate_chosen && is_usable) || [old, self.rule].contains(&Rule::Newton) {
                (self.rate, self.is_rate_chosen) = (suited, false);
                self.fit_slider();
            }
        }
    }

    /// Suits the rate to the scene again, unless the reader chose it.
    pub fn renew_automatic_rate(&mut self) {
        if !self.is_rate_chosen {
            self.rate = framing::suited_rate(self);
            self.fit_slider();
        }
    }

    pub fn is_classifier(&self) -> bool {
        matches!(*self.source, Source::Classes(_))
    }

    pub fn has_points(&self) -> bool {
        matches!(*self.source, Source::Data(_) | Source::Classes(_))
    }

    /// 1 or 2.
    pub fn dimension(&self) -> usize {
        self.objective.dimension()
    }

    pub fn choose_start(&mut self, start: Point) {
        (self.start, self.chosen_start) = (start, Some(start));
    }

    pub fn set_turn(&mut self, turn: Xy) {
        self.turn = Xy { x: bearing(turn.x), y: turn.y.clamp(5.0, 88.0) };
    }

    pub fn choose_rate(&mut self, rate: Rate) {
        (self.rate, self.is_rate_chosen) = (rate, true);
    }
}

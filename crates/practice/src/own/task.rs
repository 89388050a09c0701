//! A scene, a goal in it, and what may be changed to reach that.

use super::freedoms::{FREEDOMS, Freedom};
use super::givens::{givens, is_workable};
use super::goals::{GOALS, Goal, MARGIN, QUANTITY, Target};
use super::quantities::{STEPS, quantities};
use super::trials;
use crate::packing::hash;
use crate::question::Mark;
use figure::values::{self, words};
use figure::{Figure, Phase, Role, Setting, link};
use math::number::{exact, round_to};
use std::rc::Rc;

/// Characters of a scene's link. A homework's link and every result carry it.
pub const LONGEST_SCENE: usize = 40_000;
pub const TOO_LARGE: &str = "This scene is too large for a question. The limit is 40,000 characters of link, which is about 1,500 rows of five numbers.";
const MOST_STEPS: f64 = 100.0;

pub struct Task {
    /// The scene as it is set, with nothing left to chance or to a default.
    pub figure: Figure,
    pub goal: &'static Goal,
    pub target: Vec<f64>,
    /// Its name and its words, for the goal that asks for one.
    pub(super) quantity: (String, String),
    pub free: Vec<&'static Freedom>,
    /// Whether all that shows the outcome is kept back.
    pub is_blind: bool,
    scene: Vec<Setting>,
}

pub fn open_scene(scene: &str) -> Result<Figure, String> {
    if scene.len() > LONGEST_SCENE {
        return Err(TOO_LARGE.into());
    }
    let mut settings = link::read(scene);
    settings.retain(|it| !["auto", "step", "lock", "predict"].contains(&&*it.0));
    // These show multipliers that are not the fit's, and take its line away.
    for (_, names) in settings.iter_mut().filter(|it| it.0 == "show") {
        let kept =
            words(names).into_iter().filter(|it| !["by-hand", "smo", "staircase"].contains(&&**it));
        *names = values::listed(kept).unwrap_or_default();
    }
    let figure = Figure::open(topics::ALL, &settings, Role::Inline);
    match figure.refusals.first() {
        Some(refusal) => {
            Err(format!("The scene does not open. {}: {}", refusal.key, refusal.message))
        }
        None => Ok(figure),
    }
}

fn read_target(target: Target, text: &str) -> Result<Vec<f64>, String> {
    let whole = |least: f64, most: f64| match values::number(text)? {
        number if number.fract() == 0.0 && (least..=most).contains(&number) => Ok(vec![number]),
        _ => Err(format!("Give a whole number from {least} to {most}.")),
    };
    match target {
        Target::Found => values::numbers(text),
        Target::Period(_) if text.trim().is_empty() => Ok(Vec::new()),
        Target::Period(_) => whole(2.0, 64.0),
        Target::Steps(_) if text.trim().is_empty() => Ok(vec![1.0]),
        Target::Steps(_) => whole(0.0, MOST_STEPS),
        Target::Number(_) if text.trim().is_empty() => Err("Give the value to reach.".into()),
        Target::Number(_) => {
            Ok(vec![round_to(values::number(text.trim().trim_end_matches('%'))?, 6)])
        }
    }
}

impl Task {
    pub fn read(settings: &[Setting]) -> Result<Self, String> {
        let given = |key| link::value(settings, key).unwrap_or("");
        let figure = open_scene(given("scene"))?;
        let goal = GOALS.iter().find(|goal| goal.name == given("goal") && (goal.suits)(&figure));
        let goal = *goal.ok_or("The goal does not suit the scene.")?;
        let (is_typed, names) = (std::ptr::eq(goal, &QUANTITY), words(given("free")));
        let is_free = |it: &&Freedom| {
            !is_typed && names.iter().any(|name| name == it.name) && (it.suits)(&figure)
        };
        let free = Vec::from_iter(FREEDOMS.iter().filter(is_free));
        let quantity = match is_typed {
            true => quantities(&figure)
                .into_iter()
                .find(|it| it.0 == given("quantity"))
                .ok_or("The scene has no such quantity.")?,
            false if free.is_empty() => return Err("Leave students something to change.".into()),
            false => Default::default(),
        };
        let has_target = !is_typed || quantity.0.contains(STEPS);
        let target =
            if has_target { read_target(goal.target, given("target"))? } else { Vec::new() };
        let mut scene = figure.settings();
        scene.retain(|setting| setting.0 != "auto");
        // A number that cannot be worked out must be there to read.
        let is_blind = !given("blind").is_empty() && (!is_typed || is_workable(&figure));
        Ok(Self { figure, goal, target, quantity, free, is_blind, scene })
    }

    pub fn settings(&self) -> Vec<Setting> {
        let entries = [
            ("goal", Some(self.goal.name.into())),
            ("target", values::unless_empty(values::write_numbers(&self.target))),
            ("quantity", values::unless_empty(self.quantity.0.clone())),
            ("free", values::listed(self.free.iter().map(|it| it.name))),
            ("blind", self.is_blind.then(|| "yes".into())),
            ("scene", Some(link::write(&self.scene))),
        ];
        entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
    }

    /// Whether the answer is a number, and not a change to the figure.
    pub fn is_typed(&self) -> bool {
        self.free.is_empty()
    }

    pub(super) fn with_steps(&self, text: &str) -> String {
        text.replace(STEPS, &self.target.first().map_or(String::new(), |&steps| exact(steps)))
    }

    pub fn ask(&self) -> String {
        let labels = Vec::from_iter(self.free.iter().map(|it| it.label));
        let freedom = match labels.split_last() {
            None => String::new(),
            Some((only, [])) => format!(" You may change only {only}."),
            Some((last, others)) => format!(" You may change {} and {last}.", others.join(", ")),
        };
        (self.goal.ask)(self) + &freedom
    }

    /// For a number that is to be worked out.
    pub fn givens(&self) -> Option<String> {
        (self.is_typed() && is_workable(&self.figure)).then(|| givens(&self.figure))
    }

    /// A typed rule or schedule could set any rate, or jump to the answer.
    fn brings_own_text(&self, answer: &str) -> bool {
        let is_text = |(key, value): &Setting| match &**key {
            "rule" => true,
            "optimizer" => value.starts_with("typed") && link::value(&self.scene, "rule").is_none(),
            "schedule" => topics::rules::read_schedule(value).is_ok_and(|it| it.is_typed()),
            _ => false,
        };
        self.answered(answer)
            .iter()
            .any(|setting| is_text(setting) && !self.scene.contains(setting))
    }

    fn is_free(&self, key: &str) -> bool {
        self.free.iter().any(|freedom| freedom.keys.contains(&key))
    }

    /// The answer that a scene gives, from its link.
    pub fn answer_in(&self, scene: &str) -> String {
        let mut settings = link::read(scene);
        settings.retain(|setting| setting.0 == "v" || self.is_free(&setting.0));
        link::write(&settings)
    }

    /// That of the scene as it is set.
    pub fn first_answer(&self) -> String {
        self.answer_in(&link::write(&self.scene))
    }

    /// The scene with an answer in it. Only the free keys are taken, whatever else the answer holds.
    pub fn answered(&self, answer: &str) -> Vec<Setting> {
        let fixed = self.scene.iter().filter(|it| !self.is_free(&it.0)).cloned();
        fixed.chain(link::read(answer).into_iter().filter(|it| self.is_free(&it.0))).collect()
    }

    /// The student's figure: with the controls that they need, and every other setting locked.
    pub fn for_student(&self, answer: Option<&str>) -> Vec<Setting> {
        /// These move what is looked at, and no result.
        const HARMLESS: [&str; 6] = ["v", "auto", "step", "top", "reach", "axes"];
        let mut settings = answer.map_or_else(|| self.scene.clone(), |it| self.answered(it));
        let keys = figure::keys(topics::ALL)
            .into_iter()
            .filter(|key| key.phase != Phase::View && key.written_by.is_none());
        let locked =
            keys.map(|key| key.name).filter(|name| !self.is_free(name) && !HARMLESS.contains(name));
        let mut locked = Vec::from_iter(locked);
        let needed = Vec::from_iter(self.free.iter().flat_map(|it| it.instruments).copied());
        let [mut show, mut hide] = [&self.figure.show, &self.figure.hide]
            .map(|list| Vec::from_iter(list.iter().map(|it| it.name)));
        if self.is_blind && self.is_typed() {
            // Most instruments print a slope, a curvature or a stationary point.
            show.clear();
            hide.push("beta");
        }
        hide.retain(|name| !needed.contains(name));
        show.extend(needed);
        hide.extend(["edit", "export"]);
        if std::ptr::eq(self.goal, &MARGIN) {
            hide.extend(["best", "contest"]);
            show.retain(|name| !["angle", "weights", "subgradient"].contains(name));
        }
        settings.retain(|it| it.0 != "show" && it.0 != "hide");
        if self.is_blind {
            settings.push(("predict".into(), "yes".into()));
            locked.push("predict");
            hide.push("question");
        }
        let lists = [("show", show), ("hide", hide), ("lock", locked)];
        settings.extend(lists.map(|(key, names)| (key.into(), names.join(","))));
        settings
    }

    /// Changes whenever the student's figure does.
    pub fn figure_name(&self) -> u32 {
        hash(&link::write(&self.for_student(None)))
    }

    /// What is measured of an answer. None until [`trials::work`] has found it.
    pub(super) fn measured(self: &Rc<Self>, answer: &str) -> Option<Result<Vec<f64>, String>> {
        let mut settings = self.answered(answer);
        settings.retain(|it| !["show", "hide", "pins"].contains(&&*it.0));
        let question = format!("{} {}", self.goal.name, self.with_steps(&self.quantity.0));
        trials::measured(question, settings, self)
    }

    pub fn check(self: &Rc<Self>, answer: &str) -> Mark {
        if !self.is_typed() && link::value(&link::read(answer), "v").is_none() {
            return Mark::Unread("Give your answer in the figure.".into());
        }
        if self.brings_own_text(answer) {
            return Mark::Unread(
                "Choose a rule and a schedule by name, and not a typed one.".into(),
            );
        }
        match self.measured(if self.is_typed() { "" } else { answer }) {
            Some(Ok(found)) => (self.goal.mark)(self, &found, answer),
            Some(Err(reason)) => Mark::Unread(reason),
            None => Mark::Unread(trials::CHECKING.into()),
        }
    }
}

//! Every way a figure changes: settings, the verbs of controls, and the end of a gesture.

use super::Figure;
use super::instrument::Instrument;
use super::instruments::INSTRUMENTS;
use crate::IS_FULL;
use crate::scene::values::quoted;
use crate::scene::{Problem, Scene, Setting, framing, link};
use std::rc::Rc;

impl Figure {
    /// Changes what the settings name and keeps the rest.
    pub fn apply(&mut self, settings: &[Setting]) {
        let before = self.scene.clone();
        let (is_new, problems) = self.scene.apply(settings);
        if is_new || settings.iter().any(|it| it.0 == "window") {
            self.refit();
        } else if self.scene.rule != before.rule {
            self.top_rate = framing::highest_rate(&self.scene);
        } else if self.scene.rate != before.rate {
            self.reach_rate();
        }
        if !Rc::ptr_eq(self.scene.objective(), before.objective()) {
            self.playing = None;
        }
        self.report(settings, problems);
    }

    /// Replaces the whole scene, in a way that can be undone. The lab also opens a lecture.
    pub fn reopen(&mut self, settings: &[Setting]) {
        if IS_FULL && self.takes_lecture(settings) {
            return self.open_lecture(settings);
        }
        self.end_lecture();
        self.open_scene(settings);
    }

    pub(super) fn open_scene(&mut self, settings: &[Setting]) {
        let (scene, problems) = Scene::open(settings);
        self.replace_scene(scene);
        self.report(settings, problems);
        self.settle();
    }

    /// Does what a control says. Its verb is an instrument's action or else a key of the scene,
    /// and may end in an index, as `entry.2` does.
    pub fn act(&mut self, control: &str, value: &str) {
        let (verb, index) = control.split_once('.').unwrap_or((control, ""));
        self.notice = None;
        self.problems.clear();
        self.draft = None;
        match INSTRUMENTS.iter().flat_map(|it| it.actions).find(|action| action.0 == verb) {
            Some((_, action)) => action(self, index.parse().unwrap_or(0), value),
            None if verb == "set" => self.apply(&link::read(value)),
            None if verb == "fold" => toggle(&mut self.unfolded, value),
            None => self.apply(&[(verb.into(), value.into())]),
        }
    }

    /// Ends a gesture: it becomes one step of undo, and a start that has moved sets off.
    pub fn settle(&mut self) {
        self.keep_locks();
        self.history.record(&self.scene, &self.import.origin);
        self.turning = None;
        if std::mem::take(&mut self.is_start_moving) {
            self.replay();
        }
    }

    /// Goes back to a scene after a fault, which may have left any computation half done.
    pub fn recover(&mut self, scene: Scene) {
        (self.memo, self.import, self.is_start_moving) = Default::default();
        self.replace_scene(scene);
        self.problems.clear();
        self.refuse("", "That change met a fault in Downhill, so the figure has gone back.".into());
    }

    /// Begins a gesture on a plot, which outdates any message.
    pub fn touch(&mut self) {
        self.notice = None;
        if self.draft.is_none() {
            self.problems.clear();
        }
    }

    /// Shows or hides an instrument.
    pub(super) fn switch(&mut self, instrument: &Instrument) {
        let was_wanted = instrument.is_wanted(&self.scene);
        self.scene.show.retain(|name| name != instrument.name);
        self.scene.hide.retain(|name| name != instrument.name);
        if instrument.is_wanted(&self.scene) == was_wanted {
            let list = if was_wanted { &mut self.scene.hide } else { &mut self.scene.show };
            list.push(instrument.name.into());
        }
    }

    pub(super) fn replace_scene(&mut self, scene: Scene) {
        (self.scene, self.playing, self.notice, self.selected) = (scene, None, None, None);
        self.waive_locks();
        self.refit();
    }

    pub(super) fn refuse(&mut self, key: &str, message: String) {
        self.problems.push(Problem { key: key.into(), message, span: None });
    }

    pub(super) fn report(&mut self, settings: &[Setting], problems: Vec<Problem>) {
        let is_formula_bad = problems.iter().any(|problem| problem.key == "f");
        self.draft =
            settings.iter().rfind(|it| it.0 == "f" && is_formula_bad).map(|it| it.1.clone());
        self.problems = problems;
        for (key, names) in [("show", &mut self.scene.show), ("hide", &mut self.scene.hide)] {
            names.retain(|name| {
                let is_known = INSTRUMENTS.iter().any(|instrument| instrument.name == name);
                if !is_known {
                    let message = format!("There is no instrument called {}.", quoted(name));
                    self.problems.push(Problem { key: key.into(), message, span: None });
                }
                is_known
            });
        }
    }

    fn refit(&mut self) {
        self.top_rate = framing::highest_rate(&self.scene);
        self.home = (self.scene.window.clone(), self.scene.frame);
        self.first_table_row = 0;
    }

    /// Rescales the slider where the rate is off its end, or lost at its beginning.
    pub(super) fn reach_rate(&mut self) {
        if !(0.1 * self.top_rate..=self.top_rate).contains(&self.scene.rate.get()) {
            self.top_rate = framing::highest_rate(&self.scene);
        }
    }
}

pub(super) fn toggle(names: &mut Vec<String>, name: &str) {
    match names.iter().position(|listed| listed == name) {
        Some(index) => drop(names.remove(index)),
        None => names.push(name.into()),
    }
}

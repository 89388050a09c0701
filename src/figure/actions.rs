//! Every way a figure changes: settings, the verbs of controls, and the end of a gesture.

use super::Figure;
use super::drafts::Draft;
use super::frame::formula::mode;
use super::history::{History, State};
use super::instrument::Instrument;
use super::instruments::INSTRUMENTS;
use crate::scene::values::quoted;
use crate::scene::{Problem, Scene, Setting, link};
use std::rc::Rc;

impl Figure {
    /// Changes what the settings name and keeps the rest.
    pub fn apply(&mut self, settings: &[Setting]) {
        let objective = self.scene.objective().clone();
        let (is_new, problems) = self.scene.apply(settings);
        if is_new {
            self.first_table_row = 0;
        }
        if !Rc::ptr_eq(self.scene.objective(), &objective) {
            self.playing = None;
        }
        self.drafts.retain(|draft| settings.iter().all(|it| it.0 != draft.control));
        self.problems = problems;
        self.check_instruments();
    }

    /// Replaces the whole scene, in a way that can be undone. The lab also opens a lecture.
    pub fn reopen(&mut self, settings: &[Setting]) {
        if self.takes_lecture(settings) {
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
        self.perform(control, value);
        // Keys are for those who write links.
        self.problems.iter_mut().filter(|_| control != "set").for_each(|it| it.key.clear());
    }

    pub(super) fn perform(&mut self, control: &str, value: &str) {
        let (verb, index) = control.split_once('.').unwrap_or((control, ""));
        self.clear_messages();
        match INSTRUMENTS.iter().flat_map(|it| it.actions).find(|action| action.0 == verb) {
            Some((_, action)) => action(self, index.parse().unwrap_or(0), value),
            None if verb == "set" => self.apply(&link::read(value)),
            None if verb == "fold" => toggle(&mut self.unfolded, value),
            None => self.apply(&[(verb.into(), value.into())]),
        }
    }

    pub(super) fn clear_messages(&mut self) {
        self.notice = None;
        self.problems.clear();
        self.drafts.retain(Draft::is_formula);
    }

    /// Takes up a control. What was done with any other becomes a step of its own.
    pub fn begin(&mut self, control: &str) {
        if self.in_hand.as_deref() != Some(control) {
            self.record();
            self.in_hand = Some(control.into());
        }
    }

    /// Takes up a plot, which outdates any message.
    pub fn touch(&mut self) {
        self.begin("plot");
        self.clear_messages();
    }

    fn record(&mut self) {
        self.end_typing();
        self.in_hand = None;
        self.keep_locks();
        if self.is_lab() {
            self.scene.amend_origin();
        }
        self.history.record(self.state());
    }

    pub(super) fn state(&self) -> State {
        State {
            scene: self.scene.clone(),
            drafts: self.drafts.clone(),
            left_scenes: self.left_scenes.clone(),
        }
    }

    /// Ends a gesture: it becomes one step of undo, and a start that has moved sets off.
    pub fn settle(&mut self) {
        self.record();
        self.turning = None;
        if std::mem::take(&mut self.is_start_moving) {
            self.replay();
        }
    }

    /// Makes the present scene the one that undo and Reset go back to.
    pub fn begin_history(&mut self) {
        self.own = self.scene.settings();
        self.forget_steps();
    }

    pub fn forget_steps(&mut self) {
        self.history = History::new(self.state());
    }

    pub(super) fn can_undo(&self) -> bool {
        self.history.can_move(-1)
            || self.in_hand.is_some() && !self.history.is_at(&self.scene, &self.drafts)
    }

    /// −1 is undo and 1 is redo.
    pub(super) fn travel(&mut self, by: isize) {
        let State { scene, drafts, left_scenes } = self.history.move_by(by);
        self.replace_scene(scene);
        (self.drafts, self.left_scenes) = (drafts, left_scenes);
    }

    /// Goes back to a scene after a fault, which may have left any computation half done.
    pub fn recover(&mut self, scene: Scene) {
        (self.memo, self.import, self.is_start_moving) = Default::default();
        self.replace_scene(scene);
        self.problems.clear();
        self.refuse("That change met a fault in Downhill, so the figure has gone back.".into());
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

    /// The lab keeps the last scene of each mode, so that a look at another loses nothing.
    pub(super) fn replace_scene(&mut self, scene: Scene) {
        let left = std::mem::replace(&mut self.scene, scene);
        if self.is_lab() {
            let index = mode(&left);
            self.left_scenes[index] = Some(left.into());
            self.left_scenes[mode(&self.scene)] = None;
        }
        (self.playing, self.notice, self.selected, self.first_table_row) = Default::default();
        self.drafts.clear();
        self.import.encoding = None;
        self.waive_locks();
    }

    pub(super) fn refuse(&mut self, message: String) {
        self.problems.push(message.into());
    }

    /// Shows what was wrong with the settings of a new scene. The lab's field keeps a bad formula.
    pub(super) fn report(&mut self, settings: &[Setting], problems: Vec<Problem>) {
        let refusal = problems.iter().find(|problem| problem.key == "f").cloned();
        if let Some((control, text)) =
            settings.iter().rfind(|it| it.0 == "f" && refusal.is_some()).cloned()
        {
            self.drafts = vec![Draft { label: control.clone(), control, text, refusal }];
        }
        self.problems = problems;
        self.check_instruments();
    }

    fn check_instruments(&mut self) {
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
}

pub(super) fn toggle(names: &mut Vec<String>, name: &str) {
    match names.iter().position(|listed| listed == name) {
        Some(index) => drop(names.remove(index)),
        None => names.push(name.into()),
    }
}

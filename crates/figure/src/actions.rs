//! Every way a figure changes. A gesture is [`Figure::begin`], any number of changes, and then
//! [`Figure::settle`], which makes one step of the history.

use crate::drafts::Draft;
use crate::history::Step;
use crate::{Figure, History, Instrument, Key, Refusal, Scene, Setting, Via};

impl Figure {
    /// Changes what the settings name and keeps the rest.
    pub fn apply(&mut self, settings: &[Setting]) {
        self.refusals = self.scene.apply(settings);
        self.drafts.retain(|draft| settings.iter().all(|it| it.0 != draft.control));
    }

    /// Sets one key for a control. A message does not name it: keys are for those who write links.
    pub fn set(&mut self, key: &Key, value: &str) {
        self.act(key.name, value);
    }

    /// Does what the control of this [name](crate::Control::name) says.
    pub fn act(&mut self, control: &str, value: &str) {
        self.dispatch(control, value);
        self.refusals.iter_mut().for_each(|refusal| refusal.key.clear());
    }

    pub(crate) fn dispatch(&mut self, control: &str, value: &str) {
        let (name, index) = control.split_once('.').unwrap_or((control, ""));
        self.clear_messages();
        let mut verbs = self.instruments().into_iter().flat_map(|instrument| instrument.verbs);
        match verbs.find(|verb| verb.name == name) {
            Some(verb) => (verb.perform)(self, index.parse().unwrap_or(0), value),
            None => self.apply(&[(name.into(), value.into())]),
        }
    }

    /// Replaces the whole scene, in a way that can be undone, unless a topic claims the settings.
    pub fn reopen(&mut self, settings: &[Setting]) {
        if !self.let_topics_claim(settings, Via::Link) {
            self.open_scene(settings);
        }
    }

    /// Lets each topic [claim](crate::Topic::claim) the settings.
    pub fn let_topics_claim(&mut self, settings: &[Setting], via: Via) -> bool {
        self.topics().any(|topic| (topic.claim)(self, settings, via))
    }

    pub fn open_scene(&mut self, settings: &[Setting]) {
        let (scene, refusals) = self.open_another(settings);
        self.replace_scene(scene);
        self.report(settings, refusals);
        self.settle();
    }

    pub fn replace_scene(&mut self, scene: Scene) {
        let left = self.swap_scene(scene);
        self.topics().for_each(|topic| (topic.leave)(self, &left));
    }

    fn swap_scene(&mut self, scene: Scene) -> Scene {
        (self.transient, self.notice, self.drafts) = Default::default();
        self.waive_locks();
        std::mem::replace(&mut self.scene, scene)
    }

    /// Shows what was wrong with the settings of a new scene. A bad formula stays in its field.
    pub(crate) fn report(&mut self, settings: &[Setting], refusals: Vec<Refusal>) {
        for refusal in &refusals {
            let key = self.key(&refusal.key).filter(|key| key.is_formula);
            if let Some((name, text)) = key.and(settings.iter().rfind(|it| it.0 == refusal.key)) {
                let (control, label, text) = (name.clone(), name.clone(), text.clone());
                self.drafts.push(Draft { control, label, text, refusal: Some(refusal.clone()) });
            }
        }
        self.refusals = refusals;
    }

    pub fn refuse(&mut self, refusal: impl Into<Refusal>) {
        self.refusals.push(refusal.into());
    }

    /// Leaves an instrument something to say until the next change.
    pub fn notify(&mut self, instrument: &'static Instrument, message: &str) {
        self.notice = Some((instrument, message.into()));
    }

    pub fn notice(&self, instrument: &Instrument) -> Option<&str> {
        self.notice.as_ref().filter(|notice| notice.0 == instrument).map(|notice| &*notice.1)
    }

    pub fn clear_messages(&mut self) {
        self.notice = None;
        self.refusals.clear();
        self.drafts.retain(|draft| self.scene.key(&draft.control).is_some_and(|it| it.is_formula));
    }

    /// Takes up a control. What was done with any other becomes a step of its own.
    pub fn begin(&mut self, control: &str) {
        if self.in_hand.as_deref() != Some(control) {
            self.settle();
            self.in_hand = Some(control.into());
        }
    }

    /// Takes up a plot, which outdates any message.
    pub fn begin_on_plot(&mut self) {
        self.begin("plot");
        self.clear_messages();
    }

    /// Ends a gesture.
    pub fn settle(&mut self) {
        self.end_typing();
        self.in_hand = None;
        self.keep_locks();
        self.topics().for_each(|topic| (topic.settle)(self));
        self.history.record(self.step());
    }

    pub(crate) fn step(&self) -> Step {
        Step { scene: self.scene.clone(), drafts: self.drafts.clone() }
    }

    pub fn forget_steps(&mut self) {
        self.history = History::starting_at(self.step());
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_move(-1) || self.in_hand.is_some() && !self.history.is_at(&self.step())
    }

    /// −1 is undo and 1 is redo. 0 drops whatever is not yet a step.
    pub fn move_in_history(&mut self, by: isize) {
        let Step { scene, drafts } = self.history.move_by(by);
        self.swap_scene(scene);
        self.drafts = drafts;
    }

    /// Goes back to a scene after a fault, which may have left any computation half done.
    pub fn recover(&mut self, scene: Scene) {
        (self.memo, self.refusals) = Default::default();
        self.swap_scene(scene);
        self.refuse("That change met a fault in Downhill, so the figure has gone back.");
    }
}

//! The keys that a scene locks. A reader has many ways to change one key, by field, handle or
//! click, so any change that would move a locked key is taken back before it is shown.

use crate::figure::Figure;

/// Keys, each with a verb that sets it under another name.
const OTHER_VERBS: [(&str, &str); 4] =
    [("optimizer", "rule"), ("c", "slide-c"), ("line", "aim"), ("step", "scrub")];

impl Figure {
    /// Goes back to the last scene that kept its locks, if this one does not, and then gives the
    /// key that was moved.
    pub fn keep_locks(&mut self) -> Option<String> {
        let held = self.held.take();
        let moved = held.as_ref().and_then(|held| {
            held.lock.iter().find(|key| held.written(key) != self.scene.written(key)).cloned()
        });
        if let Some(held) = held.filter(|_| moved.is_some()) {
            (self.scene, self.is_start_moving) = (held, false);
        }
        self.held = (!self.scene.lock.is_empty()).then(|| self.scene.clone());
        moved
    }

    /// Lets the next change through, because it is the author's and not the reader's.
    pub fn waive_locks(&mut self) {
        self.held = None;
    }

    pub(in crate::figure) fn is_locked(&self, key: &str) -> bool {
        self.scene.lock.iter().any(|locked| locked == key)
    }

    pub(super) fn toggle_lock(&mut self, key: &str) {
        crate::figure::actions::toggle(&mut self.scene.lock, key);
    }

    /// An instrument's markup with the controls of locked keys disabled: those that set such a key,
    /// and all those of an instrument that is named after one.
    pub(in crate::figure) fn with_locks(&self, instrument: &str, mut markup: String) -> String {
        for key in &self.scene.lock {
            let others = OTHER_VERBS.iter().filter(|it| it.0 == key).map(|it| it.1);
            for verb in others.chain([key.as_str()]) {
                let control = format!(" data-do=\"{verb}\"");
                markup = markup.replace(&control, &format!("{control} disabled"));
            }
            if key == instrument && !markup.is_empty() {
                markup = format!("<fieldset disabled>{markup}</fieldset>");
            }
        }
        markup
    }
}

//! The keys that a scene locks. A reader has many ways to change one key, by field, handle or
//! click, so any change that would move a locked key is taken back before it is shown.

use crate::{Figure, Key, Scene};

impl Scene {
    pub fn is_locked(&self, key: &Key) -> bool {
        self.lock.contains(&key) || key.written_by.is_some_and(|it| self.is_locked(it))
    }
}

impl Figure {
    /// Goes back to the last scene that kept its locks, if this one does not, and then gives the
    /// key that was moved.
    pub fn keep_locks(&mut self) -> Option<&'static Key> {
        let held = self.last_allowed.take();
        let moved = held.as_ref().and_then(|held| {
            held.lock.iter().copied().find(|key| (key.write)(held) != (key.write)(self))
        });
        if let Some(held) = held.filter(|_| moved.is_some()) {
            self.scene = held;
        }
        self.last_allowed = (!self.lock.is_empty()).then(|| self.scene.clone());
        moved
    }

    /// Lets the next change through, because it is the author's and not the reader's.
    pub fn waive_locks(&mut self) {
        self.last_allowed = None;
    }
}

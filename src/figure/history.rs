//! Undo and redo, over whole scenes.

use super::study::Origin;
use crate::scene::{Scene, Setting};

const DEPTH: usize = 100;

pub struct History {
    states: Vec<(Scene, Origin)>,
    present: usize,
}

/// Stepping through a run is not an edit.
fn edits(scene: &Scene) -> Vec<Setting> {
    scene.settings().into_iter().filter(|setting| setting.0 != "step").collect()
}

impl History {
    pub fn new(scene: &Scene) -> Self {
        Self { states: vec![(scene.clone(), Origin::default())], present: 0 }
    }

    pub fn record(&mut self, scene: &Scene, origin: &Origin) {
        if edits(scene) != edits(&self.states[self.present].0) {
            self.states.truncate(self.present + 1);
            if self.states.len() == DEPTH {
                self.states.remove(0);
            }
            self.states.push((scene.clone(), origin.clone()));
            self.present = self.states.len() - 1;
        }
    }

    /// −1 is undo and 1 is redo.
    pub fn can_move(&self, by: isize) -> bool {
        self.present.wrapping_add_signed(by) < self.states.len()
    }

    pub fn move_by(&mut self, by: isize) -> (Scene, Origin) {
        if self.can_move(by) {
            self.present = self.present.wrapping_add_signed(by);
        }
        self.states[self.present].clone()
    }
}

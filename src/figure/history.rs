//! Undo and redo, over whole scenes.

use crate::scene::{Scene, Setting};

const DEPTH: usize = 100;

pub struct History {
    scenes: Vec<Scene>,
    present: usize,
}

/// Stepping through a run is not an edit.
fn edits(scene: &Scene) -> Vec<Setting> {
    scene.settings().into_iter().filter(|setting| setting.0 != "step").collect()
}

impl History {
    pub fn new(scene: &Scene) -> Self {
        Self { scenes: vec![scene.clone()], present: 0 }
    }

    pub fn record(&mut self, scene: &Scene) {
        if edits(scene) != edits(&self.scenes[self.present]) {
            self.scenes.truncate(self.present + 1);
            if self.scenes.len() == DEPTH {
                self.scenes.remove(0);
            }
            self.scenes.push(scene.clone());
            self.present = self.scenes.len() - 1;
        }
    }

    /// −1 is undo and 1 is redo.
    pub fn can_move(&self, by: isize) -> bool {
        self.present.wrapping_add_signed(by) < self.scenes.len()
    }

    pub fn move_by(&mut self, by: isize) -> Scene {
        if self.can_move(by) {
            self.present = self.present.wrapping_add_signed(by);
        }
        self.scenes[self.present].clone()
    }
}

//! Undo and redo, over whole scenes and any text that their fields refused.

use crate::Scene;
use crate::drafts::Draft;

/// The oldest steps are forgotten past this, in units of about one row of data. It is thousands of
/// ordinary steps, and a few of the largest table.
const MOST_WEIGHT: usize = 2_000_000;
const STEP_WEIGHT: usize = 100;

#[derive(Clone)]
pub(crate) struct Step {
    pub scene: Scene,
    pub drafts: Vec<Draft>,
}

impl PartialEq for Step {
    fn eq(&self, Self { scene, drafts }: &Self) -> bool {
        self.drafts == *drafts
            && !scene.topics().any(|topic| (topic.differ)(&self.scene, scene))
            && (self.scene.is_copy_of(scene) || self.scene.settings() == scene.settings())
    }
}

pub struct History {
    /// Each with the weight of what it does not share with the one before.
    steps: Vec<(Step, usize)>,
    present: usize,
}

impl History {
    pub fn new(scene: Scene) -> Self {
        Self::starting_at(Step { scene, drafts: Vec::new() })
    }

    pub(crate) fn starting_at(step: Step) -> Self {
        Self { steps: vec![(step, 0)], present: 0 }
    }

    /// The scene as it was before the gesture in progress.
    pub fn scene(&self) -> &Scene {
        &self.steps[self.present].0.scene
    }

    /// Changes the present step, and adds none.
    pub(crate) fn amend(&mut self, step: Step) {
        self.steps[self.present].0 = step;
    }

    pub(crate) fn is_at(&self, step: &Step) -> bool {
        self.steps[self.present].0 == *step
    }

    pub(crate) fn began_at(&self, step: &Step) -> bool {
        self.steps[0].0 == *step
    }

    pub(crate) fn record(&mut self, step: Step) {
        if self.is_at(&step) {
            return;
        }
        let weights = step.scene.topics().map(|topic| (topic.weigh)(&step.scene, self.scene()));
        let weight = STEP_WEIGHT + weights.sum::<usize>();
        self.steps.truncate(self.present + 1);
        self.steps.push((step, weight));
        let mut total: usize = self.steps.iter().map(|step| step.1).sum();
        while total > MOST_WEIGHT && self.steps.len() > 2 {
            total -= self.steps.remove(0).1;
        }
        self.present = self.steps.len() - 1;
    }

    /// −1 is undo and 1 is redo.
    pub fn can_move(&self, by: isize) -> bool {
        self.present.wrapping_add_signed(by) < self.steps.len()
    }

    pub(crate) fn move_by(&mut self, by: isize) -> Step {
        if self.can_move(by) {
            self.present = self.present.wrapping_add_signed(by);
        }
        self.steps[self.present].0.clone()
    }
}

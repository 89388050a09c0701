//! Undo and redo, over whole scenes and any text that their fields refused.

use super::drafts::Draft;
use super::frame::formula::MODES;
use crate::scene::Scene;
use crate::scene::sheet::Sheet;
use std::collections::VecDeque;
use std::rc::Rc;

/// The oldest steps are forgotten past this, in units of about one row of data. It is thousands of
/// ordinary steps, and a few of the largest table.
const MOST_WEIGHT: usize = 2_000_000;
const STEP_WEIGHT: usize = 100;

#[derive(Clone)]
pub struct State {
    pub scene: Scene,
    pub drafts: Vec<Draft>,
    pub left_scenes: LeftScenes,
}

/// For each of the lab's other modes, the scene that it was left with.
pub type LeftScenes = [Option<Rc<Scene>>; MODES.len()];

pub struct History {
    /// Each with the weight of what it does not share with the one before.
    states: VecDeque<(State, usize)>,
    present: usize,
}

fn table(scene: &Scene) -> Option<*const Sheet> {
    scene.origin.as_ref().map(|origin| Rc::as_ptr(&origin.sheet))
}

fn weight(scene: &Scene, before: &Scene) -> usize {
    let is_new = !Rc::ptr_eq(scene.objective(), before.objective());
    let objective = STEP_WEIGHT + scene.objective().cost() + scene.source().point_count();
    let sheet = scene.origin.as_ref().filter(|_| table(scene) != table(before));
    STEP_WEIGHT + usize::from(is_new) * objective + sheet.map_or(0, |it| it.sheet.cell_count() / 10)
}

impl State {
    pub fn of(scene: Scene) -> Self {
        Self { scene, drafts: Vec::new(), left_scenes: LeftScenes::default() }
    }

    fn is(&self, scene: &Scene, drafts: &[Draft]) -> bool {
        drafts == self.drafts
            && table(scene) == table(&self.scene)
            && scene.settings() == self.scene.settings()
    }
}

impl History {
    pub fn new(state: State) -> Self {
        Self { states: [(state, 0)].into(), present: 0 }
    }

    pub fn present(&self) -> &State {
        &self.states[self.present].0
    }

    /// Changes the present state without a step.
    pub fn amend(&mut self, state: State) {
        self.states[self.present].0 = state;
    }

    pub fn is_at(&self, scene: &Scene, drafts: &[Draft]) -> bool {
        self.present().is(scene, drafts)
    }

    pub fn began_at(&self, scene: &Scene, drafts: &[Draft]) -> bool {
        self.states[0].0.is(scene, drafts)
    }

    pub fn record(&mut self, state: State) {
        if !self.is_at(&state.scene, &state.drafts) {
            let weight = weight(&state.scene, &self.present().scene);
            self.states.truncate(self.present + 1);
            self.states.push_back((state, weight));
            let mut total: usize = self.states.iter().map(|state| state.1).sum();
            while total > MOST_WEIGHT && self.states.len() > 2 {
                total -= self.states.pop_front().map_or(0, |state| state.1);
            }
            self.present = self.states.len() - 1;
        }
    }

    /// −1 is undo and 1 is redo.
    pub fn can_move(&self, by: isize) -> bool {
        self.present.wrapping_add_signed(by) < self.states.len()
    }

    pub fn move_by(&mut self, by: isize) -> State {
        if self.can_move(by) {
            self.present = self.present.wrapping_add_signed(by);
        }
        self.present().clone()
    }
}

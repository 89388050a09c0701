//! What a tab keeps through a reload beside the scene, and a link does not carry: the open table,
//! the folds, refused text, and the scenes of the lab's other modes.
//!
//! It is a few lines, each in the form of a link.

use super::Figure;
use super::frame::formula::mode;
use crate::scene::origin::Origin;
use crate::scene::{Scene, Setting, link};

/// Every change writes the desk again, so a scene of more points is not kept once it is left.
const MOST_POINTS_LEFT: usize = 25_000;

fn write_origin(scene: &Scene) -> String {
    scene.origin.as_ref().map(Origin::write).unwrap_or_default()
}

fn read_origin(scene: &mut Scene, line: &str) {
    scene.origin = Origin::read(&link::read(line), scene);
    scene.amend_origin();
}

impl Figure {
    /// Whether the reader has left anything that opening the figure afresh would not show.
    pub fn is_used(&self) -> bool {
        !self.unfolded.is_empty() || !self.history.began_at(&self.scene, &self.drafts)
    }

    pub fn write_desk(&self) -> String {
        let mut state: Vec<Setting> =
            self.unfolded.iter().map(|name| ("fold".into(), name.clone())).collect();
        state.extend(self.lecture_desk());
        state.push(("row".into(), self.first_table_row.to_string()));
        state.push(("adding".into(), self.is_adding_positives.to_string()));
        state.extend(self.selected.map(|index| ("selected".into(), index.to_string())));
        for (draft, _) in self.refusals() {
            // The bar keeps spaces at the end of the text.
            state.push((
                "draft".into(),
                format!("{}|{}|{}|", draft.control, draft.label, draft.text),
            ));
        }
        let mut lines = vec![link::write(&state), write_origin(&self.scene)];
        let left = self.left_scenes.iter().flatten().map(|scene| &**scene);
        let small = left.filter(|scene| scene.source().point_count() <= MOST_POINTS_LEFT);
        for scene in small.chain(self.backstage_scene()) {
            lines.extend([link::write(&scene.settings()), write_origin(scene)]);
        }
        lines.join("\n")
    }

    pub fn read_desk(&mut self, desk: &str) {
        let lines: Vec<&str> = desk.split('\n').collect();
        let [state, origin, left @ ..] = &lines[..] else { return };
        read_origin(&mut self.scene, origin);
        for pair in left.chunks_exact(2) {
            let mut scene = Scene::open(&link::read(pair[0])).0;
            read_origin(&mut scene, pair[1]);
            let index = mode(&scene);
            self.left_scenes[index] = Some(scene.into());
        }
        self.history.amend(self.state());
        self.unfolded.clear();
        for (key, value) in link::read(state) {
            match key.as_str() {
                "fold" => self.unfolded.push(value),
                "row" => self.first_table_row = value.parse().unwrap_or(0),
                "adding" => self.is_adding_positives = value == "true",
                "selected" => self.selected = value.parse().ok(),
                "draft" => {
                    let draft = value.strip_suffix('|').unwrap_or_default();
                    if let [control, label, text] = draft.splitn(3, '|').collect::<Vec<_>>()[..] {
                        self.type_text(control, label, text);
                    }
                }
                _ => self.read_lecture_desk(&key, &value),
            }
        }
        self.settle();
    }
}

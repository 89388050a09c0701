//! What a tab keeps through a reload beside the scene's link: private keys, the open folds, refused
//! text, and what each topic lists as [`Kept`].

use crate::{Figure, Phase, Scene, bundle, link};

pub struct Kept {
    pub name: &'static str,
    pub write: fn(&Figure) -> Option<String>,
    pub read: fn(&mut Figure, &str),
}

impl Scene {
    fn write_private(&self) -> String {
        let keys = self.keys_of(Phase::Private).into_iter();
        keys.filter_map(|key| Some(bundle::entry(key.name, &(key.write)(self)?))).collect()
    }

    fn read_private(&mut self, entries: &[(&str, &str)]) {
        for key in self.keys_of(Phase::Private) {
            if let Some((_, text)) = entries.iter().find(|entry| entry.0 == key.name) {
                let _ = self.attempt(&|scene| (key.read)(scene, text));
            }
        }
    }

    /// With its private keys, for a scene that a tab keeps beside the one on show.
    pub fn write_whole(&self) -> String {
        bundle::entry("link", &self.link()) + &self.write_private()
    }

    /// The scene that wrote this with [`Self::write_whole`].
    pub fn open_whole(&self, text: &str) -> Self {
        let entries = bundle::read(text);
        let mut scene = self.open_another(&link::read(entries.first().map_or("", |it| it.1))).0;
        scene.read_private(&entries);
        scene
    }
}

impl Figure {
    /// Whether the reader has left anything that opening the figure afresh would not show.
    pub fn is_used(&self) -> bool {
        !self.unfolded.is_empty() || !self.history.began_at(&self.step())
    }

    pub fn write_tab_state(&self) -> String {
        let mut state = self.write_private();
        state.extend(self.unfolded.iter().map(|name| bundle::entry("fold", name)));
        for kept in self.topics().flat_map(|topic| topic.kept) {
            state.extend((kept.write)(self).map(|text| bundle::entry(kept.name, &text)));
        }
        for (draft, _) in self.refused_drafts() {
            let field = bundle::entry(&draft.control, &draft.label);
            state += &bundle::entry("draft", &(field + &bundle::entry("text", &draft.text)));
        }
        state
    }

    pub fn read_tab_state(&mut self, state: &str) {
        let entries = bundle::read(state);
        if entries.is_empty() {
            return;
        }
        self.read_private(&entries);
        self.history.amend(self.step());
        self.unfolded.clear();
        for (name, text) in entries {
            if name == "fold" {
                self.unfolded.push(text.into());
            } else if name == "draft"
                && let [(control, label), (_, text)] = bundle::read(text)[..]
            {
                self.type_text(control, label, text);
            }
            let all = self.topics().flat_map(|topic| topic.kept);
            all.filter(|kept| kept.name == name).for_each(|kept| (kept.read)(self, text));
        }
        self.settle();
    }
}

//! Tells a screen reader a figure's conclusions once they have stopped changing.
//!
//! A sentence that follows a drag is marked `aria-live="off"`, or every frame of it would be read.

use super::{create, find};
use js_sys::Date;
use web_sys::Element;

/// Milliseconds for which a sentence must stand.
const PAUSE: f64 = 600.0;

pub struct Voice {
    region: Element,
    /// What it last said, or what stood when the figure started.
    said: Option<String>,
    due: Option<f64>,
}

impl Voice {
    pub fn within(root: &Element) -> Self {
        let region = find(root, ".voice").unwrap_or_else(|| create("p"));
        region.set_class_name("voice");
        let _ = region.set_attribute("aria-live", "polite");
        let _ = root.append_child(&region);
        Self { region, said: None, due: None }
    }

    /// Notes that the figure has changed. It falls silent, so that nothing outdated is left to read.
    pub fn wait(&mut self, root: &Element) {
        match self.said {
            None => self.said = Some(sentence(root)),
            Some(_) => self.due = Some(Date::now() + PAUSE),
        }
        if self.region.has_child_nodes() && self.said != Some(sentence(root)) {
            self.region.set_text_content(None);
            self.said = Some(String::new());
        }
    }

    /// True while it is still waiting.
    pub fn speak_if_due(&mut self, root: &Element) -> bool {
        let is_worked_out = || find(root, "[role=status][aria-busy]").is_none();
        if self.due.take_if(|due| *due <= Date::now() && is_worked_out()).is_some() {
            let sentence = Some(sentence(root));
            if sentence != self.said {
                self.region.set_text_content(sentence.as_deref());
                self.said = sentence;
            }
        }
        self.due.is_some()
    }
}

fn sentence(root: &Element) -> String {
    let Ok(sentences) = root.query_selector_all("[aria-live=off]") else { return String::new() };
    let texts = (0..sentences.length()).filter_map(|index| sentences.get(index)?.text_content());
    texts.fold(String::new(), |all, text| all + &text + " ")
}

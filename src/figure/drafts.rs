//! Text in a field that is not the value in use as Downhill writes it: text that is being typed,
//! and text that was refused. Any other field is drawn from the scene.

use super::Figure;
use crate::scene::{Problem, Scene};
use maud::html;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub control: String,
    /// The field's name, for the message.
    pub label: String,
    pub text: String,
    pub refusal: Option<Problem>,
}

impl Draft {
    /// A refused formula is work, and stays until it is mended. A number goes at the next change.
    pub fn is_formula(&self) -> bool {
        matches!(self.control.as_str(), "f" | "model")
    }
}

impl Figure {
    /// Takes a field's text, as each key changes it. It is applied to the scene as it was before
    /// the first key, so the fragments on the way leave no trace. While it is refused, the last
    /// text that could be read stays on show.
    pub fn type_text(&mut self, control: &str, label: &str, text: &str) {
        self.begin(control);
        let last_read = std::mem::replace(&mut self.scene, self.history.present().scene.clone());
        self.perform(control, text);
        if let Some(key) = self.keep_locks() {
            self.refuse(format!("That would change “{key}”, which is locked."));
        }
        let is_refusal = |problem: &Problem| {
            problem.key == control || problem.key.is_empty() || !Scene::has_key(control)
        };
        let refusal = self.problems.iter().position(is_refusal).map(|at| self.problems.remove(at));
        if refusal.is_some() {
            self.scene = last_read;
        }
        let (control, label, text) = (control.into(), label.into(), text.into());
        self.drafts.push(Draft { control, label, text, refusal });
    }

    /// Each field's refused text, and why.
    pub fn refusals(&self) -> impl Iterator<Item = (&Draft, &Problem)> {
        self.drafts.iter().filter_map(|draft| Some((draft, draft.refusal.as_ref()?)))
    }

    fn draft_in_hand(&self) -> Option<&Draft> {
        self.drafts.iter().find(|draft| self.in_hand.as_ref() == Some(&draft.control))
    }

    pub fn is_typing(&self) -> bool {
        self.draft_in_hand().is_some()
    }

    /// While the text being typed is refused, the scene that stands if the typing ends there.
    pub fn scene_before_refusal(&self) -> Option<&Scene> {
        self.draft_in_hand()?.refusal.is_some().then(|| &self.history.present().scene)
    }

    /// Text that ends refused changes nothing, and stays in its field.
    pub(super) fn end_typing(&mut self) {
        if let Some(scene) = self.scene_before_refusal() {
            self.scene = scene.clone();
        }
        self.drafts.retain(|draft| draft.refusal.is_some());
    }

    /// Puts a field back to the value that it had. False if it has it already.
    pub fn discard_draft(&mut self, control: &str) -> bool {
        if self.is_typing() {
            self.scene = self.history.present().scene.clone();
        }
        let count = self.drafts.len();
        self.drafts.retain(|draft| draft.control != control);
        self.drafts.len() < count
    }

    /// An instrument's markup with each draft in its field. See [`super::widgets::text_input`].
    pub(super) fn with_drafts(&self, mut markup: String) -> String {
        for draft in &self.drafts {
            let opening = format!("type=\"text\" data-do=\"{}\" value=\"", draft.control);
            let mark = if draft.refusal.is_some() { "\" aria-invalid=\"true" } else { "" };
            let value = html! { (draft.text) }.into_string() + mark;
            let mut from = 0;
            while let Some(at) = markup[from..].find(&opening) {
                from += at + opening.len();
                markup.replace_range(from..from + markup[from..].find('"').unwrap_or(0), &value);
            }
        }
        markup
    }
}

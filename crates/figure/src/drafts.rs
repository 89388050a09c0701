//! Text in a field that is not the value in use as Downhill writes it: text that is being typed,
//! and text that was refused. Any other field is drawn from the scene.

use crate::{Figure, Refusal, Scene};

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub control: String,
    /// The field's name, for the message.
    pub label: String,
    pub text: String,
    pub refusal: Option<Refusal>,
}

impl Figure {
    /// Takes a field's text, as each key changes it. It is applied to the scene as it was before
    /// the first key, so the fragments on the way leave no trace. While it is refused, the last
    /// text that could be read stays on show.
    pub fn type_text(&mut self, control: &str, label: &str, text: &str) {
        self.begin(control);
        let last_read = std::mem::replace(&mut self.scene, self.history.scene().clone());
        self.dispatch(control, text);
        if let Some(key) = self.keep_locks() {
            self.refuse(format!("That would change “{}”, which is locked.", key.name));
        }
        // Text that was taken may still bring a message about another key.
        let is_key = self.key(control).is_some();
        let is_refusal = |it: &Refusal| it.key == control || it.key.is_empty() || !is_key;
        let refusal = self.refusals.iter().position(is_refusal).map(|at| self.refusals.remove(at));
        if refusal.is_some() {
            self.scene = last_read;
        }
        let (control, label, text) = (control.into(), label.into(), text.into());
        self.drafts.push(Draft { control, label, text, refusal });
    }

    /// Each field's refused text, and why.
    pub fn refused_drafts(&self) -> impl Iterator<Item = (&Draft, &Refusal)> {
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
        self.draft_in_hand()?.refusal.is_some().then(|| self.history.scene())
    }

    /// Text that ends refused changes nothing, and stays in its field.
    pub(crate) fn end_typing(&mut self) {
        if let Some(scene) = self.scene_before_refusal() {
            self.scene = scene.clone();
        }
        self.drafts.retain(|draft| draft.refusal.is_some());
    }

    /// Puts a field back to the value that it had. False if it has it already.
    pub fn discard_draft(&mut self, control: &str) -> bool {
        if self.is_typing() {
            self.scene = self.history.scene().clone();
        }
        let count = self.drafts.len();
        self.drafts.retain(|draft| draft.control != control);
        self.drafts.len() < count
    }
}

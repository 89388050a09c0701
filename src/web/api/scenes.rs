//! A scene's numbers without a figure on the page, which a notebook hands to Python.

use super::{Answer, refusal};
use crate::web::topics::TOPICS;
use figure::{Figure, Role, link};
use topics::export::csv_file;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = sceneKeys)]
pub fn scene_keys() -> Vec<String> {
    figure::keys(TOPICS).iter().map(|key| key.name.into()).collect()
}

#[wasm_bindgen]
pub struct SceneNumbers(Figure);

#[wasm_bindgen]
impl SceneNumbers {
    /// The scene is written as in a link.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str) -> Self {
        Self(Figure::open(TOPICS, &link::read(scene), Role::Inline))
    }

    /// Does a frame's worth of the run. False once it has ended.
    pub fn advance(&self) -> bool {
        topics::descent::work_on_result(&self.0)
    }

    /// What the figure's CSV button saves.
    pub fn csv(&self) -> Answer<String> {
        csv_file(&self.0).map(|file| file.1).map_err(refusal)
    }
}

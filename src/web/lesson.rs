//! What `www/lesson.js` asks of the module.

use figure::values;
use practice::recognise;
use wasm_bindgen::prelude::*;

/// The index of the first of `known` that `typed` means, if any. Throws what to tell a reader whose
/// answer cannot be marked.
#[wasm_bindgen(js_name = recogniseAnswer)]
pub fn recognise_answer(typed: &str, known: Vec<String>) -> Result<Option<usize>, String> {
    recognise(typed, &known.iter().flat_map(|it| values::number(it)).collect::<Vec<_>>())
}

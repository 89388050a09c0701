//! The call that reads a table.

use super::{Answer, array, object, refusal};
use crate::web::files::composed;
use data::table::{self, Cell, Column};
use js_sys::{Array, JsString};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = readTable)]
pub fn read_table(text: JsValue) -> Answer {
    // Once copied in, the text would keep the module's memory that large.
    if text.dyn_ref::<JsString>().is_some_and(|text| text.length() as usize > table::MAX_BYTES) {
        return Err(refusal(table::TOO_LARGE));
    }
    let text = composed(&text).ok_or_else(|| refusal("Pass the text of the table as a string."))?;
    let table = table::read(&text).map_err(refusal)?;
    let value = |cell: Cell<'_>| match cell {
        Cell::Number(number) => JsValue::from(number),
        Cell::Text(text) => text.into(),
        Cell::Missing => JsValue::NULL,
    };
    let column = |it: &Column| {
        object(&[
            ("name", it.name.as_str().into()),
            ("values", it.values.iter().map(value).collect::<Array>().into()),
        ])
    };
    Ok(object(&[
        ("columns", array(&table.columns, column)),
        ("notes", array(&table.notes, |note| note.into())),
    ]))
}

//! Reading and saving files.

use super::create;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, File, FileReader, HtmlElement, Url};

/// The text with each accented letter spelt one way, so that one class does not become two.
pub fn composed(text: &JsValue) -> Option<String> {
    Some(text.dyn_ref::<js_sys::JsString>()?.normalize("NFC").into())
}

/// Calls `then` later, with the file's text or with why there is none.
pub fn read(file: &File, then: impl FnOnce(Result<String, String>) + 'static) -> Option<()> {
    read_as(file, "utf-8", then)
}

/// A byte order mark overrules the encoding.
pub fn read_as(
    file: &File,
    encoding: &str,
    then: impl FnOnce(Result<String, String>) + 'static,
) -> Option<()> {
    let reader = FileReader::new().ok()?;
    let finished = reader.clone();
    let deliver = Closure::once_into_js(move || {
        let text = finished.result().ok().and_then(|text| composed(&text));
        then(text.ok_or("The browser could not read this file.".into()));
    });
    reader.set_onloadend(Some(deliver.unchecked_ref()));
    reader.read_as_text_with_label(file, encoding).ok()
}

pub fn save(name: &str, text: &str) -> Option<()> {
    download(name, &Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).ok()?)
}

pub fn save_bytes(name: &str, bytes: &[u8]) -> Option<()> {
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    download(name, &Blob::new_with_u8_array_sequence(&parts).ok()?)
}

pub fn download(name: &str, blob: &Blob) -> Option<()> {
    let (anchor, url) = (create::<HtmlElement>("a"), Url::create_object_url_with_blob(blob).ok()?);
    anchor.set_attribute("href", &url).ok()?;
    anchor.set_attribute("download", name).ok()?;
    anchor.click();
    Url::revoke_object_url(&url).ok()
}

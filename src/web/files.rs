//! Files and pasted text on their way into the lab, and files on their way out.

use super::mount::{Mount, with_mount};
use super::{address, closest, create};
use crate::figure::ENCODINGS;
use data::table::{MAX_BYTES, TOO_LARGE};
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, ClipboardEvent, DragEvent, Event, File, FileReader, HtmlElement, HtmlInputElement, Url,
};

pub fn pick(mount: &mut Mount, input: &HtmlInputElement) -> Option<()> {
    open(mount, input.files()?.get(0)?, 0);
    // Choosing the same file again must count as a change.
    input.set_value("");
    Some(())
}

/// A browser opens a dropped file in the page's place unless the drag is claimed.
pub fn drag_over(mount: &mut Mount, event: &Event) -> Option<()> {
    mount.figure.is_lab().then(|| event.prevent_default())
}

pub fn dropped(mount: &mut Mount, event: &Event) -> Option<()> {
    let file = event
        .dyn_ref::<DragEvent>()?
        .data_transfer()?
        .files()?
        .get(0)
        .filter(|_| mount.figure.is_lab())?;
    event.prevent_default();
    open(mount, file, 0)
}

/// Text of several lines is a table, unless it is pasted into a field of one line.
pub fn paste(mount: &mut Mount, event: &Event) -> Option<()> {
    let text = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?.get_data("text/plain").ok()?;
    (mount.figure.is_lab()
        && text.trim().contains(['\n', '\r'])
        && closest(event, "[type=text]").is_none())
    .then(|| {
        event.prevent_default();
        mount.figure.begin("paste");
        mount.figure.open_text(composed(&text.into()).unwrap_or_default());
        mount.settle();
    })
}

/// The text with each accented letter spelt one way, so that one class does not become two.
pub fn composed(text: &JsValue) -> Option<String> {
    Some(text.dyn_ref::<js_sys::JsString>()?.normalize("NFC").into())
}

pub fn read_again(mount: &mut Mount, encoding: usize) -> Option<()> {
    open(mount, mount.file.clone()?, encoding)
}

/// `encoding` is an index into [`ENCODINGS`].
fn open(mount: &mut Mount, file: File, encoding: usize) -> Option<()> {
    if file.size() > MAX_BYTES as f64 {
        mount.figure.act("refuse-file", TOO_LARGE);
        mount.refresh();
        return None;
    }
    let me = mount.me.clone();
    read_as(mount.file.insert(file), ENCODINGS.get(encoding)?.0, move |mut text| {
        with_mount(&me, &mut |mount| {
            mount.figure.begin("file");
            match &mut text {
                Ok(text) => mount.figure.open_file(std::mem::take(text), encoding),
                Err(message) => mount.figure.act("refuse-file", message),
            }
            mount.settle();
        });
    })
}

/// Calls `then` later, with the file's text or with why there is none.
pub fn read(file: &File, then: impl FnOnce(Result<String, String>) + 'static) -> Option<()> {
    read_as(file, ENCODINGS[0].0, then)
}

/// A byte order mark overrules the encoding.
fn read_as(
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

/// A scene file holds what its link would, after the `#`.
pub fn save_scene(mount: &Mount) -> Option<()> {
    save("scene.downhill", &address::fragment(mount))
}

pub fn save(name: &str, text: &str) -> Option<()> {
    download(name, &Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).ok()?)
}

pub fn download(name: &str, blob: &Blob) -> Option<()> {
    let (anchor, url) = (create::<HtmlElement>("a"), Url::create_object_url_with_blob(blob).ok()?);
    anchor.set_attribute("href", &url).ok()?;
    anchor.set_attribute("download", name).ok()?;
    anchor.click();
    Url::revoke_object_url(&url).ok()
}

//! Files and pasted text on their way into the lab.

use super::{BLANK, Extension};
use crate::web::closest;
use crate::web::files::{composed, read_as};
use crate::web::mount::{Mount, with_mount};
use data::table::{MAX_BYTES, TOO_LARGE};
use js_sys::Date;
use topics::tables::CHOOSE_ENCODING;
use topics::tables::files::{ENCODINGS, load_more, loading, open_file, open_text};
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, DragEvent, Event, File, HtmlInputElement};

pub static EXTENSION: Extension = Extension {
    verbs: &[(&CHOOSE_ENCODING, read_again)],
    reactions: &[("change", pick), ("dragover", drag_over), ("drop", dropped), ("paste", paste)],
    take_frame: load,
    ..BLANK
};

/// Milliseconds of each frame. The rest shows how far the reading has got.
const LOADING_TIME: f64 = 12.0;

/// In case it is to be read in another encoding.
type LastFile = Option<File>;

fn pick(mount: &mut Mount, event: &Event) -> Option<()> {
    let input: HtmlInputElement = closest(event, "[type=file]")?.unchecked_into();
    open(mount, input.files()?.get(0)?, 0);
    // Choosing the same file again must count as a change.
    input.set_value("");
    Some(())
}

/// A browser opens a dropped file in the page's place unless the drag is claimed.
fn drag_over(mount: &mut Mount, event: &Event) -> Option<()> {
    mount.figure.is_lab().then(|| event.prevent_default())
}

fn dropped(mount: &mut Mount, event: &Event) -> Option<()> {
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
fn paste(mount: &mut Mount, event: &Event) -> Option<()> {
    let text = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?.get_data("text/plain").ok()?;
    (mount.figure.is_lab()
        && text.trim().contains(['\n', '\r'])
        && closest(event, "[type=text]").is_none())
    .then(|| {
        event.prevent_default();
        mount.figure.begin("paste");
        open_text(&mut mount.figure, composed(&text.into()).unwrap_or_default());
        mount.settle();
    })
}

fn read_again(mount: &mut Mount, label: &str) -> Option<()> {
    let encoding = ENCODINGS.iter().position(|encoding| encoding.0 == label)?;
    open(mount, mount.states.get::<LastFile>().clone()?, encoding)
}

/// `encoding` is an index into [`ENCODINGS`].
fn open(mount: &mut Mount, file: File, encoding: usize) -> Option<()> {
    let me = mount.me.clone();
    let take = move |mount: &mut Mount, text: Result<String, String>| {
        mount.figure.begin("file");
        mount.figure.clear_messages();
        match text {
            Ok(text) => open_file(&mut mount.figure, text, encoding),
            Err(message) => mount.figure.refuse(message),
        }
        mount.settle();
    };
    if file.size() > MAX_BYTES as f64 {
        take(mount, Err(TOO_LARGE.into()));
        return None;
    }
    read_as(mount.states.edit::<LastFile>().insert(file), ENCODINGS[encoding].0, move |text| {
        let mut text = Some(text);
        with_mount(&me, &mut |mount| text.take().into_iter().for_each(|text| take(mount, text)));
    })
}

fn load(mount: &mut Mount) -> bool {
    if loading(&mount.figure).is_none() {
        return false;
    }
    let deadline = Date::now() + LOADING_TIME;
    while loading(&mount.figure).is_some() && Date::now() < deadline {
        load_more(&mut mount.figure);
    }
    if loading(&mount.figure).is_some() {
        mount.refresh()
    } else {
        mount.settle()
    }
    true
}

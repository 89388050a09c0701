//! The results that come back to a teacher: files that are picked or dropped, and pasted codes.

use super::{Page, Screen, store, with_page};
use crate::web::files::{self, composed};
use crate::web::{closest, find};
use js_sys::Reflect;
use practice::marking::{Gradebook, LARGEST_FILE, TOO_LARGE};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{DragEvent, Element, Event, FileList, HtmlFormElement, HtmlInputElement};

const UNKEPT: &str =
    "The browser cannot keep these results through a reload. Save them as CSV first.";
const PASTED: &str = "The pasted text";

pub fn clear(page: &mut Page) -> Option<()> {
    page.book = Gradebook::default();
    show_marks(page)
}

fn show_marks(page: &mut Page) -> Option<()> {
    page.warn(store::keep_marks(&page.book).is_none().then_some(UNKEPT));
    matches!(page.screen, Screen::Mark).then(|| page.refresh())?
}

pub fn paste(page: &mut Page, form: &Element) -> Option<()> {
    let text = composed(&Reflect::get(&find(form, "textarea")?.into(), &"value".into()).ok()?)?;
    let text = Some(text).filter(|it| !it.trim().is_empty())?;
    // Text with no code in it stays, to be put right.
    if !practice::result::codes_in(&text[..text.floor_char_boundary(10_000)]).is_empty() {
        form.unchecked_ref::<HtmlFormElement>().reset();
    }
    page.book.add(PASTED, Some(text).filter(|it| it.len() <= LARGEST_FILE).ok_or(TOO_LARGE.into()));
    show_marks(page)
}

pub fn drag_over(page: &mut Page, event: &Event) -> Option<()> {
    matches!(page.screen, Screen::Mark).then(|| event.prevent_default())
}

pub fn dropped(page: &mut Page, event: &Event) -> Option<()> {
    drag_over(page, event)?;
    read_all(page, &event.dyn_ref::<DragEvent>()?.data_transfer()?.files()?)
}

pub fn picked(page: &mut Page, event: &Event) -> Option<()> {
    let input: HtmlInputElement = closest(event, "[type=file]")?.unchecked_into();
    read_all(page, &input.files()?);
    input.set_value("");
    Some(())
}

/// Marking begins when the last file is in, so that the table is written once.
fn read_all(page: &mut Page, list: &FileList) -> Option<()> {
    let batch = Rc::new(RefCell::new(Vec::new()));
    for file in (0..list.length()).filter_map(|index| list.get(index)) {
        let (name, batch) = (file.name(), batch.clone());
        if file.size() > LARGEST_FILE as f64 {
            page.book.add(&name, Err(TOO_LARGE.into()));
            continue;
        }
        files::read(&file, move |text| {
            batch.borrow_mut().push((name, text));
            let Some(all) = Rc::into_inner(batch) else { return };
            with_page(&mut |page| {
                all.take().into_iter().for_each(|(name, text)| page.book.add(&name, text));
                show_marks(page)
            });
        });
    }
    show_marks(page)
}

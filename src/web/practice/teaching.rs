//! The teacher's screens: the form that sets a homework, and the files that come back.

use super::{Page, Screen, with_page};
use crate::practice::marking::{Gradebook, LARGEST_FILE, TOO_LARGE};
use crate::practice::progress::Change;
use crate::practice::view::teacher;
use crate::web::files::{self, composed};
use crate::web::morph::morph;
use crate::web::{closest, find, window};
use js_sys::Reflect;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{DragEvent, Event, FileList, HtmlInputElement};

#[wasm_bindgen]
extern "C" {
    type Copying;
    #[wasm_bindgen(method, js_name = then)]
    fn report(this: &Copying, done: JsValue, refused: JsValue);
}

pub fn act(page: &mut Page, action: &str) -> Option<()> {
    match action {
        "copy" => copy_link(page),
        "print-sheets" | "print-keys" => {
            let progress = &page.store.progress;
            let sheets =
                teacher::sheets(&teacher::chosen(progress).ok()?, progress, action == "print-keys");
            find(&page.root, ".paper")?.set_inner_html(&sheets.into_string());
            window().print().ok()
        }
        "save-marks" => files::save("marks.csv", &page.book.csv()),
        "clear-marks" => {
            page.book = Gradebook::default();
            page.refresh()
        }
        _ => None,
    }
}

pub fn note_field(page: &mut Page, event: &Event) -> Option<()> {
    let field = closest(event, "[data-do=set] [name]")?;
    let is_unticked = field.matches("[type=checkbox]:not(:checked)").ok()?;
    let value = composed(&Reflect::get(&field, &"value".into()).ok()?).filter(|_| !is_unticked);
    let key = format!("set.{}", field.get_attribute("name")?);
    page.change(vec![Change::Set(key, value.unwrap_or_default())]);
    find(&page.root, ".paper")?.set_inner_html("");
    show_outcome(page, "")
}

pub fn show_outcome(page: &Page, remark: &str) -> Option<()> {
    let address = window().location().href().ok()?;
    let outcome = teacher::outcome(&page.store.progress, address.split('#').next()?, remark);
    morph(&find(&page.root, ".outcome")?, &outcome.into_string());
    Some(())
}

fn copy_link(page: &Page) -> Option<()> {
    const REFUSED: &str = "The browser would not copy. Select the link and copy it by hand.";
    if !window().is_secure_context() {
        return show_outcome(page, REFUSED);
    }
    let remark = |text: &'static str| {
        Closure::once_into_js(move || with_page(&mut |page| show_outcome(page, text)))
    };
    let address = find(&page.root, ".address a")?.get_attribute("href")?;
    let copying: Copying = window().navigator().clipboard().write_text(&address).unchecked_into();
    copying.report(remark("Link copied."), remark(REFUSED));
    Some(())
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

/// The table is written again once, when the last file is in.
fn read_all(page: &mut Page, list: &FileList) -> Option<()> {
    let batch = Rc::new(());
    for file in (0..list.length()).filter_map(|index| list.get(index)) {
        let (name, batch) = (file.name(), batch.clone());
        if file.size() > LARGEST_FILE as f64 {
            page.book.add(&name, Err(TOO_LARGE.into()));
            continue;
        }
        files::read(&file, move |text| {
            let is_last = Rc::into_inner(batch).is_some();
            with_page(&mut |page| {
                page.book.add(&name, text.clone());
                (is_last && matches!(page.screen, Screen::Mark)).then(|| page.refresh())?
            });
        });
    }
    page.refresh()
}

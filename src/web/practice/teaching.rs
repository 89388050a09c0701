//! The teacher's screens: the form that sets a homework, and the files that come back.

use super::{Page, Screen, random_seed, store, with_page};
use crate::web::files::{self, composed};
use crate::web::{closest, find, window};
use figure::link;
use js_sys::{Date, Reflect};
use practice::homework::Homework;
use practice::marking::{Gradebook, LARGEST_FILE, TOO_LARGE};
use practice::progress::Change;
use practice::view::teacher;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{DragEvent, Element, Event, FileList, HtmlInputElement};

/// The entry of the progress that says that the teacher's form has been used with a seed.
const SEEDED: &str = "seeded";

#[wasm_bindgen]
extern "C" {
    type Copying;
    #[wasm_bindgen(method, js_name = then)]
    fn report(this: &Copying, done: JsValue, refused: JsValue);
}

pub fn act(page: &mut Page, action: &str, button: &Element) -> Option<()> {
    match action {
        "copy" => copy_link(page),
        "print-sheets" | "print-keys" => {
            let homework = Homework::read(&link::read(&homework_around(button)?)).ok()?;
            let sheets = teacher::sheets(&homework, &page.store.progress, action == "print-keys");
            find(&page.root, ".paper")?.set_inner_html(&sheets.into_string());
            window().print().ok()
        }
        "save-marks" => files::save("marks.csv", &page.book.csv()),
        "clear-marks" => {
            page.book = Gradebook::default();
            show_marks(page)
        }
        _ => None,
    }
}

fn homework_around(element: &Element) -> Option<String> {
    element.closest("[data-homework]").ok()??.get_attribute("data-homework")
}

/// Draws the seed of a new homework, and puts it in the address, where a reload finds it.
pub fn begin_homework(page: &mut Page) -> Option<u32> {
    let progress = &page.store.progress;
    if progress.get(SEEDED).is_none() {
        // A form that was filled in without a seed stands for a link that has none.
        let unseeded = teacher::chosen(progress, None).ok();
        let handed = unseeded.map(|it| Change::hand_out(&it.fragment(), String::new()));
        page.change(handed.into_iter().chain([Change::Set(SEEDED.into(), "1".into())]).collect());
    }
    let seed = random_seed();
    let address = format!("#set={seed}");
    window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(&address)).ok()?;
    Some(seed)
}

/// A homework counts as handed out once its link or one of its buttons is touched.
pub fn hand_out(page: &mut Page, event: &Event) -> Option<()> {
    let fragment = homework_around(&closest(event, ".outcome *")?)?;
    let time = Date::new_0().to_locale_string("default", &JsValue::UNDEFINED);
    page.change(vec![Change::hand_out(&fragment, time.into())]);
    Some(())
}

pub fn note_field(page: &mut Page, event: &Event) -> Option<()> {
    let field = closest(event, "[data-do=set] [name]")?;
    let is_unticked = field.matches("[type=checkbox]:not(:checked)").ok()?;
    let value = composed(&Reflect::get(&field, &"value".into()).ok()?).filter(|_| !is_unticked);
    let key = format!("set.{}", field.get_attribute("name")?);
    page.change(vec![Change::Set(key, value.unwrap_or_default())]);
    remark(page, "")
}

fn remark(page: &mut Page, text: &'static str) -> Option<()> {
    page.remark = text;
    page.refresh()
}

fn copy_link(page: &mut Page) -> Option<()> {
    const REFUSED: &str = "The browser would not copy. Select the link and copy it by hand.";
    if !window().is_secure_context() {
        return remark(page, REFUSED);
    }
    let then = |text| Closure::once_into_js(move || with_page(&mut |page| remark(page, text)));
    let address = find(&page.root, ".address a")?.get_attribute("href")?;
    let copying: Copying = window().navigator().clipboard().write_text(&address).unchecked_into();
    copying.report(then("Link copied."), then(REFUSED));
    Some(())
}

fn show_marks(page: &mut Page) -> Option<()> {
    store::keep_marks(&page.book);
    matches!(page.screen, Screen::Mark).then(|| page.refresh())?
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
                is_last.then(|| show_marks(page))?
            });
        });
    }
    show_marks(page)
}

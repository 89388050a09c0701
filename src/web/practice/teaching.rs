//! The form that sets a homework, and the ways in which that is handed out.

use super::{Page, making, marking, random_seed, with_page};
use crate::web::files::{self, composed};
use crate::web::{Thenable, closest, find, window};
use figure::link;
use js_sys::{Array, Date, Reflect, Uint8Array};
use practice::homework::Homework;
use practice::progress::Change;
use practice::scorm;
use practice::view::teacher;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event};

/// The entry of the progress that says that the teacher's form has been used with a seed.
const SEEDED: &str = "seeded";

pub fn act(page: &mut Page, action: &str, button: &Element) -> Option<()> {
    let homework = || Homework::read(&link::read(&homework_around(button)?)).ok();
    match action {
        "copy" => {
            copy(page, &find(&page.root, ".address a")?.get_attribute("href")?, "Link copied.")
        }
        "print-sheets" | "print-keys" => {
            let sheets =
                teacher::sheets(&homework()?, &page.store.progress, action == "print-keys");
            find(&page.root, ".paper")?.set_inner_html(&sheets.into_string());
            window().print().ok()
        }
        "save-scorm" => save_scorm(page, homework()?),
        "save-marks" => files::save("marks.csv", &page.book.csv()),
        "clear-marks" => marking::clear(page),
        _ => making::act(page, action, button),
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
    let field = closest(event, ":is([data-do=set], [data-do=make]) [name]")?;
    let form = field.closest("form").ok()??.get_attribute("data-do")?;
    let is_unticked = field.matches("[type=checkbox]:not(:checked)").ok()?;
    let value = composed(&Reflect::get(&field, &"value".into()).ok()?).filter(|_| !is_unticked);
    let key = format!("{form}.{}", field.get_attribute("name")?);
    page.change(vec![Change::Set(key, value.unwrap_or_default())]);
    making::follow_form(page)
}

fn remark(page: &mut Page, text: &'static str) -> Option<()> {
    page.remark = text;
    page.refresh()
}

fn remark_later(text: &'static str) -> JsValue {
    Closure::once_into_js(move || with_page(&mut |page| remark(page, text)))
}

/// `text` must be on the screen too.
pub fn copy(page: &mut Page, text: &str, done: &'static str) -> Option<()> {
    const REFUSED: &str = "The browser would not copy. Select the text below and copy it by hand.";
    if !window().is_secure_context() {
        return remark(page, REFUSED);
    }
    let copying: Thenable = window().navigator().clipboard().write_text(text).unchecked_into();
    copying.then(remark_later(done), remark_later(REFUSED));
    Some(())
}

fn save_scorm(page: &mut Page, homework: Homework) -> Option<()> {
    const UNFETCHED: &str =
        "The files for the zip did not load. It takes a connection to this site.";
    let paths = Array::from_iter(scorm::HOMEWORK_FILES.map(JsValue::from));
    let fetching: Thenable = page.fetch_all.call1(&JsValue::NULL, &paths).ok()?.unchecked_into();
    let save = Closure::once_into_js(move |contents: Vec<Uint8Array>| {
        with_page(&mut |page| {
            let contents = Vec::from_iter(contents.iter().map(Uint8Array::to_vec));
            files::save_bytes(
                &format!("{}.zip", homework.title),
                &scorm::homework_zip(&homework, &contents).ok()?,
            );
            remark(page, "Saved. Import the zip into your course system as SCORM 1.2.")
        })
    });
    fetching.then(save, remark_later(UNFETCHED));
    remark(page, "Packing the zip…")
}

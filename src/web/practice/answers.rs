//! A student's answers on their way into the progress, and out again as a result file.

use super::{Page, Screen};
use crate::web::files;
use crate::web::files::composed;
use crate::web::{closest, find};
use figure::{link, values};
use practice::homework::tidy_text;
use practice::progress::Change;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlInputElement};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Element)]
    type AnswerFigure;
    #[wasm_bindgen(method, getter)]
    fn scene(this: &AnswerFigure) -> Option<String>;
    #[wasm_bindgen(method, js_name = demonstrate)]
    fn reopen(this: &AnswerFigure, changes: &str);
}

fn figure_in(form: &Element) -> Option<(AnswerFigure, String)> {
    let key = find(form, ".handled")?.get_attribute("data-key")?;
    Some((find(form, "downhill-figure")?.unchecked_into(), key))
}

fn answer_in(form: &Element) -> Option<String> {
    if let Some((figure, key)) = figure_in(form) {
        return link::read(&figure.scene()?).into_iter().find(|it| it.0 == key).map(|it| it.1);
    }
    let input = find(form, "[type=text], :checked");
    Some(input.map_or(String::new(), |it| it.unchecked_into::<HtmlInputElement>().value()))
}

fn is_finished(form: &Element) -> bool {
    form.get_attribute("data-outcome").is_some_and(|outcome| outcome == "right")
}

pub fn check(page: &mut Page, form: &Element) -> Option<()> {
    let index = |element: &Element, name| element.get_attribute(name)?.parse::<usize>().ok();
    let place = index(&form.closest(".card").ok()??, "data-question")?;
    let answer = answer_in(form).filter(|_| !is_finished(form))?;
    page.reread();
    let changes = page.store.progress.attempt(
        page.sheet.get(place)?,
        index(form, "data-part")?,
        answer.trim(),
    );
    page.change(changes);
    page.refresh()?;
    // The answer was judged against the question's own points, so any that were dragged go back.
    figure_in(form).map(|(figure, _)| figure.reopen(""))
}

/// Keeps an answer that has not been checked yet, and withdraws the feedback on the last one.
pub fn note_typing(page: &mut Page, event: &Event) -> Option<()> {
    let form = closest(event, "input")?.closest("form.part").ok()??;
    let (slot, answer) = (form.get_attribute("data-slot")?, answer_in(&form)?);
    let was_tried = page.store.progress.tries(&slot).contains(&answer.trim());
    page.change(vec![Change::draft(&slot, &answer)]);
    if was_tried {
        return page.refresh();
    }
    find(&form, ".feedback")?.set_text_content(None);
    form.set_attribute("data-outcome", "open").ok()
}

/// A figure changes by a drag, a key, Undo or Reset.
pub fn note_move(page: &mut Page, event: &Event) -> Option<()> {
    let form = closest(event, ".handled")?.closest("form.part").ok()??;
    let ((figure, key), answer) = (figure_in(&form)?, answer_in(&form)?);
    if values::numbers(&figure.get_attribute(&key)?) != values::numbers(&answer) {
        page.change(vec![Change::draft(&form.get_attribute("data-slot")?, &answer)]);
        page.refresh()?;
    }
    Some(())
}

pub fn note_name(page: &mut Page, event: &Event) -> Option<()> {
    let input: HtmlInputElement = closest(event, "[data-do=begin] input")?.unchecked_into();
    page.change(vec![Change::Set("name".into(), input.value())]);
    Some(())
}

pub fn begin(page: &mut Page, form: &Element) -> Option<()> {
    let input: HtmlInputElement = find(form, "input")?.unchecked_into();
    let name = tidy_text(&composed(&input.value().into())?);
    if name.is_empty() {
        input.set_value("");
        input.report_validity();
        return None;
    }
    let Screen::Homework(homework, _) = &page.screen else { return None };
    let changes = [homework.name_key(), "name".into()].map(|key| Change::Set(key, name.clone()));
    page.change(changes.into());
    page.navigate()?;
    page.focus("h1")
}

pub fn rename(page: &mut Page) -> Option<()> {
    let Screen::Homework(homework, name) = &page.screen else { return None };
    let changes = [(homework.name_key(), String::new()), ("name".into(), name.clone()?)];
    page.change(changes.map(|(key, value)| Change::Set(key, value)).into());
    page.navigate()?;
    page.focus("input")
}

pub fn save_result(page: &mut Page) -> Option<()> {
    page.reread();
    let Screen::Homework(homework, Some(name)) = &page.screen else { return None };
    let text = homework.result_file(name, &page.store.progress);
    files::save(&format!("{} - {name}.txt", homework.title), &text)
}

//! A student's answers on their way into the progress, and out again as a result file.

use super::{Page, Screen, teaching};
use crate::web::files;
use crate::web::files::composed;
use crate::web::{closest, find};
use figure::{link, values};
use practice::homework::tidy_text;
use practice::kinds::Posed;
use practice::progress::Change;
use practice::question::Input;
use practice::result;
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

fn figure_in(form: &Element) -> Option<AnswerFigure> {
    Some(find(form, "downhill-figure")?.unchecked_into())
}

/// The question that a form belongs to, and the place of its part.
fn part_of<'a>(page: &'a Page, form: &Element) -> Option<(&'a Posed, usize)> {
    let index = |element: &Element, name| element.get_attribute(name)?.parse::<usize>().ok();
    let place = index(&form.closest(".card").ok()??, "data-question")?;
    Some((page.sheet.get(place)?, index(form, "data-part")?))
}

fn input_of<'a>(page: &'a Page, form: &Element) -> Option<&'a Input> {
    let (posed, part) = part_of(page, form)?;
    Some(&posed.question.parts.get(part)?.input)
}

fn answer_in(page: &Page, form: &Element) -> Option<String> {
    let scene = || figure_in(form)?.scene();
    match input_of(page, form)? {
        Input::Moved(handle) => link::value(&link::read(&scene()?), handle.key).map(String::from),
        Input::Goal(task) if !task.is_typed() => Some(task.answer_in(&scene()?)),
        _ => Some(
            find(form, "[type=text], :checked")
                .map_or(String::new(), |it| it.unchecked_into::<HtmlInputElement>().value()),
        ),
    }
}

fn is_finished(form: &Element) -> bool {
    form.get_attribute("data-outcome").is_some_and(|outcome| outcome == "right")
}

pub fn check(page: &mut Page, form: &Element) -> Option<()> {
    let answer = answer_in(page, form).filter(|_| !is_finished(form))?;
    page.reread();
    let (posed, part) = part_of(page, form)?;
    page.change(page.store.progress.attempt(posed, part, answer.trim()));
    page.refresh()?;
    // The answer was judged against the question's own points, so any that were dragged go back.
    let is_moved = matches!(input_of(page, form)?, Input::Moved(_));
    figure_in(form).filter(|_| is_moved).map(|figure| figure.reopen(""))
}

/// Keeps an answer that has not been checked yet, and withdraws the feedback on the last one.
pub fn note_typing(page: &mut Page, event: &Event) -> Option<()> {
    let form = closest(event, "input")?.closest("form.part").ok()??;
    let (slot, answer) = (form.get_attribute("data-slot")?, answer_in(page, &form)?);
    let was_tried = page.store.progress.tries(&slot).contains(&answer.trim());
    let had_code = !page.code.is_empty();
    page.change(vec![Change::draft(&slot, &answer)]);
    if was_tried || had_code {
        return page.refresh();
    }
    find(&form, ".feedback")?.set_text_content(None);
    form.set_attribute("data-outcome", "open").ok()
}

/// A figure changes by a drag, a key, Undo or Reset.
pub fn note_move(page: &mut Page, event: &Event) -> Option<()> {
    let form = closest(event, ".handled")?.closest("form.part").ok()??;
    let (slot, answer) = (form.get_attribute("data-slot")?, answer_in(page, &form)?);
    let is_new = match input_of(page, &form)? {
        Input::Moved(handle) => {
            values::numbers(&figure_in(&form)?.get_attribute(handle.key)?)
                != values::numbers(&answer)
        }
        Input::Goal(task) => {
            !task.is_typed()
                && page.store.progress.draft(&slot).map_or(task.first_answer(), String::from)
                    != answer
        }
        _ => false,
    };
    if is_new {
        page.change(vec![Change::draft(&slot, &answer)]);
        page.refresh()?;
    }
    Some(())
}

/// A goal's figure is written once, so one whose answer another tab has changed must be written anew.
pub fn drop_outdated_figure(page: &Page, form: &Element) -> Option<()> {
    let is_goal = matches!(input_of(page, form)?, Input::Goal(task) if !task.is_typed());
    let stored =
        page.store.progress.draft(&form.get_attribute("data-slot")?).filter(|_| is_goal)?;
    let is_outdated = answer_in(page, form).is_none_or(|answer| answer != stored);
    find(form, ".handled").filter(|_| is_outdated)?.remove_attribute("data-keep").ok()
}

/// The student's name or their ID.
pub fn note_name(page: &mut Page, event: &Event) -> Option<()> {
    let input: HtmlInputElement = closest(event, "[data-do=begin] input")?.unchecked_into();
    page.change(vec![Change::Set(input.name(), input.value())]);
    Some(())
}

pub fn begin(page: &mut Page, form: &Element) -> Option<()> {
    let field =
        |name| Some(find(form, &format!("[name={name}]"))?.unchecked_into::<HtmlInputElement>());
    let text = |name| Some(tidy_text(&composed(&field(name)?.value().into())?));
    let (name, id) = (text("name")?, text("id")?);
    if name.is_empty() {
        field("name")?.set_value("");
        field("name")?.report_validity();
        return None;
    }
    let Screen::Homework(homework, ..) = &page.screen else { return None };
    let changes = [
        (homework.name_key(), &name),
        ("name".into(), &name),
        (homework.id_key(), &id),
        ("id".into(), &id),
    ];
    page.change(changes.map(|(key, value)| Change::Set(key, value.clone())).into());
    page.navigate()?;
    page.focus("h1")
}

pub fn rename(page: &mut Page) -> Option<()> {
    let Screen::Homework(homework, Some(name), _) = &page.screen else { return None };
    let id = homework.student_id(&page.store.progress).unwrap_or_default();
    let changes = [(homework.name_key(), ""), ("name".into(), name), ("id".into(), id)];
    page.change(changes.map(|(key, value)| Change::Set(key, value.into())).into());
    page.navigate()?;
    page.focus("input")
}

pub fn copy_code(page: &mut Page) -> Option<()> {
    page.reread();
    let Screen::Homework(homework, Some(name), _) = &page.screen else { return None };
    page.code = result::code(&homework.result_file(name, &page.store.progress));
    page.refresh()?;
    teaching::copy(
        page,
        &page.code.clone(),
        "Code copied. Paste all of it where your teacher asked.",
    )
}

pub fn save_result(page: &mut Page) -> Option<()> {
    page.reread();
    let Screen::Homework(homework, Some(name), _) = &page.screen else { return None };
    let text = homework.result_file(name, &page.store.progress);
    files::save(&format!("{} - {name}.txt", homework.title), &text)
}

//! A teacher's own questions: making one, and the shelf that holds them.

use super::{Page, Screen};
use crate::web::window;
use practice::own::Own;
use practice::own::draft::{self, Draft};
use practice::progress::Change;
use web_sys::Element;

/// The screen for a scene, with its question as the form now has it.
pub fn pose(page: &mut Page, draft: Draft) -> Screen {
    let task = draft.task(&page.store.progress);
    page.sheet = task.iter().map(|task| draft::posed(task, &page.store.progress)).collect();
    Screen::Make(draft.into(), task)
}

pub fn follow_form(page: &mut Page) -> Option<()> {
    page.screen = match std::mem::replace(&mut page.screen, Screen::Overview) {
        Screen::Make(draft, _) => pose(page, *draft),
        other => other,
    };
    page.refresh()
}

fn go_to(fragment: &str) -> Option<()> {
    window().location().set_hash(fragment).ok()
}

pub fn act(page: &mut Page, action: &str, button: &Element) -> Option<()> {
    let name = button.closest("[data-own]").ok()?.and_then(|row| row.get_attribute("data-own"));
    let packed =
        page.store.progress.get(name.as_deref().unwrap_or(draft::REMOVED)).map(String::from);
    match (action, &page.screen) {
        ("add-question", Screen::Make(_, Ok(task))) => {
            page.change(draft::finish(&draft::finished(task, &page.store.progress).ok()?));
            go_to("#set")
        }
        ("vary-question", _) => {
            let (changes, scene) = draft::reopen(&Own::read(&packed?).ok()?, &page.store.progress);
            page.change(changes);
            go_to(&draft::fragment(&scene))
        }
        ("remove-question", _) => {
            page.change(draft::remove(&packed?));
            page.refresh()?;
            page.focus_on("[data-do=restore-question]")
        }
        ("restore-question", _) => {
            page.change(
                [draft::shelve(&packed?), vec![Change::Set(draft::REMOVED.into(), String::new())]]
                    .concat(),
            );
            page.refresh()?;
            page.focus_on(".own:last-of-type input")
        }
        _ => None,
    }
}

//! A homework that a course system has opened. The system names the student and keeps their work.

use super::store::Store;
use super::{Page, Screen};
use practice::homework::{Homework, tidy_text};
use practice::marking::Score;
use practice::progress::{Change, slot};
use practice::question::Standing;
use practice::scorm::suspended;
use wasm_bindgen::prelude::*;

const UNSENT: &str = "The course system is not recording this work. Tell your teacher, or open the homework again from the course.";
const UNREADABLE: &str = "The work that the course system holds cannot be read. It has been left as it is, so new work is not being recorded.";

#[wasm_bindgen]
extern "C" {
    /// `www/scorm/session.js` has its class.
    #[wasm_bindgen(
        typescript_type = "{ name: string, id: string, work: string, report: Function }"
    )]
    pub type Session;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Session) -> String;
    #[wasm_bindgen(method, getter)]
    fn id(this: &Session) -> String;
    #[wasm_bindgen(method, getter)]
    fn work(this: &Session) -> String;
    #[wasm_bindgen(method)]
    fn report(this: &Session, work: &str, tries: usize, share: f64, is_complete: bool) -> bool;
}

pub struct Course {
    session: Session,
    is_readable: bool,
}

impl Course {
    /// With the student's work so far. A name that the system has since changed does not change their numbers.
    pub fn open(session: Session, homework: &Homework) -> (Self, Store) {
        let (stored, id) = (suspended::read(homework, &session.work()), tidy_text(&session.id()));
        let given = [tidy_text(&session.name()), id.clone()].into_iter().find(|it| !it.is_empty());
        let is_readable = stored.is_ok();
        let (name, progress) = stored
            .ok()
            .flatten()
            .unwrap_or_else(|| (given.unwrap_or("Student".into()), Default::default()));
        let mut store = Store::in_memory(progress);
        store.update(vec![
            Change::Set(homework.name_key(), name),
            Change::Set(homework.id_key(), id),
        ]);
        (Self { session, is_readable }, store)
    }
}

/// Every try must have been checked.
pub fn report(page: &mut Page) -> Option<()> {
    let (course, Screen::Homework(homework, Some(name), _)) = (page.course.as_ref()?, &page.screen)
    else {
        return None;
    };
    let (sheet, progress) = (&page.sheet, &page.store.progress);
    let slots = sheet
        .iter()
        .flat_map(|posed| (0..posed.question.parts.len()).map(move |part| slot(posed, part)));
    let tries: usize = slots.map(|slot| progress.tries(&slot).len()).sum();
    let (Score { right, out_of, .. }, work) =
        (Score::of_sheet(sheet, progress), suspended::write(homework, name, sheet, progress));
    let is_complete = sheet.iter().all(|it| !progress.standings(it).contains(&Standing::Untried));
    let send = || course.session.report(&work, tries, right as f64 / out_of as f64, is_complete);
    page.store.trouble =
        if course.is_readable { (!send()).then_some(UNSENT) } else { Some(UNREADABLE) };
    page.warn(page.store.trouble);
    Some(())
}

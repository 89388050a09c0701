//! Setting a homework: its form, its link, and its worksheets and keys.

use super::card::on_paper;
use super::{NOT_AN_EXAM, heading};
use crate::homework::{Homework, LONGEST_TEXT, read_count, tidy_text};
use crate::kinds::{KINDS, by_lesson};
use crate::own::{Own, draft};
use crate::progress::Progress;
use figure::link;
use maud::{Markup, html};

const MOST_SHEETS: usize = 200;

/// The form's fields are kept with the progress, each under `set.` and its name.
fn field<'a>(progress: &'a Progress, name: &str) -> Option<&'a str> {
    progress.get(&format!("set.{name}"))
}

fn is_ticked(progress: &Progress, kind: &str) -> bool {
    field(progress, kind).is_some_and(|value| !value.is_empty())
}

/// Until the teacher gives a count, there is one question of each kind.
pub fn chosen(progress: &Progress, seed: Option<u32>) -> Result<Homework, String> {
    let kinds: Vec<&str> =
        KINDS.iter().map(|kind| kind.name).filter(|name| is_ticked(progress, name)).collect();
    let count = given_count(progress).map_or(kinds.len().to_string(), String::from);
    let title = field(progress, "title").unwrap_or_default();
    let own = Vec::from_iter(
        draft::shelf(progress).filter(|it| is_ticked(progress, &draft::shelf_name(it))),
    );
    Ok(Homework { seed, ..Homework::with_own(title, &kinds.join(","), &count, &own)? })
}

fn given_count(progress: &Progress) -> Option<&str> {
    field(progress, "count").filter(|count| !count.trim().is_empty())
}

fn names(progress: &Progress) -> Vec<String> {
    let lines = field(progress, "names").unwrap_or_default().lines();
    lines.map(tidy_text).filter(|name| !name.is_empty()).collect()
}

/// `page` is the page's address without its fragment, and `remark` answers the last button pressed.
pub fn form(progress: &Progress, seed: u32, page: &str, remark: &str) -> Markup {
    let text = |name| field(progress, name).unwrap_or_default();
    let homework = chosen(progress, Some(seed));
    let refusal = given_count(progress).and_then(|count| read_count(count).err());
    html! {
        (heading("#set", "Set homework", "Pick the questions and share one link. Each student's name gives them their own numbers."))
        form.card.fields data-do="set" {
            div.beside {
                label { "Title" input type="text" name="title" value=(text("title")) placeholder="Homework" maxlength=(LONGEST_TEXT); }
                label { "Number of questions" input type="text" inputmode="numeric" name="count" value=(text("count")) maxlength=(LONGEST_TEXT) placeholder="One of each" aria-invalid=[refusal.map(|_| "true")]; }
            }
            (own_questions(progress))
            @for kinds in by_lesson() {
                fieldset {
                    legend.kicker { (kinds[0].lesson.title) }
                    div.options {
                        @for kind in kinds {
                            label { input type="checkbox" name=(kind.name) checked[is_ticked(progress, kind.name)]; (kind.title) }
                        }
                    }
                }
            }
            label { "Names for printed sheets, one a line (optional)" textarea name="names" rows="3" { (text("names")) } }
        }
        div.outcome {
            @match &homework {
                Ok(homework) => (outcome(homework, progress, page, remark)),
                Err(reason) => p.aside role="status" { (refusal.unwrap_or(reason)) },
            }
        }
        @if let Some((_, time)) = progress.handed_out().find(|it| homework.as_ref().is_ok_and(|present| present.fragment() == it.0)) {
            p.aside { "This link has been handed out (" (time) "). Whoever has done it will find it solved." }
        }
        p.aside { "A change of title, kinds or number makes a new homework, with new numbers for everyone. You can also " a href="#set" { "set this one afresh" } ". " (NOT_AN_EXAM) }
        (earlier(progress, homework.ok().map(|it| it.fragment()), page))
        div.paper {}
    }
}

fn own_questions(progress: &Progress) -> Markup {
    html! {
        fieldset {
            legend.kicker { "Your own questions" }
            @for own in draft::shelf(progress).filter_map(|packed| Own::read(packed).ok()) {
                @let name = draft::shelf_name(&own.packed);
                div.options.own data-keep=(name) data-own=(name) {
                    label { input type="checkbox" name=(name) checked[is_ticked(progress, &name)]; span { (figure::latex::within_text(&own.prompt).0) small { (own.task.ask()) } } }
                    button.plain type="button" data-do="vary-question" { "Make another like it" }
                    button.plain type="button" data-do="remove-question" { "Remove" }
                }
            }
            p.aside {
                "Set up any scene in " a href="lab.html" { "the lab" } ", and make it a question. Yours follow the kinds that you tick. "
                @if progress.get(draft::REMOVED).is_some_and(|it| !it.is_empty()) {
                    button.plain type="button" data-do="restore-question" { "Bring back the last one removed" }
                }
            }
        }
    }
}

/// What the form comes to.
fn outcome(homework: &Homework, progress: &Progress, page: &str, remark: &str) -> Markup {
    let address = format!("{page}#{}", homework.fragment());
    html! {
        p.aside role="status" {
            @if homework.count < homework.kinds.len() { "There are fewer questions than kinds, so the last kinds are left out. " }
            @if names(progress).len() > MOST_SHEETS { "Only the first 200 names are printed. " }
            (remark)
        }
        div data-homework=(homework.fragment()) {
            p.address.code tabindex="0" { a href=(address) target="_blank" aria-label="Homework link" { (address) } }
            div.actions {
                button.primary type="button" data-do="copy" { "Copy link" }
                button type="button" data-do="print-sheets" { "Print worksheets" }
                button type="button" data-do="print-keys" { "Print keys" }
                button type="button" data-do="save-scorm" { "Save SCORM zip" }
            }
        }
        p { a href={ (address) "&preview" } target="_blank" { "Preview it as a student" } }
    }
}

/// The homeworks that were handed out, so that their keys can be printed on another day.
fn earlier(progress: &Progress, present: Option<String>, page: &str) -> Markup {
    let others = progress.handed_out().rev().filter(|it| Some(it.0) != present.as_deref());
    let read = |(fragment, time)| Some((Homework::read(&link::read(fragment)).ok()?, time));
    let homeworks: Vec<(Homework, &str)> = others.filter_map(read).collect();
    html! {
        @if !homeworks.is_empty() {
            details.earlier {
                summary { "Earlier homework" }
                @for (homework, time) in homeworks {
                    div.actions data-homework=(homework.fragment()) {
                        a href={ (page) "#" (homework.fragment()) } target="_blank" { bdi { (homework.title) } }
                        span.aside { (time) }
                        button type="button" data-do="print-sheets" { "Worksheets" }
                        button type="button" data-do="print-keys" { "Keys" }
                        button type="button" data-do="save-scorm" { "SCORM zip" }
                    }
                }
            }
        }
    }
}

/// A sheet for each name, with the numbers that the link gives that name. With no names, one sheet
/// for the whole class.
pub fn sheets(homework: &Homework, progress: &Progress, is_key: bool) -> Markup {
    let names =
        Some(names(progress)).filter(|names| !names.is_empty()).unwrap_or(vec![String::new()]);
    html! {
        @for name in names.iter().take(MOST_SHEETS) {
            section.sheet.key[is_key] {
                header {
                    h2 { (homework.title) @if is_key { ": key" } }
                    @if !name.is_empty() { p { bdi { (name) } } } @else if !is_key { p { "Name " b.blank {} } }
                }
                ol { @for posed in homework.questions(name) { (on_paper(&posed.question, is_key)) } }
            }
        }
    }
}

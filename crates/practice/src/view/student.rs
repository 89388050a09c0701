//! What a student sees: the kinds, a question to practise, and a homework.

use super::card::{card, solution};
use super::{NOT_AN_EXAM, heading};
use crate::homework::{Homework, LONGEST_TEXT};
use crate::kinds::{KINDS, Kind, Posed, by_lesson};
use crate::marking::Score;
use crate::progress::Progress;
use maud::{Markup, html};

const HOW_TO_TYPE: &str =
    "Type a decimal to three significant digits or more, or a fraction such as 2/3.";

pub fn thumbnail_file(kind: &Kind) -> String {
    format!("gallery/{}.svg", kind.name)
}

pub fn overview(progress: &Progress) -> Markup {
    html! {
        (heading("#all", "Practice", "Take a pencil and pick a question. Each can be tried again with new numbers."))
        @for kinds in by_lesson() {
            h2 { (kinds[0].lesson.title) }
            ul.gallery {
                @for kind in kinds {
                    @let solved = progress.solved_count(kind);
                    li { a href={ "#kind=" (kind.name) } {
                        img src=(thumbnail_file(kind)) alt="" width="420" height="230" loading="lazy";
                        span { b { (kind.title) } (kind.summary) @if solved > 0 { " " i.tally { (solved) " solved" } } }
                    } }
                }
            }
        }
    }
}

pub fn practice(posed: &Posed, progress: &Progress) -> Markup {
    let kind = posed.kind;
    let is_open = progress.is_solved(posed) || progress.has_seen_solution(posed);
    let next = KINDS.iter().skip_while(|other| other.name != kind.name).nth(1);
    html! {
        nav.screens aria-label="Practice" {
            a href="#all" { "← All questions" }
            @if let Some(next) = next { a.onward href={ "#kind=" (next.name) } { "Next kind →" } }
        }
        h1.compact tabindex="-1" { (kind.title) }
        (card(posed, 0, &format!("{} solved so far", progress.solved_count(kind)), progress))
        div.reveal { @if is_open { (solution(&posed.question)) } }
        div.actions {
            button.primary[is_open] type="button" data-do="another" { "New numbers" }
            @if !is_open { button type="button" data-do="solution" { "Show the solution" } }
        }
        p.aside { (HOW_TO_TYPE) " The ideas are in the lesson " a href=(kind.lesson.page) { (kind.lesson.title) } "." }
    }
}

/// The fields hold what was last typed into them.
pub fn ask_name(homework: &Homework, progress: &Progress) -> Markup {
    let [last_name, last_id] = ["name", "id"].map(|key| progress.get(key).unwrap_or_default());
    html! {
        h1 tabindex="-1" { (homework.title) }
        p.lead { (figure::values::counted(homework.question_count(), "question")) @if homework.own.is_empty() { ", with numbers of your own" } "." }
        form.card.fields data-do="begin" {
            label { "Your name" input type="text" name="name" value=(last_name) required maxlength=(LONGEST_TEXT) autocomplete="name"; }
            label { "Your student ID, if you have one" input type="text" name="id" value=(last_id) maxlength=(LONGEST_TEXT) autocomplete="off" autocapitalize="off" spellcheck="false"; }
            p.aside { "Your name decides your numbers, so write it as your teacher knows it. The same name brings back your work on this device." }
            div.actions { button.primary { "Begin" } }
        }
        p.aside { (NOT_AN_EXAM) }
    }
}

/// Who is doing a homework, which decides what becomes of their work.
#[derive(Clone, Copy, PartialEq)]
pub enum Sitting {
    /// They hand it in.
    Student,
    Preview,
    /// A course system has given their name, and takes their score.
    InCourse,
}

/// `remark` answers the last button pressed, and `code` is one that was asked for.
pub fn homework(
    homework: &Homework,
    name: &str,
    sitting: Sitting,
    sheet: &[Posed],
    progress: &Progress,
    [remark, code]: [&str; 2],
) -> Markup {
    let score = Score::of_sheet(sheet, progress);
    html! {
        h1 tabindex="-1" { (homework.title) }
        p.lead {
            @if sitting == Sitting::Preview { "A preview, with one student’s numbers. Nothing is handed in." } @else {
                "For " bdi { (name) } @if let Some(id) = homework.student_id(progress) { " (" bdi { (id) } ")" } ". "
            }
            @if sitting == Sitting::Student { button.plain type="button" data-do="rename" { "Change the name or ID" } }
        }
        p.aside {
            (HOW_TO_TYPE) " You may try again"
            @if sitting == Sitting::InCourse { "." } @else { ": your teacher sees what you got right, and what you got right first time." }
        }
        @for (place, posed) in sheet.iter().enumerate() {
            (card(posed, place, &format!("Question {} · {}", place + 1, posed.kind.title), progress))
            @let is_solved = progress.is_solved(posed);
            div.reveal data-keep[is_solved] { @if is_solved { details { summary { "Show the solution" } (solution(&posed.question)) } } }
        }
        h2 { @if sitting == Sitting::Student { "Hand it in" } @else { "Your score" } }
        p.total {
            (score.right) " of " (score.out_of) " parts are right, not counting any that you have yet to check."
            @match sitting {
                Sitting::Student => " Nothing is sent from this page: give your teacher the file or the code.",
                Sitting::InCourse => " Each check goes to your course system.",
                Sitting::Preview => {},
            }
        }
        @if sitting == Sitting::Student {
            div.actions {
                button.primary type="button" data-do="save-result" { "Save result file" }
                button type="button" data-do="copy-code" { "Copy result code" }
            }
            p.aside role="status" { (remark) }
            div { @if !code.is_empty() { p.address.code tabindex="0" aria-label="Result code" role="group" { (code) } } }
        }
        p.aside { (NOT_AN_EXAM) }
    }
}

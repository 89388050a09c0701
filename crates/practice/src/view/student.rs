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

pub fn ask_name(homework: &Homework, last_name: &str) -> Markup {
    html! {
        h1 tabindex="-1" { (homework.title) }
        p.lead { (homework.count) @if homework.count == 1 { " question" } @else { " questions" } ", with numbers of your own." }
        form.card.fields data-do="begin" {
            label { "Your name" input type="text" name="name" value=(last_name) required maxlength=(LONGEST_TEXT) autocomplete="name"; }
            p.aside { "Your name decides your numbers, so write it as your teacher knows it. The same name brings back your work on this device." }
            div.actions { button.primary { "Begin" } }
        }
        p.aside { (NOT_AN_EXAM) }
    }
}

pub fn homework(homework: &Homework, name: &str, sheet: &[Posed], progress: &Progress) -> Markup {
    let score =
        Score::of(&sheet.iter().flat_map(|posed| progress.standings(posed)).collect::<Vec<_>>());
    html! {
        h1 tabindex="-1" { (homework.title) }
        p.lead { "For " bdi { (name) } ". " button.plain type="button" data-do="rename" { "Change the name" } }
        p.aside { (HOW_TO_TYPE) " You may try again: your teacher sees what you got right, and what you got right first time." }
        @for (place, posed) in sheet.iter().enumerate() {
            (card(posed, place, &format!("Question {} · {}", place + 1, posed.kind.title), progress))
            @let is_solved = progress.is_solved(posed);
            div.reveal data-keep[is_solved] { @if is_solved { details { summary { "Show the solution" } (solution(&posed.question)) } } }
        }
        h2 { "Hand it in" }
        p.total { (score.right) " of " (score.out_of) " parts are right, not counting any that you have yet to check. Nothing is sent from this page: save the file, and give it to your teacher." }
        div.actions { button.primary type="button" data-do="save-result" { "Save result file" } }
        p.aside { (NOT_AN_EXAM) }
    }
}

//! Marking a homework: a place to drop the files, and the table that they make.

use super::{NOT_AN_EXAM, heading};
use crate::marking::{Gradebook, Marked, Score};
use maud::{Markup, html};

pub fn screen(book: &Gradebook) -> Markup {
    html! {
        (heading("#mark", "Mark homework", "Each file holds a student's answers, and no marks. They are marked afresh here."))
        label.drop { input type="file" multiple aria-label="Result files"; span { b { "Choose result files" } " or drop them here" } }
        div.refusals role="alert" { @for [file, reason] in &book.refused { p.notice { bdi { (file) } ": " (reason) } } }
        @for class in book.by_homework() { (table(book, class)) }
        @if !book.results.is_empty() {
            div.actions {
                button.primary type="button" data-do="save-marks" { "Save as CSV" }
                button type="button" data-do="clear-marks" { "Clear the table" }
            }
        }
        p.aside { "Every part of a question is one mark. The table is not kept after this tab is closed. " (NOT_AN_EXAM) }
    }
}

fn table(book: &Gradebook, class: &[Marked]) -> Markup {
    let homework = &class[0].homework;
    let kinds = || homework.kinds.iter().cycle().take(homework.count).enumerate();
    html! {
        h2 { (homework.title) }
        div.marks tabindex="0" role="region" aria-label=(homework.title) {
            table {
                thead { tr {
                    th scope="col" { "Name" } th scope="col" { "Right" } th scope="col" { "First time" }
                    @for (index, kind) in kinds() { th scope="col" title=(kind.title) { "Q" (index + 1) } }
                } }
                tbody { @for result in class { (row(result, book.is_repeated(result))) } }
            }
        }
        p.aside { @for (index, kind) in kinds().take(homework.kinds.len()) { "Q" (index + 1) ": " (kind.title) @if !kind.title.ends_with('?') { "." } " " } }
    }
}

fn row(result: &Marked, is_repeated: bool) -> Markup {
    let total = result.total();
    html! {
        tr {
            th scope="row" { bdi { (result.name) } @if is_repeated { small { "Name repeated: " bdi { (result.file) } } } }
            td { b { (total.right) "/" (total.out_of) } }
            td { (total.first_time) "/" (total.out_of) }
            @for score in result.standings.iter().map(|parts| Score::of(parts)) {
                td.full[score.right == score.out_of].none[score.right == 0] { (score.right) "/" (score.out_of) }
            }
        }
    }
}

//! Marking a homework: a place to drop the files, and the table that they make.

use super::{NOT_AN_EXAM, heading};
use crate::marking::{Gradebook, Marked, Score};
use crate::question::Standing;
use crate::statistics::tally;
use crate::typeset::prose;
use maud::{Markup, html};

pub fn screen(book: &Gradebook) -> Markup {
    html! {
        (heading("#mark", "Mark homework", "Each result holds a student's answers, and no marks. They are marked afresh here."))
        label.drop { input type="file" multiple aria-label="Result files"; span { b { "Choose result files" } " or drop them here" } }
        form.fields data-do="paste-codes" {
            label { "Or paste result codes, as many as you have" textarea name="codes" rows="2" spellcheck="false" {} }
            div.actions { button { "Mark these codes" } }
        }
        p.total.marking role="status" aria-busy=[(!book.waiting.is_empty()).then_some("true")] { (progress(book)) }
        div.refusals role="alert" { @for [file, reason] in &book.refused { p.notice { bdi { (file) } ": " (reason) } } }
        @for class in book.by_homework().filter(|_| book.waiting.is_empty()) { (table(class)) }
        @if book.waiting.is_empty() && !(book.results.is_empty() && book.refused.is_empty()) {
            div.actions {
                button.primary type="button" data-do="save-marks" { "Save as CSV" }
                button type="button" data-do="clear-marks" { "Clear the table" }
            }
        }
        p.aside { "Every part of a question is one mark, and a question is right when all its parts are. Beside each slip is the number of students who made it. The table is not kept after this tab is closed. " (NOT_AN_EXAM) }
    }
}

/// What is said while results wait, and then how many there were.
pub fn progress(book: &Gradebook) -> String {
    let count = |count| figure::values::counted(count, "result");
    match book.waiting.len() {
        0 if book.results.is_empty() => String::new(),
        0 => format!("{} marked.", count(book.results.len())),
        left => format!("Marking: {} to go.", count(left)),
    }
}

fn table(class: &[Marked]) -> Markup {
    let (homework, has_ids) =
        (&class[0].homework, class.iter().any(|result| !result.id.is_empty()));
    let titles = homework.titles();
    html! {
        h2 { (homework.title) }
        ol.questions aria-label="By question" { @for (index, title) in titles.iter().enumerate() { (question(class, index, title)) } }
        div.marks tabindex="0" role="region" aria-label=(homework.title) {
            table {
                thead { tr {
                    th scope="col" { "Name" } @if has_ids { th scope="col" { "ID" } } th scope="col" { "Right" } th scope="col" { "First time" }
                    @for (index, title) in titles.iter().enumerate() { th scope="col" title=(title) { "Q" (index + 1) } }
                } }
                tbody { @for result in class { (row(result, has_ids, result.is_repeated(class))) } }
            }
        }
    }
}

/// Its success rate, and its commonest slips.
fn question(class: &[Marked], index: usize, title: &str) -> Markup {
    const MOST_SLIPS: usize = 3;
    let (tally, has_parts) = (tally(class, index), class[0].standings[index].len() > 1);
    // Neither none nor all is claimed unless it is so.
    let percent = |count: usize| match count {
        0 => 0,
        _ if count == class.len() => 100,
        _ => ((200 * count + class.len()) / (2 * class.len())).clamp(1, 99),
    };
    html! {
        li {
            p { b { "Q" (index + 1) } " " (figure::latex::within_text(title).0) }
            p.rate {
                span.bar style={ "--share: " (percent(tally.right)) "%" } {}
                span { b { (percent(tally.right)) "%" } " right, " (percent(tally.first_time)) "% first time" }
            }
            @if !tally.slips.is_empty() {
                ul aria-label="Commonest slips" {
                    @for ((part, reply), count) in tally.slips.iter().take(MOST_SLIPS) {
                        li { b { (count) } span { @if has_parts { "Part " (part + 1) ": " } (prose(reply)) } }
                    }
                }
            }
        }
    }
}

fn row(result: &Marked, has_ids: bool, is_repeated: bool) -> Markup {
    let total = result.total();
    html! {
        tr {
            th scope="row" { bdi { (result.name) } @if is_repeated { small { "Repeated: " bdi { (result.file) } } } }
            @if has_ids { td { bdi { (result.id) } } }
            td { b { (total.right) "/" (total.out_of) } }
            td { (total.first_time) "/" (total.out_of) }
            @for parts in &result.standings {
                @let (score, is_tried) = (Score::of(parts), parts.iter().any(|&it| it != Standing::Untried));
                td.full[score.right == score.out_of].none[score.right == 0 && is_tried] title=[(!is_tried).then_some("Not tried")] { (score.right) "/" (score.out_of) }
            }
        }
    }
}

//! The markup of each screen of the practice page. A control names its action in `data-do`.

mod card;
pub mod maker;
pub mod marks;
pub mod student;
pub mod teacher;

use maud::{Markup, html};

const NOT_AN_EXAM: &str = "This is practice, and not a secure exam. The answers are worked out in the browser, where anyone who wants to can find them.";

/// A screen's heading, under the links between screens. `current` is the fragment of its own.
fn heading(current: &str, title: &str, lead: &str) -> Markup {
    html! {
        nav.screens aria-label="Practice" {
            @for (fragment, label) in [("#all", "Practise"), ("#set", "Set homework"), ("#mark", "Mark homework")] {
                a href=(fragment) aria-current=[(fragment == current).then_some("true")] { (label) }
            }
        }
        h1 tabindex="-1" { (title) }
        p.lead { (lead) }
    }
}

pub fn broken_link(reason: &str) -> Markup {
    html! {
        h1 tabindex="-1" { "This link does not open" }
        p.notice role="alert" { (reason) " Check that the whole link was copied." }
        p { a href="#all" { "Practise instead" } }
    }
}

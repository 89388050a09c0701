//! The ways between pages: the bar at the top of each, and the links at the end of a lesson.

use crate::lesson::anchor;
use crate::page::{Kind, Page};
use crate::{guide, lab, lecture};
use maud::{Markup, html};

fn lessons(pages: &[Page]) -> Vec<&Page> {
    pages.iter().filter(|page| matches!(page.kind, Kind::Lesson(..))).collect()
}

/// The lessons are a menu, so that any number of them fit. `www/place.js` keeps it on the reader's place.
pub fn markup(page: &Page, pages: &[Page]) -> Markup {
    let link = |other: &Page| html! { a href=(other.file()) aria-current=[(other.name == page.name).then_some("page")] { (other.title) } };
    html! {
        header.site {
            nav aria-label="Pages" {
                a.brand href="index.html" aria-label="Downhill" { img src="icon.svg" alt="" width="22" height="22"; span { "Downhill" } }
                details.lessons {
                    summary {
                        span.lesson { @if let Kind::Lesson(..) = page.kind { (page.title) } @else { "Lessons" } }
                        span.section {}
                    }
                    ol {
                        @for lesson in lessons(pages) {
                            li {
                                (link(lesson))
                                @if let (Kind::Lesson(sections), true) = (&lesson.kind, lesson.name == page.name) {
                                    ul {
                                        @for section in sections { li { a href={ "#" (anchor(section)) } { (section) } } }
                                        li { (present(page)) }
                                    }
                                }
                            }
                        }
                        li.apart { a href=(guide::FILE) { "Teacher’s guide" } }
                    }
                }
                @if let Kind::Lab = page.kind { (lab::openers()) }
                @for other in pages.iter().filter(|it| matches!(it.kind, Kind::Practice | Kind::Lab)) { (link(other)) }
            }
            @if let Kind::Lesson(..) = page.kind { div.progress {} }
        }
    }
}

fn present(lesson: &Page) -> Markup {
    html! { a.present href=(lecture::file(&lesson.name)) { "Present this lesson as a lecture" } }
}

/// Nothing, unless the page is a lesson.
pub fn neighbours(page: &Page, pages: &[Page]) -> Markup {
    let lessons = lessons(pages);
    let Some(index) = lessons.iter().position(|lesson| lesson.name == page.name) else {
        return html! {};
    };
    let ways = [("prev", "Previous", index.wrapping_sub(1)), ("next", "Next", index + 1)];
    html! {
        nav.neighbours aria-label="Other lessons" {
            @for (relation, word, index) in ways {
                @if let Some(lesson) = lessons.get(index) { a rel=(relation) href=(lesson.file()) { span { (word) " lesson" } (lesson.title) } }
            }
            (present(page))
        }
    }
}

//! One question: on the screen with its fields and feedback, and on paper.

use crate::homework::LONGEST_TEXT;
use crate::kinds::Posed;
use crate::progress::{Progress, slot};
use crate::question::{Handle, Input, Mark, Part, Question};
use crate::typeset::prose;
use figure::{Setting, link};
use maud::{Markup, PreEscaped, html};

fn figure(settings: &[Setting]) -> Markup {
    html! {
        (PreEscaped("<downhill-figure data-keep"))
        @for (key, value) in settings { " " (key) (PreEscaped("=\"")) (value) (PreEscaped("\"")) }
        (PreEscaped("></downhill-figure>"))
    }
}

/// A teacher's prompt is LaTeX, as on a slide.
fn given(question: &Question) -> Markup {
    match question.parts[0].input {
        Input::Goal(_) => figure::latex::within_text(&question.given).0,
        _ => prose(&question.given),
    }
}

/// `place` is the question's index on the screen.
pub fn card(posed: &Posed, place: usize, kicker: &str, progress: &Progress) -> Markup {
    let question = &posed.question;
    html! {
        section.card data-question=(place) aria-label=(kicker) {
            span.kicker { (kicker) }
            p.given { (given(question)) }
            @for (index, part) in question.parts.iter().enumerate() {
                (form(part, index, &slot(posed, index), progress))
            }
        }
    }
}

fn form(part: &Part, index: usize, slot: &str, progress: &Progress) -> Markup {
    let tries = progress.tries(slot);
    let right = tries.iter().copied().find(|answer| part.check(answer) == Mark::Right);
    // A right answer closes a field, but a figure can still be moved.
    let shown = match &part.input {
        Input::Moved(_) => progress.draft(slot).or(right),
        Input::Goal(task) if !task.is_typed() => progress.draft(slot).or(right),
        _ => right.or(progress.draft(slot)),
    };
    // Feedback belongs to the answer that is showing, and not to one since changed.
    let mark = shown
        .map(str::trim)
        .filter(|answer| tries.contains(answer))
        .map(|answer| part.check(answer));
    let outcome = match mark {
        Some(Mark::Right) => "right",
        Some(Mark::Wrong(_)) => "wrong",
        _ => "open",
    };
    let ask = format!("ask-{slot}");
    let field = html! {
        input type="text" name="answer" aria-labelledby=(ask) value=(shown.unwrap_or_default()) readonly[right.is_some()]
            maxlength=(LONGEST_TEXT) autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="done";
    };
    html! {
        form.part data-do="check" data-part=(index) data-slot=(slot) data-outcome=(outcome) {
            p.ask id=(ask) { (prose(&part.ask)) }
            @match &part.input {
                Input::Number => (field),
                Input::Goal(task) => {
                    // It is written once, so that nothing interrupts the hand that works it.
                    @let left = shown.filter(|_| !task.is_typed()).map(|answer| ("data-left".into(), link::write(&task.for_student(Some(answer))) + "\n"));
                    div.handled data-keep=(task.figure_name()) { (figure(&[task.for_student(None), Vec::from_iter(left)].concat())) }
                    @if let Some(givens) = task.givens() { p.givens { (givens) } }
                    @if task.is_typed() { (field) }
                }
                Input::Choice(options) => div.options role="radiogroup" aria-labelledby=(ask) {
                    @for &option in options {
                        @let is_chosen = shown == Some(option);
                        label { input type="radio" name="answer" value=(option) checked[is_chosen] disabled[right.is_some() && !is_chosen]; (option) }
                    }
                },
                Input::Moved(handle) => div.handled data-key=(handle.key) {
                    (figure(&as_left(handle, shown)))
                },
            }
            button aria-disabled=[(outcome == "right").then_some("true")] { "Check" }
            p.feedback aria-live="polite" {
                @match &mark {
                    Some(Mark::Right) => b { "Right." },
                    Some(Mark::Wrong(reply)) => { b { "Not yet." } " " (prose(reply)) },
                    Some(Mark::Unread(message)) => (message),
                    None => {},
                }
            }
        }
    }
}

/// The handle's scene, with the thing to move where the student left it.
fn as_left(handle: &Handle, answer: Option<&str>) -> Vec<Setting> {
    let mut settings = link::read(&handle.scene);
    if let Some(answer) = answer {
        settings.retain(|setting| setting.0 != handle.key);
        settings.push((handle.key.into(), answer.into()));
    }
    settings
}

fn working(question: &Question) -> Markup {
    html! { @for stage in &question.solution { p { (prose(stage)) } } }
}

pub fn solution(question: &Question) -> Markup {
    html! {
        section.solution aria-label="Worked solution" {
            div.working { span.kicker { "Worked solution" } (working(question)) }
            (figure(&link::read(&question.scene)))
        }
    }
}

/// With room to write, or with the answers and the working.
pub fn on_paper(question: &Question, is_key: bool) -> Markup {
    html! {
        li {
            p { (given(question)) }
            ol.asks {
                @for part in &question.parts {
                    li {
                        span {
                            @match &part.input {
                                Input::Number => (prose(&part.ask)),
                                Input::Choice(options) => { (prose(&part.ask)) " " small { (options.join(" · ")) } },
                                Input::Moved(handle) => (prose(handle.on_paper)),
                                Input::Goal(task) => { (prose(&part.ask)) " " small { @if let Some(givens) = task.givens() { (givens) " " } "Its figure is in the homework’s link." } },
                            }
                        }
                        b.blank { @if is_key { (written_answer(part)) } }
                    }
                }
            }
            @if is_key { div.working { (working(question)) } }
        }
    }
}

fn written_answer(part: &Part) -> String {
    let numbers = || {
        let numbers = part.answer.split(',').filter_map(|number| number.parse().ok());
        numbers.map(|number| math::number::significant(number, 6)).collect::<Vec<_>>().join(", ")
    };
    match &part.input {
        Input::Goal(task) if !task.is_typed() => "See below".into(),
        Input::Number | Input::Goal(_) => numbers(),
        Input::Choice(_) => part.answer.clone(),
        Input::Moved(_) => format!("For example, {}", numbers()),
    }
}

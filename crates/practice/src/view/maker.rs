//! Making a scene a question: its form, and the question itself for the teacher to solve.

use super::card::card;
use super::heading;
use crate::homework::LONGEST_TEXT;
use crate::kinds::Posed;
use crate::own::LONGEST_PROMPT;
use crate::own::draft::{self, Draft, field, field_name};
use crate::own::givens::is_workable;
use crate::own::goals::Target;
use crate::own::quantities::{STEPS, quantities};
use crate::own::task::Task;
use crate::progress::Progress;
use figure::latex;
use maud::{Markup, html};
use std::rc::Rc;

/// `sheet` holds the question, where the form makes one.
pub fn screen(
    draft: &Draft,
    task: &Result<Rc<Task>, String>,
    sheet: &[Posed],
    progress: &Progress,
) -> Markup {
    let finished =
        task.as_ref().map_err(|reason| &**reason).and_then(|task| draft::finished(task, progress));
    html! {
        (heading("", "Make a question", "Write a prompt, pick a goal, and solve it once as your students will."))
        (form(draft, progress))
        div { @for posed in sheet { (card(posed, 0, "As students will see it", progress)) } }
        p.total role="status" {
            @match &finished {
                Ok(own) => { "It can be done. Students will be asked: " (own.task.ask()) },
                Err(lack) => (lack),
            }
        }
        div.actions { button.primary type="button" data-do="add-question" aria-disabled=[finished.is_err().then_some("true")] { "Add to the homework" } }
        p.aside { "For another formula, other data or more steps, " a href={ "lab.html#" (draft.scene()) } { "change the scene in the lab" } ". This tab keeps what you wrote here." }
    }
}

fn form(draft: &Draft, progress: &Progress) -> Markup {
    let (goal, prompt, quantity) =
        (draft.goal(progress), field(progress, "prompt").unwrap_or(""), draft.quantity(progress));
    let is_typed = matches!(goal.target, Target::Steps(_));
    let number = match goal.target {
        Target::Number(label) | Target::Period(label) => Some(label),
        Target::Steps(label) => Some(label).filter(|_| quantity.contains(STEPS)),
        Target::Found => None,
    };
    let menu = |label: &str, name: &str, options: Vec<(String, String)>, chosen: &str| {
        html! {
            label { (label) select name=(name) data-value=(chosen) {
                @for (value, words) in options { option value=(value) selected[value == chosen] { (words) } }
            } }
        }
    };
    let goals = draft.goals().iter().map(|it| (it.name.into(), it.label.into())).collect();
    let (target, tick) = (
        field_name(goal, "target"),
        |name: &str, label: &str, is_ticked: bool| {
            html! { label { input type="checkbox" name=(field_name(goal, name)) checked[is_ticked]; (label) } }
        },
    );
    html! {
        form.card.fields data-do="make" {
            label { "Prompt" textarea name="prompt" rows="2" maxlength=(LONGEST_PROMPT) placeholder="Words, with $LaTeX$ if you like" { (prompt) } }
            p.notice role="alert" { (latex::within_text(prompt).1.unwrap_or_default()) }
            div.beside {
                (menu("Goal", "goal", goals, goal.name))
                // Each goal has fields of its own, which must not show what was typed for another.
                div data-keep={ (goal.name) (number.unwrap_or("")) } {
                    @if let Some(label) = number {
                        label { (label) input type="text" name=(target) value=(field(progress, &target).unwrap_or("")) placeholder=[is_typed.then_some("1")] maxlength=(LONGEST_TEXT) autocomplete="off"; }
                    }
                }
            }
            fieldset data-keep=(goal.name) {
                @if is_typed {
                    @let options = quantities(&draft.figure).into_iter().map(|(name, words)| (name, words.replace(STEPS, "n"))).collect();
                    (menu("Quantity", "quantity", options, &quantity))
                } @else {
                    legend { "Students may change these. All else is locked." }
                    div.options { @for (freedom, is_free) in draft.freedoms(progress) { (tick(freedom.name, freedom.label, is_free)) } }
                }
                @if is_typed && !is_workable(&draft.figure) {
                    p.aside { "This scene has random draws or many rows, so nobody could work the number out. Students must find it in the figure: check that it is there." }
                } @else {
                    div.options { (tick("blind", "Keep the outcome out of the figure", draft.is_blind(progress))) }
                }
            }
        }
    }
}

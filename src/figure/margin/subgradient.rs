//! Subgradient descent on the soft margin: its moving line, beside the exact one.

use super::{along_level, draw_level};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Shelf};
use crate::figure::{Figure, widgets};
use crate::paint::Tone;
use math::number::{short, significant};
use maud::{Markup, html};
use models::scaling::Scaling;
use models::svm::{Fit, Line, subgradient};
use optim::{Method, Run, Schedule};
use std::rc::Rc;

pub const SUBGRADIENT: Instrument = Instrument {
    name: "subgradient",
    switch: Some((Shelf::Run, "Descent")),
    needs: Needs::Classes,
    place: Place::Main,
    markup,
    layers: &[("plane", draw)],
    ..BLANK
};

/// Steps times points. A run past this is cut short, so that the slider keeps up.
pub const MOST_WORK: usize = 4_000_000;

fn steps(figure: &Figure) -> usize {
    figure.scene.steps.min(MOST_WORK / figure.classes().points.len().max(1))
}

/// The run starts from the reader's line.
pub fn run(figure: &Figure) -> Rc<Run> {
    let (scene, c) = (&figure.scene, figure.price().unwrap_or(1.0));
    let (start, steps) = (scene.classifier.scaled_line(), steps(figure));
    let key = [c, scene.rate.get(), steps as f64, f64::from(scene.schedule as u8)];
    figure.remember(SUBGRADIENT.name, &[&start.numbers(), &key], &|| {
        subgradient::run(figure.classes(), c, start, &Method { steps, ..scene.method() })
    })
}

/// The least value of the objective.
pub fn lowest(figure: &Figure) -> Option<f64> {
    Some(figure.fit(figure.price()).as_ref().as_ref().ok().and_then(Fit::solution)?.objective)
}

/// What the run has done, and then what to expect of it or to change.
fn status(figure: &Figure) -> (Tone, String) {
    let (run, steps, scene) = (run(figure), steps(figure), &figure.scene);
    let least = match &*figure.fit(figure.price()) {
        Err(reason) => return (Tone::Muted, reason.clone()),
        Ok(fit) => fit.solution().map_or(0.0, |solution| solution.objective),
    };
    // A step is w ← (1 − α)w plus a bounded pull from the points.
    let magnifies = |step| scene.schedule.rate(scene.rate.get(), step, steps) > 2.0;
    const MAGNIFIES: &str = "At a rate above 2 each step magnifies w, so lower the rate.";
    let Some(last) = run.values.get(steps) else {
        let Some(step) = run.values.len().checked_sub(1) else {
            return (
                Tone::Warning,
                "The objective overflows at the start. Rescale the line.".into(),
            );
        };
        let cause = if magnifies(0) { MAGNIFIES } else { "Lower the rate, or rescale the points." };
        return (Tone::Warning, format!("Descent overflowed after step {step}. {cause}"));
    };
    let (first_gap, gap) = (run.values[0] - least, (last - least).max(0.0));
    let (tone, outlook) = match scene.schedule {
        _ if gap > first_gap && magnifies(steps.saturating_sub(1)) => (Tone::Warning, MAGNIFIES),
        _ if gap > first_gap => (Tone::Warning, "That is worse than the start: try a lower rate."),
        Schedule::None | Schedule::Backtracking => {
            (Tone::Gold, "A constant rate can keep hopping across the kinks.")
        }
        Schedule::Sqrt => (Tone::Theory, "With this decay the gap tends to zero."),
        Schedule::Square | Schedule::Cosine => {
            (Tone::Warning, "These rates have a finite sum, so the run can stall.")
        }
    };
    let crawls = steps > 0 && gap > first_gap / 2.0 && gap <= first_gap;
    let hint = match crawls && figure.is_lab && scene.study().scaling == Scaling::Raw {
        true => " If a higher rate only hops, try standardised features.",
        false => "",
    };
    let (gap, least) = (significant(gap, 2), short(least));
    let standing =
        format!("After {steps} steps the objective is {gap} above its least value, {least}.");
    (tone, format!("{standing} {outlook}{hint}"))
}

fn markup(figure: &Figure) -> Markup {
    let (run, decay, (tone, status)) = (run(figure), figure.scene.schedule, status(figure));
    html! {
        div.row role="group" aria-label="Decay of the rate" {
            span.note { "Rate at step t" }
            @for (choice, name, label) in Schedule::ALL.into_iter().take(3) { (widgets::choice(label, "schedule", name, decay == choice)) }
        }
        p role="status" aria-live="off" class=(tone.class()) { span { (status) } }
        @if let Some(at) = run.iterates.get(figure.progress() as usize) {
            (widgets::readings(&[("Descent's line", Tone::Accent, figure.equation(Line::of(at)))]))
        }
    }
}

fn draw(figure: &Figure, board: &mut Board) {
    let (run, step) = (run(figure), figure.progress() as usize);
    let line = |step: usize| {
        run.iterates.get(step).map(|at| Line::of(at)).filter(|line| line.w.length() > 0.0)
    };
    // Earlier lines are kept at the steps 0, 1, 2, 4, 8, …, since the early ones move most.
    for earlier in (0..step).filter(|&it| it == 0 || it.is_power_of_two()).filter_map(line) {
        draw_level(board, earlier, 0.0, Tone::Accent.faded(0.25).pen(1.0));
    }
    for (step, text, width) in [(step, format!("step {step}"), 2.2), (0, "start".into(), 0.6)] {
        if let Some(line) = line(step) {
            draw_level(board, line, 0.0, Tone::Accent.pen(width));
            if let Some(at) = along_level(board, line, 0.0, 0.1) {
                let side = board.view.heading(line.w);
                board.label(at, side, &text, Tone::Accent);
            }
        }
    }
}

//! Subgradient descent on the soft margin: its moving line, beside the exact one.

use super::best::equation_of;
use super::drawing::{along_level, draw_level};
use super::plane::PLANE;
use super::problem::{classes, price, solved};
use super::{Classification, ON_LINES, classifier};
use crate::dataset::data_settings;
use crate::descent::{
    Launcher, Runs, per_objective, rate_symbol, run, run_stop, setup, steps_drawn,
};
use crate::rules::SCHEDULE;
use figure::prelude::*;
use models::scaling::Scaling;
use models::svm::{Fit, Line, subgradient};
use optim::{Method, Schedule};
use std::rc::Rc;

pub static SUBGRADIENT: Instrument = Instrument {
    name: "subgradient",
    is_outcome: true,
    switch: Some((Shelf::Run, "Descent", "Subgradient steps towards the best line")),
    markup,
    layers: &[(&PLANE, draw)],
    ..ON_LINES
};

/// How the run stands, in a sentence.
pub static PROGRESS: Instrument = Instrument {
    name: "progress",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&SUBGRADIENT),
    place: Place::Verdict,
    markup: |figure| {
        let (tone, status) = status(figure);
        html! { p role="status" aria-live="off" aria-busy=[run_stop(figure).err().map(|_| true)] class=(tone.class()) { span { (status) } } }
    },
    ..ON_LINES
};

/// Steps times points. A run past this is cut short, so that the slider keeps up.
const MOST_WORK: usize = 4_000_000;

pub fn allowed_steps(figure: &Figure) -> usize {
    setup(figure).steps.min(MOST_WORK / classes(figure).points.len().max(1))
}

impl Runs for Classification {
    fn has_run(&self, figure: &Figure) -> bool {
        figure.shows(&SUBGRADIENT)
    }

    /// The run starts from the reader's line.
    fn launcher(&self, figure: &Figure) -> Rc<Launcher> {
        let (c, line) = (price(figure).unwrap_or(1.0), classifier(figure).scaled_line());
        let steps = allowed_steps(figure);
        per_objective(figure, (c, line, steps), &|| {
            let classes = self.training.clone();
            Launcher::new(move |_, method| {
                subgradient::runner(&classes, c, line, &Method { steps, ..method.clone() })
            })
        })
    }

    fn floor(&self, figure: &Figure) -> Option<(f64, f64)> {
        let least = solved(figure).as_ref().as_ref().ok().and_then(Fit::solution)?.objective;
        Some((least, 1e-12 * least))
    }

    fn columns(&self, _: &Scene) -> String {
        "w1,w2,b,objective".into()
    }
}

/// What the run has done, and then what to expect of it or to change.
fn status(figure: &Figure) -> (Tone, String) {
    let (run, steps, scene) = (run(figure), allowed_steps(figure), &figure.scene);
    if let Err(progress) = run_stop(figure) {
        return (Tone::Muted, progress);
    }
    let least = match &*solved(figure) {
        Err(reason) => return (Tone::Muted, reason.clone()),
        Ok(fit) => fit.solution().map_or(0.0, |solution| solution.objective),
    };
    // A step is w ← (1 − α)w plus a bounded pull from the points.
    let magnifies = |step| setup(scene).schedule.rate(setup(scene).rate.get(), step, steps) > 2.0;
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
    let (tone, outlook) = match setup(scene).schedule {
        _ if gap > first_gap && magnifies(steps.saturating_sub(1)) => (Tone::Warning, MAGNIFIES),
        _ if gap > first_gap => (Tone::Warning, "That is worse than the start: try a lower rate."),
        Schedule::None | Schedule::Backtracking(_) | Schedule::Exact => {
            (Tone::Gold, "A constant rate can keep hopping across the kinks.")
        }
        Schedule::Typed(_) => {
            (Tone::Muted, "The gap tends to zero if the rates do, and have no finite sum.")
        }
        Schedule::Sqrt => (Tone::Theory, "With this decay the gap tends to zero."),
        Schedule::Square | Schedule::Cosine => {
            (Tone::Warning, "These rates have a finite sum, so the run can stall.")
        }
    };
    let crawls = steps > 0 && gap > first_gap / 2.0 && gap <= first_gap;
    let hint = match crawls && figure.is_lab() && data_settings(scene).scaling == Scaling::Raw {
        true => " If a higher rate only hops, try standardised features.",
        false => "",
    };
    let (gap, least) = (significant(gap, 2), short(least));
    let standing =
        format!("After {steps} steps the objective is {gap} above its least value, {least}.");
    (tone, format!("{standing} {outlook}{hint}"))
}

fn markup(figure: &Figure) -> Markup {
    let (run, schedule) = (run(figure), &setup(figure).schedule);
    html! {
        div.row role="group" aria-label="Decay of the rate" {
            span.note { "Rate at step t" }
            @for (choice, name, _) in Schedule::ALL.into_iter().take(3) { (figure.choice(&choice.label(rate_symbol(figure)), &SCHEDULE, name, *schedule == choice)) }
        }
        @if let Some(at) = run.iterates.get(steps_drawn(figure) as usize) {
            (widgets::readings(&[("Descent's line", Tone::Accent, equation_of(figure, Line::of(at)))]))
        }
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (run, step) = (run(figure), steps_drawn(figure) as usize);
    let line = |step: usize| {
        run.iterates.get(step).map(|at| Line::of(at)).filter(|line| line.w.length() > 0.0)
    };
    // Earlier lines are kept at the steps 0, 1, 2, 4, 8, …, since the early ones move most.
    for earlier in (0..step).filter(|&it| it == 0 || it.is_power_of_two()).filter_map(line) {
        draw_level(overlay, earlier, 0.0, Tone::Accent.faded(0.25).pen(1.0));
    }
    for (step, text, width) in [(step, format!("step {step}"), 2.2), (0, "start".into(), 0.6)] {
        if let Some(line) = line(step) {
            draw_level(overlay, line, 0.0, Tone::Accent.pen(width));
            if let Some(at) = along_level(overlay, line, 0.0, 0.1) {
                let side = overlay.view.heading(line.w);
                overlay.label(at, side, &text, Tone::Accent);
            }
        }
    }
}

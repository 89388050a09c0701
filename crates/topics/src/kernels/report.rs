//! What was found, in words and numbers.

use super::bars::BARS;
use super::boundary::BOUNDARY;
use super::choice::{Family, choice};
use super::fit::{shown, verdict};
use super::fitted::{Fitted, slack};
use super::smo::{self, SMO};
use super::trial::Verdict;
use crate::svm::{
    BEST, ON_CLASSES, SLACK, SUBGRADIENT, classes, classification, classifier, legend,
};
use figure::prelude::*;
use models::svm::kernel::TOLERANCE;

pub static OUTCOME: Instrument = Instrument {
    name: "outcome",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&BOUNDARY),
    place: Place::Verdict,
    markup: |figure| {
        let (tone, head, rest) = sentence(figure);
        let is_busy = verdict(figure).is_none().then_some(true);
        html! { p role="status" aria-live="off" aria-busy=[is_busy] class=(tone.class()) { b { (head) } span { (rest) } } }
    },
    ..ON_CLASSES
};

pub static VALUES: Instrument = Instrument {
    name: "values",
    presence: Presence::Usual,
    applies: |figure| knows_multipliers(figure) && !figure.shows(&BARS),
    place: Place::Verdict,
    markup: readings,
    ..ON_CLASSES
};

/// A figure about a line has no word of the dual, outside the lab.
fn knows_multipliers(figure: &Figure) -> bool {
    let is_exact = figure.has_panel() && figure.shows(&BEST) && !figure.shows(&SUBGRADIENT);
    figure.shows(&BOUNDARY) || is_exact
}

fn readings(figure: &Figure) -> Markup {
    html! {
        // An empty line keeps its room while there is no answer.
        p.note {
            @if let Some(it) = shown(figure) {
                "Primal " b.curve { (short(it.primal)) } ", dual " b.gold { (short(it.dual)) } ", gap " b { (significant(it.gap, 2)) }
            } @else { "\u{a0}" }
        }
        @if !figure.shows(&BEST) { (legend(figure)) }
    }
}

fn sentence(figure: &Figure) -> (Tone, String, String) {
    let plain = |tone, head: &str, rest: &str| (tone, head.into(), rest.into());
    let has_optimum = !matches!(verdict(figure), Some(Verdict::Inseparable));
    if let Some(fitted) = shown(figure).filter(|_| figure.shows(&BARS) && has_optimum) {
        return on_the_way(figure, &fitted);
    }
    match verdict(figure) {
        _ if !super::lift::has_cut(figure) => {
            plain(Tone::Muted, "", "Raise the points, and the best plane will be looked for.")
        }
        None => plain(Tone::Muted, "Solving. ", "You can go on changing the figure meanwhile."),
        Some(Verdict::Refused(reason)) => plain(Tone::Muted, "", &reason),
        Some(Verdict::Inseparable) => {
            plain(Tone::Warning, "Not separable. ", &no_hard_margin(figure))
        }
        Some(Verdict::Unfinished(fitted, reason)) if fitted.is_constant() => {
            plain(Tone::Warning, "Not solved. ", reason)
        }
        Some(Verdict::Unfinished(_, reason)) => (
            Tone::Warning,
            "Not solved. ".into(),
            format!("{reason} The plot shows the best that it found."),
        ),
        Some(Verdict::Solved(fitted)) if fitted.is_constant() => plain(
            Tone::Warning,
            "No boundary. ",
            "The best w is zero, or too near it to tell, so every point gets the same score.",
        ),
        Some(Verdict::Solved(fitted)) => {
            (Tone::Theory, "Solved. ".into(), mistakes(figure, &fitted))
        }
    }
}

fn no_hard_margin(figure: &Figure) -> String {
    let cause = match choice(figure).family {
        Family::Linear => "No line has every point on its own side",
        Family::Gaussian => "Two points of different classes are in the same place",
        _ => "No boundary of this kernel has every point on its own side",
    };
    let remedy = match figure.shows(&SLACK) {
        true => " Choose Soft.",
        false if figure.has_panel() => " Switch on Soft margin, and choose Soft.",
        false => "",
    };
    format!("{cause}, so there is no hard margin.{remedy}")
}

fn mistakes(figure: &Figure, fitted: &Fitted) -> String {
    let (count, wrong) = (fitted.margins.len(), fitted.wrong(classes(figure)));
    let held_out = classification(figure).map_or(0, |rows| rows.test.points.len());
    let tally = match fitted.held_out_wrong.filter(|_| held_out > 0) {
        Some(missed) => {
            format!("{wrong} of {count} in training, and {missed} of {held_out} held out (hollow)")
        }
        None => format!("{wrong} of {count}"),
    };
    format!(
        "Wrong: {tally}. Support vectors: {}.{}",
        fitted.support().len(),
        unequal_units(figure).unwrap_or("")
    )
}

/// Where the reader has the control for them.
fn unequal_units(figure: &Figure) -> Option<&'static str> {
    let [across, up] = classification(figure)?.bounds.map(|[least, greatest]| greatest - least);
    let is_unequal = across.min(up) > 0.0 && across.max(up) > 20.0 * across.min(up);
    (is_unequal && figure.has_panel() && choice(figure).family != Family::Linear).then_some(
        " One feature spreads far wider than the other, and rules the kernel. Try Standardised.",
    )
}

/// Of multipliers that need not be the best.
fn on_the_way(
    figure: &Figure,
    Fitted { primal, dual, gap, .. }: &Fitted,
) -> (Tone, String, String) {
    let (low, high) = (short(*dual), short(*primal));
    let (tone, head, rest) = match *gap {
        gap if gap <= TOLERANCE * dual => (
            Tone::Theory,
            "The gap has closed. ".into(),
            format!("Both values are {low}, so that is the optimum."),
        ),
        f64::INFINITY => (
            Tone::Gold,
            "No primal value. ".into(),
            "This w does not separate the classes, as a hard margin must.".into(),
        ),
        gap => {
            let scaled = if classifier(figure).c.is_none() {
                " of w rescaled to meet the hard margin"
            } else {
                ""
            };
            let rest = format!(
                "The optimum lies between the dual value, {low}, and the primal value{scaled}, {high}."
            );
            (Tone::Gold, format!("The gap is {}. ", significant(gap, 3)), rest)
        }
    };
    (tone, head, if figure.shows(&SMO) { smo::account(figure) } else { rest })
}

pub fn headings(figure: &Figure) -> &'static [&'static str] {
    if knows_multipliers(figure) { &["Multiplier", "Margin", "Slack"] } else { &[] }
}

pub fn cells(figure: &Figure, index: usize) -> Vec<String> {
    let numbers = shown(figure)
        .map(|it| [it.multipliers[index], it.margins[index], slack(it.margins[index])]);
    numbers.map_or(vec!["none".into(); 3], |numbers| numbers.map(short).to_vec())
}

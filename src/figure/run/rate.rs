//! The learning rate: a slider whose track shows what each rate does, and a field.

use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::{Figure, widgets};
use analysis::verdict::thresholds;
use analysis::zones::{Band, Zone, Zones};
use math::geometry::{round_step, snap};
use math::number::{exact, round_to, short};
use maud::{Markup, html};
use optim::Rate;
use std::cell::RefCell;
use std::rc::Rc;

pub const RATE: Instrument = Instrument {
    name: "rate",
    presence: Presence::WithPath,
    needs: Needs::Run,
    place: Place::Main,
    markup,
    actions: &[
        ("slide-rate", |figure, _, value| slide(figure, value.parse().unwrap_or(f64::NAN))),
        ("nudge-rate", |figure, _, value| nudge(figure, value.parse().unwrap_or(0.0))),
    ],
    work: |figure| match &mut *track(figure).borrow_mut() {
        // Each move of the start would undo this work.
        Some((zones, is_done)) if !*is_done && !figure.is_start_moving => {
            *is_done = zones.refine(figure.scene.objective());
            true
        }
        _ => false,
    },
    ..BLANK
};

/// The zones, and whether they are as sharp as they get. None where there are no verdicts to give.
fn track(figure: &Figure) -> Rc<RefCell<Option<(Zones, bool)>>> {
    let (scene, start) = (&figure.scene, figure.scene.start);
    let zones = || {
        (if figure.is_plain() {
            Some(Zones::new(scene.objective(), start, figure.scene.top_rate()))
        } else {
            Zones::under(scene.objective(), start, &scene.method(), figure.scene.top_rate())
        })
        .filter(|_| has_verdicts(figure))
    };
    figure.remember(
        RATE.name,
        &[
            &start,
            &[figure.scene.top_rate(), f64::from(has_verdicts(figure))],
            &figure.method_key(),
        ],
        &|| RefCell::new(zones().map(|zones| (zones, false))),
    )
}

fn has_verdicts(figure: &Figure) -> bool {
    !figure.scene.is_classifier() && figure.scene.batch().is_none() && !figure.hides_verdict()
}

/// 1/β and 2/β, where the objective is a convex quadratic and they are on the slider.
fn marks(figure: &Figure) -> Vec<f64> {
    let marks = thresholds(figure.scene.objective()).into_iter().flatten();
    marks
        .filter(|&rate| {
            rate <= figure.scene.top_rate() && has_verdicts(figure) && figure.is_plain()
        })
        .collect()
}

fn set(figure: &mut Figure, rate: f64) {
    if let Ok(rate) = Rate::new(rate.min(figure.scene.top_rate())) {
        figure.scene.choose_rate(rate);
        figure.playing = None;
    }
}

/// A drag gives a round rate, or a mark where it comes close to one.
pub fn slide(figure: &mut Figure, raw: f64) {
    let step = round_step(figure.scene.top_rate() / 300.0);
    let is_round = raw > 0.0 && round_to(raw, 4) == raw;
    let mark =
        marks(figure).into_iter().find(|mark| (mark - raw).abs() < 0.003 * figure.scene.top_rate());
    set(figure, if is_round { raw } else { mark.unwrap_or(snap(raw, step).max(step)) });
}

/// An arrow key moves by round steps, and stops at any mark on the way.
fn nudge(figure: &mut Figure, steps: f64) {
    let (rate, step) = (figure.scene.rate.get(), round_step(figure.scene.top_rate() / 150.0));
    let target = snap(rate + (steps - 0.49 * steps.signum()) * step, step);
    let mut passed = marks(figure).into_iter().filter(|mark| (mark - rate) * (target - mark) > 0.0);
    let stop = if steps > 0.0 { passed.next() } else { passed.next_back() };
    set(figure, stop.unwrap_or(if target > 0.0 { target } else { rate.min(step) }));
}

pub fn zone_name(zone: Zone) -> &'static str {
    match zone {
        Zone::Direct => "direct",
        Zone::Overshooting => "overshooting",
        Zone::Oscillating => "oscillating",
        Zone::Diverging => "diverging",
        Zone::Undefined => "undefined",
        Zone::Unknown => "unknown",
    }
}

fn markup(figure: &Figure) -> Markup {
    let (rate, top) = (figure.scene.rate.get(), figure.scene.top_rate());
    let percent = |rate: f64| format!("{:.2}%", 100.0 * rate / top);
    let bands = match &*track(figure).borrow() {
        Some((zones, _)) if zones.is_sketched() => zones.bands(),
        _ => Vec::new(),
    };
    let width = |band: &Band| band.to - band.from;
    // Each zone is named once, over its widest band, if that has room for the word.
    let is_named = |band: &&Band| {
        width(band) / top > 0.016 * zone_name(band.zone).len() as f64
            && bands.iter().all(|other| other.zone != band.zone || width(other) <= width(band))
    };
    let marks = marks(figure);
    let has_room = marks.first().is_some_and(|first| first / top > 0.2);
    html! {
        div.row {
            span.title { "Learning rate " var.accent { "α" } }
            (widgets::field("Learning rate value", "rate", &exact(rate)))
            span.marks {
                @for (index, &mark) in marks.iter().enumerate() {
                    (widgets::choice(&format!("{}/β = {}", index + 1, short(mark)), "rate", &exact(mark), mark == rate))
                }
            }
        }
        div.track {
            svg aria-hidden="true" {
                @if bands.is_empty() { rect width="100%" y="20" height="4" {} }
                @for band in &bands {
                    rect class=(zone_name(band.zone)) x=(percent(band.from)) width=(percent(width(band))) y="18" height="8" {}
                }
                @for band in bands.iter().filter(is_named) {
                    text class=(zone_name(band.zone)) x=(percent(band.from.midpoint(band.to))) y="47" { (zone_name(band.zone)) }
                }
                @for (index, &mark) in marks.iter().enumerate() {
                    line x1=(percent(mark)) x2=(percent(mark)) y1="13" y2="31" {}
                    @if has_room { text x=(percent(mark)) y="8" { (index + 1) "/β" } }
                }
                text x="0" y="8" { "0" }
                @if marks.iter().all(|mark| mark / top < 0.88) { text.end x="100%" dx="8" y="8" { (short(top)) } }
            }
            input type="range" data-do="slide-rate" data-nudge="nudge-rate" aria-label="Learning rate"
                min="0" max=(exact(top)) step="any" value=(exact(rate))
                aria-valuetext={ (short(rate)) @if has_verdicts(figure) { ", " (zone_name(figure.verdict().outcome.zone())) } };
        }
    }
}

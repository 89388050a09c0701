//! The learning rate: a slider whose track shows what each rate does, and a field.

use super::track::Track;
pub use super::track::zone_name;
use super::verdict::hides_verdict;
use crate::descent::playback::set_playing;
use crate::descent::runs;
use crate::descent::setup::method_at_any_rate;
use crate::descent::{
    ON_RUN, is_plain, method, objective, per_objective, rate_symbol, setup, setup_mut, top_rate,
    verdict,
};
use analysis::verdict::thresholds;
use analysis::zones::Zones;
use figure::prelude::*;
use optim::Rate;
use std::rc::Rc;

pub static RATE: Instrument = Instrument {
    name: "rate",
    place: Place::Steering,
    markup,
    locked_by: Some(&setup::RATE),
    verbs: &[&SLIDE, &STEP_BY_KEY],
    work: |figure| track(figure).refine(figure),
    ..ON_RUN
};

/// Names the slider's borders by β. A lesson hides this until it has explained the symbol.
pub static BETA: Instrument = Instrument { name: "beta", ..PART };

static SLIDE: Verb = Verb::new("slide-rate", |figure, _, value| {
    slide(figure, number::read(value).unwrap_or(f64::NAN))
});
static STEP_BY_KEY: Verb =
    Verb::new("step-rate", |figure, _, value| step_by(figure, number::read(value).unwrap_or(0.0)));

fn track(figure: &Figure) -> Rc<Track> {
    let (start, top) = (setup(figure).start, top_rate(figure));
    per_objective(figure, (start, top, has_verdicts(figure), method_at_any_rate(figure)), &|| {
        Track::new(
            has_verdicts(figure)
                .then(|| Zones::under(objective(figure), start, &method(figure), top))
                .flatten(),
        )
    })
}

pub fn has_verdicts(figure: &Figure) -> bool {
    runs(figure).is_ordinary(figure) && !hides_verdict(figure)
}

/// 1/β and 2/β, where the objective is a convex quadratic and they are on the slider.
fn marks(figure: &Figure) -> Vec<f64> {
    let marks = thresholds(objective(figure)).filter(|_| has_verdicts(figure) && is_plain(figure));
    marks.into_iter().flatten().filter(|&rate| rate <= top_rate(figure)).collect()
}

fn set(figure: &mut Figure, rate: f64) {
    if let Ok(rate) = Rate::new(rate.min(top_rate(figure))) {
        setup_mut(figure).choose_rate(rate);
        set_playing(figure, None);
    }
}

/// A drag gives a round rate, or a mark where it comes close to one.
pub fn slide(figure: &mut Figure, raw: f64) {
    let step = round_step(top_rate(figure) / 300.0);
    let is_round = !figure.is_touched && raw > 0.0 && round_to(raw, 4) == raw;
    // About ten pixels for a finger on a phone, and two for a mouse.
    let reach = top_rate(figure) * if figure.is_touched { 0.03 } else { 0.004 };
    let near = marks(figure).into_iter().filter(|mark| (mark - raw).abs() < reach);
    let mark = near.min_by(|a, b| (a - raw).abs().total_cmp(&(b - raw).abs()));
    set(figure, if is_round { raw } else { mark.unwrap_or(snap(raw, step).max(step)) });
}

/// An arrow key moves by round steps, and stops at any mark on the way.
fn step_by(figure: &mut Figure, steps: f64) {
    let (rate, step) = (setup(figure).rate.get(), round_step(top_rate(figure) / 150.0));
    let target = snap(rate + (steps - 0.49 * steps.signum()) * step, step);
    let mut passed = marks(figure).into_iter().filter(|mark| (mark - rate) * (target - mark) > 0.0);
    let stop = if steps > 0.0 { passed.next() } else { passed.next_back() };
    set(figure, stop.unwrap_or(if target > 0.0 { target } else { rate.min(step) }));
}

fn markup(figure: &Figure) -> Markup {
    let (rate, top) = (setup(figure).rate.get(), top_rate(figure));
    let percent = |rate: f64| format!("{:.2}%", 100.0 * rate / top);
    let (marks, has_beta) = (marks(figure), figure.shows(&BETA));
    let has_room = marks.first().is_some_and(|first| first / top > 0.2);
    html! {
            div.row.setting {
                span.title { "Learning rate " var.accent { (rate_symbol(figure)) } }
                (figure.field("Learning rate value", &setup::RATE, &exact(rate)))
                span.marks {
                    @for (index, &mark) in marks.iter().enumerate().filter(|_| has_beta) {
                        (figure.choice(&format!("{}/β = {}", index + 1, short(mark)), &setup::RATE, &exact(mark), mark == rate))
                    }
                }
            }
            div.track {
                svg aria-hidden="true" {
                    (track(figure).markup(top))

    @for (index, &mark) in marks.iter().enumerate() {
                        line x1=(percent(mark)) x2=(percent(mark)) y1="13" y2="31" {}
                        @if has_room { text x=(percent(mark)) y="8" { @if has_beta { (index + 1) "/β" } @else { (short(mark)) } } }
                    }
                    text x="0" y="8" { "0" }
                    @if marks.iter().all(|mark| mark / top < 0.88) { text.end x="100%" dx="8" y="8" { (short(top)) } }
                }
                input type="range" data-do=(SLIDE.name) data-arrows=(STEP_BY_KEY.name) aria-label="Learning rate"
                    min="0" max=(exact(top)) step="any" value=(exact(rate))
                    aria-valuetext={ (short(rate)) @if has_verdicts(figure) { ", " (zone_name(verdict(figure).outcome.zone())) } };
            }
        }
}

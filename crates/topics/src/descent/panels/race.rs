//! Runs that the reader has pinned, racing the present one.

use super::loss::{Heights, LOSS, paces};
use super::standings::Standings;
use crate::descent::pins::{Chance, MAX_PINS, Pin};
use crate::descent::plots::path::{draw_trail, trail};
use crate::descent::{
    CURVE, MAP, ON_RULES, cursor, has_landscape, method, pins, rate_symbol, run, setup, setup_mut,
};
use figure::legend::{Entry, Swatch};
use figure::prelude::*;
use optim::{Method, Run, Schedule, Stop};
use std::rc::Rc;

pub static RACE: Instrument = Instrument {
    name: "pins",
    is_listed: true,
    is_outcome: true,
    switch: Some((Shelf::Run, "Race", "Pin runs, and compare them with this one")),
    presence: Presence::When(|scene| !setup(scene).pins.is_empty()),
    markup,
    locked_by: Some(&pins::PINS),
    layers: &[(&CURVE, draw_paths), (&MAP, draw_paths), (&LOSS, draw_losses)],
    verbs: &[&PIN, &UNPIN],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(pinned_legend),
    ],
    ..ON_RULES
};

/// The table and its buttons, which a lesson may hide and keep the paths.
pub static STANDINGS: Instrument = Instrument { name: "standings", ..PART };

static PIN: Verb = Verb::new("pin", |figure, keeps_start, _| pin(figure, keeps_start == 1));
static UNPIN: Verb = Verb::new("unpin", |figure, index, _| unpin(figure, index));

const STYLES: [(Tone, Shape, &str); MAX_PINS] = [
    (Tone::Theory, Shape::Square, "■"),
    (Tone::Violet, Shape::Diamond, "◆"),
    (Tone::Gold, Shape::TriangleUp, "▲"),
    (Tone::Warning, Shape::TriangleDown, "▼"),
    (Tone::Curve, Shape::Circle, "●"),
];

pub struct Entrant {
    pub method: Method,
    /// Where it has a start of its own.
    pub start: Option<Point>,
    /// Its place in the race. The present run is 0.
    nth: usize,
    pub run: Rc<Run>,
    /// None until the run has ended.
    pub stop: Option<Stop>,
}

/// The present run, and then each pinned one if the race is on show.
pub fn entrants(figure: &Figure) -> Vec<Entrant> {
    let pins = setup(figure).pins.iter().filter(|_| figure.shows(&RACE));
    let all =
        [(method(figure), None)].into_iter().chain(pins.map(|it| (it.method(figure), it.start)));
    let entrant = |(nth, (method, start))| {
        let progress = crate::descent::run::progress(figure, nth);
        let progress = progress.borrow();
        Entrant { method, start, nth, run: progress.shown.clone(), stop: progress.stop }
    };
    all.enumerate().map(entrant).collect()
}

/// Each pinned run, with its colour, its shape and the symbol of that.
pub fn pinned(figure: &Figure) -> impl Iterator<Item = (Entrant, (Tone, Shape, &'static str))> {
    entrants(figure).into_iter().skip(1).zip(STYLES)
}

/// The scene of each entrant, with its own batch size and the like.
pub fn scenes(figure: &Figure) -> Vec<Scene> {
    let pins = setup(figure).pins.iter().filter(|_| figure.shows(&RACE));
    [figure.scene.clone()].into_iter().chain(pins.map(|pin| pin.scene(figure))).collect()
}

/// Its rate, and whatever else tells it from the other runs.
pub fn name(figure: &Figure, Entrant { method, start, nth, .. }: &Entrant) -> String {
    let (present, rule) = (setup(figure), &method.rule);
    let rules =
        || present.pins.iter().filter_map(|pin| Some(&pin.rule.as_ref()?.0)).chain([&present.rule]);
    let mut name = match rules().any(|other| other != rule) {
        true => format!(
            "{} {}",
            rule.label().trim_end_matches(" descent").trim_end_matches(" rule"),
            short(method.rate.get())
        ),
        false => format!("{} = {}", rate_symbol(figure), short(method.rate.get())),
    };
    if rule.is_own() && rules().any(|other| other.is_own() && other.text() != rule.text()) {
        name += &if *nth == 0 { ", present text".into() } else { format!(", pin {nth}") };
    }
    if !rule.is_direct() {
        let kin = || rules().filter(|other| other.text() == rule.text());
        for (index, (symbol, value)) in rule.symbols().iter().zip(rule.values()).enumerate() {
            if kin().any(|other| other.values()[index] != value) {
                name += &format!(", {symbol} = {}", significant(value, 4));
            }
        }
    }
    if !matches!(method.schedule, Schedule::None) {
        name += &format!(", {}", method.schedule.label(rate_symbol(figure)));
    }
    if let Some(chance) = figure.offer::<Chance>() {
        let all = Vec::from_iter(scenes(figure).iter().map(chance.words));
        for (index, words) in all[*nth].iter().enumerate() {
            if !words.is_empty() && all.iter().any(|other| other[index] != *words) {
                name += &format!(", {words}");
            }
        }
    }
    name + &start.map_or(String::new(), |at| format!(" from {}", number::point(&at)))
}

fn pin(figure: &mut Figure, keeps_start: bool) {
    let setup::Setup { rate, rule, schedule, start, pins, .. } = setup(figure).clone();
    let own = figure
        .offer::<Chance>()
        .filter(|_| figure.is_lab())
        .map_or(Vec::new(), |chance| (chance.settings)(figure));
    let pin = Pin {
        rate,
        rule: figure.is_lab().then_some((rule, schedule)),
        start: keeps_start.then_some(start),
        own,
    };
    if pins.len() == MAX_PINS {
        figure.notify(&RACE, "Six runs is the most. Unpin one first.");
    } else if !pins.contains(&pin) {
        setup_mut(figure).pins.push(pin);
        if let Err((_, limit)) = setup::check_work(figure) {
            setup_mut(figure).pins.pop();
            figure.notify(&RACE, &format!("{limit} Lower the steps to pin this run."));
        }
    }
}

fn unpin(figure: &mut Figure, index: usize) {
    let pins = &mut setup_mut(figure).pins;
    pins.drain(index.min(pins.len())..(index + 1).min(pins.len()));
    // A race that only its pins called for stays, so that another run can be pinned.
    if !figure.shows(&RACE) {
        RACE.toggle(figure);
    }
}

fn markup(figure: &Figure) -> Markup {
    if !figure.shows(&STANDINGS) {
        return html! {};
    }
    let all = entrants(figure);
    let key: Vec<Same<Run>> = all.iter().map(|it| Same(it.run.clone())).collect();
    let standings = figure.remember(key, &|| Standings::of(figure, &all));
    let results = |index: usize| {
        html! {
            td { (standings.results[index]) }
            td { (all[index].run.values.get(setup(figure).steps).map_or(if all[index].stop.is_some() { "none" } else { "…" }.into(), |&loss| significant(loss, 3))) }
        }
    };
    let near =
        standings.near.map_or("close to".into(), |near| format!("within {} of", short(near)));
    let (rule, result) = match has_landscape(figure) {
        true => (
            format!("A run finishes when it stays {near} the point that it is heading for."),
            "Steps to finish",
        ),
        false => (String::new(), "Steps taken"),
    };
    html! {
        table.race {
            thead { tr { @for heading in ["Run", result, "Last loss"] { th scope="col" { (heading) } } td {} } }
            tbody {
                tr {
                    th.accent scope="row" { "● " (name(figure, &all[0])) }
                    (results(0))
                    td {}
                }
                @for (index, (pinned, (tone, _, symbol))) in pinned(figure).enumerate() {
                    tr {
                        th class=(tone.class()) scope="row" { (symbol) " " (name(figure, &pinned)) }
                        (results(index + 1))
                        td { (figure.icon(&format!("Unpin {}", name(figure, &pinned)), &UNPIN.at(index), widgets::CROSS, true)) }
                    }
                }
            }
        }
        div.row {
            (figure.button(if figure.is_lab() { "Pin this run" } else { "Pin this rate" }, &PIN, ""))
            @if figure.is_lab() && has_landscape(figure) { (figure.button("Pin it with its start", &PIN.at(1), "")) }
        }
        (widgets::note(figure.notice(&RACE).unwrap_or(&rule)))
    }
}

fn draw_paths(figure: &Figure, overlay: &mut Overlay) {
    let progress = cursor(figure).unwrap_or(setup(figure).steps as f64);
    let rival = trail(&run(figure), progress).pop();
    for (pinned, (tone, shape, _)) in pinned(figure) {
        let points = trail(&pinned.run, progress);
        draw_trail(overlay, &points, tone, shape);
        // A run is named at its head, unless the present run's head is there too.
        let apart = |a: Xy, b: Xy| (overlay.view.to_pixel(a) - overlay.view.to_pixel(b)).length();
        let head = points.last().copied().filter(|&head| {
            overlay.view.contains(head) && rival.is_none_or(|rival| apart(head, rival) > 16.0)
        });
        if let Some(at) = head.or(points.iter().copied().find(|&at| apart(at, points[0]) > 45.0)) {
            overlay.symbol(at, shape, if head.is_some() { 5.0 } else { 3.2 }, tone);
            overlay.label(at, xy(0.0, 1.0), &name(figure, &pinned), tone);
        }
    }
}

fn draw_losses(figure: &Figure, overlay: &mut Overlay) {
    let (heights, paces) = (Heights::of(figure), paces(figure));
    for (index, (pinned, (tone, ..))) in pinned(figure).enumerate() {
        // Dashes let two runs with the same losses both show.
        let pace = paces.get(index + 1).copied().unwrap_or(1.0);
        let count = pinned.run.values.len().min(2 + (overlay.view.x.high() / pace) as usize);
        let pen = if count > 100 { tone.pen(1.1) } else { tone.pen(2.2).dashed() };
        heights.draw_at(pace, overlay, &pinned.run.values[..count], count, pen);
        let losses = pinned.run.values.iter().take(1 + count * (6 - index) / 10);
        let mut points =
            losses.enumerate().map(|(step, &loss)| heights.point(pace * step as f64, loss));
        if let Some(at) = points.rfind(|&at| overlay.view.contains(at)) {
            let name = name(figure, &pinned);
            overlay.label(
                at,
                xy(0.4, -1.0),
                name.strip_prefix(rate_symbol(figure)).map_or(&name, |rest| &rest[3..]),
                tone,
            );
        }
    }
}

pub fn present_legend(figure: &Figure) -> Vec<Entry> {
    let is_named = crate::descent::problem(figure).takes_rules();
    let words = if is_named { name(figure, &entrants(figure)[0]) } else { "the run".into() };
    vec![(Swatch::Symbol(Shape::Circle), Tone::Accent, words)]
}

fn pinned_legend(figure: &Figure) -> Vec<Entry> {
    pinned(figure)
        .map(|(run, (tone, shape, _))| (Swatch::Symbol(shape), tone, name(figure, &run)))
        .collect()
}

/// For a plot that draws the pinned runs by itself.
pub fn whole_legend(figure: &Figure) -> Vec<Entry> {
    [present_legend(figure), pinned_legend(figure)].concat()
}

//! Runs that the reader has pinned, racing the present one.

mod finish;

use super::loss::Heights;
use super::path::{draw_trail, trail};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Presence, Shelf};
use crate::figure::{Figure, widgets};
use crate::paint::{Shape, Tone};
use crate::scene::pins::{MAX_PINS, Pin};
use finish::Standings;
use math::geometry::{Xy, xy};
use math::number::{self, short, significant};
use maud::{Markup, html};
use optim::{Method, Run, Schedule};
use std::rc::Rc;

pub const PINS: Instrument = Instrument {
    name: "pins",
    switch: Some((Shelf::Run, "Race")),
    presence: Presence::When(|scene| !scene.pins.is_empty()),
    markup,
    layers: &[("curve", draw_paths), ("map", draw_paths), ("loss", draw_losses)],
    actions: &[
        ("pin", |figure, keeps_start, _| pin(figure, keeps_start == 1)),
        ("unpin", |figure, index, _| unpin(figure, index)),
    ],
    ..BLANK
};

pub const STYLES: [(Tone, Shape, &str); MAX_PINS] = [
    (Tone::Theory, Shape::Square, "■"),
    (Tone::Violet, Shape::Diamond, "◆"),
    (Tone::Gold, Shape::TriangleUp, "▲"),
    (Tone::Warning, Shape::TriangleDown, "▼"),
    (Tone::Curve, Shape::Circle, "●"),
];

pub struct Pinned {
    name: String,
    method: Method,
    pub run: Run,
}

/// A rule's settings, as its update writes them.
const SYMBOLS: [(&str, &str); 5] =
    [("momentum", "μ"), ("decay", "ρ"), ("beta1", "β₁"), ("beta2", "β₂"), ("eps", "ε")];

/// Its rate, and whatever else tells it from the other runs.
fn name(figure: &Figure, method: &Method) -> String {
    let (scene, rule) = (&figure.scene, method.rule);
    let rules = || scene.pins.iter().map(|pin| pin.method(scene).rule).chain([scene.rule]);
    let has_rivals = rules().any(|other| other != rule);
    let label = if has_rivals { rule.label().trim_end_matches(" descent") } else { "α =" };
    let mut name = format!("{label} {}", short(method.rate.get()));
    for setting @ (key, value) in rule.settings() {
        if rules().any(|other| other.name() == rule.name() && !other.settings().contains(&setting))
        {
            let symbol = SYMBOLS.iter().find(|it| it.0 == key).map_or(key, |it| it.1);
            name += &format!(", {symbol} = {}", significant(value, 6));
        }
    }
    if method.decay != Schedule::None {
        name += &format!(", {}", Schedule::ALL[method.decay as usize].2);
    }
    name
}

/// The numbers that the pinned runs and their names depend on.
fn key(figure: &Figure) -> Vec<f64> {
    let scene = &figure.scene;
    let of_pin = |pin: &Pin| {
        let run = figure.key_of(pin.start.unwrap_or(scene.start), &pin.method(scene));
        run.into_iter().chain([f64::from(pin.start.is_some())])
    };
    scene.pins.iter().flat_map(of_pin).chain(figure.method_key()).collect()
}

pub fn runs(figure: &Figure) -> Rc<Vec<Pinned>> {
    let scene = &figure.scene;
    if !figure.shows(&PINS) {
        return figure.remember(PINS.name, &[], &Vec::new);
    }
    let pinned = |pin: &Pin| {
        let method = pin.method(scene);
        let from = pin.start.map_or(String::new(), |at| format!(" from {}", number::point(&at)));
        let run = figure.run_of(pin.start.unwrap_or(scene.start), &method);
        Pinned { name: name(figure, &method) + &from, method, run }
    };
    figure.remember(PINS.name, &[&key(figure)], &|| scene.pins.iter().map(pinned).collect())
}

fn pin(figure: &mut Figure, keeps_start: bool) {
    let scene = &mut figure.scene;
    let rule = figure.is_lab.then_some((scene.rule, scene.schedule));
    let pin = Pin { rate: scene.rate, rule, start: keeps_start.then_some(scene.start) };
    if scene.pins.len() == MAX_PINS {
        figure.notice = Some((PINS.name, "Six runs is the most. Unpin one first.".into()));
    } else if !scene.pins.contains(&pin) {
        scene.pins.push(pin);
        if let Err((_, limit)) = scene.check_work() {
            scene.pins.pop();
            figure.notice = Some((PINS.name, format!("{limit} Lower the steps to pin this run.")));
        }
    }
}

fn unpin(figure: &mut Figure, index: usize) {
    let pins = &mut figure.scene.pins;
    pins.drain(index.min(pins.len())..(index + 1).min(pins.len()));
    // A race that only its pins called for stays, so that another run can be pinned.
    if !figure.shows(&PINS) {
        figure.switch(&PINS);
    }
}

fn markup(figure: &Figure) -> Markup {
    let (scene, run, pinned) = (&figure.scene, figure.run(), runs(figure));
    let others = pinned.iter().map(|it| (&it.run, it.method));
    let all: Vec<(&Run, Method)> = [(&*run, scene.method())].into_iter().chain(others).collect();
    let standings = figure
        .remember(PINS.name, &[&key(figure), &figure.run_key()], &|| Standings::of(figure, &all));
    let results = |index: usize| {
        html! {
            td { (standings.results[index]) }
            td { (all[index].0.values.get(scene.steps).map_or("none".into(), |&loss| significant(loss, 3))) }
        }
    };
    let near =
        standings.near.map_or("close to".into(), |near| format!("within {} of", short(near)));
    let rule = format!("A run finishes when it stays {near} the point that it is heading for.");
    html! {
        table.race {
            thead { tr { @for heading in ["Run", "Steps to finish", "Last loss"] { th scope="col" { (heading) } } td {} } }
            tbody {
                tr {
                    th.accent scope="row" { "● " (name(figure, &scene.method())) }
                    (results(0))
                    td {}
                }
                @for (index, (pinned, (tone, _, symbol))) in pinned.iter().zip(STYLES).enumerate() {
                    tr {
                        th class=(tone.class()) scope="row" { (symbol) " " (pinned.name) }
                        (results(index + 1))
                        td { (widgets::icon(&format!("Unpin {}", pinned.name), &format!("unpin.{index}"), widgets::CROSS, true)) }
                    }
                }
            }
        }
        div.row {
            (widgets::button(if figure.is_lab { "Pin this run" } else { "Pin this rate" }, "pin", ""))
            @if figure.is_lab { (widgets::button("Pin it with its start", "pin.1", "")) }
        }
        (widgets::note(figure.notice_from(PINS.name).unwrap_or(&rule)))
    }
}

fn draw_paths(figure: &Figure, board: &mut Board) {
    let progress = figure.cursor().unwrap_or(figure.scene.steps as f64);
    let rival = trail(figure, &figure.run(), progress).pop();
    for (pinned, (tone, shape, _)) in runs(figure).iter().zip(STYLES) {
        let points = trail(figure, &pinned.run, progress);
        draw_trail(board, &points, tone, shape);
        // A run is named at its head, unless the present run's head is there too.
        let apart = |a: Xy, b: Xy| (board.view.to_pixel(a) - board.view.to_pixel(b)).length();
        let head = points.last().copied().filter(|&head| {
            board.view.contains(head) && rival.is_none_or(|rival| apart(head, rival) > 16.0)
        });
        if let Some(at) = head.or(points.iter().copied().find(|&at| apart(at, points[0]) > 45.0)) {
            board.symbol(at, shape, if head.is_some() { 5.0 } else { 3.2 }, tone);
            board.label(at, xy(0.0, 1.0), &pinned.name, tone);
        }
    }
}

fn draw_losses(figure: &Figure, board: &mut Board) {
    let heights = Heights::of(figure);
    for (index, (pinned, (tone, ..))) in runs(figure).iter().zip(STYLES).enumerate() {
        // Dashes let two runs with the same losses both show.
        let pen =
            if pinned.run.values.len() > 100 { tone.pen(1.1) } else { tone.pen(2.2).dashed() };
        heights.draw(board, &pinned.run, usize::MAX, pen);
        let losses = pinned.run.values.iter().take(1 + pinned.run.values.len() * (6 - index) / 10);
        let mut points = losses.enumerate().map(|(step, &loss)| heights.point(step as f64, loss));
        if let Some(at) = points.rfind(|&at| board.view.contains(at)) {
            board.label(at, xy(0.4, -1.0), pinned.name.trim_start_matches("α = "), tone);
        }
    }
}

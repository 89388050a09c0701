//! Runs at rates that the reader has pinned, beside the present one.

use super::loss::Heights;
use super::path::{draw_trail, trail};
use super::rate::zone_name;
use crate::descent::{Rate, Run, Verdict, Zone};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Shelf};
use crate::figure::{Figure, widgets};
use crate::geometry::xy;
use crate::number::short;
use crate::paint::{Shape, Tone};
use crate::scene::MAX_PINS;
use maud::{Markup, html};
use std::rc::Rc;

pub const PINS: Instrument = Instrument {
    name: "pins",
    switch: Some((Shelf::Run, "Pinned rates")),
    markup,
    layers: &[("curve", draw_paths), ("map", draw_paths), ("loss", draw_losses)],
    actions: &[
        ("pin", |figure, _, _| pin(figure)),
        ("unpin", |figure, index, _| {
            let pins = &mut figure.scene.pins;
            pins.drain(index.min(pins.len())..(index + 1).min(pins.len()));
        }),
    ],
    ..BLANK
};

pub const STYLES: [(Tone, Shape, &str); MAX_PINS] = [
    (Tone::Theory, Shape::Square, "■"),
    (Tone::Violet, Shape::Diamond, "◆"),
    (Tone::Gold, Shape::TriangleUp, "▲"),
    (Tone::Warning, Shape::TriangleDown, "▼"),
    (Tone::Ink, Shape::Circle, "●"),
];

pub struct Pinned {
    rate: Rate,
    zone: Zone,
    pub run: Run,
}

pub fn rates(figure: &Figure) -> Vec<f64> {
    figure.scene.pins.iter().filter(|_| figure.has(&PINS)).map(|rate| rate.get()).collect()
}

pub fn runs(figure: &Figure) -> Rc<Vec<Pinned>> {
    let (scene, rates) = (&figure.scene, rates(figure));
    let (objective, start) = (scene.objective(), scene.start);
    figure.remember(PINS.name, &[&start, &[scene.steps as f64], &rates], &|| {
        let pinned = |&rate: &Rate| Pinned {
            rate,
            zone: Verdict::of(objective, start, rate).outcome.zone(),
            run: Run::new(objective, start, rate, scene.steps),
        };
        scene.pins[..rates.len()].iter().map(pinned).collect()
    })
}

/// With every pin in use, the oldest gives way.
fn pin(figure: &mut Figure) {
    let (rate, pins) = (figure.scene.rate, &mut figure.scene.pins);
    if !pins.contains(&rate) {
        pins.drain(..(pins.len() + 1).saturating_sub(MAX_PINS));
        pins.push(rate);
    }
}

fn markup(figure: &Figure) -> Markup {
    html! {
        div.row {
            span.title { "Pinned rates" }
            (widgets::button(&format!("Pin α = {}", short(figure.scene.rate.get())), "pin", ""))
        }
        ul.pins {
            @for (index, (pinned, (tone, _, symbol))) in runs(figure).iter().zip(STYLES).enumerate() {
                @let rate = short(pinned.rate.get());
                li {
                    b class=(tone.class()) { (symbol) " " (rate) }
                    span { (zone_name(pinned.zone)) }
                    span { "ends at " (figure.letter()) " = " (crate::number::significant(*pinned.run.values.last().unwrap_or(&f64::NAN), 3)) }
                    (widgets::icon(&format!("Unpin {rate}"), &format!("unpin.{index}"), widgets::CROSS, true))
                }
            }
        }
    }
}

fn draw_paths(figure: &Figure, board: &mut Board) {
    let progress = figure.cursor().unwrap_or(figure.scene.steps as f64);
    for (pinned, (tone, shape, _)) in runs(figure).iter().zip(STYLES) {
        let points = trail(figure, &pinned.run, progress);
        draw_trail(board, &points, tone, shape);
        if let Some(&first) = points.get(1) {
            board.label(first, xy(0.0, 1.0), &format!("α = {}", short(pinned.rate.get())), tone);
        }
    }
}

fn draw_losses(figure: &Figure, board: &mut Board) {
    let heights = Heights::of(figure);
    for (index, (pinned, (tone, ..))) in runs(figure).iter().zip(STYLES).enumerate() {
        // Dashes let two runs with the same losses both show.
        let pen = if index % 2 == 0 { tone.pen(1.4) } else { tone.pen(2.2).dashed() };
        heights.draw(board, &pinned.run, usize::MAX, pen);
        let step = pinned.run.values.len() * (8 - index) / 10;
        if let Some(&loss) = pinned.run.values.get(step) {
            board.label(
                heights.point(step as f64, loss),
                xy(0.4, -1.0),
                &short(pinned.rate.get()),
                tone,
            );
        }
    }
}

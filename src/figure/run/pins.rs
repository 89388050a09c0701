//! Runs that the reader has pinned, racing the present one.

use super::loss::Heights;
use super::path::{draw_trail, trail};
use crate::descent::{Method, Run, Schedule};
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Presence, Shelf};
use crate::figure::{Figure, widgets};
use crate::geometry::{Xy, xy};
use crate::landscape::curvature::PointKind;
use crate::number::{self, short, significant};
use crate::paint::{Shape, Tone};
use crate::scene::pins::{MAX_PINS, Pin};
use maud::{Markup, html};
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

/// A run has finished once its slope stays under this share of the slope at its start.
const TOLERANCE: f64 = 0.001;

pub struct Pinned {
    name: String,
    finish: Option<usize>,
    pub run: Run,
}

fn name(figure: &Figure, method: &Method) -> String {
    let has_rivals =
        figure.scene.pins.iter().any(|pin| pin.method(&figure.scene).rule != figure.scene.rule);
    let rule = if has_rivals { method.rule.label().trim_end_matches(" descent") } else { "α =" };
    let schedule = Schedule::ALL[method.decay as usize].2;
    format!(
        "{rule} {}{}",
        short(method.rate.get()),
        if method.decay == Schedule::None { String::new() } else { format!(", {schedule}") }
    )
}

pub fn runs(figure: &Figure) -> Rc<Vec<Pinned>> {
    let scene = &figure.scene;
    if !figure.has(&PINS) {
        return figure.remember(PINS.name, &[], &Vec::new);
    }
    let plan = |pin: &Pin| (pin.start.unwrap_or(scene.start), pin.method(scene));
    let keys: Vec<f64> = scene
        .pins
        .iter()
        .map(plan)
        .flat_map(|(start, method)| figure.key_of(start, &method))
        .collect();
    figure.remember(PINS.name, &[&keys, &figure.method_key()], &|| {
        let pinned = |(start, method)| {
            let run = figure.run_of(start, &method);
            Pinned {
                name: name(figure, &method),
                finish: run.steps_to_tolerance(scene.objective(), TOLERANCE),
                run,
            }
        };
        scene.pins.iter().map(plan).map(pinned).collect()
    })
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
    if !figure.has(&PINS) {
        figure.switch(&PINS);
    }
}

/// The slope fades at any stationary point, so the quickest run may not have won.
fn false_finish(figure: &Figure, run: &Run) -> &'static str {
    match run.iterates.last().map(|at| PointKind::at(figure.scene.objective(), at)) {
        Some(PointKind::Maximum) => ", at a maximum",
        Some(PointKind::Saddle) => ", at a saddle",
        _ => "",
    }
}

fn markup(figure: &Figure) -> Markup {
    let (scene, run) = (&figure.scene, figure.run());
    let results = |run: &Run, finish: Option<usize>| {
        html! {
            td { (finish.map_or("not yet".into(), |steps| format!("{steps}{}", false_finish(figure, run)))) }
            td { (if run.values.len() > scene.steps { significant(run.values[scene.steps], 3) } else { "none".into() }) }
        }
    };
    html! {
        table.race {
            thead { tr { @for heading in ["Run", "Steps to finish", "Last loss"] { th scope="col" { (heading) } } td {} } }
            tbody {
                tr {
                    th.accent scope="row" { "● " (name(figure, &scene.method())) }
                    (results(&run, *figure.remember(PINS.name, &[&figure.run_key()], &|| run.steps_to_tolerance(scene.objective(), TOLERANCE))))
                    td {}
                }
                @for (index, (pinned, (tone, _, symbol))) in runs(figure).iter().zip(STYLES).enumerate() {
                    tr {
                        th class=(tone.class()) scope="row" {
                            (symbol) " " (pinned.name)
                            @if let Some(start) = scene.pins[index].start { " from " (number::point(&start)) }
                        }
                        (results(&pinned.run, pinned.finish))
                        td { (widgets::icon(&format!("Unpin {}", pinned.name), &format!("unpin.{index}"), widgets::CROSS, true)) }
                    }
                }
            }
        }
        div.row {
            (widgets::button(if figure.is_lab { "Pin this run" } else { "Pin this rate" }, "pin", ""))
            @if figure.is_lab { (widgets::button("Pin it with its start", "pin.1", "")) }
        }
        (widgets::note(figure.notice_from(PINS.name).unwrap_or("A run finishes when its slope stays under a thousandth of the slope at its start.")))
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
        let step = pinned.run.values.len() * (6 - index) / 10;
        if let Some(&loss) = pinned.run.values.get(step) {
            board.label(
                heights.point(step as f64, loss),
                xy(0.4, -1.0),
                pinned.name.trim_start_matches("α = "),
                tone,
            );
        }
    }
}

//! Zoom and pan for the main plot, and the ways back: undo, and reset for the view or the scene.

use crate::figure::instrument::{BLANK, Instrument, Needs, Place, Presence};
use crate::figure::{Figure, widgets};
use crate::scene::framing;
use math::geometry::Xy;
use maud::{Markup, html};

pub const TOOLS: Instrument = Instrument {
    name: "tools",
    presence: Presence::Usual,
    needs: Needs::Nothing,
    place: Place::Head,
    markup,
    actions: &[
        ("zoom-in", |figure, _, _| zoom(figure, 1.5)),
        ("zoom-out", |figure, _, _| zoom(figure, 1.0 / 1.5)),
        ("reset-view", |figure, _, _| reset(figure)),
        ("reset", |figure, _, _| figure.open_scene(&figure.own.clone())),
        ("undo", |figure, _, _| figure.travel(-1)),
        ("redo", |figure, _, _| figure.travel(1)),
    ],
    ..BLANK
};

const PAN: &str = "pan";

impl Figure {
    /// Whether a drag on a plot moves its view.
    pub fn is_panning(&self) -> bool {
        self.unfolded.iter().any(|name| name == PAN)
    }
}

fn zoom(figure: &mut Figure, magnification: f64) {
    let main = figure.instruments().find(|instrument| instrument.place == Place::Stage);
    if let Some((view, reframe)) =
        main.and_then(|it| figure.view(it).zip(it.plot.as_ref()?.reframe))
    {
        reframe(&mut figure.scene, view.moved(view.size * 0.5, magnification, Xy::default()));
    }
}

fn reset(figure: &mut Figure) {
    figure.scene.go_home();
    let (window, start) = (figure.visible_window(), figure.scene.start);
    if !figure.scene.is_classifier()
        && !window.iter().zip(start.iter()).all(|(range, &at)| range.contains(at))
    {
        figure.scene.window = framing::window(&figure.scene);
    }
}

fn markup(figure: &Figure) -> Markup {
    const ARROWS: &str = "M8 2v12M2 8h12M6.3 3.7 8 2l1.7 1.7m-3.4 8.6L8 14l1.7-1.7M3.7 6.3 2 8l1.7 1.7m8.6-3.4L14 8l-1.7 1.7";
    html! {
        button.icon type="button" data-do="fold" value=(PAN) aria-label="Pan" title="Pan (or hold Shift and drag)"
            aria-pressed=(if figure.is_panning() { "true" } else { "false" }) {
            svg viewBox="0 0 16 16" aria-hidden="true" { path d=(ARROWS) {} }
        }
        (widgets::icon("Zoom out", "zoom-out", "M3.5 8h9", true))
        (widgets::icon("Zoom in", "zoom-in", "M3.5 8h9M8 3.5v9", true))
        (widgets::icon("Reset view", "reset-view", "M3 6V3h3m4 0h3v3m0 4v3h-3m-4 0H3v-3", true))
        @if !figure.is_lab {
            (widgets::undo(figure))
            (widgets::icon("Reset", "reset", "M3.2 9a5 5 0 1 0 1.3-4.6L3 6m0-3.2V6h3.2", true))
        }
        @if !figure.is_lab && figure.slide().is_none() { (super::export::tool(figure)) }
    }
}

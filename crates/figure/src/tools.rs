//! Zoom and pan for the main plot, and the ways back: undo, and reset for the view or the scene.

use crate::layout::ENLARGE;
use crate::widgets::{self, FOLD, PAGE};
use crate::{BLANK, Figure, Instrument, Order, Place, Presence, Role, Verb};
use math::geometry::Xy;
use maud::{Markup, html};

pub static TOOLS: Instrument = Instrument {
    name: "tools",
    presence: Presence::Usual,
    place: Place::Head,
    markup,
    verbs: &[
        &ZOOM_IN,
        &ZOOM_OUT,
        &RESET_VIEW,
        &RESET,
        &UNDO,
        &REDO,
        &SWITCH,
        &FOLD,
        &PAGE,
        &ENLARGE,
    ],
    ..BLANK
};

/// The lab has these in its own bar.
pub static WAYS_BACK: Instrument = Instrument {
    name: "ways-back",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&TOOLS) && figure.role == Role::Inline,
    place: Place::Foot,
    order: Order::Last,
    markup: |figure| html! { @for tool in figure.offers::<Tool>() { (tool.0(figure)) } (ways_back(figure)) },
    ..BLANK
};

static ZOOM_IN: Verb = Verb::new("zoom-in", |figure, _, _| zoom(figure, 1.5));
static ZOOM_OUT: Verb = Verb::new("zoom-out", |figure, _, _| zoom(figure, 1.0 / 1.5));
pub static RESET_VIEW: Verb = Verb::new("reset-view", |figure, _, _| {
    figure.offers::<ResetView>().iter().for_each(|reset| reset.0(figure))
});
static RESET: Verb =
    Verb::new("reset", |figure, _, _| figure.open_scene(&figure.reset_settings.clone()));
pub static UNDO: Verb = Verb::new("undo", |figure, _, _| figure.move_in_history(-1));
pub static REDO: Verb = Verb::new("redo", |figure, _, _| figure.move_in_history(1));
/// Shows or hides the instrument that its value names.
pub static SWITCH: Verb = Verb::new("switch", |figure, _, name| {
    figure.instrument(name).into_iter().for_each(|instrument| instrument.toggle(figure))
});

/// Offered by a topic whose plots can be panned: takes them back to their first view.
pub struct ResetView(pub fn(&mut Figure));
/// Offered by an instrument that adds a button to the tools.
pub struct Tool(pub fn(&Figure) -> Markup);

const PAN: &str = "pan";

impl Figure {
    /// Whether a drag on a plot moves its view.
    pub fn is_panning(&self) -> bool {
        self.is_unfolded(PAN)
    }
}

fn zoom(figure: &mut Figure, magnification: f64) {
    let mut plots = figure.placed();
    plots.retain(|instrument| instrument.plot.is_some());
    let main = plots.iter().find(|it| it.place == Place::Stage).or(plots.first());
    if let Some((view, reframe)) = main.and_then(|it| figure.view(it).zip(it.plot?.reframe)) {
        reframe(figure, view.moved(view.size * 0.5, magnification, Xy::default()));
    }
}

pub fn undo_button(figure: &Figure) -> Markup {
    figure.icon("Undo", &UNDO, "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7", figure.can_undo())
}

fn ways_back(figure: &Figure) -> Markup {
    html! { (undo_button(figure)) button.quiet type="button" data-do=(RESET.name) { "Reset" } }
}

fn markup(figure: &Figure) -> Markup {
    const ARROWS: &str = "M8 2v12M2 8h12M6.3 3.7 8 2l1.7 1.7m-3.4 8.6L8 14l1.7-1.7M3.7 6.3 2 8l1.7 1.7m8.6-3.4L14 8l-1.7 1.7";
    html! {
        button.icon type="button" data-do=(FOLD.name) value=(PAN) aria-label="Pan"
            title="Pan (or hold Shift and drag)" aria-pressed=(figure.is_panning()) { (widgets::glyph(ARROWS)) }
        (figure.icon("Zoom out", &ZOOM_OUT, "M3.5 8h9", true))
        (figure.icon("Zoom in", &ZOOM_IN, "M3.5 8h9M8 3.5v9", true))
        (figure.icon("Reset view", &RESET_VIEW, "M3 6V3h3m4 0h3v3m0 4v3h-3m-4 0H3v-3", true))
        @if figure.role == Role::Slide { (ways_back(figure)) }
    }
}

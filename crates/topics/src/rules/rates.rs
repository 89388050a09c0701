//! The schedule: the rate at each step, above the loss.

use crate::descent::{ON_RUN, cursor, method, rate_symbol, setup};
use figure::prelude::*;

pub static RATES_BY_STEP: Instrument = Instrument {
    name: "schedule",
    is_outcome: true,
    switch: Some((Shelf::Run, "Schedule", "The rate at each step")),
    presence: Presence::OnRequest,
    class: Some("charted"),
    applies: |figure| !method(figure).searches(),
    markup: |figure| {
        let rates = rates(figure);
        let ends = [rates[0], rates[rates.len() - 1]].map(|at| short(at.y));
        html! {
            (widgets::title("Rate at each step"))
            (widgets::plot(&format!("The rate at each step, from {} to {}", ends[0], ends[1]), false))
        }
    },
    plot: Some(Plot::framed_by(view)),
    layers: &[(&RATES_BY_STEP, draw)],
    ..ON_RUN
};

const SAMPLES: usize = 400;

/// Each rate stands at the iterate that it leaves.
fn rates(figure: &Figure) -> Vec<Xy> {
    let method = method(figure);
    let steps = (0..method.steps.max(1)).step_by(1 + method.steps / SAMPLES);
    steps.map(|step| xy(step as f64, method.rate_at(step))).collect()
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let y = Range::holding(rates(figure).iter().map(|at| at.y).chain([0.0])).padded(0.08, 0.2);
    axes::with_gutter(
        Viewport { x: Range::repaired(0.0, setup(figure).steps.max(1) as f64), y, size },
        Scale::Plain,
    )
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    axes::vertical(overlay, "", Scale::Plain, true);
    axes::horizontal(overlay, "step", Scale::Whole);
    let rates = rates(figure);
    let feet = [xy(rates[rates.len() - 1].x, 0.0), xy(0.0, 0.0)];
    overlay.area(&[&rates[..], &feet].concat(), Tone::Accent.faded(0.12));
    overlay.line(&rates, Tone::Accent.pen(1.6));
    let step = cursor(figure).map_or(rates[rates.len() - 1].x, f64::floor);
    let head = xy(step, method(figure).rate_at(step as usize));
    overlay.symbol(head, Shape::Circle, 3.5, Tone::Accent);
    overlay.label(
        head,
        xy(0.3, -1.0),
        &format!("{} = {}", rate_symbol(figure), significant(head.y, 3)),
        Tone::Accent,
    );
}

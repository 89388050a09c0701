//! The error's factor along each eigenvector, against the rate.

use super::laws::{best_rate, factor, factor_along, linear};
use crate::descent::panels::rate;
use crate::descent::{ON_LANDSCAPE, bowl, rate_symbol, top_rate};
use crate::shape::eigen::EIGEN_TONES;
use figure::prelude::*;
use optim::Rate;

pub static FACTORS: Instrument = Instrument {
    name: "factors",
    switch: Some((
        Shelf::Theory,
        "Factors by rate",
        "What a step leaves of each direction’s error, at every rate",
    )),
    applies: |figure| linear(figure).is_some(),
    is_outcome: true,
    place: Place::Twin,
    markup: |_| {
        html! {
            (widgets::title("What a step leaves of the error"))
            (widgets::plot("The size of the error’s factor along each eigenvector, against the learning rate", true))
        }
    },
    plot: Some(Plot { press: |_, _| Some(DRAG), ..Plot::framed_by(view) }),
    layers: &[(&FACTORS, draw)],
    ..ON_LANDSCAPE
};

const DRAG: Drag = Drag::or_tap(|figure, _, to| rate::slide(figure, to.x));

fn view(figure: &Figure, size: Xy) -> Viewport {
    axes::with_gutter(
        Viewport {
            x: Range::repaired(0.0, top_rate(figure)),
            y: Range::repaired(-0.04, 1.3),
            size,
        },
        Scale::Plain,
    )
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (view, top) = (overlay.view, top_rate(figure));
    overlay
        .area(&[xy(0.0, 1.0), xy(top, 1.0), xy(top, 2.0), xy(0.0, 2.0)], Tone::Warning.faded(0.08));
    axes::plain(overlay, [rate_symbol(figure), ""], true);
    let Some((method, bowl)) = linear(figure).zip(bowl(figure)) else { return };
    let (extremes, eigenvalues) = (bowl.extremes(), &bowl.curvature.eigenvalues);
    let at = |rate: f64, curvature| {
        Rate::new(rate).map_or(f64::NAN, |rate| factor_along(&method.with_rate(rate), curvature))
    };
    for (index, &lambda) in eigenvalues.iter().enumerate() {
        // With the corner at 1/λ, which samples would cut.
        let rates = math::order::sorted(&Vec::from_iter(
            (0..=200)
                .map(|part| top * (f64::from(part) / 200.0).max(1e-9))
                .chain([lambda.recip().min(top)]),
        ));
        overlay.line(
            &Vec::from_iter(rates.iter().map(|&rate| xy(rate, at(rate, lambda)))),
            EIGEN_TONES[index].pen(2.0),
        );
        let rate = (0.55 / lambda).min(0.3 * top);
        let name = if eigenvalues.len() == 1 { "" } else { ["gentle, ", "steep, "][index] };
        overlay.label(
            xy(rate, at(rate, lambda)),
            xy(0.6, [1.0, -0.5][index]),
            &format!("{name}λ = {}", significant(lambda, 3)),
            EIGEN_TONES[index],
        );
    }
    if method.is_plain() {
        let best = xy(best_rate(extremes), at(best_rate(extremes), extremes[0]));
        overlay.symbol(best, Shape::Diamond, 4.5, Tone::Ink);
        overlay.label(best, xy(1.0, 1.0), "best", Tone::Ink);
    }
    overlay.label(xy(0.25 * top, 1.16), xy(1.0, 0.0), "the error grows", Tone::Warning);
    let rate = method.rate.get();
    overlay
        .line(&[xy(rate, view.y.low()), xy(rate, view.y.high())], Tone::Accent.faded(0.6).pen(1.0));
    overlay.handle(
        xy(rate, factor(&method, extremes).min(1.22)),
        format!("The present rate, {}", short(rate)),
        DRAG,
    );
}

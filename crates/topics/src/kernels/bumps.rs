//! The score along one line across the plot, as the sum of a bump for each support vector.

use super::choice::{Family, choice};
use super::fit::shown;
use crate::dataset::selected;
use crate::descent::frame;
use crate::svm::{FEW, ON_CLASSES, PLANE, classes, style};
use figure::prelude::*;

pub static BUMPS: Instrument = Instrument {
    name: "bumps",
    is_outcome: true,
    switch: Some((Shelf::Theory, "Bumps", "The score along a line, as a sum of Gaussians")),
    applies: |figure| choice(figure).family == Family::Gaussian,
    place: Place::Twin,
    markup: |_| {
        html! {
            (widgets::title("The score along the orange line"))
            (widgets::plot("One bump for each support vector, and the score, which is their sum plus b.", false))
        }
    },
    plot: Some(Plot::framed_by(view)),
    layers: &[(&BUMPS, draw), (&PLANE, draw_line)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(crate::svm::legends::classes),
    ],
    ..ON_CLASSES
};

/// The line passes through the selected point, or else the middle of the plot.
fn height(figure: &Figure) -> f64 {
    let point = selected(figure).and_then(|index| classes(figure).points.get(index));
    point.map_or(frame(figure)[1].centre(), |at| at.y)
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let tallest = shown(figure).map_or(0.0, |it| it.largest_multiplier());
    // Very tall bumps cancel, and would flatten their sum.
    let y = Range::around(0.0, (1.15 * tallest).clamp(2.0, 6.0));
    Viewport { x: frame(figure)[0], y, size }
}

fn draw_line(figure: &Figure, overlay: &mut Overlay) {
    let ends = frame(figure)[0].ends().map(|x| xy(x, height(figure)));
    overlay.line(&ends, Tone::Accent.faded(0.7).pen(1.2));
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    axes::plain(overlay, ["x₁", "score"], false);
    let (left, right) = (overlay.view.to_point(xy(28.0, 0.0)).x, overlay.view.x.high());
    for level in [-1.0, 0.0, 1.0] {
        let pen = if level == 0.0 {
            Tone::Muted.faded(0.6).pen(1.0)
        } else {
            Tone::Curve.faded(0.7).pen(1.0).dashed()
        };
        overlay.line(&[xy(left, level), xy(right, level)], pen);
    }
    let Some(fitted) = shown(figure) else { return };
    let (classes, kernel, y, support) =
        (classes(figure), choice(figure), height(figure), fitted.carriers());
    // A narrow bump could fall between even samples, so each summit is one too.
    let summits = support.iter().take(FEW).map(|&index| classes.points[index].x);
    let even = (0..=200).map(|part| overlay.view.x.at(f64::from(part) / 200.0));
    let xs = math::order::sorted(&Vec::from_iter(even.chain(summits)));
    for &index in support.iter().filter(|_| support.len() <= FEW) {
        let (centre, weight) =
            (classes.points[index], classes.label(index) * fitted.multipliers[index]);
        let bump =
            Vec::from_iter(xs.iter().map(|&x| xy(x, weight * kernel.between(centre, xy(x, y)))));
        let (shape, tone, _) = style(classes.is_positive[index]);
        overlay.area(
            &[&[xy(xs[0], 0.0)], &bump[..], &[xy(xs[xs.len() - 1], 0.0)]].concat(),
            tone.faded(0.07),
        );
        overlay.line(&bump, tone.faded(0.65).pen(1.0));
        overlay.plain_symbol(
            xy(centre.x, weight * kernel.between(centre, xy(centre.x, y))),
            shape,
            3.0,
            tone.solid(),
        );
    }
    let sum =
        figure.remember((Same(fitted.clone()), xs.clone(), y), &|| fitted.score_grid(&xs, &[y]));
    overlay.line(
        &Vec::from_iter(xs.iter().zip(sum.iter()).map(|(&x, &score)| xy(x, score))),
        Tone::Accent.pen(2.2),
    );
}

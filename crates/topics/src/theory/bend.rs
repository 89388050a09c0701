//! A second curve, J(w) + c(w − a)²/2, with the height and the slope of J at the present iterate a.
//! Descent takes the same step on both, and the extra curvature c decides what the step delivers.

use super::change;
use super::cut::Stride;
use crate::descent::{CURVE, ON_LANDSCAPE, dimension, is_plain, objective, top_rate};
use figure::prelude::*;

pub static BEND: Instrument = Instrument {
    name: "bend",
    switch: Some((
        Shelf::Theory,
        "Same slope",
        "A second curve with this slope, and more curvature",
    )),
    applies: |figure| dimension(figure) == 1 && is_plain(figure),
    is_outcome: true,
    is_listed: true,
    markup,
    layers: &[(&CURVE, draw)],
    ..ON_LANDSCAPE
};

#[derive(Clone, Default)]
struct Extra(Option<f64>);

pub static EXTRA: Key = Key::new(
    "bend",
    Phase::View,
    |scene, text| {
        let extra = Some(values::number(text)?).filter(|&extra| extra >= 0.0);
        store(scene.part_mut(), Extra(Some(extra.ok_or("The extra curvature is 0 or more.")?)))
    },
    |scene| scene.part::<Extra>().0.map(exact),
);

/// A curvature that most of the slider's rates are too long for.
fn ample(scene: &Scene) -> f64 {
    round_to(10.0 / top_rate(scene), 1)
}

fn extra(scene: &Scene) -> f64 {
    scene.part::<Extra>().0.unwrap_or(ample(scene) / 2.0)
}

/// How far the second curve is above the first.
fn lift(figure: &Figure, stride: &Stride, position: f64) -> f64 {
    extra(figure) * (position - stride.from.x).powi(2) / 2.0
}

fn markup(figure: &Figure) -> Markup {
    let Some(stride) = Stride::of(figure) else {
        return widgets::note("There is no slope at this point.");
    };
    let (extra, fall) = (extra(figure), stride.from.y - stride.to.y);
    let (curvature, top) = (objective(figure).hessian(&[stride.from.x])[0][0], ample(figure));
    html! {
        (figure.slider("Extra curvature", &EXTRA, [0.0, top.max(extra), round_step(top / 80.0)], extra, &short(extra)))
        (widgets::readings(&[
            ("Slope of both", Tone::Theory, short(stride.slope)),
            ("Solid curve’s curvature", Tone::Curve, short(curvature)),
            ("The step takes it", Tone::Curve, change(fall)),
            ("Dashed curve’s curvature", Tone::Violet, short(curvature + extra)),
            ("The same step takes it", Tone::Violet, change(fall - lift(figure, &stride, stride.to.x))),
        ]))
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(stride) = Stride::of(figure) else { return };
    let second = |x: f64| objective(figure).value(&[x]) + lift(figure, &stride, x);
    let landing = xy(stride.to.x, second(stride.to.x));
    overlay.rule(stride.from, xy(1.0, stride.slope), Tone::Theory.pen(1.2));
    overlay.graph(&second, Tone::Violet.pen(2.0).dashed());
    overlay.line(&[stride.to, landing], Tone::Muted.pen(1.0).dashed());
    let across = [stride.from, xy(stride.to.x, stride.from.y)].map(|at| overlay.view.to_pixel(at));
    if overlay.view.contains(xy(stride.to.x, stride.from.y))
        && (across[1] - across[0]).length() > 12.0
    {
        overlay.arrow(across[0], across[1], Tone::Accent.pen(1.5));
    }
    for (at, tone) in [(stride.to, Tone::Curve), (landing, Tone::Violet)] {
        overlay.symbol(at, Shape::Ring, 4.5, tone);
        let side = xy(-stride.slope.signum(), if tone == Tone::Curve { -0.5 } else { 0.3 });
        overlay.label_or_point(at, side, &change(stride.from.y - at.y), tone);
    }
}

//! The SVM's line, beside the line of a model with no hidden layer.

use super::ON_TRAINING;
use super::chord::on_show;
use super::design::design;
use super::field::FIELD;
use super::problem::fit;
use figure::prelude::*;
use models::svm::{self, Line};
use std::rc::Rc;

pub static BESIDE: Instrument = Instrument {
    name: "svm-line",
    switch: Some((Shelf::View, "SVM’s line", "The line of the widest margin, beside this one")),
    applies: |figure| {
        let (design, data) = (design(figure), &fit(figure).data);
        design.hidden.is_empty()
            && data.inputs.formulas.is_empty()
            && data.width() == 2
            && data.class_count == Some(2)
    },
    class: Some("charted"),
    markup,
    layers: &[(&FIELD, draw)],
    ..ON_TRAINING
};

/// The line, and whether its margin is hard. Where no line separates the classes, C is 1.
fn solved(figure: &Figure) -> Rc<Option<(Line, bool)>> {
    let data = &fit(figure).data;
    figure.remember(Same(data.clone()), &|| {
        let points = Vec::from_iter(data.features[0].chunks(2).map(Xy::of));
        let is_positive = Vec::from_iter(data.sets[0].targets.iter().map(|&it| it > 0.0));
        let line = |c| {
            Some(svm::fit(&points, &is_positive, c).ok()?.solution()?.line())
                .filter(|it| it.w.length() > 0.0)
        };
        line(None).map(|it| (it, true)).or_else(|| Some((line(Some(1.0))?, false)))
    })
}

/// The length of the model's w, and its angle in degrees from the SVM's.
pub fn comparison(figure: &Figure) -> (f64, Option<f64>) {
    let w = Xy::of(&on_show(figure).0.weights);
    let angle = |(line, _): (Line, bool)| {
        w.dot(line.w.perpendicular()).atan2(w.dot(line.w)).abs().to_degrees()
    };
    (w.length(), solved(figure).filter(|_| w.length() > 0.0).map(angle))
}

fn markup(figure: &Figure) -> Markup {
    if figure.is_predicting {
        return html! {};
    }
    let (length, angle) = comparison(figure);
    widgets::readings(&[
        ("Length of w", Tone::Accent, significant(length, 3)),
        (
            "Angle to the SVM’s line",
            Tone::Ink,
            angle.map_or("none".into(), |it| format!("{it:.1}°")),
        ),
    ])
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some((line, is_hard)) = *solved(figure) else { return };
    let (view, along) = (overlay.view, line.w.perpendicular());
    let foot = |level| line.foot(xy(view.x.centre(), view.y.centre()), level);
    overlay.rule(foot(0.0), along, Tone::Ink.pen(1.4).dashed());
    [-1.0, 1.0]
        .into_iter()
        .for_each(|level| overlay.rule(foot(level), along, Tone::Curve.faded(0.35).pen(1.0)));
    let pixel =
        view.to_pixel(foot(0.0)) + view.heading(along) * (0.35 * view.size.y.min(view.size.x));
    overlay.label(
        view.to_point(pixel),
        view.heading(line.w),
        if is_hard { "SVM" } else { "SVM, C = 1" },
        Tone::Ink,
    );
}

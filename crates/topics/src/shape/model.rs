//! The quadratic model J + g·d + ½dᵀHd about the present iterate.

use super::ON_SHAPE;
use crate::descent::playback::Focus;
use crate::descent::plots::map;
use crate::descent::{CURVE, MAP, focus, objective, setup};
use analysis::landscape::contours;
use analysis::landscape::grid::Grid;
use figure::prelude::*;
use formula::Objective;

pub static MODEL: Instrument = Instrument {
    name: "model",
    switch: Some((
        Shelf::Shape,
        "Quadratic model",
        "The best quadratic stand-in at the present iterate",
    )),
    place: Place::Nowhere,
    layers: &[(&CURVE, draw_parabola), (&MAP, draw_contours)],
    ..ON_SHAPE
};

/// The model as an objective of the displacement (u, v). None where there is no Hessian.
fn model(figure: &Figure) -> Option<Objective> {
    let (objective, focus) = (objective(figure), focus(figure));
    let hessian = objective.hessian(&focus.at);
    let mut text = exact(focus.value);
    for (i, first) in ["u", "v"].iter().enumerate().take(hessian.len()) {
        text += &format!(" + ({})*{first}", exact(focus.gradient[i]));
        for (j, second) in ["u", "v"].iter().enumerate().take(hessian.len()) {
            text += &format!(" + ({})*{first}*{second}", exact(hessian[i][j] / 2.0));
        }
    }
    let is_smooth = focus.has_slope()
        && hessian.iter().all(|row| row.is_finite())
        && !objective.kink_at(&focus.at);
    Objective::parse(&text, Some(&["u".into(), "v".into()])).ok().filter(|_| is_smooth)
}

fn draw_parabola(figure: &Figure, overlay: &mut Overlay) {
    let Some(model) = model(figure) else { return };
    let centre = focus(figure).at[0];
    let height = |x: f64| model.value(&[x - centre, 0.0]);
    overlay.graph(&height, Tone::Gold.pen(1.8).dashed());
    let beside =
        centre + 0.12 * overlay.view.x.width() * (overlay.view.x.centre() - centre).signum();
    overlay.label(xy(beside, height(beside)), xy(0.0, -1.0), "model", Tone::Gold);
    if let Some(&[end]) = newton_target(figure).as_deref() {
        overlay.line(
            &[xy(end, height(end)), xy(end, objective(figure).value(&[end]))],
            Tone::Gold.pen(1.0).dashed(),
        );
        mark_target(overlay, xy(end, height(end)));
    }
}

/// Under Newton's rule, the model's stationary point.
fn newton_target(figure: &Figure) -> Option<Point> {
    let Focus { at, gradient: mut step, .. } =
        setup(figure).rule.is_newton().then(|| focus(figure))?;
    optim::solve_newton(&**objective(figure), &at, &mut step);
    Some(at - step).filter(Point::is_finite)
}

fn mark_target(overlay: &mut Overlay, at: Xy) {
    overlay.symbol(at, Shape::Diamond, 4.5, Tone::Gold);
    overlay.label_or_point(at, xy(0.0, 1.0), "the model is level here", Tone::Gold);
}

/// The model's contours at the plot's own levels: they lie on the true ones
/// near the point and part from them further out.
fn draw_contours(figure: &Figure, overlay: &mut Overlay) {
    let Some(model) = model(figure) else { return };
    let (view, centre) = (overlay.view, Xy::of(&focus(figure).at));
    let radius = 0.27 * view.size.x.min(view.size.y);
    let reach = view.unit() * radius;
    let grid =
        Grid::sample(&model, [Range::around(0.0, reach.x), Range::around(0.0, reach.y)], [64, 64]);
    let middle = view.to_pixel(centre);
    overlay.disc(centre, radius, Tone::Gold.faded(0.07));
    for contour in
        contours::trace(&model, &grid, &map::sampling(figure, view).levels).unwrap_or_default()
    {
        for line in &contour.lines {
            let within = |pixel: Xy| {
                if (pixel - middle).length() <= radius { pixel } else { pixel * f64::NAN }
            };
            let pixels: Vec<Xy> =
                line.iter().map(|&offset| within(view.to_pixel(centre + offset))).collect();
            overlay.pixel_line(&pixels, Tone::Gold.faded(0.85).pen(1.0));
        }
    }
    let side = xy(0.0, if middle.y < view.size.y / 2.0 { 1.0 } else { -1.0 });
    overlay.pixel_label(middle + side * radius, side, "quadratic model", Tone::Gold);
    newton_target(figure).into_iter().for_each(|end| mark_target(overlay, Xy::of(&end)));
}

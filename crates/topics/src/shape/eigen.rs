//! The Hessian at the present iterate: its eigenvectors, and the two tests for a minimum.

use super::ON_SHAPE;
use super::matrix::MATRIX;
use crate::descent::{MAP, dimension, focus, objective};
use analysis::landscape::point_kind::PointKind;
use figure::prelude::*;
use math::eigen::Curvature;

pub static EIGEN: Instrument = Instrument {
    name: "eigen",
    is_listed: true,
    is_outcome: true,
    switch: Some((
        Shelf::Shape,
        "Hessian",
        "Curvatures at the present iterate, and their directions",
    )),
    markup,
    layers: &[(&MAP, draw)],
    ..ON_SHAPE
};

/// Of the lower eigenvalue and the higher.
pub const EIGEN_TONES: [Tone; 2] = [Tone::Theory, Tone::Violet];

pub fn eigenvalue_name(index: usize, dimension: usize) -> &'static str {
    if dimension == 1 { "λ" } else { ["λ₁", "λ₂"][index] }
}

/// None where the present iterate has no Hessian.
pub fn curvature(figure: &Figure) -> Option<Curvature> {
    let (objective, focus) = (objective(figure), focus(figure));
    objective.curvature(&focus.at).filter(|_| focus.has_slope() && !objective.kink_at(&focus.at))
}

fn markup(figure: &Figure) -> Markup {
    let (objective, focus) = (objective(figure), focus(figure));
    let Some(curvature) = curvature(figure) else {
        return widgets::note(
            "The objective is not smooth at this point, so it has no Hessian here.",
        );
    };
    let (lambda, dimension) = (curvature.eigenvalues, dimension(figure));
    let (lowest, highest) = (lambda[0], lambda[dimension - 1]);
    let is_level = focus.gradient.norm() <= 4.0 * objective.rounding(&focus.at).gradient.norm();
    let bend = match (lowest, highest) {
        _ if lowest > 0.0 => "up every way",
        _ if highest < 0.0 => "down every way",
        _ if lowest < 0.0 && highest > 0.0 => "up and down",
        _ if lowest == highest => "zero every way",
        _ if highest > 0.0 => "up, but zero one way",
        _ => "down, but zero one way",
    };
    let conclusion = match PointKind::at(objective, &focus.at) {
        _ if !is_level => "not stationary".into(),
        PointKind::Undecided => "stationary, kind undecided".into(),
        kind => format!("a {}", kind.name()),
    };
    let not_zero = format!("{}, not zero", number::point(&focus.gradient));
    let mut rows = vec![
        ("Gradient test", Tone::Ink, if is_level { "zero".into() } else { not_zero }),
        ("Curvature test", Tone::Ink, bend.into()),
        ("So this point is", Tone::Accent, conclusion),
    ];
    if dimension == 2 {
        let ratio = if lowest > 0.0 { short(highest / lowest) } else { "needs λ₁ > 0".into() };
        rows.push(("Condition number, λ₂/λ₁", Tone::Ink, ratio));
    }
    // A matrix that is being edited is already on show, and is about curvature alone.
    if figure.shows(&MATRIX) {
        return widgets::readings(&rows[3..]);
    }
    html! {
        div.row.hessian {
            span { "H =" }
            span.matrix.single[dimension == 1] {
                @for row in objective.hessian(&focus.at) { @for &entry in row.iter() { span { (short(entry)) } } }
            }
            span.eigenvalues {
                @for (index, &value) in lambda.iter().enumerate() {
                    b class=(EIGEN_TONES[index].class()) { (eigenvalue_name(index, dimension)) " = " (short(value)) }
                }
            }
        }
        (widgets::readings(&rows))
    }
}

/// A direction in which the objective curves down is dashed.
fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(curvature) = curvature(figure) else { return };
    let at = if figure.shows(&MATRIX) { Xy::default() } else { Xy::of(&focus(figure).at) };
    let centre = overlay.view.to_pixel(at);
    let reach = overlay.view.size.y * if figure.shows(&MATRIX) { 0.42 } else { 0.2 };
    for (index, (v, &lambda)) in
        curvature.eigenvectors.iter().zip(curvature.eigenvalues.iter()).enumerate()
    {
        let (along, tone) = (overlay.view.heading(Xy::of(v)), EIGEN_TONES[index]);
        let ends = [centre + along * reach, centre - along * reach];
        let pen = tone.pen(1.8);
        overlay.pixel_line(&ends, if lambda < 0.0 { pen.dashed() } else { pen });
        overlay.arrowhead(ends[0] + along * 5.0, along, 10.0, tone.solid());
        let is_first_hidden = overlay.view.keep_inside(ends[0], 24.0) != ends[0];
        let end = ends[usize::from(is_first_hidden)];
        let text = format!("{} = {}", eigenvalue_name(index, 2), significant(lambda, 3));
        overlay.pixel_label(end, end - centre, &text, tone);
    }
}

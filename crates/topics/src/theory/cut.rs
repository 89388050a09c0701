//! The objective along the line of the next step, where a step in two variables looks like a step
//! in one.

use super::parabola::PARABOLA;
use super::tangent::TANGENT;
use crate::descent::plots::curve::draw_profile;
use crate::descent::{ON_LANDSCAPE, dimension, focus, letter, objective, per_objective, top_rate};
use analysis::landscape::profile::Profile;
use figure::prelude::*;
use std::rc::Rc;

pub static CUT: Instrument = Instrument {
    name: "cut",
    presence: Presence::Usual,
    applies: |figure| dimension(figure) == 2 && (figure.shows(&TANGENT) || figure.shows(&PARABOLA)),
    place: Place::Twin,
    markup: |figure| {
        let ends = |it: Stride| {
            format!(", which takes it from {} to {}", short(it.from.y), short(it.to.y))
        };
        let ends = Stride::of(figure).map_or(String::new(), ends);
        widgets::plot(&format!("The objective along the line of the next step{ends}"), false)
    },
    plot: Some(Plot::framed_by(view)),
    layers: &[(&CUT, draw)],
    ..ON_LANDSCAPE
};

/// The next step as the curve or the cut shows it.
pub struct Stride {
    pub from: Xy,
    pub to: Xy,
    pub slope: f64,
}

impl Stride {
    pub fn of(figure: &Figure) -> Option<Self> {
        let focus = Some(focus(figure))
            .filter(|focus| focus.has_slope() && !objective(figure).kink_at(&focus.at))?;
        let (from, to, slope) = match dimension(figure) {
            1 => (focus.at[0], focus.plain_next[0], focus.gradient[0]),
            _ => (0.0, (focus.plain_next - focus.at).norm(), -focus.gradient.norm()),
        };
        let landing = objective(figure).value(&focus.plain_next);
        Some(Self { from: xy(from, focus.value), to: xy(to, landing), slope })
    }

    /// The tangent's height at `position`.
    pub fn tangent(&self, position: f64) -> f64 {
        self.from.y + self.slope * (position - self.from.x)
    }
}

/// Reaches as far as the slider's longest step, so that it holds still while the rate moves.
fn profile(figure: &Figure) -> (Range, Rc<Profile>) {
    let focus = focus(figure);
    let range = Range::repaired(0.0, top_rate(figure) * focus.gradient.norm()).padded(0.25, 0.0);
    let downhill = (Xy::of(&focus.gradient) * -1.0).unit().to_point();
    let make = || Profile::along(objective(figure), focus.at, downhill, range);
    (range, per_objective(figure, (focus.at, range), &make))
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let (x, profile) = profile(figure);
    Viewport { x, y: profile.heights.padded(0.45, 0.05), size }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    axes::plain(overlay, ["distance downhill", &letter(figure)], true);
    if let Some(stride) = Stride::of(figure).filter(|stride| stride.slope != 0.0) {
        draw_profile(overlay, &profile(figure).1);
        overlay.symbol(stride.from, Shape::Circle, 5.0, Tone::Accent);
    }
}

//! The objective along the line of the next step, where a step in two variables looks like a step
//! in one.

use super::curve::draw_profile;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Place, Plot, Presence};
use crate::figure::theory::{parabola::PARABOLA, tangent::TANGENT};
use crate::figure::{Figure, widgets};
use crate::paint::{Shape, Tone, axes};
use analysis::landscape::profile::Profile;
use math::geometry::{Range, Viewport, Xy, xy};
use math::number::short;
use std::rc::Rc;

pub const CUT: Instrument = Instrument {
    name: "cut",
    presence: Presence::Usual,
    applies: |figure| {
        figure.scene.dimension() == 2 && (figure.shows(&TANGENT) || figure.shows(&PARABOLA))
    },
    place: Place::Twin,
    markup: |figure| {
        let ends = |it: Stride| {
            format!(", which takes it from {} to {}", short(it.from.y), short(it.to.y))
        };
        let ends = Stride::of(figure).map_or(String::new(), ends);
        widgets::plot(&format!("The objective along the line of the next step{ends}"), false)
    },
    plot: Some(Plot::framed_by(view)),
    layers: &[("cut", draw)],
    ..BLANK
};

/// The next step as the curve or the cut shows it.
pub struct Stride {
    pub from: Xy,
    pub to: Xy,
    pub slope: f64,
}

impl Stride {
    pub fn of(figure: &Figure) -> Option<Self> {
        let focus = Some(figure.focus())
            .filter(|focus| focus.has_slope() && !figure.scene.objective().kink_at(&focus.at))?;
        let (from, to, slope) = match figure.scene.dimension() {
            1 => (focus.at[0], focus.next[0], focus.gradient[0]),
            _ => (0.0, (focus.next - focus.at).norm(), -focus.gradient.norm()),
        };
        let landing = figure.scene.objective().value(&focus.next);
        Some(Self { from: xy(from, focus.value), to: xy(to, landing), slope })
    }

    /// The tangent's height at `position`.
    pub fn tangent(&self, position: f64) -> f64 {
        self.from.y + self.slope * (position - self.from.x)
    }
}

/// Reaches as far as the slider's longest step, so that it holds still while the rate moves.
fn profile(figure: &Figure) -> (Range, Rc<Profile>) {
    let focus = figure.focus();
    let range =
        Range::repaired(0.0, figure.scene.top_rate() * focus.gradient.norm()).padded(0.25, 0.0);
    let downhill = (Xy::of(&focus.gradient) * -1.0).unit().to_point();
    let make = || Profile::along(figure.scene.objective(), focus.at, downhill, range);
    (range, figure.remember(CUT.name, &[&focus.at, &range.ends()], &make))
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let (x, profile) = profile(figure);
    Viewport { x, y: profile.heights.padded(0.45, 0.05), size }
}

fn draw(figure: &Figure, board: &mut Board) {
    axes::plain(board, ["distance downhill", &figure.letter()], true);
    if let Some(stride) = Stride::of(figure).filter(|stride| stride.slope != 0.0) {
        draw_profile(board, &profile(figure).1);
        board.symbol(stride.from, Shape::Circle, 5.0, Tone::Accent);
    }
}

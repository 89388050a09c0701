//! The slope ∇J·d along a turning direction d, which is lowest along −∇J.
//!
//! A kink has no gradient, but still has a slope on leaving it each way.

use super::dial::{dial_angle, turn_dial};
use super::{ON_SHAPE, dial};
use crate::descent::{MAP, dimension, focus, letter, limit, objective, per_objective};
use analysis::landscape::stationary::lowest_angle;
use figure::prelude::*;

pub static DIRECTION: Instrument = Instrument {
    name: "direction",
    offers: &[&dial::Turned],
    switch: Some((
        Shelf::Shape,
        "Turning direction",
        "The slope in each direction, and the steepest",
    )),
    applies: |figure| dimension(figure) == 2,
    markup,
    plot: Some(Plot { press: |_, _| Some(TURN), ..Plot::framed_by(view) }),
    layers: &[(&MAP, draw_on_map), (&DIRECTION, draw_slopes)],
    ..ON_SHAPE
};

const TURN: Drag = Drag::or_tap(turn);

fn turn(figure: &mut Figure, _: usize, to: Xy) {
    turn_dial(figure, to.x.round().clamp(0.0, 359.0));
}

/// The slopes at the present iterate.
struct Slopes<'a> {
    figure: &'a Figure,
    at: Xy,
    /// None at a kink.
    gradient: Option<Xy>,
}

impl<'a> Slopes<'a> {
    fn of(figure: &'a Figure) -> Self {
        let focus = focus(figure);
        let is_kink =
            focus.value.is_finite() && (!focus.has_slope() || objective(figure).kink_at(&focus.at));
        Self {
            figure,
            at: Xy::of(&focus.at),
            gradient: (!is_kink).then(|| Xy::of(&focus.gradient)),
        }
    }

    fn at_angle(&self, degrees: f64) -> f64 {
        let way = Xy::at_degrees(degrees);
        self.gradient.map_or_else(|| self.on_leaving(way), |gradient| gradient.dot(way))
    }

    /// The limit of the slope along `way`, from its values a short way out and a hundredth as far.
    fn on_leaving(&self, way: Xy) -> f64 {
        let (objective, short_way) = (objective(self.figure), 1e-7 * self.at.length().max(1e-3));
        let [far, near] = [short_way, short_way / 100.0].map(|distance| {
            let (value, gradient) =
                objective.value_and_gradient(&(self.at + way * distance).to_point());
            if value.is_nan() { value } else { Xy::of(&gradient).dot(way) }
        });
        match near.abs() / far.abs() {
            2.0.. => near * f64::INFINITY,
            ..0.5 => 0.0,
            _ => near,
        }
    }

    /// The angle of the steepest way down, if there is a way down.
    fn steepest(&self) -> Option<f64> {
        let angle = match self.gradient {
            Some(gradient) => (gradient * -1.0).degrees(),
            None => *per_objective(self.figure, self.at, &|| {
                snap(lowest_angle(&|angle| self.at_angle(angle)), 0.001) % 360.0
            }),
        };
        (self.at_angle(angle) < 0.0).then_some(angle)
    }
}

fn markup(figure: &Figure) -> Markup {
    let slopes = Slopes::of(figure);
    let (slope, steepest) = (short(slopes.at_angle(dial_angle(figure))), slopes.steepest());
    let gradient =
        slopes.gradient.map_or("none, at a kink".into(), |it| number::point(&[it.x, it.y]));
    let fall = match (slopes.gradient, steepest) {
        (Some(gradient), _) => short(-gradient.length()),
        (None, Some(angle)) => short(slopes.at_angle(angle)),
        (None, None) => "none".into(),
    };
    html! {
        (widgets::title("Slope in each direction"))
        (widgets::plot(&format!("The slope against the angle of the direction. At {}° it is {slope}.", short(dial_angle(figure))), false))
        (widgets::readings(&[
            ("Gradient", Tone::Ink, gradient),
            ("Slope this way", Tone::Accent, slope),
            ("Steepest slope down", Tone::Theory, fall),
        ]))
        @if let Some(angle) = steepest { div.row { (figure.button("Turn to the steepest", &dial::ANGLE, &exact(angle))) } }
    }
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let slopes = Slopes::of(figure);
    let sizes = (0..72).map(|part| slopes.at_angle(5.0 * f64::from(part)).abs());
    let most = slopes.gradient.map_or_else(|| Range::holding(sizes).high(), Xy::length);
    let y = Range::around(0.0, 1.35 * most);
    axes::with_gutter(Viewport { x: Range::repaired(0.0, 360.0), y, size }, Scale::Plain)
}

fn draw_slopes(figure: &Figure, overlay: &mut Overlay) {
    axes::vertical(overlay, "", Scale::Plain, true);
    axes::horizontal(overlay, "angle", Scale::Degrees);
    let slopes = Slopes::of(figure);
    let point = |angle: f64| xy(angle, slopes.at_angle(angle));
    let curve: Vec<Xy> = (0..=360).map(|angle| point(angle.into())).collect();
    overlay.line(&curve, Tone::Curve.pen(1.6));
    if let Some(angle) = slopes.steepest() {
        overlay.symbol(point(angle), Shape::Square, 3.5, Tone::Theory);
    }
    overlay.handle(point(dial_angle(figure)), String::new(), TURN);
}

fn draw_on_map(figure: &Figure, overlay: &mut Overlay) {
    let slopes = Slopes::of(figure);
    let centre = overlay.view.to_pixel(slopes.at);
    if let Some(limit) = limit(figure).filter(|_| !figure.is_predicting).map(|limit| Xy::of(&limit))
    {
        overlay.line(&[slopes.at, limit], Tone::Muted.pen(1.0).dashed());
        overlay.symbol(limit, Shape::Ring, 4.5, Tone::Ink);
        overlay.label(limit, xy(0.0, 1.0), "where descent ends", Tone::Ink);
    }
    if let Some(angle) = slopes.steepest() {
        let along = overlay.view.heading(Xy::at_degrees(angle));
        let tip = centre + along * (dial::RADIUS + 34.0);
        let name = slopes.gradient.map_or("steepest".into(), |_| format!("−∇{}", letter(figure)));
        overlay.arrow(centre, tip, Tone::Theory.pen(2.0));
        overlay.pixel_label(tip, along, &name, Tone::Theory);
    }
    dial::draw(figure, overlay);
}

//! A direction that the reader turns about the present iterate.

use crate::descent::focus;
use figure::prelude::*;

/// In pixels.
pub const RADIUS: f64 = 62.0;

/// In degrees.
#[derive(Clone, Default)]
struct Angle(f64);

pub static ANGLE: Key = Key::new(
    "angle",
    Phase::View,
    |scene, text| store(scene.part_mut(), Angle(values::bearing(values::number(text)?))),
    |scene| values::unless_usual(dial_angle(scene), 0.0),
);

pub fn dial_angle(scene: &Scene) -> f64 {
    scene.part::<Angle>().0
}

pub fn turn_dial(scene: &mut Scene, degrees: f64) {
    *scene.part_mut() = Angle(degrees);
}

pub fn direction(figure: &Figure) -> Xy {
    Xy::at_degrees(dial_angle(figure))
}

/// The slider of the instruments that have a direction.
pub static DIAL: Instrument = Instrument {
    name: "dial",
    presence: Presence::Usual,
    applies: |figure| !figure.offers::<Turned>().is_empty(),
    place: Place::Knobs,
    markup: slider,
    ..BLANK
};

/// Offered by an instrument that has a direction.
pub struct Turned;

fn slider(figure: &Figure) -> Markup {
    let angle = dial_angle(figure);
    let reading = format!("{}°", short(angle));
    figure.slider("Direction", &ANGLE, [0.0, 359.0, 1.0], angle.round(), &reading)
}

pub fn draw(figure: &Figure, overlay: &mut Overlay) {
    let centre = overlay.view.to_pixel(Xy::of(&focus(figure).at));
    overlay.ring(centre, RADIUS, Tone::Accent.faded(0.45).pen(1.0));
    let tip = centre + overlay.view.heading(direction(figure)) * RADIUS;
    overlay.pixel_line(&[centre, tip], Tone::Accent.pen(2.0));
    let label = format!("Direction, {} degrees", short(dial_angle(figure)));
    let turn = |figure: &mut Figure, _, to: Xy| {
        let degrees = (to - Xy::of(&focus(figure).at)).degrees();
        turn_dial(figure, degrees.round() % 360.0)
    };
    let at = overlay.view.to_point(tip);
    overlay.handle(at, label, Drag::new(0, turn));
}

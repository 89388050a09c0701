//! A view in three dimensions: where it is seen from, and the drag that changes that.

mod camera;

pub use camera::Camera;

use figure::prelude::*;

pub static TOPIC: Topic = Topic { name: "turning", keys: &[&TURN], settle: let_go, ..Topic::BLANK };

const USUAL: Xy = xy(25.0, 32.0);
const DEGREES_A_PIXEL: f64 = 0.5;

/// The bearing and the elevation, in degrees.
#[derive(Clone, Default)]
struct Angles(Option<Xy>);

/// During a drag: where it began, and from what angles.
#[derive(Default)]
struct Turning(Option<[Xy; 2]>);

static TURN: Key = Key::new(
    "turn",
    Phase::View,
    |scene, text| {
        Ok(values::exactly(2, "bearing and elevation", text).map(|it| set(scene, Xy::of(&it)))?)
    },
    |scene| (angles(scene) != USUAL).then(|| values::write_pairs(&[angles(scene)])),
);

const TURN_SURFACE: Drag = Drag::new(0, turn);

pub fn angles(scene: &Scene) -> Xy {
    scene.part::<Angles>().0.unwrap_or(USUAL)
}

fn set(scene: &mut Scene, angles: Xy) {
    *scene.part_mut() = Angles(Some(xy(values::bearing(angles.x), angles.y.clamp(5.0, 88.0))));
}

pub fn is_turning(figure: &Figure) -> bool {
    figure.transient.get::<Turning>().0.is_some()
}

pub fn take_hold(figure: &mut Figure, at: Xy) -> Option<Drag> {
    figure.transient.edit::<Turning>().0 = Some([at, angles(figure)]);
    Some(TURN_SURFACE)
}

fn turn(figure: &mut Figure, _: usize, to: Xy) {
    let present = angles(figure);
    let [from, first] = *figure.transient.edit::<Turning>().0.get_or_insert([to, present]);
    let turned = first + xy(to.x - from.x, from.y - to.y) * DEGREES_A_PIXEL;
    set(figure, xy(turned.x.round(), turned.y.round()));
}

fn let_go(figure: &mut Figure) {
    figure.transient.edit::<Turning>().0 = None;
}

/// The plot's coordinates are its pixels, from the bottom left.
pub fn view(_: &Figure, size: Xy) -> Viewport {
    Viewport { x: Range::repaired(0.0, size.x), y: Range::repaired(0.0, size.y), size }
}

/// For fingers, whose swipe elsewhere scrolls the page. The plot itself takes the keys.
pub fn draw_knob(overlay: &mut Overlay) {
    let knob = xy(20.0, 4.0);
    overlay.handle(knob, String::new(), TURN_SURFACE);
    overlay.label(knob + xy(10.0, 0.0), xy(1.0, 0.0), "turn", Tone::Accent);
}

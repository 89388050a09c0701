//! Where the surface is seen from, and the drag that changes that.

use figure::prelude::*;

const USUAL: Xy = xy(25.0, 32.0);
const DEGREES_A_PIXEL: f64 = 0.5;

/// The bearing and the elevation, in degrees.
#[derive(Clone, Default)]
struct Angles(Option<Xy>);

/// During a drag: where it began, and from what angles.
#[derive(Default)]
struct Turning(Option<[Xy; 2]>);

pub static TURN: Key = Key::new(
    "turn",
    Phase::View,
    |scene, text| {
        Ok(values::exactly(2, "bearing and elevation", text).map(|it| set(scene, Xy::of(&it)))?)
    },
    |scene| (angles(scene) != USUAL).then(|| values::write_pairs(&[angles(scene)])),
);

pub const TURN_SURFACE: Drag = Drag::new(0, turn);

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

pub fn let_go(figure: &mut Figure) {
    figure.transient.edit::<Turning>().0 = None;
}

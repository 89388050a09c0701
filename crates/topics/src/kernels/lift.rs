//! The points raised to the height x₁² + x₂², and the plane that cuts them there.

use super::boundary::{BOUNDARY, contours, scores};
use super::choice::{Family, choice};
use super::fit::shown;
use super::fitted::Fitted;
use crate::svm::{FEW, ON_CLASSES, classes, style};
use crate::turning::Camera;
use crate::turning::{angles, draw_knob, take_hold, view};
use data::split::is_in_share;
use figure::prelude::*;

pub static LIFT: Instrument = Instrument {
    name: "lift",
    switch: Some((
        Shelf::View,
        "The lift",
        "The points in three dimensions, and the plane that cuts them",
    )),
    presence: Presence::Usual,
    applies: |figure| choice(figure).family == Family::Lifted,
    place: Place::Twin,
    markup,
    plot: Some(Plot { press: take_hold, ..Plot::framed_by(view) }),
    layers: &[(&LIFT, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(crate::svm::legends::classes),
    ],
    ..ON_CLASSES
};

pub static RAISING: Instrument = Instrument {
    name: "rise",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&LIFT),
    place: Place::Knobs,
    markup: |figure| {
        let reading = format!("{}%", short(100.0 * rise(figure)));
        html! { div.row { (figure.slider("Lift", &RISE, [0.0, 1.0, 0.01], rise(figure), &reading)) } }
    },
    ..ON_CLASSES
};

/// How far the points have come, from 0 to 1. None is all the way.
#[derive(Clone, Default)]
struct Rise(Option<f64>);

pub static RISE: Key = Key::new(
    "rise",
    Phase::View,
    |scene, text| {
        let share = Some(values::number(text)?).filter(|it| (0.0..=1.0).contains(it));
        store(scene.part_mut(), Rise(Some(share.ok_or("The rise is from 0 to 1.")?)))
    },
    |scene| scene.part::<Rise>().0.map(exact),
);

/// The plane comes in once the points have risen this far.
const CUTS_FROM: f64 = 0.7;
const MOST_RAISED: f64 = 1000.0;

fn rise(scene: &Scene) -> f64 {
    scene.part::<Rise>().0.unwrap_or(1.0)
}

/// False while the points are still on their way up, and the answer is kept back.
pub fn has_cut(figure: &Figure) -> bool {
    !figure.shows(&LIFT) || rise(figure) >= CUTS_FROM
}

fn markup(figure: &Figure) -> Markup {
    let [bearing, elevation] = [angles(figure).x, angles(figure).y].map(short);
    html! {
        (widgets::title("Height is x₁² + x₂². Drag to turn."))
        (widgets::plot(&format!("The lifted points, turned {bearing}° and seen from {elevation}° above. Drag or use the arrow keys to turn them."), true))
    }
}

/// A box about the origin that holds the lifted points, as it is seen.
struct Space {
    camera: Camera,
    /// The camera's height of the ground. The rim of the bowl stands at 1.
    floor: f64,
    reach: f64,
    rise: f64,
}

impl Space {
    fn pixel(&self, at: Xy, height: f64) -> Xy {
        let share = at * (0.5 / self.reach) + xy(0.5, 0.5);
        self.camera
            .project(
                share,
                self.floor + (1.0 - self.floor) * self.rise * height / self.reach.powi(2),
            )
            .0
    }

    /// On the bowl, and not finite beyond its rim.
    fn lifted(&self, at: Xy) -> Xy {
        self.pixel(at, if at.length() > self.reach * 1.001 { f64::NAN } else { at.dot(at) })
    }

    fn corners(&self) -> [Xy; 4] {
        [xy(-1.0, -1.0), xy(1.0, -1.0), xy(1.0, 1.0), xy(-1.0, 1.0)].map(|it| it * self.reach)
    }

    /// The pixels at which a plane crosses the edges of the box, in their order round it.
    fn section(&self, score: &dyn Fn(Xy, f64) -> f64) -> Vec<Xy> {
        let (corners, top, mut pixels) = (self.corners(), self.reach.powi(2), Vec::new());
        for side in 0..4 {
            let (a, b) = (corners[side], corners[(side + 1) % 4]);
            for ends in [[(a, 0.0), (b, 0.0)], [(a, top), (b, top)], [(a, 0.0), (a, top)]] {
                let [from, to] =
                    ends.map(|(at, height)| (self.pixel(at, height), score(at, height)));
                if (from.1 < 0.0) != (to.1 < 0.0) {
                    pixels.push(from.0.towards(to.0, from.1 / (from.1 - to.1)));
                }
            }
        }
        let middle =
            pixels.iter().fold(xy(0.0, 0.0), |sum, &it| sum + it) * (1.0 / pixels.len() as f64);
        math::order::sorted_by(&pixels, &|&it| (it - middle).angle())
    }

    /// How the score changes along a line of sight, towards the eye.
    fn towards_eye(&self, score: &dyn Fn(Xy, f64) -> f64) -> f64 {
        let camera = &self.camera;
        let step = (camera.ground(camera.origin.x, -1.0) - xy(0.5, 0.5)) * (2.0 * self.reach);
        let height =
            camera.rise.x / camera.rise.y * self.reach.powi(2) / ((1.0 - self.floor) * self.rise);
        score(step, height) - score(xy(0.0, 0.0), 0.0)
    }

    fn draw_bowl(&self, sketch: &mut Sketch) {
        let (corners, pen) = (self.corners(), Tone::Curve.faded(0.28).pen(0.8));
        let ground = [0, 1, 2, 3, 0].map(|index| self.pixel(corners[index], 0.0));
        sketch.pixel_area(&ground[..4], Tone::Low.faded(0.14));
        sketch.pixel_line(&ground, Tone::Muted.faded(0.5).pen(1.0));
        let mut curve = |place: &dyn Fn(f64) -> Xy| {
            let pixels = Vec::from_iter(
                (0..=48).map(|part| self.lifted(place(f64::from(part) / 48.0) * self.reach)),
            );
            sketch.pixel_line(&pixels, pen);
        };
        (1..=4).for_each(|ring| curve(&|it| Xy::at_degrees(360.0 * it) * (f64::from(ring) / 4.0)));
        (0..6)
            .for_each(|rib| curve(&|it| Xy::at_degrees(30.0 * f64::from(rib)) * (2.0 * it - 1.0)));
        for (axis, name) in ["x₁", "x₂"].into_iter().enumerate() {
            let [near, far] =
                [axis, axis + 2].map(|side| ground[side].towards(ground[side + 1], 0.5));
            let (front, back) = if near.y > far.y { (near, far) } else { (far, near) };
            sketch.pixel_label(front, front - back, name, Tone::Ink);
        }
    }

    fn draw_cut(&self, sketch: &mut Sketch, fitted: &Fitted, score: &dyn Fn(Xy, f64) -> f64) {
        let section = self.section(score);
        sketch.pixel_area(&section, Tone::Low.faded(0.55));
        sketch.pixel_line(
            &[&section[..], &section[..section.len().min(1)]].concat(),
            Tone::Curve.pen(1.0),
        );
        let grid = scores(fitted, [Range::around(0.0, self.reach); 2], [48; 2]);
        for line in contours(fitted, &grid, &[0.0]).iter().flat_map(|it| &it.lines) {
            let shadow = Vec::from_iter(line.iter().map(|&at| self.pixel(at, 0.0)));
            sketch.pixel_line(&shadow, Tone::Ink.faded(0.35).pen(1.1));
            sketch.pixel_line(
                &Vec::from_iter(line.iter().map(|&at| self.lifted(at))),
                Tone::Ink.pen(1.8),
            );
        }
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (classes, size) = (classes(figure), overlay.view.size);
    let furthest = classes.points.iter().map(|at| at.length()).fold(0.0, f64::max);
    // A taller plot gets a taller bowl.
    let floor = (1.6 - 2.2 * size.y / size.x).clamp(-1.2, -0.3);
    let space = Space {
        camera: Camera::new(angles(figure), xy(1.0, 1.0), size, floor),
        floor,
        reach: if furthest > 0.0 { 1.04 * furthest } else { 1.0 },
        rise: rise(figure),
    };
    space.draw_bowl(overlay);
    let fitted =
        shown(figure).filter(|it| has_cut(figure) && figure.shows(&BOUNDARY) && !it.is_constant());
    let score = |at, height| fitted.as_ref().map_or(0.0, |it| it.score_in_space(at, height));
    let (facing, count) = (space.towards_eye(&score), classes.points.len());
    let draw_points = |overlay: &mut Overlay, are_in_front: bool| {
        for (index, &at) in classes.points.iter().enumerate() {
            let is_in_front = facing * score(at, at.dot(at)) > 0.0;
            if is_in_front == are_in_front && is_in_share(index, MOST_RAISED / count as f64) {
                let (shape, tone, _) = style(classes.is_positive[index]);
                let place = overlay.view.to_point(space.lifted(at));
                if count <= FEW {
                    overlay.pixel_line(
                        &[space.pixel(at, 0.0), space.lifted(at)],
                        tone.faded(0.2).pen(0.8),
                    );
                }
                overlay.symbol(place, shape, if count <= FEW { 3.8 } else { 2.4 }, tone);
            }
        }
    };
    draw_points(overlay, false);
    fitted.iter().for_each(|fitted| space.draw_cut(overlay, fitted, &score));
    draw_points(overlay, true);
    draw_knob(overlay);
}

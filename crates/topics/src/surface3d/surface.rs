//! The objective as a surface to turn, with the path on it and its contours on the floor beneath.

use super::relief::{Relief, Sight};
use crate::descent::panels::race;
use crate::descent::plots::path;
use crate::descent::{
    MAP, ON_LANDSCAPE, cursor, letter, objective, per_objective, run, setup, variable, window,
};
use crate::flow::field;
use crate::turning::Camera;
use crate::turning::{angles, draw_knob, is_turning, take_hold, view};
use figure::prelude::*;
use optim::Run;
use std::rc::Rc;

pub static SURFACE: Instrument = Instrument {
    name: "surface",
    switch: Some((Shelf::View, "3-D surface", "The landscape as a solid that you can turn")),
    applies: |figure| figure.shows(&MAP),
    place: Place::Twin,
    markup,
    plot: Some(Plot {
        backdrop: |figure, view| {
            figure.remember((Same(Projection::of(figure, view.size)), has_field(figure)), &|| {
                backdrop(figure, view)
            })
        },
        press: take_hold,
        ..Plot::framed_by(view)
    }),
    layers: &[(&SURFACE, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(race::whole_legend),
    ],
    ..ON_LANDSCAPE
};

/// The floor's height, where the surface runs from 0 to 1.
pub const FLOOR: f64 = -0.45;

fn markup(figure: &Figure) -> Markup {
    let scale = if setup(figure).is_loss_log { ", on a log scale" } else { "" };
    let [bearing, elevation] = [angles(figure).x, angles(figure).y].map(short);
    html! {
        (widgets::title(&format!("Height is {}{scale}. Drag to turn.", letter(figure))))
        (widgets::plot(&format!("The objective as a surface, turned {bearing}° and seen from {elevation}° above. Drag or use the arrow keys to turn it."), true))
    }
}

/// The scene's window, in the proportions that the contour plot gives it.
pub fn ground(figure: &Figure) -> Viewport {
    let (x, y) = (window(figure)[0], window(figure)[1]);
    let unit = figure.view(&MAP).map_or(xy(x.width(), y.width()), |view| view.unit());
    Viewport { x, y, size: xy(x.width() / unit.x, y.width() / unit.y).unit() * 560.0 }
}

/// Raster pixels to a CSS pixel. A surface in motion does with fewer.
fn fineness(figure: &Figure) -> f64 {
    if is_turning(figure) { 0.9 } else { 1.5 }
}

/// The surface as it is seen from where it has been turned to.
pub struct Projection {
    pub ground: Viewport,
    camera: Camera,
    relief: Rc<Relief>,
    sight: Sight,
}

impl Projection {
    pub fn of(figure: &Figure, size: Xy) -> Rc<Self> {
        let (ground, is_log) = (ground(figure), setup(figure).is_loss_log);
        per_objective(figure, (ground, is_log, angles(figure), fineness(figure), size), &|| {
            let make = || Relief::new(objective(figure), ground, is_log);
            let relief = per_objective(figure, (ground, is_log), &make);
            let camera = Camera::new(angles(figure), ground.size, size, FLOOR);
            Self { ground, sight: relief.look(&camera, size, fineness(figure)), camera, relief }
        })
    }

    /// Of the surface over a point.
    pub fn height(&self, figure: &Figure, at: Xy) -> f64 {
        self.relief.height(objective(figure).value(&[at.x, at.y]))
    }

    fn share(&self, at: Xy) -> Xy {
        xy(self.ground.x.share(at.x), self.ground.y.share(at.y))
    }

    /// Of a point at a height, on the ground or off it.
    pub fn pixel(&self, at: Xy, height: f64) -> Xy {
        self.camera.project(self.share(at), height).0
    }

    /// The pixel of a point at a height, and whether the surface hides it. NaN off the ground.
    pub fn project(&self, at: Xy, height: f64) -> (Xy, bool) {
        let share = self.share(at);
        let (pixel, depth) = self.camera.project(share, height);
        let is_on_ground =
            share.x.min(share.y) > -1e-9 && share.x.max(share.y) < 1.0 + 1e-9 && height <= 1.02;
        (if is_on_ground { pixel } else { pixel * f64::NAN }, self.sight.hides(pixel, depth))
    }

    /// Draws the parts of a line that are in sight, and the rest with `hidden`, if given.
    fn line(&self, sketch: &mut Sketch, points: &[(Xy, f64)], pen: Pen, hidden: Option<Pen>) {
        let projected: Vec<(Xy, bool)> =
            points.iter().map(|&(at, height)| self.project(at, height)).collect();
        for (is_hidden, pen) in [(true, hidden), (false, Some(pen))] {
            let pixels =
                projected.iter().map(|it| if it.1 == is_hidden { it.0 } else { it.0 * f64::NAN });
            pen.into_iter()
                .for_each(|pen| sketch.pixel_line(&pixels.clone().collect::<Vec<_>>(), pen));
        }
    }
}

/// `count` even steps from one point to another, both ends included.
pub fn between(from: Xy, to: Xy, count: u32) -> impl Iterator<Item = Xy> {
    (0..=count).map(move |part| from.towards(to, f64::from(part) / f64::from(count)))
}

/// The floor's small arrows point downhill, and would be taken for the gradient's.
fn has_field(figure: &Figure) -> bool {
    !figure.shows(&super::floor::GRADIENT)
}

fn backdrop(figure: &Figure, view: Viewport) -> Backdrop {
    let (projection, mut sketch) = (Projection::of(figure, view.size), Sketch::new(view));
    let (ground, corners) = (projection.ground, projection.ground.corners());
    for side in 0..4 {
        let edge: Vec<(Xy, f64)> =
            between(corners[side], corners[(side + 1) % 4], 60).map(|at| (at, FLOOR)).collect();
        projection.line(&mut sketch, &edge, Tone::Muted.faded(0.6).pen(1.0), None);
    }
    for contour in &projection.relief.contours {
        let heights = [
            (FLOOR, Tone::Curve.faded(0.42)),
            (projection.relief.height(contour.level), Tone::Curve.faded(0.7)),
        ];
        for (line, (height, ink)) in
            contour.lines.iter().flat_map(|line| heights.map(|it| (line, it)))
        {
            let points: Vec<(Xy, f64)> =
                line.iter().step_by(3).chain(line.last()).map(|&at| (at, height)).collect();
            // Canvases draw a line of one screen pixel several times faster than a wider one.
            projection.line(&mut sketch, &points, ink.pen(0.5), None);
        }
    }
    let cell = |index: u32| {
        xy(
            ground.x.at((f64::from(index % 9) + 0.5) / 9.0),
            ground.y.at((f64::from(index / 9) + 0.5) / 7.0),
        )
    };
    for (at, way) in
        field::arrows(figure, &(0..63).filter(|_| has_field(figure)).map(cell).collect::<Vec<_>>())
    {
        let tip = ground.to_point(
            ground.to_pixel(at) + ground.heading(way) * (0.05 * ground.size.x * way.length()),
        );
        if let [(from, false), (to, false)] = [at, tip].map(|end| projection.project(end, FLOOR)) {
            field::stroke(&mut sketch, from, to);
        }
    }
    let centre = projection.project(corners[0].towards(corners[2], 0.5), FLOOR).0;
    for axis in 0..2 {
        let ends = [axis, axis + 2].map(|side| {
            projection.project(corners[side].towards(corners[(side + 1) % 4], 0.5), FLOOR).0
        });
        let front = if ends[0].y > ends[1].y { ends[0] } else { ends[1] };
        sketch.pixel_label(front, front - centre, &variable(figure, axis), Tone::Ink);
    }
    Backdrop { shade: Some(projection.sight.shade.clone()), marks: sketch.finish() }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let projection = Projection::of(figure, overlay.view.size);
    draw_knob(overlay);
    for (pinned, (tone, ..)) in race::pinned(figure) {
        draw_run(figure, overlay, &projection, &pinned.run, tone);
    }
    if figure.shows(&path::PATH) {
        draw_run(figure, overlay, &projection, &run(figure), Tone::Accent);
    }
}

/// Each step is laid on the surface, so a leap across a valley dips through it.
fn draw_run(
    figure: &Figure,
    overlay: &mut Overlay,
    projection: &Projection,
    run: &Run,
    tone: Tone,
) {
    let mut points = path::trail(run, cursor(figure).unwrap_or(setup(figure).steps as f64));
    let apart =
        |a: Xy, b: Xy| (projection.ground.to_pixel(a) - projection.ground.to_pixel(b)).length();
    points.dedup_by(|next, kept| apart(*next, *kept) < 1.5);
    points.truncate(400);
    let lifted = |at: Xy| (at, projection.height(figure, at));
    let laid = points.windows(2).flat_map(|ends| {
        between(ends[0], ends[1], (apart(ends[0], ends[1]) / 6.0).clamp(1.0, 40.0) as u32)
    });
    let laid: Vec<(Xy, f64)> = laid.map(lifted).collect();
    let shadow: Vec<(Xy, f64)> = laid.iter().map(|it| (it.0, FLOOR)).collect();
    projection.line(overlay, &shadow, tone.faded(0.6).pen(1.1), None);
    projection.line(overlay, &laid, tone.pen(1.7), Some(tone.faded(0.3).pen(1.2)));
    for (index, &at) in points.iter().enumerate().filter(|it| it.0 < 40 || it.0 + 1 == points.len())
    {
        let (pixel, is_hidden) = projection.project(at, lifted(at).1);
        let (place, radius) = (overlay.view.to_point(pixel), if index == 0 { 5.0 } else { 2.6 });
        if is_hidden {
            overlay.disc(place, radius, tone.faded(0.3))
        } else {
            overlay.symbol(place, Shape::Circle, radius, tone)
        }
    }
}

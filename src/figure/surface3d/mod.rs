//! The objective as a surface to turn, with the path on it and its contours on the floor beneath.

mod camera;
mod relief;

use super::board::Board;
use super::instrument::{BLANK, Instrument, Place, Plot, Shelf};
use super::run::{path, pins};
use super::shape::field;
use super::surface::map::MAP;
use super::{Backdrop, Figure, Grip, widgets};
use crate::paint::{Pen, Shape, Sketch, Tone};
use camera::Camera;
use math::geometry::{Range, Viewport, Xy, xy};
use math::number::short;
use maud::{Markup, html};
use optim::Run;
use relief::{Relief, Sight};
use std::rc::Rc;

pub const SOLID: Instrument = Instrument {
    name: "surface",
    switch: Some((Shelf::View, "3-D surface")),
    applies: |figure| figure.shows(&MAP),
    place: Place::Twin,
    markup,
    plot: Some(Plot { backdrop, press, still: key, ..Plot::framed_by(view) }),
    layers: &[("surface", draw)],
    ..BLANK
};

const DEGREES_A_PIXEL: f64 = 0.5;
/// The floor's height, where the surface runs from 0 to 1.
const FLOOR: f64 = -0.45;

fn markup(figure: &Figure) -> Markup {
    let scale = if figure.scene.is_loss_log { ", on a log scale" } else { "" };
    let [bearing, elevation] = [figure.scene.turn.x, figure.scene.turn.y].map(short);
    html! {
        (widgets::title(&format!("Height is {}{scale}. Drag to turn.", figure.letter())))
        (widgets::plot(&format!("The objective as a surface, turned {bearing}° and seen from {elevation}° above. Drag or use the arrow keys to turn it."), true))
    }
}

/// The plot's coordinates are its pixels, from the bottom left.
fn view(_: &Figure, size: Xy) -> Viewport {
    Viewport { x: Range::repaired(0.0, size.x), y: Range::repaired(0.0, size.y), size }
}

fn press(figure: &mut Figure, at: Xy) -> Option<Grip> {
    figure.turning = Some([at, figure.scene.turn]);
    Some(Grip::new(0, turn))
}

fn turn(figure: &mut Figure, _: usize, to: Xy) {
    let [from, turn] = *figure.turning.get_or_insert([to, figure.scene.turn]);
    let turn = turn + xy(to.x - from.x, from.y - to.y) * DEGREES_A_PIXEL;
    figure.scene.set_turn(xy(turn.x.round(), turn.y.round()));
}

/// The scene's window, in the proportions that the contour plot gives it.
fn ground(figure: &Figure) -> Viewport {
    let (x, y) = (figure.scene.window[0], figure.scene.window[1]);
    let unit = figure.view(&MAP).map_or(xy(x.width(), y.width()), |view| view.unit());
    Viewport { x, y, size: xy(x.width() / unit.x, y.width() / unit.y).unit() * 560.0 }
}

fn ground_key(figure: &Figure) -> Vec<f64> {
    let ground = ground(figure);
    [ground.x.ends(), ground.y.ends(), [ground.size.x, f64::from(figure.scene.is_loss_log)]]
        .concat()
}

/// Raster pixels to a CSS pixel. A surface in motion does with fewer.
fn fineness(figure: &Figure) -> f64 {
    if figure.turning.is_some() { 0.9 } else { 1.5 }
}

fn key(figure: &Figure) -> Vec<f64> {
    [&ground_key(figure)[..], &[figure.scene.turn.x, figure.scene.turn.y, fineness(figure)]]
        .concat()
}

/// The surface as it is seen from where it has been turned to.
struct Stage {
    ground: Viewport,
    camera: Camera,
    relief: Rc<Relief>,
    sight: Sight,
}

impl Stage {
    fn of(figure: &Figure, size: Xy) -> Rc<Self> {
        figure.remember(SOLID.name, &[&key(figure), &[size.x, size.y]], &|| {
            let ground = ground(figure);
            let make = || Relief::new(figure.scene.objective(), ground, figure.scene.is_loss_log);
            let relief = figure.remember(SOLID.name, &[&ground_key(figure)], &make);
            let camera = Camera::new(figure.scene.turn, ground.size, size, FLOOR);
            Self { ground, sight: relief.look(&camera, size, fineness(figure)), camera, relief }
        })
    }

    /// The pixel of a point at a height, and whether the surface hides it. NaN off the ground.
    fn project(&self, at: Xy, height: f64) -> (Xy, bool) {
        let share = xy(self.ground.x.share(at.x), self.ground.y.share(at.y));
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
fn between(from: Xy, to: Xy, count: u32) -> impl Iterator<Item = Xy> {
    (0..=count).map(move |part| from.towards(to, f64::from(part) / f64::from(count)))
}

fn backdrop(figure: &Figure, view: Viewport) -> Backdrop {
    let (stage, mut sketch) = (Stage::of(figure, view.size), Sketch::new(view));
    let (ground, corners) = (stage.ground, stage.ground.corners());
    for side in 0..4 {
        let edge: Vec<(Xy, f64)> =
            between(corners[side], corners[(side + 1) % 4], 60).map(|at| (at, FLOOR)).collect();
        stage.line(&mut sketch, &edge, Tone::Muted.faded(0.6).pen(1.0), None);
    }
    for contour in &stage.relief.contours {
        let heights = [
            (FLOOR, Tone::Curve.faded(0.42)),
            (stage.relief.height(contour.level), Tone::Curve.faded(0.7)),
        ];
        for (line, (height, ink)) in
            contour.lines.iter().flat_map(|line| heights.map(|it| (line, it)))
        {
            let points: Vec<(Xy, f64)> =
                line.iter().step_by(3).chain(line.last()).map(|&at| (at, height)).collect();
            // Canvases draw a line of one screen pixel several times faster than a wider one.
            stage.line(&mut sketch, &points, ink.pen(0.5), None);
        }
    }
    let cell = |index: u32| {
        xy(
            ground.x.at((f64::from(index % 9) + 0.5) / 9.0),
            ground.y.at((f64::from(index / 9) + 0.5) / 7.0),
        )
    };
    for (at, way) in field::arrows(figure, &(0..63).map(cell).collect::<Vec<_>>()) {
        let tip = ground.to_point(
            ground.to_pixel(at) + ground.heading(way) * (0.05 * ground.size.x * way.length()),
        );
        if let [(from, false), (to, false)] = [at, tip].map(|end| stage.project(end, FLOOR)) {
            field::stroke(&mut sketch, from, to);
        }
    }
    let centre = stage.project(corners[0].towards(corners[2], 0.5), FLOOR).0;
    for axis in 0..2 {
        let ends = [axis, axis + 2].map(|side| {
            stage.project(corners[side].towards(corners[(side + 1) % 4], 0.5), FLOOR).0
        });
        let front = if ends[0].y > ends[1].y { ends[0] } else { ends[1] };
        sketch.pixel_label(front, front - centre, &figure.variable(axis), Tone::Ink);
    }
    Backdrop { shade: Some(stage.sight.shade.clone()), marks: sketch.finish() }
}

fn draw(figure: &Figure, board: &mut Board) {
    let stage = Stage::of(figure, board.view.size);
    // For fingers, whose swipe elsewhere scrolls the page. The plot itself takes the keys.
    let knob = xy(20.0, 4.0);
    board.offer(knob, String::new(), Grip::new(0, turn));
    board.label(knob + xy(10.0, 0.0), xy(1.0, 0.0), "turn", Tone::Accent);
    for (pinned, (tone, ..)) in pins::runs(figure).iter().zip(pins::STYLES) {
        draw_run(figure, board, &stage, &pinned.run, tone);
    }
    if figure.shows(&path::PATH) {
        draw_run(figure, board, &stage, &figure.run(), Tone::Accent);
    }
}

/// Each step is laid on the surface, so a leap across a valley dips through it.
fn draw_run(figure: &Figure, board: &mut Board, stage: &Stage, run: &Run, tone: Tone) {
    let mut points = path::trail(figure, run, figure.cursor().unwrap_or(figure.scene.steps as f64));
    let apart = |a: Xy, b: Xy| (stage.ground.to_pixel(a) - stage.ground.to_pixel(b)).length();
    points.dedup_by(|next, kept| apart(*next, *kept) < 1.5);
    points.truncate(400);
    let lifted = |at: Xy| (at, stage.relief.height(figure.scene.objective().value(&[at.x, at.y])));
    let laid = points.windows(2).flat_map(|ends| {
        between(ends[0], ends[1], (apart(ends[0], ends[1]) / 6.0).clamp(1.0, 40.0) as u32)
    });
    let laid: Vec<(Xy, f64)> = laid.map(lifted).collect();
    stage.line(
        board,
        &laid.iter().map(|it| (it.0, FLOOR)).collect::<Vec<_>>(),
        tone.faded(0.6).pen(1.1),
        None,
    );
    stage.line(board, &laid, tone.pen(1.7), Some(tone.faded(0.3).pen(1.2)));
    for (index, &at) in points.iter().enumerate().filter(|it| it.0 < 40 || it.0 + 1 == points.len())
    {
        let (pixel, is_hidden) = stage.project(at, lifted(at).1);
        let (place, radius) = (board.view.to_point(pixel), if index == 0 { 5.0 } else { 2.6 });
        if is_hidden {
            board.disc(place, radius, tone.faded(0.3))
        } else {
            board.symbol(place, Shape::Circle, radius, tone)
        }
    }
}

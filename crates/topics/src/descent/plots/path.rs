//! The iterates on the main plot.

use crate::descent::{CURVE, MAP, ON_LANDSCAPE, WITH_PATH, cursor, on_plot, run, steps_drawn};
use figure::prelude::*;
use math::geometry::clip;
use optim::Run;

pub static PATH: Instrument = Instrument {
    name: "path",
    is_outcome: true,
    switch: Some((Shelf::View, "Path", "The iterates, joined in order")),
    presence: WITH_PATH,
    place: Place::Nowhere,
    order: Order::Last,
    layers: &[(&CURVE, draw), (&MAP, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(crate::descent::panels::race::present_legend),
    ],
    ..ON_LANDSCAPE
};

/// Of a run that keeps jumping about, so many lines already fill the plot.
const MOST_LINES: usize = 1500;
const MOST_DOTS: usize = 300;
const STRONG_STEPS: usize = 6;

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (run, progress) = (run(figure), steps_drawn(figure));
    let points = trail(&run, progress);
    draw_trail(overlay, &points, Tone::Accent, Shape::Circle);
    let view = overlay.view;
    for step in 1..=(progress as usize).min(3) {
        let pixel = view.to_pixel(points[step]);
        let is_apart = |&other: &Xy| (view.to_pixel(other) - pixel).length() > 18.0;
        if points[..step].iter().all(is_apart) {
            // On the outside of the bend, or beside a path that runs straight on.
            let from = |other: Xy| (pixel - view.to_pixel(other)).unit();
            let bend = from(points[step - 1])
                + points.get(step + 1).map_or(from(points[step - 1]), |&next| from(next));
            let beside = from(points[step - 1]).perpendicular();
            let side = if bend.length() > 0.7 { bend } else { beside * -beside.y.signum() };
            overlay.label(points[step], side, &step.to_string(), Tone::Accent);
        }
    }
    if let Some(&head) = points.last().filter(|_| progress > 0.0) {
        let shape = if cursor(figure).is_some() { Shape::Circle } else { Shape::Ring };
        overlay.symbol(head, shape, 5.5, Tone::Accent);
    }
    point_the_way_out(overlay, &run, &points);
}

/// The run's points on the main plot, ending part of the way along a step while it plays.
pub fn trail(run: &Run, progress: f64) -> Vec<Xy> {
    let place = |step: usize| on_plot(&run.iterates[step], run.values[step]);
    let whole = (progress as usize + 1).min(run.iterates.len());
    let mut points: Vec<Xy> = (0..whole).map(place).collect();
    if whole < run.iterates.len() && progress.fract() > 0.0 {
        points.push(place(whole - 1).towards(place(whole), progress.fract()));
    }
    points
}

pub fn draw_trail(sketch: &mut Sketch, points: &[Xy], tone: Tone, shape: Shape) {
    let mut points = points.to_vec();
    let view = sketch.view;
    // Squares spare a root for each of up to 100,000 points.
    let thin = |points: &mut Vec<Xy>, gap: f64| {
        points.dedup_by(|next, kept| {
            let step = view.to_pixel(*next) - view.to_pixel(*kept);
            step.dot(step) < gap * gap
        })
    };
    thin(&mut points, 0.75);
    let pixels = sketch.pixels(&points);
    let is_crowded = points.len() > 120;
    let pixels = &pixels[..pixels.len().min(MOST_LINES)];
    // The first steps are stronger, which shows the order where they overlap.
    let (width, faint) = if is_crowded { (1.2, 0.7) } else { (1.5, 0.6) };
    let later = pixels.get(STRONG_STEPS..).unwrap_or_default();
    // Steps that only cross the view tend to follow one track, and would pile up into a bar.
    let is_outside = |pixel: Xy| view.keep_inside(pixel, 0.0) != pixel;
    let mut first = 0;
    for (index, ends) in
        later.windows(2).enumerate().filter(|it| is_outside(it.1[0]) && is_outside(it.1[1]))
    {
        sketch.pixel_line(&later[first..=index], tone.faded(faint).pen(width));
        sketch.pixel_line(ends, tone.faded(0.14).pen(1.0));
        first = index + 1;
    }
    sketch.pixel_line(&later[first..], tone.faded(faint).pen(width));
    for (index, ends) in pixels.windows(2).enumerate().take(STRONG_STEPS) {
        let opacity = 0.95 - 0.055 * index as f64;
        sketch.pixel_line(ends, tone.faded(opacity).pen(width));
        if let Some([from, to]) = clip::segment(ends[0], ends[1], view.size)
            && (to - from).length() > 34.0
        {
            let along = (to - from).unit();
            sketch.arrowhead(from.towards(to, 0.58) + along * 4.0, along, 9.0, tone.faded(opacity));
        }
    }
    // Dots that would merge into the line add nothing to it.
    thin(&mut points, if is_crowded { 7.0 } else { 3.0 });
    // Every rim goes down before any dot, or dots that overlap would wipe each other out.
    let layers = if is_crowded { &[(1.6, tone)][..] } else { &[(4.5, Tone::Paper), (3.2, tone)] };
    for &(radius, tone) in layers {
        // An odd stride still visits both points of a cycle of two.
        for &point in points.iter().step_by((points.len() / MOST_DOTS) | 1) {
            sketch.plain_symbol(point, shape, radius, tone.solid());
        }
    }
}

/// An arrow at the edge for the first iterate outside the view.
fn point_the_way_out(overlay: &mut Overlay, run: &Run, points: &[Xy]) {
    let view = overlay.view;
    let leaves = |step: &usize| view.contains(points[step - 1]) && !view.contains(points[*step]);
    let Some(step) = (1..points.len()).find(leaves) else { return };
    let along = view.heading(points[step] - points[step - 1]);
    let inside = view.to_pixel(points[step - 1]);
    if let Some([_, exit]) = clip::segment(inside, inside + along * view.size.length(), view.size) {
        let tip = view.keep_inside(exit, 2.0);
        overlay.arrowhead(tip, along, 14.0, Tone::Accent.solid());
        let text = format!("step {step}: {}", number::point(&run.iterates[step]));
        let inwards = view.size * 0.5 - tip;
        overlay.pixel_label(view.keep_inside(tip, 14.0), inwards, &text, Tone::Accent);
    }
}

//! The cloud of runs on each plot, beside the spread and the floor that the law predicts.

use super::Sampling;
use super::cloud::{Cloud, RUNS};
use super::law::{Law, Moments};
use crate::descent::panels::loss::{Heights, LOSS};
use crate::descent::{
    CURVE, MAP, ON_LANDSCAPE, cursor, objective, run, setup, steps_drawn, variable, window,
};
use figure::legend::{Entry, Swatch};
use figure::prelude::*;
use std::rc::Rc;

pub static CLOUD: Instrument = Instrument {
    name: "cloud",
    switch: Some((Shelf::Run, "Cloud", "200 runs with other draws of the noise or the batches")),
    is_outcome: true,
    markup,
    is_listed: true,
    layers: &[(&CURVE, draw_piles), (&MAP, draw_points), (&LOSS, draw_mean)],
    work: |figure| Cloud::of(figure).borrow_mut().advance(figure),
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(legend),
    ],
    ..ON_LANDSCAPE
};

pub static SPREAD: Instrument = Instrument {
    name: "spread",
    class: Some("charted"),
    presence: Presence::Usual,
    applies: |figure| figure.shows(&CLOUD),
    place: Place::Twin,
    markup: |figure| {
        let title = format!("{} at each step, in {RUNS} runs", variable(figure, 0));
        html! { (widgets::title(&title)) (widgets::plot(&title, false)) }
    },
    plot: Some(Plot { backdrop, ..Plot::framed_by(view) }),
    layers: &[(&SPREAD, draw_own_run)],
    ..ON_LANDSCAPE
};

/// Runs in one cell of the raster that make it fully dark.
const DARKEST: u16 = 32;
const ROWS: usize = 110;
/// In pixels.
const PILE_WIDTH: f64 = 6.0;

fn shown_step(figure: &Figure) -> usize {
    cursor(figure).map_or(setup(figure).steps, |step| step as usize)
}

fn law_at(figure: &Figure, step: usize) -> Option<(Law, Moments)> {
    let law = Law::of(figure)?;
    let moments = law.moments().nth(step)?;
    Some((law, moments))
}

fn markup(figure: &Figure) -> Markup {
    let (cloud, name) = (Cloud::of(figure), variable(figure, 0));
    let cloud = cloud.borrow();
    let (step, points) = cloud.at(shown_step(figure));
    let mean = points.iter().map(|at| at.x).sum::<f64>() / points.len() as f64;
    let variance =
        points.iter().map(|at| (at.x - mean).powi(2)).sum::<f64>() / (points.len() as f64 - 1.0);
    let seen = match (cloud.is_whole(), points.len()) {
        (false, _) => format!("{} runs so far", cloud.trails.len()),
        (_, RUNS) if !Sampling::of(figure).is_random() => "0: every run is the same".into(),
        (_, RUNS) => significant(variance, 3),
        (_, count) => format!("{} runs broke down", RUNS - count),
    };
    let predicted = law_at(figure, step)
        .map(|(law, moments)| significant(law.of_first_variable(&moments)[1], 3));
    let title = format!("Variance of {name} at step {step}");
    let unseen = points.iter().filter(|at| !window(figure)[0].contains(at.x)).count();
    let loss_title = format!("Mean loss at step {step}");
    let mut readings = Vec::new();
    // Only the lab has room for both.
    if figure.has_panel() || !figure.shows(&SPREAD) {
        let loss =
            cloud.mean_losses().get(step).map_or("not known".into(), |&loss| significant(loss, 3));
        readings.push((loss_title.as_str(), Tone::Curve, loss));
    }
    if figure.shows(&SPREAD) {
        readings.push((title.as_str(), Tone::Curve, seen));
        readings.extend(predicted.map(|variance| ("The law predicts", Tone::Violet, variance)));
    }
    let beyond = format!("With {name} out of view");
    readings.extend(
        (unseen > RUNS / 20)
            .then(|| (beyond.as_str(), Tone::Warning, values::counted(unseen, "run"))),
    );
    html! { div aria-busy=[(!cloud.is_whole()).then_some(true)] { (widgets::readings(&readings)) } }
}

/// A dot for each run, in a pile that stands on its place on the curve.
fn draw_piles(figure: &Figure, overlay: &mut Overlay) {
    let view = overlay.view;
    let mut piles = vec![0_u32; (view.size.x / PILE_WIDTH) as usize + 1];
    for point in Cloud::of(figure).borrow().at(shown_step(figure)).1 {
        if view.x.contains(point.x) {
            piles[(view.x.share(point.x) * view.size.x / PILE_WIDTH) as usize] += 1;
        }
    }
    let tallest = f64::from(piles.iter().copied().max().unwrap_or(1));
    let rise = PILE_WIDTH.min(0.6 * view.size.y / tallest) / view.size.y * view.y.width();
    for (index, &count) in piles.iter().enumerate().filter(|pile| *pile.1 > 0) {
        let x = view.x.at((index as f64 + 0.5) * PILE_WIDTH / view.size.x);
        let ground = objective(figure).value(&[x]);
        for level in 0..count {
            let at = xy(x, ground + (f64::from(level) + 0.7) * rise);
            overlay.disc(at, 0.42 * PILE_WIDTH, Tone::Curve.faded(0.65));
        }
    }
}

/// A dot for each run, and the ellipse at two standard deviations.
fn draw_points(figure: &Figure, overlay: &mut Overlay) {
    let (step, points) = Cloud::of(figure).borrow().at(shown_step(figure));
    points.into_iter().for_each(|point| overlay.disc(point, 2.2, Tone::Curve.faded(0.4)));
    let Some((law, Moments { means, variances })) =
        law_at(figure, step).filter(|it| it.1.means.len() == 2)
    else {
        return;
    };
    let on_ellipse = |part: u32| {
        let way = Xy::at_degrees(6.0 * f64::from(part));
        let along = |i: usize, share: f64| {
            law.bowl.curvature.eigenvectors[i] * (means[i] + 2.0 * share * variances[i].sqrt())
        };
        Xy::of(&(law.bowl.at + along(0, way.x) + along(1, way.y)))
    };
    overlay.line(&Vec::from_iter((0..=60).map(on_ellipse)), Tone::Violet.pen(1.6).dashed());
}

fn draw_mean(figure: &Figure, overlay: &mut Overlay) {
    let (heights, means) = (Heights::of(figure), Cloud::of(figure).borrow().mean_losses());
    heights.draw_at(1.0, overlay, &means, usize::MAX, Tone::Curve.pen(1.8));
    if let Some(&mean) = means.get(means.len() / 2) {
        overlay.label(
            heights.point((means.len() / 2) as f64, mean),
            xy(0.0, -1.0),
            "mean of the runs",
            Tone::Curve,
        );
    }
    if let Some((lowest, floor)) =
        Law::of(figure).and_then(|law| Some((law.bowl.value, law.floor().filter(|&it| it > 0.0)?)))
    {
        let ends = [0.0, overlay.view.x.high()].map(|step| heights.point(step, lowest + floor));
        overlay.line(&ends, Tone::Violet.pen(1.4).dashed());
        overlay.label(ends[0], xy(1.0, 1.0), "floor", Tone::Violet);
    }
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let x = Range::repaired(0.0, setup(figure).steps.max(1) as f64);
    axes::with_gutter(Viewport { x, y: window(figure)[0], size }, Scale::Plain)
}

fn backdrop(figure: &Figure, view: Viewport) -> Rc<Backdrop> {
    let shared = Cloud::of(figure);
    let cloud = shared.borrow();
    figure.remember((view, Same(shared.clone()), cloud.trails.len() / 20), &|| {
        let mut sketch = Sketch::new(view);
        axes::vertical(&mut sketch, "", Scale::Plain, false);
        axes::horizontal(&mut sketch, "step", Scale::Whole);
        Law::of(figure).iter().for_each(|law| draw_band(&mut sketch, law, cloud.stride));
        Backdrop { shade: Some(Rc::new(density(&cloud, view))), marks: sketch.finish() }
    })
}

fn draw_band(sketch: &mut Sketch, law: &Law, stride: usize) {
    let moments = Vec::from_iter(
        law.moments()
            .enumerate()
            .step_by(stride)
            .map(|(step, it)| (step as f64, law.of_first_variable(&it))),
    );
    for side in [2.0, -2.0] {
        let edge = Vec::from_iter(
            moments.iter().map(|(step, [mean, variance])| xy(*step, mean + side * variance.sqrt())),
        );
        sketch.line(&edge, Tone::Violet.pen(1.4).dashed());
        if side > 0.0 {
            sketch.label(edge[edge.len() * 2 / 3], xy(0.0, -1.0), "± 2 deviations", Tone::Violet);
        }
    }
}

fn density(cloud: &Cloud, view: Viewport) -> Shade {
    let columns = (view.size.x / 2.0).max(1.0) as usize;
    let mut codes = vec![0; columns * ROWS];
    for column in 0..columns {
        let step = view.x.at((column as f64 + 0.5) / columns as f64);
        let (index, share) = (
            ((step - cloud.step(0) as f64) / cloud.stride as f64).floor(),
            (step - cloud.step(0) as f64) / cloud.stride as f64 % 1.0,
        );
        for pair in cloud
            .trails
            .iter()
            .filter_map(|trail| trail.get(index as usize..index as usize + 2))
            .filter(|_| index >= 0.0)
        {
            let height = view.y.share(pair[0].x + share * (pair[1].x - pair[0].x));
            if (0.0..1.0).contains(&height) {
                let code =
                    &mut codes[(ROWS - 1 - (height * ROWS as f64) as usize) * columns + column];
                *code = (*code + 1).min(DARKEST);
            }
        }
    }
    let colours = |palette: &Palette| {
        let (paper, ink) = (palette.colour(Tone::Paper), palette.colour(Tone::Curve));
        (0..=DARKEST)
            .map(|runs| {
                Palette::mix(paper, ink, 0.62 * (f64::from(runs) / f64::from(DARKEST)).powf(0.7))
            })
            .collect()
    };
    Shade { columns, codes, colours }
}

fn draw_own_run(figure: &Figure, overlay: &mut Overlay) {
    let run = run(figure);
    let shown = run
        .iterates
        .iter()
        .enumerate()
        .take(steps_drawn(figure) as usize + 1)
        .step_by(1 + run.iterates.len() / 1000);
    overlay.line(
        &Vec::from_iter(shown.map(|(step, at)| xy(step as f64, at[0]))),
        Tone::Accent.pen(1.2),
    );
}

fn legend(figure: &Figure) -> Vec<Entry> {
    let law = law_at(figure, shown_step(figure))
        .map(|_| Swatch::Dashes.means(Tone::Violet, "what the law predicts"));
    [(Swatch::Symbol(Shape::Circle), Tone::Curve, format!("{RUNS} runs with other draws"))]
        .into_iter()
        .chain(law)
        .collect()
}

//! The objective along the next step's line, against the rate, and where a line search stops on it.

use crate::descent::plots::curve::draw_profile;
use crate::descent::{
    ON_LANDSCAPE, focus, letter, method, objective, per_objective, rate_symbol, runs, setup,
    top_rate,
};
use analysis::landscape::profile::Profile;
use figure::prelude::*;
use optim::{Method, Schedule, Stepper};
use std::rc::Rc;

pub static RAY: Instrument = Instrument {
    name: "ray",
    switch: Some((Shelf::Theory, "Line search", "The loss along the next step, for every rate")),
    applies: |figure| setup(figure).rule.is_direct() && runs(figure).is_ordinary(figure),
    is_outcome: true,
    place: Place::Twin,
    markup: |figure| {
        let taken = |ray: Rc<Ray>| {
            format!(
                ". The rate {} takes it from {} to {}",
                short(ray.taken.x),
                short(ray.value),
                short(ray.taken.y)
            )
        };
        let description = format!(
            "The objective along the line of the next step{}",
            Ray::of(figure).map_or(String::new(), taken)
        );
        html! { (widgets::title(&format!("{} along the line from step {}", letter(figure), focus(figure).step))) (widgets::plot(&description, false)) }
    },
    plot: Some(Plot::framed_by(view)),
    layers: &[(&RAY, draw)],
    ..ON_LANDSCAPE
};

struct Ray {
    /// φ(0) and φ′(0).
    value: f64,
    slope: f64,
    profile: Profile,
    rates: Range,
    /// Each is a rate and φ there.
    taken: Xy,
    lowest: Option<Xy>,
    refused: Vec<Xy>,
}

impl Ray {
    fn of(figure: &Figure) -> Option<Rc<Self>> {
        let (focus, method, objective) = (focus(figure), method(figure), &**objective(figure));
        let make = || {
            let step = |method: &Method| {
                let mut stepper = Stepper::new(focus.at, method);
                stepper.step = focus.step;
                stepper.step(objective).ok().map(|stride| (stride, *stepper.slopes()))
            };
            let (stride, direction) = step(&method).filter(|it| it.1.norm() > 0.0)?;
            let at = |rate: f64| xy(rate, objective.value(&(focus.at - direction * rate)));
            let lowest = step(&Method { schedule: Schedule::Exact, ..method.clone() })
                .map(|it| at(it.0.rate))
                .filter(|it| it.x > 0.0);
            let shrink = if let Schedule::Backtracking(armijo) = method.schedule {
                armijo.shrink
            } else {
                1.0
            };
            let refused = (0..stride.shrinkings.min(12))
                .map(|tries| at(method.rate.get() * shrink.powi(tries as i32)))
                .collect();
            let far = lowest.map_or(0.0, |it| 2.3 * it.x);
            let rates = Range::repaired(
                0.0,
                if method.is_exact() && far > 0.0 { far } else { top_rate(figure).max(far) },
            );
            let profile = Profile::along(objective, focus.at, direction * -1.0, rates);
            Some(Rc::new(Self {
                value: focus.value,
                slope: -focus.gradient.dot(&direction),
                profile,
                rates,
                taken: at(stride.rate),
                lowest,
                refused,
            }))
        };
        (*per_objective(figure, (focus.at, focus.step, method.clone(), top_rate(figure)), &make))
            .clone()
    }
}

/// From under the dip to as far above the start, so that a steep far side does not flatten it.
fn view(figure: &Figure, size: Xy) -> Viewport {
    let Some(ray) = Ray::of(figure) else {
        return Viewport { x: Range::repaired(0.0, 1.0), y: Range::repaired(0.0, 1.0), size };
    };
    let y = match ray.lowest.filter(|it| it.y < ray.value) {
        Some(lowest) => Range::repaired(lowest.y, ray.value).padded(0.45, 1.1),
        None => ray.profile.heights.padded(0.1, 0.1),
    };
    axes::with_gutter(Viewport { x: ray.rates, y, size }, Scale::Plain)
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(ray) = Ray::of(figure) else {
        let middle = overlay.view.size * 0.5;
        return overlay.pixel_label(
            middle,
            xy(0.0, -1.0),
            "no step leaves this point",
            Tone::Muted,
        );
    };
    axes::plain(overlay, [rate_symbol(figure), ""], true);
    draw_profile(overlay, &ray.profile);
    let (view, from) = (overlay.view, xy(0.0, ray.value));
    let mut line = |share: f64, name, pen: Pen| {
        let at = |rate: f64| xy(rate, ray.value + share * ray.slope * rate);
        let end = ((view.y.at(0.12) - ray.value) / (share * ray.slope)).abs().min(view.x.at(0.8));
        overlay.line(&[from, at(view.x.high())], pen);
        overlay.label(
            at(end),
            xy(if share == 1.0 { -1.0 } else { 0.3 }, if share == 1.0 { 0.3 } else { -1.0 }),
            name,
            pen.ink.tone,
        );
    };
    line(1.0, "tangent", Tone::Theory.pen(1.2));
    if let Schedule::Backtracking(armijo) = setup(figure).schedule {
        line(armijo.share, "Armijo’s line", Tone::Violet.pen(1.5).dashed());
    }
    for (index, at) in ray.refused.iter().enumerate() {
        let at = xy(at.x, at.y.min(view.y.at(0.96)));
        overlay.symbol(at, Shape::Ring, 4.0, Tone::Warning);
        if index + 1 == ray.refused.len() {
            overlay.label(at, xy(-1.0, -0.3), "refused", Tone::Warning);
        }
    }
    if let Some(lowest) = ray.lowest {
        overlay.symbol(lowest, Shape::Diamond, 4.0, Tone::Ink);
        overlay.label(lowest, xy(0.0, 1.0), "lowest", Tone::Ink);
    }
    overlay.symbol(from, Shape::Circle, 4.0, Tone::Accent);
    overlay.symbol(ray.taken, Shape::Circle, 5.0, Tone::Accent);
    overlay.label_or_point(
        ray.taken,
        xy(0.0, -1.0),
        &format!("{} = {}", rate_symbol(figure), significant(ray.taken.x, 3)),
        Tone::Accent,
    );
}

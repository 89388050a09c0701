//! The loss against the step count, on a linear or a logarithmic scale.

use super::race;
use crate::descent::{ON_RUN, cursor, has_landscape, letter, pause_at, run, setup, steps_drawn};
use figure::prelude::*;
use optim::Run;
use std::rc::Rc;

pub static LOSS: Instrument = Instrument {
    name: "loss",
    is_outcome: true,
    switch: Some((Shelf::View, "Loss", "The loss at each step")),
    locked_by: Some(&setup::LOSS),
    markup,
    plot: Some(Plot { press, ..Plot::framed_by(view) }),
    layers: &[(&LOSS, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(super::race::present_legend),
    ],
    ..ON_RUN
};

/// Offered by an instrument that draws another series of losses, which the axis must then hold.
pub struct OtherLosses(pub fn(&Figure) -> Rc<Run>);

/// Offered by one that draws something above the losses: a value for the log scale to hold.
pub struct Ceiling(pub fn(&Figure) -> Option<f64>);

/// A name for what is counted, and how much of it a step of each of the race's entrants takes.
pub type Counts = (&'static str, Vec<f64>);

/// Offered by a topic that counts something else than steps.
pub struct Counter(pub fn(&Figure) -> Option<Counts>);

fn counter(figure: &Figure) -> Option<Counts> {
    figure.offer::<Counter>()?.0(figure)
}

/// The plot's own x is the present run's step. This is how far along it a step of each entrant goes.
pub fn paces(figure: &Figure) -> Vec<f64> {
    counter(figure)
        .map_or(Vec::new(), |(_, costs)| costs.iter().map(|cost| cost / costs[0]).collect())
}

type Series<'a> = &'a [Same<Run>];

/// How a loss becomes a height on the plot.
pub struct Heights {
    /// On the log scale, what is taken from each loss first: the lowest that the runs head for.
    floor: Option<f64>,
    /// Differences from the floor below this are rounding error.
    noise: f64,
    range: Range,
}

/// A run whose loss ends this many times its first has blown up.
const BLOWN_UP: f64 = 1e3;
/// One whose loss has grown this much in size, up or down, is on its way to overflow.
const RUNAWAY: f64 = 1e12;

/// The losses that the axis must hold. A run that blows up leaves the plot, so that it does not
/// flatten the others. If all do, it holds those that last, or else the first rise of each.
fn losses_to_hold(runs: Series, steps: usize) -> Vec<f64> {
    let scale = |run: &Run| run.values.iter().find(|&&it| it != 0.0).map_or(0.0, |it| it.abs());
    let wildness = |run: &Run| {
        let last = run.values.last().copied().unwrap_or(0.0);
        match last.abs() > RUNAWAY * scale(run) {
            true => 1 + u8::from(run.values.len() <= steps),
            false => u8::from(last > BLOWN_UP * scale(run)),
        }
    };
    let runs = || runs.iter().map(|run| &*run.0).filter(|run| !run.values.is_empty());
    let tamest = runs().map(wildness).min();
    let count = |run: &Run| match wildness(run) {
        wild if Some(wild) > tamest => 1,
        2 => run.values.iter().take_while(|it| it.abs() <= BLOWN_UP * scale(run)).count(),
        _ => run.values.len(),
    };
    runs().flat_map(|run| &run.values[..count(run)]).copied().collect()
}

impl Heights {
    pub fn of(figure: &Figure) -> Rc<Self> {
        let runs: Vec<Same<Run>> =
            race::entrants(figure).into_iter().map(|it| Same(it.run)).collect();
        let others: Vec<Same<Run>> =
            figure.offers::<OtherLosses>().iter().map(|other| Same(other.0(figure))).collect();
        let ceiling = figure.offers::<Ceiling>().iter().find_map(|ceiling| ceiling.0(figure));
        let key = (runs.clone(), others.clone(), ceiling, setup(figure).is_loss_log);
        figure.remember(key, &|| Self::measure(figure, &runs, &others, ceiling))
    }

    fn measure(figure: &Figure, runs: Series, others: Series, ceiling: Option<f64>) -> Self {
        let mut held = losses_to_hold(runs, setup(figure).steps);
        others.iter().for_each(|other| held.extend(&other.0.values));
        let values = || held.iter().copied();
        let mut heights = Self { floor: None, noise: 0.0, range: Range::holding(values()) };
        if !setup(figure).is_loss_log {
            // Losses that are not negative are measured from zero, as a reader expects.
            let zero = (heights.range.low() > 0.0).then_some(0.0);
            heights.range = Range::holding(values().chain(zero)).padded(0.06, 0.1);
            return heights;
        }
        let lowest = values().fold(f64::INFINITY, f64::min);
        let is_alone = others.iter().all(|other| other.0.values.is_empty());
        let limit = crate::descent::runs(figure).floor(figure);
        let (floor, noise) =
            match limit.filter(|(value, noise)| *value <= lowest + noise && is_alone) {
                Some((value, noise)) => (if value.abs() <= noise { 0.0 } else { value }, noise),
                None => (lowest.min(0.0), 0.0),
            };
        (heights.floor, heights.noise) = (Some(floor), noise);
        // A noisy run dips far down by chance, and an exact rival falls for ever. Neither may flatten it.
        let own = Vec::from_iter(
            runs[0]
                .0
                .values
                .iter()
                .step_by(1 + runs[0].0.values.len() / 200)
                .map(|&it| heights.height(it)),
        );
        let is_noisy = has_landscape(figure) && !crate::descent::runs(figure).is_ordinary(figure);
        let deepest = math::order::sorted(&own)
            .get(own.len() / 8)
            .filter(|_| is_noisy)
            .map_or(f64::NEG_INFINITY, |low| low - 1.2);
        let range =
            Range::holding(values().chain(ceiling).map(|value| heights.height(value).max(deepest)));
        heights.range =
            Range::around(range.centre(), range.width().max(2.2) / 2.0).padded(0.08, 0.1);
        heights
    }

    /// Minus infinity for a loss that has reached the floor.
    pub fn height(&self, loss: f64) -> f64 {
        match self.floor {
            Some(floor) if loss - floor <= self.noise => f64::NEG_INFINITY,
            Some(floor) => (loss - floor).log10(),
            None => loss,
        }
    }

    pub fn point(&self, step: f64, loss: f64) -> Xy {
        // A loss under the floor rests just below the plot. Any other keeps the slope of its line.
        let lowest = if self.floor.is_some() { -0.2 } else { -1e3 };
        xy(step, self.height(loss).max(self.range.at(lowest)).min(self.range.at(1e3)))
    }

    /// Whether the log scale's floor has been reached, and not passed by a run that leaves the plot.
    fn has_arrived(&self, loss: f64) -> bool {
        self.floor.is_some_and(|floor| (loss - floor).abs() <= self.noise)
    }

    fn scale(&self) -> Scale {
        if self.floor.is_some() { Scale::Powers } else { Scale::Plain }
    }

    /// Draws the first `count` losses. A long run keeps the lowest and highest of each pixel's worth.
    pub fn draw(&self, sketch: &mut Sketch, run: &Run, count: usize, pen: Pen) {
        self.draw_at(1.0, sketch, &run.values, count, pen);
    }

    /// The same for a run whose steps are `pace` apart.
    pub fn draw_at(&self, pace: f64, sketch: &mut Sketch, losses: &[f64], count: usize, pen: Pen) {
        let in_view = (losses.len() as f64).min(sketch.view.x.high() / pace + 1.0);
        let (width, mut points) = (((in_view / sketch.view.size.x) as usize).max(1), Vec::new());
        for (chunk, values) in losses[..count.min(losses.len())].chunks(width).enumerate() {
            let (mut low, mut high) = (0, 0);
            for (index, &loss) in values.iter().enumerate() {
                low = if loss < values[low] { index } else { low };
                high = if loss > values[high] { index } else { high };
            }
            let point =
                |index: usize| self.point(pace * (chunk * width + index) as f64, values[index]);
            points.extend([low.min(high), low.max(high)].map(point));
        }
        points.dedup();
        sketch.line(&points, pen);
        if in_view * 6.0 < sketch.view.size.x {
            points.iter().for_each(|&point| sketch.disc(point, 2.2, pen.ink));
        }
    }
}

fn markup(figure: &Figure) -> Markup {
    let (letter, run, is_log) = (letter(figure), run(figure), setup(figure).is_loss_log);
    let name = match Heights::of(figure).floor.filter(|&floor| floor != 0.0) {
        Some(floor) => {
            format!("{letter} {} {}", if floor < 0.0 { "+" } else { "−" }, short(floor.abs()))
        }
        None => letter,
    };
    let ends = match (run.values.first(), run.values.last()) {
        (Some(&first), Some(&last)) => format!("from {} to {}", short(first), short(last)),
        _ => "which has no value at this start".into(),
    };
    html! {
        div.row {
            span.title { "Loss, " (name) }
            span.pair role="group" aria-label="Scale of the loss" {
                (figure.choice("Linear", &setup::LOSS, "linear", !is_log))
                (figure.choice("Log", &setup::LOSS, "log", is_log))
            }
        }
        (widgets::plot(&format!("The loss at each step, {ends}"), false))
    }
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let heights = Heights::of(figure);
    // Up to where the first run ends, so that all are compared at the same cost.
    let x = Range::repaired(
        0.0,
        setup(figure).steps.max(1) as f64 * paces(figure).into_iter().fold(1.0, f64::min),
    );
    axes::with_gutter(Viewport { x, y: heights.range, size }, heights.scale())
}

fn press(figure: &mut Figure, at: Xy) -> Option<Drag> {
    let drag = Drag::new(0, |figure, _, to| pause_at(figure, Some(to.x.round() as usize)));
    (drag.move_to)(figure, 0, at);
    Some(drag)
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let heights = Heights::of(figure);
    let run = run(figure);
    axes::vertical(overlay, "", heights.scale(), true);
    let (view, (name, costs)) = (overlay.view, counter(figure).unwrap_or(("step", vec![1.0])));
    overlay.view.x = Range::repaired(view.x.low() * costs[0], view.x.high() * costs[0]);
    axes::horizontal(overlay, name, Scale::Whole);
    overlay.view = view;
    let step = steps_drawn(figure) as usize;
    if cursor(figure).is_some() {
        heights.draw(overlay, &run, usize::MAX, Tone::Muted.faded(0.3).pen(1.0));
    }
    let width = if run.values.len() > 100 { 1.1 } else { 1.6 };
    heights.draw(overlay, &run, step + 1, Tone::Accent.pen(width));
    if let Some(&loss) = run.values.get(step) {
        let head = heights.point(step as f64, loss);
        overlay.symbol(head, Shape::Circle, 4.0, Tone::Accent);
        if heights.floor.is_none_or(|floor| floor == 0.0) {
            overlay.label(head, xy(0.3, -1.0), &short(loss), Tone::Accent);
        }
    }
    let arrival = run.values.iter().position(|&loss| heights.has_arrived(loss));
    if let Some(step) = arrival.filter(|&arrival| arrival <= step) {
        let at = xy(step as f64, overlay.view.y.low());
        overlay.label(at, xy(1.0, -1.0), &format!("0 at step {step}"), Tone::Accent);
    }
}

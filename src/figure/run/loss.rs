//! The loss against the step count, on a linear or a logarithmic scale.

use super::pins;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Needs, Plot, Presence, Shelf};
use crate::figure::margin::subgradient;
use crate::figure::regression::results;
use crate::figure::theory::bound;
use crate::figure::{Figure, Grip, widgets};
use crate::paint::axes::{self, Scale};
use crate::paint::{Pen, Shape, Sketch, Tone};
use math::geometry::{Range, Viewport, Xy, xy};
use math::number::short;
use maud::{Markup, html};
use optim::Run;
use std::rc::Rc;

pub const LOSS: Instrument = Instrument {
    name: "loss",
    switch: Some((Shelf::View, "Loss")),
    presence: Presence::WithPath,
    needs: Needs::Run,
    markup,
    plot: Some(Plot { press, ..Plot::framed_by(view) }),
    layers: &[("loss", draw)],
    ..BLANK
};

/// How a loss becomes a height on the plot.
pub struct Heights {
    /// On the log scale, what is taken from each loss first: the lowest that the runs head for.
    floor: Option<f64>,
    /// Differences from the floor below this are rounding error.
    noise: f64,
    range: Range,
    run: Rc<Run>,
    _pinned: Rc<Vec<pins::Pinned>>,
}

/// A run whose loss ends this many times its first has blown up.
const BLOWN_UP: f64 = 1e3;
/// One whose loss has grown this much in size, up or down, is on its way to overflow.
const RUNAWAY: f64 = 1e12;

/// The losses that the axis must hold. A run that blows up leaves the plot, so that it does not
/// flatten the others. If all do, it holds those that last, or else the first rise of each.
fn losses_to_hold(runs: &[&Run], steps: usize) -> Vec<f64> {
    let scale = |run: &Run| run.values.iter().find(|&&it| it != 0.0).map_or(0.0, |it| it.abs());
    let wildness = |run: &Run| {
        let last = run.values.last().copied().unwrap_or(0.0);
        match last.abs() > RUNAWAY * scale(run) {
            true => 1 + u8::from(run.values.len() <= steps),
            false => u8::from(last > BLOWN_UP * scale(run)),
        }
    };
    let runs = || runs.iter().copied().filter(|run| !run.values.is_empty());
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
        let scene = &figure.scene;
        let settings = [
            f64::from(scene.is_loss_log),
            f64::from(figure.shows(&bound::BOUND)),
            results::test_run(figure).values.len() as f64,
        ];
        let (run, pinned) = (figure.run(), pins::runs(figure));
        // The heights hold their runs, so that no later ones can have these addresses.
        let identity = [Rc::as_ptr(&run).addr() as f64, Rc::as_ptr(&pinned).addr() as f64];
        figure.remember(LOSS.name, &[&identity, &settings], &|| Self::measure(figure))
    }

    fn measure(figure: &Figure) -> Self {
        let (objective, run, pinned) = (figure.scene.objective(), figure.run(), pins::runs(figure));
        let test = results::test_run(figure);
        let runs: Vec<&Run> =
            [&*run].into_iter().chain(pinned.iter().map(|pin| &pin.run)).collect();
        let held = losses_to_hold(&runs, figure.scene.steps);
        let values = || held.iter().chain(&test.values).copied();
        let mut heights = Self {
            floor: None,
            noise: 0.0,
            range: Range::holding(values()),
            run: run.clone(),
            _pinned: pinned.clone(),
        };
        if !figure.scene.is_loss_log {
            // Losses that are not negative are measured from zero, as a reader expects.
            let zero = (heights.range.low() > 0.0).then_some(0.0);
            heights.range = Range::holding(values().chain(zero)).padded(0.06, 0.1);
            return heights;
        }
        let lowest = values().fold(f64::INFINITY, f64::min);
        let limit =
            figure.limit().map(|at| (objective.value(&at), 4.0 * objective.rounding(&at).value));
        let exact = figure.scene.is_classifier().then(|| subgradient::lowest(figure)).flatten();
        let limit = limit.or(exact.map(|value| (value, 1e-12 * value)));
        let (floor, noise) = match limit
            .filter(|(value, noise)| *value <= lowest + noise && test.values.is_empty())
        {
            Some((value, noise)) => (if value.abs() <= noise { 0.0 } else { value }, noise),
            None => (lowest.min(0.0), 0.0),
        };
        (heights.floor, heights.noise) = (Some(floor), noise);
        let bound = figure
            .shows(&bound::BOUND)
            .then(|| bound::of(figure).ok())
            .flatten()
            .map(|bound| bound.at(1.0));
        let range = Range::holding(values().chain(bound).map(|value| heights.height(value)));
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
        let width = (run.values.len() / sketch.view.size.x as usize).max(1);
        let mut points = Vec::new();
        for (chunk, values) in run.values[..count.min(run.values.len())].chunks(width).enumerate() {
            let (mut low, mut high) = (0, 0);
            for (index, &loss) in values.iter().enumerate() {
                low = if loss < values[low] { index } else { low };
                high = if loss > values[high] { index } else { high };
            }
            let point = |index: usize| self.point((chunk * width + index) as f64, values[index]);
            points.extend([low.min(high), low.max(high)].map(point));
        }
        points.dedup();
        sketch.line(&points, pen);
        if run.values.len() as f64 * 6.0 < sketch.view.size.x {
            points.iter().for_each(|&point| sketch.disc(point, 2.2, pen.ink));
        }
    }
}

fn markup(figure: &Figure) -> Markup {
    let (letter, run, is_log) = (figure.letter(), figure.run(), figure.scene.is_loss_log);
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
                (widgets::choice("Linear", "loss", "linear", !is_log))
                (widgets::choice("Log", "loss", "log", is_log))
            }
        }
        (widgets::plot(&format!("The loss at each step, {ends}"), false))
    }
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let heights = Heights::of(figure);
    let x = Range::repaired(0.0, figure.scene.steps.max(1) as f64);
    axes::with_gutter(Viewport { x, y: heights.range, size }, heights.scale())
}

fn press(figure: &mut Figure, at: Xy) -> Option<Grip> {
    let grip = Grip::new(0, |figure, _, to| figure.pause_at(Some(to.x.round() as usize)));
    (grip.drag)(figure, 0, at);
    Some(grip)
}

fn draw(figure: &Figure, board: &mut Board) {
    let heights = Heights::of(figure);
    let run = heights.run.clone();
    axes::vertical(board, "", heights.scale(), true);
    axes::horizontal(board, "t", Scale::Whole);
    let step = figure.progress() as usize;
    if figure.cursor().is_some() {
        heights.draw(board, &run, usize::MAX, Tone::Muted.faded(0.3).pen(1.0));
    }
    heights.draw(
        board,
        &run,
        step + 1,
        Tone::Accent.pen(if run.values.len() > 100 { 1.1 } else { 1.6 }),
    );
    if let Some(&loss) = run.values.get(step) {
        let head = heights.point(step as f64, loss);
        board.symbol(head, Shape::Circle, 4.0, Tone::Accent);
        if heights.floor.is_none_or(|floor| floor == 0.0) {
            board.label(head, xy(0.3, -1.0), &short(loss), Tone::Accent);
        }
    }
    let arrival = run.values.iter().position(|&loss| heights.has_arrived(loss));
    if let Some(step) = arrival.filter(|&arrival| arrival <= step) {
        let at = xy(step as f64, board.view.y.low());
        board.label(at, xy(1.0, -1.0), &format!("0 at step {step}"), Tone::Accent);
    }
}

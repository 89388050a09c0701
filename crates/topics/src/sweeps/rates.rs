//! The rate diagram: where the run is in the long run, and how soon it settles, at every rate.

use super::jobs::{affordable_runs, extent, followed_for, horizon, run_job, view_radius};
use crate::descent::panels::rate;
use crate::descent::playback::is_start_moving;
use crate::descent::setup::method_at_any_rate;
use crate::descent::{
    ON_LANDSCAPE, dimension, objective, per_objective, rate_symbol, setup, top_rate, variable,
    verdict, window,
};
use analysis::jit::{Fate, Job, Rates, Starts, Tile, Tracking};
use figure::prelude::*;
use optim::Rate;
use std::rc::Rc;

pub static RATES: Instrument = Instrument {
    name: "rates",
    is_outcome: true,
    switch: Some((Shelf::Run, "Rate diagram", "The long run at every rate, and the quickest rate")),
    applies: super::applies,
    place: Place::Twin,
    markup: |figure| {
        html! {
            (widgets::title(&format!("Where {} is in the long run, at every rate", variable(figure, 0))))
            (widgets::plot(&format!("The long-run iterates against the learning rate. At {} the run is {}.", short(setup(figure).rate.get()), rate::zone_name(verdict(figure).outcome.zone())), true))
        }
    },
    plot: Some(Plot {
        backdrop: |figure, view| {
            figure.remember((view, Same(Sweep::of(figure))), &|| draw_orbits(figure, view))
        },
        press: |_, _| Some(DRAG),
        ..Plot::framed_by(orbit_view)
    }),
    layers: &[(&RATES, mark_rate)],
    ..ON_LANDSCAPE
};

pub static SPEEDS: Instrument = Instrument {
    name: "speeds",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&RATES),
    markup: speeds_markup,
    plot: Some(Plot {
        backdrop: |figure, view| {
            figure.remember((view, Same(Sweep::of(figure))), &|| draw_speeds(figure, view))
        },
        press: |_, _| Some(DRAG),
        ..Plot::framed_by(speed_view)
    }),
    layers: &[(&SPEEDS, mark_rate)],
    ..ON_LANDSCAPE
};

const STEPS: usize = 1000;
const TAIL: usize = 128;
/// The most work and the most rates in a sweep: at rest, and while it follows a dragged start.
const WORK: [f64; 2] = [6e7, 1e7];
const MOST_RATES: [f64; 2] = [900.0, 240.0];

const DRAG: Drag = Drag::or_tap(drag);

fn drag(figure: &mut Figure, _: usize, to: Xy) {
    rate::slide(figure, to.x);
}

/// A run at each multiple of a round rate.
struct Sweep {
    spacing: f64,
    tile: Tile,
    tail: usize,
    /// For each rate, the steps until no step is longer than a millionth of the view.
    speeds: Vec<Option<usize>>,
}

impl Sweep {
    fn of(figure: &Figure) -> Rc<Self> {
        let (objective, start) = (objective(figure), setup(figure).start);
        let scales = (top_rate(figure), extent(figure), is_start_moving(figure));
        per_objective(figure, (start, scales, method_at_any_rate(figure)), &|| {
            let tracking = Some(Tracking {
                settle: 1e-6 * extent(figure),
                escape: horizon(view_radius(figure).max(start.max_norm())),
                tail: TAIL,
            });
            let mut job = Job {
                objective: (**objective).clone(),
                method: followed_for(figure, STEPS),
                starts: Starts::at(&start),
                rates: None,
                tracking,
            };
            let haste = usize::from(is_start_moving(figure));
            let count = affordable_runs(figure, &job, WORK[haste]).clamp(24.0, MOST_RATES[haste]);
            let spacing = round_step(top_rate(figure) / count);
            let rates = (1..=(top_rate(figure) / spacing + 1e-9) as u32)
                .map(|index| f64::from(index) * spacing);
            job.rates = Some(Rates(rates.filter_map(|rate| Rate::new(rate).ok()).collect()));
            let tile = run_job(figure, &job);
            // Tiny steps on a slope that is as steep as ever are a crawl, not an arrival.
            let gentle = 0.01 * objective.gradient(&start).norm();
            let has_arrived = |end: &[f64]| objective.gradient(end).norm() <= gentle;
            let speed = |(fate, end): (&Fate, &[f64])| match *fate {
                Fate::Settled { step } => has_arrived(end).then_some(step),
                _ => None,
            };
            let speeds = tile.fates.iter().zip(tile.ends.chunks(start.len())).map(speed).collect();
            Self { spacing, tail: job.tail(), speeds, tile }
        })
    }

    fn rate(&self, index: usize) -> f64 {
        (index + 1) as f64 * self.spacing
    }

    /// The rate that settles soonest, and its steps. Of several, the middle one.
    fn best(&self) -> Option<(f64, usize)> {
        let fewest = self.speeds.iter().flatten().copied().min()?;
        let ties: Vec<usize> =
            (0..self.speeds.len()).filter(|&index| self.speeds[index] == Some(fewest)).collect();
        Some((snap(self.rate(ties[ties.len() / 2]), self.spacing), fewest))
    }
}

fn rate_range(figure: &Figure) -> Range {
    Range::repaired(0.0, top_rate(figure)).padded(0.11, 0.03)
}

fn orbit_view(figure: &Figure, size: Xy) -> Viewport {
    Viewport { x: rate_range(figure), y: window(figure)[0], size }
}

fn speed_view(figure: &Figure, size: Xy) -> Viewport {
    Viewport { x: rate_range(figure), y: Range::repaired(-0.35, 3.35), size }
}

fn draw_orbits(figure: &Figure, view: Viewport) -> Backdrop {
    let (sweep, dimension, mut sketch) = (Sweep::of(figure), dimension(figure), Sketch::new(view));
    let (columns, rows) = ((view.x.width() / sweep.spacing) as usize + 1, view.size.y as usize);
    let mut codes = vec![0; columns * rows];
    for (index, tail) in sweep.tile.tails.chunks(sweep.tail * dimension).enumerate() {
        let column = (view.x.share(sweep.rate(index)) * columns as f64) as usize;
        for point in tail.chunks(dimension).filter(|point| view.y.contains(point[0])) {
            let row = ((1.0 - view.y.share(point[0])) * rows as f64) as usize;
            let code = &mut codes[row.min(rows - 1) * columns + column];
            *code = (*code + 1).min(DARKEST);
        }
    }
    let mut first = 0;
    for stretch in sweep.tile.fates.chunk_by(|a, b| loss(a) == loss(b)) {
        let [left, right] = [first, first + stretch.len()]
            .map(|index| view.x.share(sweep.rate(index) - sweep.spacing / 2.0) * view.size.x);
        first += stretch.len();
        if let Some(word) = loss(&stretch[0]) {
            sketch.band([left, right], 0.0, Tone::Warning.faded(0.1));
            if right - left > 44.0 {
                let middle = xy(left.midpoint(right), 30.0);
                sketch.pixel_label(middle, xy(0.0, -1.0), word, Tone::Warning);
            }
        }
    }
    axes::plain(&mut sketch, [rate_symbol(figure), &variable(figure, 0)], false);
    Backdrop { shade: Some(Rc::new(Shade { columns, codes, colours })), marks: sketch.finish() }
}

/// How a run was lost, if it was.
fn loss(fate: &Fate) -> Option<&'static str> {
    match fate {
        Fate::Escaped { .. } => Some("escapes"),
        Fate::Undefined { .. } => Some("undefined"),
        _ => None,
    }
}

/// Visits to one pixel that make it fully dark.
const DARKEST: u16 = 5;

fn colours(palette: &Palette) -> Vec<[u8; 4]> {
    let darkness = |visits: u16| (f64::from(visits) / f64::from(DARKEST)).powf(0.7);
    let (paper, ink) = (palette.colour(Tone::Paper), palette.colour(Tone::Curve));
    (0..=DARKEST).map(|visits| Palette::mix(paper, ink, darkness(visits))).collect()
}

fn speeds_markup(figure: &Figure) -> Markup {
    let best = figure.view(&SPEEDS).map(|_| Sweep::of(figure).best());
    let fewest = best.flatten().map_or(String::new(), |(rate, steps)| {
        format!(". The fewest is {steps}, at {}", short(rate))
    });
    html! {
        div.row {
            span.title { "Steps to settle" }
            span.pair {
                @match best {
                    Some(Some((rate, _))) => (figure.button(&format!("Quickest: {} = {}", rate_symbol(figure), short(rate)), &setup::RATE, &exact(rate))),
                    Some(None) => span.note { "none within 1,000" },
                    None => {}
                }
            }
        }
        (widgets::plot(&format!("The steps until no step is longer than a millionth of the view, against the learning rate{fewest}"), true))
    }
}

fn draw_speeds(figure: &Figure, view: Viewport) -> Backdrop {
    let (sweep, mut sketch) = (Sweep::of(figure), Sketch::new(view));
    axes::vertical(&mut sketch, "", Scale::Powers, true);
    axes::horizontal(&mut sketch, rate_symbol(figure), Scale::Plain);
    let height = |steps: usize| (steps.max(1) as f64).log10();
    let point = |(index, steps): (usize, &Option<usize>)| {
        xy(sweep.rate(index), steps.map_or(f64::NAN, height))
    };
    let curve: Vec<Xy> = sweep.speeds.iter().enumerate().map(point).collect();
    sketch.line(&curve, Tone::Curve.pen(1.4));
    if let Some((rate, steps)) = sweep.best() {
        sketch.symbol(xy(rate, height(steps)), Shape::Diamond, 4.0, Tone::Theory);
        sketch.label(xy(rate, height(steps)), xy(1.0, 0.3), &steps.to_string(), Tone::Theory);
    }
    Backdrop { shade: None, marks: sketch.finish() }
}

fn mark_rate(figure: &Figure, overlay: &mut Overlay) {
    let (rate, y) = (setup(figure).rate.get(), overlay.view.y);
    overlay.line(&[xy(rate, y.low()), xy(rate, y.high())], Tone::Accent.faded(0.8).pen(1.2));
    let at = xy(rate, y.low() + 15.0 * overlay.view.unit().y);
    overlay.handle(at, format!("The present rate, {}", short(rate)), DRAG);
}

//! The fate map: each pixel of the contour plot is a start, coloured by how its run ends.

use super::ending::{ENDINGS, Ending, Legend};
use super::jobs::{
    affordable_runs, extent, followed_for, horizon, job_runner, run_job, view_radius,
};
use super::sorter::{Sorter, TAIL};
use super::{ending, patches};
use crate::descent::{MAP, ON_LANDSCAPE, method, objective, per_objective, window};
use analysis::jit::{Fate, Job, Starts, Tile, Tracking};
use figure::prelude::*;
use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub static BASINS: Instrument = Instrument {
    name: "basins",
    is_listed: true,
    is_outcome: true,
    switch: Some((Shelf::Run, "Fate map", "Every start, coloured by where it ends")),
    applies: |figure| figure.shows(&MAP) && super::applies(figure),
    markup: |figure| legend(figure).markup(figure),
    layers: &[(&MAP, draw)],
    work,
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(|figure| legend(figure).entries(figure)),
    ],
    ..ON_LANDSCAPE
};

/// The work of the first picture, which holds up a frame, and of the last, which does not.
const WORK: [f64; 2] = [2.5e7, 2e10];
/// The least size of a cell in each, in pixels.
const CELL: [f64; 2] = [9.0, 1.0];
/// The fewest and the most steps that runs are followed for.
const STEPS: [usize; 2] = [256, 4096];

/// An ending's colour has this many shades, from that of the quickest runs to that of the slowest.
const SHADES: usize = 32;
/// Their strengths. A wider range would take one ending's shades nearer to another's colour.
const STRENGTHS: [f64; 2] = [1.25, 0.8];

struct Chart {
    view: Viewport,
    sorter: Sorter,
    /// The columns and rows of the picture so far, and each cell's ending and shade, from the bottom
    /// row up.
    size: [usize; 2],
    cells: Vec<(Ending, u8)>,
    drawing: OnceCell<Drawing>,
    /// A chart is sharpened only once it has outlived a frame, so a drag starts no stale work.
    is_drawn: bool,
    sharpening: Option<Sharpening>,
}

/// What is shown of the cells as they stand.
struct Drawing {
    shade: Rc<Shade>,
    counts: [usize; ENDINGS],
    tags: Vec<(Xy, Ending)>,
}

struct Sharpening {
    job: Job,
    inbox: Rc<RefCell<Vec<Tile>>>,
    runs_left: usize,
    _ticket: Box<dyn Any>,
}

/// A job of one start, which the caller replaces.
fn job_of(figure: &Figure, steps: usize, tail: usize) -> Job {
    let (settle, escape) = (1e-6 * extent(figure), horizon(view_radius(figure)));
    Job {
        objective: (**objective(figure)).clone(),
        method: followed_for(figure, steps),
        starts: Starts::at(&[0.0; 2]),
        rates: None,
        tracking: Some(Tracking { settle, escape, tail }),
    }
}

/// How long to follow runs: three times as long as most of a few trial runs take to settle.
fn steps(figure: &Figure) -> usize {
    let mut trial = job_of(figure, STEPS[1] / 3, 16);
    let side = affordable_runs(figure, &trial, 0.1 * WORK[0]).sqrt().clamp(1.0, 4.0) as usize;
    trial.starts = Starts::grid(window(figure), &[side; 2]);
    let tile = run_job(figure, &trial);
    let keeps_falling = |tail: &[f64]| {
        tail.chunks(2).map(|at| trial.objective.value(at)).is_sorted_by(|a, b| a > b)
    };
    let needed = |(fate, tail): (&Fate, &[f64])| match *fate {
        Fate::Settled { step } => Some(3 * step),
        Fate::Moving if keeps_falling(tail) => Some(STEPS[1]),
        Fate::Moving => Some(STEPS[1] / if ending::may_jitter(figure) { 4 } else { 8 }),
        _ => None,
    };
    let tails = tile.tails.chunks(2 * trial.tail());
    let needs: Vec<usize> = tile.fates.iter().zip(tails).filter_map(needed).collect();
    let needs = math::order::sorted_by(&needs, &|&need| need as f64);
    let most_need = needs.get(3 * needs.len() / 4).map_or(0, |need| need.next_power_of_two());
    most_need.clamp(STEPS[0], STEPS[1])
}

/// The job for the first picture or the last, and its columns and rows.
fn job(figure: &Figure, view: Viewport, stage: usize) -> (Job, [usize; 2]) {
    let steps = per_objective(figure, key(figure, view), &|| steps(figure));
    let mut job = job_of(figure, *steps, TAIL);
    let cell = (view.size.x * view.size.y / affordable_runs(figure, &job, WORK[stage]))
        .sqrt()
        .max(CELL[stage]);
    let size = [view.size.x, view.size.y].map(|length| (length / cell).ceil() as usize);
    job.starts = Starts::grid(&[view.x, view.y], &size);
    (job, size)
}

/// All that a chart depends on besides the objective.
fn key(figure: &Figure, view: Viewport) -> (Viewport, Vec<Range>, optim::Method) {
    (view, window(figure).to_vec(), method(figure))
}

fn chart(figure: &Figure, view: Viewport) -> Rc<RefCell<Chart>> {
    per_objective(figure, key(figure, view), &|| {
        let (job, size) = job(figure, view, 0);
        let tile = run_job(figure, &job);
        let mut chart = Chart {
            view,
            sorter: Sorter::new(figure, &job, &tile),
            size,
            cells: vec![(Ending::Unsettled, 0); job.count()],
            drawing: OnceCell::new(),
            is_drawn: false,
            sharpening: None,
        };
        chart.enter(&job, &tile);
        RefCell::new(chart)
    })
}

impl Chart {
    fn enter(&mut self, job: &Job, tile: &Tile) {
        let longest = (job.method.steps as f32 + 2.0).log2();
        for (index, run) in tile.runs.clone().enumerate() {
            let (ending, steps) = self.sorter.judge(job, tile, index);
            let slowness = (steps.unwrap_or(job.method.steps) as f32 + 1.0).log2() / longest;
            self.cells[run] = (ending, (slowness * SHADES as f32).min(SHADES as f32 - 1.0) as u8);
        }
        self.drawing.take();
    }

    /// Spreads the coarse picture over finer cells, for tiles to overwrite.
    fn enlarge(&mut self, [columns, rows]: [usize; 2]) {
        let coarse = |cell: usize| {
            cell / columns * self.size[1] / rows * self.size[0]
                + cell % columns * self.size[0] / columns
        };
        self.cells = (0..columns * rows).map(|cell| self.cells[coarse(cell)]).collect();
        self.size = [columns, rows];
    }

    fn drawing(&self) -> &Drawing {
        self.drawing.get_or_init(|| {
            let ([columns, rows], size) = (self.size, self.view.size);
            let (mut counts, mut codes) = ([0; ENDINGS], Vec::with_capacity(self.cells.len()));
            for &(ending, shade) in self.cells.chunks(columns).rev().flatten() {
                let index = ending.index();
                counts[index] += 1;
                codes.push((index * SHADES) as u16 + u16::from(shade));
            }
            let ending_at = |pixel: Xy| {
                let along =
                    |share: f64, count: usize| ((share * count as f64) as usize).min(count - 1);
                let row = along(1.0 - pixel.y / size.y, rows);
                self.cells[row * columns + along(pixel.x / size.x, columns)].0
            };
            let marked: Vec<(Xy, Ending)> = (self.places().filter(|it| self.view.contains(it.0)))
                .map(|(at, ending)| (self.view.to_pixel(at), ending))
                .collect();
            let is_mixed = !counts.contains(&codes.len());
            let tags = if is_mixed { patches::tags(size, &ending_at, &marked) } else { Vec::new() };
            Drawing { shade: Rc::new(Shade { columns, codes, colours }), counts, tags }
        })
    }

    fn places(&self) -> impl Iterator<Item = (Xy, Ending)> {
        self.sorter.places.iter().map(|at| Xy::of(at)).zip(Ending::all())
    }
}

fn work(figure: &Figure) -> bool {
    let (Some(view), Some(runner)) = (figure.view(&MAP), job_runner(figure)) else { return false };
    let chart = chart(figure, view);
    let chart = &mut *chart.borrow_mut();
    if chart.is_drawn && chart.sharpening.is_none() {
        let ((job, size), inbox) = (job(figure, view, 1), Rc::new(RefCell::new(Vec::new())));
        let letterbox = inbox.clone();
        chart.enlarge(size);
        let _ticket =
            runner.submit(job.clone(), Box::new(move |tile| letterbox.borrow_mut().push(tile)));
        chart.sharpening = Some(Sharpening { runs_left: job.count(), job, inbox, _ticket });
    }
    let Some(mut sharpening) = chart.sharpening.take() else { return false };
    let tile = sharpening.inbox.borrow_mut().pop();
    if let Some(tile) = &tile {
        chart.enter(&sharpening.job, tile);
        sharpening.runs_left -= tile.runs.len();
    }
    chart.sharpening = Some(sharpening);
    tile.is_some()
}

/// The quicker a run ends, the stronger its colour.
fn colours(palette: &Palette) -> Vec<[u8; 4]> {
    let [quick, slow] = STRENGTHS;
    let colour = |ending: Ending, shade: usize| {
        let strength = quick + (slow - quick) * shade as f64 / SHADES as f64;
        Palette::mix(palette.colour(Tone::Paper), palette.colour(ending.tone()), strength)
    };
    Ending::all().flat_map(|ending| (0..SHADES).map(move |shade| colour(ending, shade))).collect()
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let chart = chart(figure, overlay.view);
    let chart = &mut *chart.borrow_mut();
    if !std::mem::replace(&mut chart.is_drawn, true) {
        figure.ask_for_frame();
    }
    let Drawing { shade, counts, tags } = chart.drawing();
    overlay.shade = Some(shade.clone());
    for &(pixel, ending) in tags {
        let to = if matches!(ending, Ending::At(_)) { "to " } else { "" };
        overlay.tag(pixel, &format!("{to}{}", ending.tag()));
    }
    for (at, ending) in chart.places().filter(|place| counts[place.1.index()] > 0) {
        overlay.symbol(at, Shape::Diamond, 3.6, Tone::Ink);
        overlay.label(at, xy(0.6, 1.0), &ending.tag(), Tone::Ink);
    }
}

fn legend(figure: &Figure) -> Legend {
    let chart = figure.view(&MAP).map(|view| chart(figure, view));
    let chart = chart.as_ref().map(|chart| chart.borrow());
    Legend {
        title: "Where each start ends. Stronger colour is sooner.",
        places: chart.as_ref().map_or(Vec::new(), |chart| chart.sorter.places.clone()),
        counts: chart.as_ref().map_or([0; ENDINGS], |chart| chart.drawing().counts),
        is_busy: chart
            .as_ref()
            .and_then(|it| it.sharpening.as_ref())
            .is_none_or(|it| it.runs_left > 0),
    }
}

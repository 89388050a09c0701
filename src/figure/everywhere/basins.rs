//! The fate map: each pixel of the contour plot is a start, coloured by how its run ends.

use super::census::{Census, Ending};
use crate::descent::Run;
use crate::figure::board::Board;
use crate::figure::instrument::{BLANK, Instrument, Shelf};
use crate::figure::surface::map::MAP;
use crate::figure::{Figure, Shade, widgets};
use crate::geometry::{Point, Viewport, Xy, xy};
use crate::kernel::{Job, Starts, Tile, Watch};
use crate::number;
use crate::paint::{Palette, Shape, Tone};
use maud::{Markup, html};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

pub const BASINS: Instrument = Instrument {
    name: "basins",
    switch: Some((Shelf::Run, "Fate map")),
    applies: |figure| figure.has(&MAP) && super::applies(figure),
    markup,
    layers: &[("map", draw)],
    work,
    ..BLANK
};

/// The work of the first picture, which holds up a frame, and of the last, which does not.
const WORK: [f64; 2] = [2.5e7, 2e10];
/// The least size of a cell in each, in pixels.
const CELL: [f64; 2] = [9.0, 1.0];
const LEVELS: usize = 32;
/// The tones of the endings that are not limits, in the order of their codes, then those of limits.
const TONES: [Tone; 9] = [
    Tone::Paper,
    Tone::Warning,
    Tone::Muted,
    Tone::Ink,
    Tone::Low,
    Tone::Theory,
    Tone::Gold,
    Tone::Violet,
    Tone::Curve,
];
const FIRST_LIMIT: usize = 5;
const MOST_LISTED: usize = 8;

struct Chart {
    census: Census,
    /// The columns and rows of the picture so far, and each cell's ending, from the bottom row up.
    size: [usize; 2],
    cells: Vec<(Ending, u16)>,
    shade: Option<Rc<Shade>>,
    /// A chart is sharpened only once it has outlived a frame, so a drag starts no stale work.
    is_drawn: bool,
    sharpening: Option<Sharpening>,
}

struct Sharpening {
    job: Job,
    inbox: Rc<RefCell<Vec<Tile>>>,
    _ticket: Box<dyn Any>,
}

/// The job for the first picture or the last, and its columns and rows.
fn job(figure: &Figure, view: Viewport, stage: usize) -> (Job, [usize; 2]) {
    let (objective, settle) = (figure.scene.objective(), 1e-6 * figure.extent());
    let steps = *figure.remember(
        BASINS.name,
        &[&[figure.scene.rate.get(), settle], &figure.method_key()],
        &|| {
            // Runs are followed for a few times as long as the present one takes to settle.
            let run = Run::of(objective, figure.scene.start, &figure.followed_for(1500));
            let moving = run
                .iterates
                .windows(2)
                .rposition(|pair| (pair[1] - pair[0]).max_norm() > settle)
                .unwrap_or(0);
            if figure.limit().is_some() {
                (3 * moving).next_power_of_two().clamp(256, 4096)
            } else {
                512
            }
        },
    );
    let watch = Some(Watch { settle, escape: figure.horizon(), tail: 5 });
    let mut job = Job {
        objective: (**objective).clone(),
        method: figure.followed_for(steps),
        starts: Starts::at(&figure.scene.start),
        rates: None,
        watch,
    };
    let cell = (view.size.x * view.size.y / figure.affordable_runs(&job, WORK[stage]))
        .sqrt()
        .max(CELL[stage]);
    let size = [view.size.x, view.size.y].map(|length| (length / cell).ceil() as usize);
    job.starts = Starts::grid(&[view.x, view.y], &size);
    (job, size)
}

/// The limits found so far for this objective, whose order gives each its colour.
fn known_limits(figure: &Figure) -> Rc<RefCell<Vec<Point>>> {
    figure.remember(BASINS.name, &[], &RefCell::default)
}

fn chart(figure: &Figure, view: Viewport) -> Rc<RefCell<Chart>> {
    figure.remember(
        BASINS.name,
        &[&view.key(), &[figure.scene.rate.get()], &figure.method_key()],
        &|| {
            let (job, size) = job(figure, view, 0);
            let known = Some(known_limits(figure).take())
                .filter(|known| known.len() < 40)
                .unwrap_or_default();
            let (census, cells) = (
                Census::new(0.01 * figure.extent(), known),
                vec![(Ending::Unsettled, 0); job.count()],
            );
            let mut chart =
                Chart { census, size, cells, shade: None, is_drawn: false, sharpening: None };
            let (tile, is_first) = (figure.run_job(&job), chart.census.limits.is_empty());
            chart.enter(figure, &job, &tile);
            if is_first && chart.census.limits.len() > 1 {
                chart.census.sort_limits();
                chart.enter(figure, &job, &tile);
            }
            RefCell::new(chart)
        },
    )
}

fn tone_index(ending: Ending) -> usize {
    match ending {
        Ending::Unsettled => 0,
        Ending::Diverges => 1,
        Ending::Undefined => 2,
        Ending::Cycles => 3,
        Ending::Elsewhere => 4,
        Ending::At(limit) => FIRST_LIMIT + limit % (TONES.len() - FIRST_LIMIT),
    }
}

impl Chart {
    fn enter(&mut self, figure: &Figure, job: &Job, tile: &Tile) {
        let longest = (job.method.steps as f32 + 2.0).log2();
        for (index, run) in tile.runs.clone().enumerate() {
            let (ending, steps) = self.census.judge(job, tile, index);
            let level = ((steps as f32 + 1.0).log2() / longest * LEVELS as f32) as usize;
            self.cells[run] =
                (ending, (tone_index(ending) * LEVELS + level.min(LEVELS - 1)) as u16);
        }
        known_limits(figure).replace(self.census.limits.clone());
        self.shade = None;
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

    /// The commonest endings with their shares of the view, in an order that holds still.
    fn shares(&self) -> Vec<(Ending, f64)> {
        let sample = || self.cells.iter().step_by((self.cells.len() / 4000) | 1);
        let (mut shares, each): (Vec<(Ending, f64)>, _) =
            (Vec::new(), 1.0 / sample().count() as f64);
        for &(ending, _) in sample() {
            match shares.iter_mut().find(|it| it.0 == ending) {
                Some(share) => share.1 += each,
                None => shares.push((ending, each)),
            }
        }
        let sizes: Vec<f64> = shares.iter().map(|it| -it.1).collect();
        let commonest = crate::landscape::ascending((0..shares.len()).collect(), &sizes)
            .into_iter()
            .take(MOST_LISTED);
        let mut listed: Vec<(Ending, f64)> = commonest.map(|index| shares[index]).collect();
        listed.sort_unstable_by_key(|it| it.0);
        listed
    }
}

fn work(figure: &Figure) -> bool {
    let (Some(view), Some(runner)) = (figure.view(&MAP), &figure.runner) else { return false };
    let chart = chart(figure, view);
    let chart = &mut *chart.borrow_mut();
    if chart.is_drawn && chart.sharpening.is_none() {
        let ((job, size), inbox) = (job(figure, view, 1), Rc::new(RefCell::new(Vec::new())));
        let letterbox = inbox.clone();
        chart.enlarge(size);
        let _ticket =
            runner.submit(job.clone(), Box::new(move |tile| letterbox.borrow_mut().push(tile)));
        chart.sharpening = Some(Sharpening { job, inbox, _ticket });
    }
    let Some(sharpening) = chart.sharpening.take() else { return false };
    let tile = sharpening.inbox.borrow_mut().pop();
    tile.iter().for_each(|tile| chart.enter(figure, &sharpening.job, tile));
    chart.sharpening = Some(sharpening);
    tile.is_some()
}

/// The quicker a run ends, the stronger its colour.
fn colours(palette: &Palette) -> Vec<[u8; 4]> {
    let colour = |code: usize| {
        let (tone, slowness) = (TONES[code / LEVELS], (code % LEVELS) as f64 / LEVELS as f64);
        let strength = match tone {
            Tone::Ink => 0.25,
            // Close in hue to the path, which must show on it.
            Tone::Warning => 0.06 + 0.3 * (1.0 - slowness),
            _ => 0.1 + 0.7 * (1.0 - slowness),
        };
        Palette::mix(palette.colour(Tone::Paper), palette.colour(tone), strength)
    };
    (0..TONES.len() * LEVELS).map(colour).collect()
}

fn letter(limit: usize) -> String {
    if limit < 26 { char::from(b'A' + limit as u8).into() } else { (limit + 1).to_string() }
}

fn draw(figure: &Figure, board: &mut Board) {
    let chart = chart(figure, board.view);
    let chart = &mut *chart.borrow_mut();
    let (columns, cells) = (chart.size[0], &chart.cells);
    let make = || {
        Rc::new(Shade {
            columns,
            codes: cells.chunks(columns).rev().flatten().map(|cell| cell.1).collect(),
            colours,
        })
    };
    board.shade = Some(chart.shade.get_or_insert_with(make).clone());
    figure
        .wants_frame
        .set(figure.wants_frame.get() | !std::mem::replace(&mut chart.is_drawn, true));
    for (ending, _) in chart.shares() {
        if let Ending::At(limit) = ending {
            let at = Xy::of(&chart.census.limits[limit]);
            board.symbol(at, Shape::Diamond, 3.6, Tone::Ink);
            board.label(at, xy(0.6, 1.0), &letter(limit), Tone::Ink);
        }
    }
}

fn markup(figure: &Figure) -> Markup {
    let chart = figure.view(&MAP).map(|view| chart(figure, view));
    let chart = chart.as_ref().map(|chart| chart.borrow());
    let name = |ending: Ending| match (ending, &chart) {
        (Ending::At(limit), Some(chart)) => {
            format!("{}, at {}", letter(limit), number::point(&chart.census.limits[limit]))
        }
        (Ending::Diverges, _) => "Diverges".into(),
        (Ending::Undefined, _) => "Leaves the domain".into(),
        (Ending::Cycles, _) => "A short cycle".into(),
        (Ending::Elsewhere, _) => "Stops somewhere else".into(),
        _ => "Not settled: slow, or wandering".to_string(),
    };
    html! {
        (widgets::title("Where each start ends. Stronger colour is sooner."))
        ul.fates {
            @for (ending, share) in chart.iter().flat_map(|chart| chart.shares()) {
                li {
                    i class=(TONES[tone_index(ending)].class()) {}
                    (name(ending))
                    span { @if share < 0.005 { "under 1" } @else { (number::short((100.0 * share).round())) } "%" }
                }
            }
        }
    }
}

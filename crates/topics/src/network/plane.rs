//! Contours of the loss on the plane through the run's start, its end and a rival, with the run's
//! shadow on that plane.

use super::ON_TRAINING;
use super::fitted::level_lines;
use super::lanes::{Stand, stand};
use super::moment::moment;
use super::problem::fit;
use super::rival::{Rival, ends, rival};
use super::scan::{Scan, Sheet, difference, dot};
use super::training::pictured;
use analysis::landscape::levels::band;
use figure::prelude::*;
use math::loss::Loss;
use std::rc::Rc;

pub static PLANE: Instrument = Instrument {
    name: "weight-plane",
    is_outcome: true,
    place: Place::Twin,
    switch: Some((
        Shelf::Shape,
        "Plane",
        "Contours on one plane through the weights, and the run’s shadow",
    )),
    markup,
    plot: Some(Plot {
        title: Some("Plane"),
        backdrop: |figure, view| {
            figure.remember((shown(figure).map(Same), view), &|| backdrop(figure, view))
        },
        ..Plot::framed_by(view)
    }),
    layers: &[(&PLANE, draw)],
    work: |figure| Scan::work(figure, &|| scan(figure), &last_whole(figure)),
    ..ON_TRAINING
};

const CELLS: [usize; 2] = [48, 36];
const LEVELS: usize = 14;

pub struct Notes {
    window: [Range; 2],
    /// The run's checkpoints, dropped on to the plane.
    shadow: Vec<Xy>,
    rival: Option<(Xy, Rival)>,
}

/// `vector` at length 1, without its part along `other`. Zero where little is left.
fn unit_beside(mut vector: Vec<f64>, other: &[f64]) -> Vec<f64> {
    let (along, before) = (dot(&vector, other), dot(&vector, &vector).sqrt());
    vector.iter_mut().zip(other).for_each(|(part, other)| *part -= along * other);
    let length = dot(&vector, &vector).sqrt();
    vector
        .iter()
        .map(|part| if length > 1e-9 * before && length.is_finite() { part / length } else { 0.0 })
        .collect()
}

fn dropped(sheet: &Sheet, weights: &[f64]) -> Xy {
    let offset = difference(weights, &sheet.origin);
    xy(dot(&offset, &sheet.across), dot(&offset, &sheet.up))
}

fn scan(figure: &Figure) -> Option<Rc<Scan<Notes>>> {
    let (ends, model) = (ends(figure)?, &fit(figure).model);
    Some(figure.remember((Same(ends.clone()), Same(model.clone())), &|| {
        let ([own, other], rival) = (&*ends, rival(figure));
        let path = pictured(figure, 0).record().checkpoints.clone();
        // Towards the start, the third point is one from early in the run.
        let third =
            if rival == Rival::Start { &path[path.len() / 5].weights } else { &path[0].weights };
        let across = unit_beside(difference(other, own), &[]);
        let sheet =
            Sheet { origin: own.clone(), up: unit_beside(difference(third, own), &across), across };
        let (shadow, far) = (
            Vec::from_iter(path.iter().map(|it| dropped(&sheet, &it.weights))),
            dropped(&sheet, other),
        );
        let all = || shadow.iter().chain([&far]).filter(|at| at.is_finite());
        let window = [Range::holding(all().map(|at| at.x)), Range::holding(all().map(|at| at.y))]
            .map(|it| it.padded(0.35, 0.35));
        let place = |nth: usize| {
            let (column, row) = (nth % (CELLS[0] + 1), nth / (CELLS[0] + 1));
            xy(
                window[0].at(column as f64 / CELLS[0] as f64),
                window[1].at(row as f64 / CELLS[1] as f64),
            )
        };
        let places = (0..(CELLS[0] + 1) * (CELLS[1] + 1)).map(place).collect();
        let notes =
            Notes { window, shadow, rival: (rival != Rival::Start).then_some((far, rival)) };
        Scan { model: model.clone(), sheet, places, losses: Default::default(), notes }
    }))
}

fn last_whole(figure: &Figure) -> Stand<Scan<Notes>> {
    stand(figure, 0, super::scan::standing(figure))
}

fn shown(figure: &Figure) -> Option<Rc<Scan<Notes>>> {
    last_whole(figure).borrow().clone()
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let [x, y] = shown(figure).map_or([Range::around(0.0, 1.0); 2], |it| it.notes.window);
    Viewport { x, y, size }
}

fn backdrop(figure: &Figure, view: Viewport) -> Backdrop {
    let mut sketch = Sketch::new(view);
    let shade = shown(figure).map(|scan| {
        let losses = scan.losses.borrow();
        let finite = math::order::sorted(&Vec::from_iter(
            losses.iter().copied().filter(|it| it.is_finite()),
        ));
        // Quantiles that crowd towards the lowest, where the runs end.
        let level =
            |nth: usize| finite.get(finite.len() * nth * nth / (LEVELS + 1).pow(2)).copied();
        let mut levels = Vec::from_iter((1..=LEVELS).filter_map(level));
        levels.dedup_by(|next, kept| *next - *kept <= 1e-9 * kept.abs());
        for line in level_lines(&losses, view, CELLS, &levels) {
            sketch.line(&line, Tone::Curve.faded(0.36).pen(0.75));
        }
        let (columns, rows) =
            ((view.size.x / 2.0).ceil() as usize, (view.size.y / 2.0).ceil() as usize);
        let code = |pixel: usize| {
            let share = xy((pixel % columns) as f64 + 0.5, (rows - pixel / columns) as f64 - 0.5);
            let at = xy(
                share.x * CELLS[0] as f64 / columns as f64,
                share.y * CELLS[1] as f64 / rows as f64,
            );
            (band(&levels, super::fitted::interpolated(&losses, CELLS, at), 0) * LEVELS
                / levels.len().max(1)) as u16
        };
        let colours = |palette: &Palette| {
            (0..=LEVELS).map(|it| palette.band(it as f64 / LEVELS as f64)).collect()
        };
        Rc::new(Shade { columns, codes: (0..columns * rows).map(code).collect(), colours })
    });
    axes::plain(&mut sketch, ["distance", ""], false);
    Backdrop { shade, marks: sketch.finish() }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(scan) = shown(figure) else { return };
    let Notes { shadow, rival, .. } = &scan.notes;
    overlay.line(shadow, Tone::Accent.pen(1.6).dashed());
    overlay.symbol(shadow[0], Shape::Ring, 4.0, Tone::Accent);
    overlay.label(shadow[0], xy(0.0, -1.0), "start", Tone::Accent);
    if let Some((at, rival)) = *rival {
        overlay.symbol(at, Shape::Square, 4.5, Tone::Gold);
        overlay.label(at, xy(0.0, 1.0), rival.label(), Tone::Gold);
    }
    let moment = moment(figure);
    let at = dropped(&scan.sheet, &moment.weights);
    if let Some(&end) = shadow
        .last()
        .filter(|&&end| (overlay.view.to_pixel(end) - overlay.view.to_pixel(at)).length() > 12.0)
    {
        overlay.symbol(end, Shape::Diamond, 4.0, Tone::Accent);
        overlay.label(end, xy(0.0, 1.0), "end", Tone::Accent);
    }
    overlay.symbol(at, Shape::Circle, 5.0, Tone::Accent);
    overlay.label(at, xy(0.0, 1.0), &format!("step {}", moment.step), Tone::Accent);
}

/// At the step on show: the run's own loss, that at its shadow, and how far apart the two places are.
pub fn gap(figure: &Figure) -> Option<[f64; 3]> {
    const MOST_WORK: f64 = 4.0 * crate::descent::SLICE as f64;
    let (scan, moment) = (scan(figure).filter(|it| it.is_whole())?, moment(figure));
    let loss = moment.scores.filter(|_| scan.model.cost(scan.model.rows(0)) <= MOST_WORK)?[0].loss;
    Some(*figure.remember((Same(scan.clone()), Same(moment.clone())), &|| {
        let under = scan.sheet.weights(dropped(&scan.sheet, &moment.weights));
        let off = difference(&moment.weights, &under);
        [loss, scan.model.loss().value(&under), dot(&off, &off).sqrt()]
    }))
}

fn markup(figure: &Figure) -> Markup {
    let is_whole = scan(figure).is_some_and(|it| it.is_whole());
    let finding = match gap(figure) {
        Some([loss, _, off]) if off < 1e-9 => {
            format!("This step lies on the plane, with a loss of {}.", significant(loss, 3))
        }
        Some([loss, under, off]) => {
            let [loss, under, off] = [loss, under, off].map(|it| significant(it, 3));
            format!(
                "This step is {off} off the plane. Its loss is {loss}, and that under its shadow is {under}."
            )
        }
        None => "The dashed path is the run’s shadow, and need not lie on the plane.".into(),
    };
    html! {
        p.title aria-busy=[(!is_whole).then_some(true)] { "Loss on a plane" }
        (widgets::plot("Contours of the loss on a plane through the weights, with the run’s shadow", false))
        p.note.remark { (finding) }
    }
}

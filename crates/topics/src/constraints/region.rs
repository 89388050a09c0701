//! The feasible set on the main plot. What is outside it is veiled, and its edges have a fringe on that side.

use super::{EDGE, ON_SET, feasible, numbered};
use crate::descent::plots::{curve, map};
use crate::descent::{CURVE, MAP, letter};
use analysis::constrained::{Feasible, Ruler};
use analysis::landscape::contours;
use analysis::landscape::grid::Grid;
use analysis::landscape::profile::Profile;
use figure::prelude::*;
use formula::Objective;
use std::rc::Rc;

pub static REGION: Instrument = Instrument {
    name: "region",
    presence: Presence::Usual,
    place: Place::Nowhere,
    order: Order::Early,
    layers: &[(&MAP, draw_on_map), (&CURVE, draw_on_curve)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(|_| {
            vec![figure::legend::Swatch::None.means(Tone::Muted, "pale: not feasible")]
        }),
    ],
    ..ON_SET
};

/// Added to the code of a band that is veiled.
const VEILED: u16 = 256;
/// In pixels.
const FRINGE: f64 = 7.0;

struct Region {
    shade: Option<Rc<Shade>>,
    /// Each has its constraint, and whether it is feasible. The side that breaks it is on its left.
    stretches: Vec<(usize, bool, Vec<Xy>)>,
}

fn draw_on_map(figure: &Figure, overlay: &mut Overlay) {
    let bands = (map::PLOT.backdrop)(figure, overlay.view);
    feasible(figure).into_iter().for_each(|feasible| draw(figure, 0, feasible, &bands, overlay));
}

/// `nth` tells apart the plots of one figure.
pub fn draw(
    figure: &Figure,
    nth: usize,
    feasible: &Rc<Feasible>,
    bands: &Rc<Backdrop>,
    overlay: &mut Overlay,
) {
    let view = overlay.view;
    let region = figure.remember_nth(nth, (Same(feasible.clone()), Same(bands.clone())), &|| {
        Region::of(feasible, bands, view)
    });
    overlay.shade = region.shade.clone();
    // With nothing feasible, the fringes show which sides fail to overlap.
    let is_empty = region.stretches.iter().all(|it| !it.1);
    for (index, is_feasible, line) in &region.stretches {
        let is_equality = feasible.constraints[*index].is_equality();
        let width = if is_equality { 3.0 } else { 2.0 };
        overlay.line(
            line,
            if *is_feasible { EDGE.pen(width) } else { EDGE.faded(0.6).pen(1.0).dashed() },
        );
        if (*is_feasible || is_empty) && !is_equality {
            draw_fringe(overlay, line);
        }
    }
    let count = feasible.constraints.len();
    for index in (0..count).filter(|_| (2..=8).contains(&count)) {
        let own = region.stretches.iter().filter(|it| it.0 == index);
        if let Some((.., line)) = own.max_by_key(|it| (it.1, it.2.len())) {
            let at = line.len() * 2 / 5;
            let along =
                view.heading(line[(at + 1).min(line.len() - 1)] - line[at.saturating_sub(1)]);
            overlay.label(line[at], along.perpendicular(), &numbered("g", index, count), EDGE);
        }
    }
}

fn draw_fringe(sketch: &mut Sketch, line: &[Xy]) {
    let mut due = 0.5 * FRINGE;
    for &[from, to] in sketch.pixels(line).array_windows() {
        let (along, length) = ((to - from).unit(), (to - from).length());
        while due < length {
            let foot = from + along * due;
            let tip = foot + (along.perpendicular() * -1.0 + along * 0.6) * (0.8 * FRINGE);
            sketch.pixel_line(&[foot, tip], EDGE.faded(0.45).pen(1.0));
            due += FRINGE;
        }
        due -= length;
    }
}

/// Where a function is 0 on a grid.
pub fn zero_lines(function: &Objective, grid: &Grid) -> Vec<Vec<Xy>> {
    contours::trace(function, grid, &[0.0])
        .unwrap_or_default()
        .into_iter()
        .flat_map(|it| it.lines)
        .collect()
}

impl Region {
    fn of(feasible: &Feasible, bands: &Backdrop, view: Viewport) -> Self {
        let Some(bands) = &bands.shade else { return Self { shade: None, stretches: Vec::new() } };
        let (window, columns) = ([view.x, view.y], bands.columns);
        let (rows, ruler) = (bands.codes.len() / columns, Ruler::of_window(&window));
        let (mut codes, mut stretches) = (bands.codes.clone(), Vec::new());
        for (index, constraint) in feasible.constraints.iter().enumerate() {
            let grid = Grid::sample(&constraint.g, window, [columns, rows]);
            for (row, codes) in
                codes.chunks_mut(columns).rev().enumerate().filter(|_| !constraint.is_equality())
            {
                let (below, above) = (
                    &grid.values[row * (columns + 1)..],
                    &grid.values[(row + 1) * (columns + 1)..],
                );
                for (column, code) in codes.iter_mut().enumerate() {
                    *code |= if below[column] + above[column + 1] <= 0.0 { 0 } else { VEILED };
                }
            }
            let mut lines = zero_lines(&constraint.g, &grid);
            // A g such as (x + y)² has its zeros on a seam, and never changes sign.
            for seam in constraint
                .g
                .seams(true, 4)
                .iter()
                .filter(|_| grid.values.iter().all(|&it| it >= 0.0))
            {
                let is_on =
                    |at: &Xy| ruler.snap(seam, *at).is_some_and(|at| ruler.meets(constraint, at));
                let own = zero_lines(seam, &Grid::sample(seam, window, [columns, rows]));
                lines.extend(own.into_iter().filter(|line| line.iter().all(is_on)));
            }
            for line in &lines {
                let marked = Vec::from_iter(
                    line.iter().map(|&at| (meets_others(feasible, index, at, view.unit()), at)),
                );
                let mut from = 0;
                for run in marked.chunk_by(|a, b| a.0 == b.0) {
                    stretches.push((
                        index,
                        run[0].0,
                        line[from..line.len().min(from + run.len() + usize::from(!run[0].0))]
                            .to_vec(),
                    ));
                    from += run.len();
                }
            }
        }
        let colours = |palette: &Palette| {
            let bands = (0..VEILED).map(|height| palette.band(f64::from(height) / 255.0));
            let within = bands.clone().map(|band| Palette::mix(band, palette.colour(EDGE), 0.09));
            within
                .chain(bands.map(|band| Palette::mix(band, palette.colour(Tone::Paper), 0.72)))
                .collect()
        };
        let has_area = feasible.constraints.iter().any(|it| !it.is_equality());
        Self { shade: has_area.then(|| Rc::new(Shade { columns, codes, colours })), stretches }
    }
}

/// Whether every other constraint holds within a pixel of `at`.
fn meets_others(feasible: &Feasible, own: usize, at: Xy, pixel: Xy) -> bool {
    feasible.constraints.iter().enumerate().all(|(index, constraint)| {
        let (value, slope) = analysis::constrained::slope_at(&constraint.g, at);
        let excess = constraint.excess(value);
        index == own || excess <= 0.0 || excess <= xy(slope.x * pixel.x, slope.y * pixel.y).length()
    })
}

fn draw_on_curve(figure: &Figure, overlay: &mut Overlay) {
    let (Some(feasible), view) = (feasible(figure), overlay.view) else { return };
    let (profile, ruler) = (curve::profile(figure), Ruler::of_window(&[view.x]));
    let holds = |x: f64| feasible.holds(&ruler, xy(x, 0.0));
    let ends = figure.remember((Same(feasible.clone()), view.x), &|| {
        let mut ends = vec![view.x.low(), view.x.high()];
        for edge in &feasible.edges {
            let curve = Profile::of(edge, view.x).curve;
            let crossings = curve.array_windows().filter(|[a, b]| (a.y <= 0.0) != (b.y <= 0.0));
            ends.extend(
                crossings.filter_map(|[a, _]| ruler.snap(edge, xy(a.x, 0.0))).map(|at| at.x),
            );
        }
        math::order::sorted(&ends)
    });
    for &[from, to] in
        ends.array_windows().filter(|[from, to]| to > from && !holds(from.midpoint(*to)))
    {
        let columns = [from, to].map(|x| view.to_pixel(xy(x, 0.0)).x);
        overlay.band(columns, 26.0, Tone::Paper.faded(0.55));
    }
    axes::vertical(overlay, &letter(figure), Scale::Plain, false);
    let inside = Vec::from_iter(
        profile.curve.iter().map(|&at| if holds(at.x) { at } else { xy(at.x, f64::NAN) }),
    );
    overlay.line(&inside, EDGE.pen(3.0));
    let beside = 0.5 * view.unit().x;
    for &x in ends.iter().filter(|&&x| holds(x) && x > view.x.low() && x < view.x.high()) {
        let wall = [xy(x, view.y.low()), xy(x, view.y.high())];
        for (side, line) in [(-beside, wall), (beside, [wall[1], wall[0]])]
            .into_iter()
            .filter(|it| !holds(x + it.0))
        {
            overlay.line(&line, EDGE.pen(1.5));
            if holds(x - side) {
                draw_fringe(overlay, &line);
            }
        }
    }
}

//! The share of mistakes over the plane of γ and C, in training and on the held-out rows.

use super::choice::{Family, GAMMA, choice, gamma_powers};
use super::column::{C_POWERS, SIDE};
use super::fit::best;
use super::survey::{Survey, survey};
use crate::dataset::TEST;
use crate::svm::{C, ON_CLASSES, classes, classification, classifier};
use figure::prelude::*;
use std::rc::Rc;

pub static ERRORS: Instrument = Instrument {
    name: "errors",
    is_outcome: true,
    switch: Some((Shelf::Theory, "γ and C", "The share of mistakes for every pair")),
    applies: |figure| choice(figure).family == Family::Gaussian,
    place: Place::Nowhere,
    work: |figure| has_plane(figure) && survey(figure).work(),
    ..ON_CLASSES
};

/// Why there is no plane to show.
pub static LACK: Instrument = Instrument {
    name: "errors-note",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&ERRORS) && !has_plane(figure),
    place: Place::Knobs,
    markup: |figure| {
        html! {
            @if crate::descent::problem(figure).point_count() > Some(MOST_ROWS) {
                (widgets::note("The plane of γ and C is 441 solves, so it takes at most 2,000 rows."))
            } @else {
                div.row { span.note { "The plane of γ and C needs rows to test on." } (figure.button("Hold out 25%", &TEST, "0.25")) }
            }
        }
    },
    ..ON_CLASSES
};

pub static TRAINING: Instrument = Instrument {
    name: "training-errors",
    markup: |figure| markup(figure, 0),
    plot: Some(Plot {
        title: Some("Training errors"),
        backdrop: |figure, view| backdrop(figure, view, 0),
        ..PLOT
    }),
    layers: &[(&TRAINING, |figure, overlay| draw(figure, overlay, 0))],
    ..PANEL
};

pub static HELD_OUT: Instrument = Instrument {
    name: "held-out-errors",
    markup: |figure| markup(figure, 1),
    plot: Some(Plot {
        title: Some("Held-out errors"),
        backdrop: |figure, view| backdrop(figure, view, 1),
        ..PLOT
    }),
    layers: &[(&HELD_OUT, |figure, overlay| draw(figure, overlay, 1))],
    ..PANEL
};

const PANEL: Instrument = Instrument {
    presence: Presence::Usual,
    applies: |figure| figure.shows(&ERRORS) && has_plane(figure),
    place: Place::Twin,
    class: Some("paired"),
    ..ON_CLASSES
};
const PLOT: Plot = Plot { press: |_, _| Some(DRAG), ..Plot::framed_by(view) };
const DRAG: Drag = Drag::or_tap(drag);

const MOST_ROWS: usize = 2000;
/// From no mistakes to half of the rows. One more code is for a solve that was given up.
const SHADES: u16 = 40;

fn held_out(scene: &Scene) -> usize {
    classification(scene).map_or(0, |rows| rows.test.points.len())
}

fn has_plane(scene: &Scene) -> bool {
    held_out(scene) > 0 && held_out(scene) + classes(scene).points.len() <= MOST_ROWS
}

fn percent(share: f64) -> String {
    format!("{}%", significant(100.0 * share, 2))
}

fn markup(figure: &Figure, set: usize) -> Markup {
    let (name, is_done) = (["in training", "held out"][set], survey(figure).progress() == SIDE);
    html! {
        p.title aria-busy=[(!is_done).then_some(true)] { "Wrong " (name) @if !is_done { "…" } }
        (widgets::plot(&format!("The plane of γ and C, shaded deeper where more points are wrong {name}"), true))
    }
}

/// Both axes hold logarithms. Each solve is the centre of a cell.
fn view(figure: &Figure, size: Xy) -> Viewport {
    let half = 0.5 / (SIDE - 1) as f64;
    let [x, y] = [gamma_powers(figure), C_POWERS]
        .map(|[low, high]| Range::repaired(low, high).padded(half, half));
    Viewport { x, y, size }
}

fn drag(figure: &mut Figure, _: usize, to: Xy) {
    let value =
        |power: f64, [low, high]: [f64; 2]| exact(round_to(10f64.powf(power.clamp(low, high)), 2));
    let pair = [(&GAMMA, value(to.x, gamma_powers(figure))), (&C, value(to.y, C_POWERS))];
    for (key, value) in pair {
        if !figure.is_locked(key) {
            figure.set(key, &value);
        }
    }
}

fn shade(errors: &[Option<f64>]) -> Shade {
    // A raster is stretched smoothly, so each cell needs many pixels to keep its edges.
    const WIDTH: usize = 12 * SIDE;
    let code =
        |pixel: usize| match errors[(SIDE - 1 - pixel / WIDTH / 12) * SIDE + pixel % WIDTH / 12] {
            Some(error) if error.is_nan() => SHADES + 1,
            error => {
                (f64::from(SHADES) * (2.0 * error.unwrap_or(0.0)).min(1.0).powf(0.7)).round() as u16
            }
        };
    let colours = |palette: &Palette| {
        let [paper, deep] = [Tone::Paper, Tone::Warning].map(|tone| palette.colour(tone));
        let shades = (0..=SHADES)
            .map(|it| Palette::mix(paper, deep, 0.42 * f64::from(it) / f64::from(SHADES)));
        shades.chain([palette.colour(Tone::Rule)]).collect()
    };
    Shade { columns: WIDTH, codes: (0..WIDTH * WIDTH).map(code).collect(), colours }
}

/// Draws round the cells with the fewest mistakes, and names them and any that are unsolved.
fn mark_cells(sketch: &mut Sketch, errors: &[f64]) {
    let (least, view) = (errors.iter().fold(f64::NAN, |least, it| it.min(least)), sketch.view);
    let pixel =
        |x: f64, y: f64| xy(view.size.x * x, view.size.y * (SIDE as f64 - y)) * (1.0 / SIDE as f64);
    let place = |cell: usize| xy((cell % SIDE) as f64, (cell / SIDE) as f64);
    let is_least = |at: Xy| {
        let is_inside = at.x.min(at.y) >= 0.0 && at.x.max(at.y) < SIDE as f64;
        is_inside && errors[at.y as usize * SIDE + at.x as usize] == least
    };
    let lowest = Vec::from_iter((0..errors.len()).map(place).filter(|&at| is_least(at)));
    for &at in &lowest {
        for out in [xy(1.0, 0.0), xy(0.0, 1.0), xy(-1.0, 0.0), xy(0.0, -1.0)] {
            if !is_least(at + out) {
                let ends = [1.0, -1.0]
                    .map(|way| at + (xy(1.0, 1.0) + out + out.perpendicular() * way) * 0.5);
                sketch.pixel_line(&ends.map(|it| pixel(it.x, it.y)), Tone::Theory.pen(1.5));
            }
        }
    }
    let unsolved =
        Vec::from_iter((0..errors.len()).filter(|&cell| errors[cell].is_nan()).map(place));
    for (cells, text, tone) in [
        (lowest, format!("least: {}", percent(least)), Tone::Theory),
        (unsolved, "not solved".into(), Tone::Muted),
    ] {
        if let Some(at) = cells.get(cells.len() / 2) {
            sketch.pixel_label(pixel(at.x + 0.5, at.y + 0.5), xy(0.3, -1.0), &text, tone);
        }
    }
}

fn backdrop(figure: &Figure, view: Viewport, set: usize) -> Rc<Backdrop> {
    let survey: Rc<Survey> = survey(figure);
    figure.remember_nth(set, (Same(survey.clone()), survey.progress(), view), &|| {
        let errors = Vec::from_iter(
            (0..SIDE * SIDE).map(|cell| survey.error(set, cell % SIDE, cell / SIDE)),
        );
        let mut sketch = Sketch::new(view);
        if survey.progress() == SIDE {
            mark_cells(&mut sketch, &Vec::from_iter(errors.iter().flatten().copied()));
        }
        axes::vertical(&mut sketch, "C", Scale::Powers, false);
        axes::horizontal(&mut sketch, "γ", Scale::Powers);
        Backdrop { shade: Some(shade(&errors).into()), marks: sketch.finish() }
    })
}

fn draw(figure: &Figure, overlay: &mut Overlay, set: usize) {
    let (gamma, c) = (choice(figure).gamma, classifier(figure).c);
    // A hard margin waits at the top edge.
    let at = xy(gamma.log10(), c.map_or(C_POWERS[1] + 0.2, f64::log10));
    overlay.handle(
        at,
        format!("γ at {} and C at {}", short(gamma), c.map_or("hard".into(), short)),
        DRAG,
    );
    if let Some(fitted) = best(figure) {
        let shares = [
            fitted.wrong(classes(figure)) as f64 / fitted.margins.len() as f64,
            fitted.held_out_wrong.unwrap_or(0) as f64 / held_out(figure) as f64,
        ];
        let pixel = overlay.view.handle_pixel(at) + xy(0.0, 5.0);
        overlay.pixel_label(pixel, xy(0.0, 1.0), &percent(shares[set]), Tone::Accent);
    }
}

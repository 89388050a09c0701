//! The loss on the straight line between two sets of weights, and the chord that a convex loss stays under.

use super::ON_TRAINING;
use super::lanes::{Stand, stand};
use super::leg::Checkpoint;
use super::moment::moment;
use super::problem::fit;
use super::rival::{Rival, ends, rival};
use super::scan::{Scan, Sheet, difference};
use figure::prelude::*;
use std::rc::Rc;

pub static CHORD: Instrument = Instrument {
    name: "between-runs",
    is_outcome: true,
    order: Order::Late,
    switch: Some((Shelf::Shape, "Chord", "The loss on the line from this run’s end to another’s")),
    markup,
    plot: Some(Plot { title: Some("Chord"), press: |_, _| Some(WALK), ..Plot::framed_by(view) }),
    layers: &[(&CHORD, draw)],
    class: Some("charted"),
    work: |figure| Scan::work(figure, &|| scan(figure), &last_whole(figure)),
    ..ON_TRAINING
};

type Line = Scan<Rival>;

/// From one end to the other.
const PARTS: usize = 100;
/// And past each.
const BEYOND: usize = 15;

/// How many parts of the way along the line the reader has gone.
#[derive(Clone, Default)]
struct Way(usize);

pub static WAY: Key = Key::new(
    "way",
    Phase::View,
    |scene, text| {
        let share = Some(values::number(text)?).filter(|it| (0.0..=1.0).contains(it));
        store(
            scene.part_mut(),
            Way((share.ok_or("The way along the line is from 0 to 1.")? * PARTS as f64).round()
                as usize),
        )
    },
    |scene| values::unless_usual(way(scene), 0.0),
);

const WALK: Drag = Drag::or_tap(|figure, _, to| {
    let (now, wanted) = (way(figure), to.x.clamp(0.0, 1.0));
    // A key's stride may be less than a part.
    let part = wanted * PARTS as f64;
    let part = if !figure.is_keyed {
        part.round()
    } else if wanted > now {
        part.ceil()
    } else {
        part.floor()
    };
    figure.part_mut::<Way>().0 = part as usize;
});

fn way(scene: &Scene) -> f64 {
    scene.part::<Way>().0 as f64 / PARTS as f64
}

/// The weights that the pictures show, and a few words on where they are: on the line, or else on the run.
pub fn on_show(figure: &Figure) -> (Rc<Checkpoint>, String) {
    let line = (way(figure) > 0.0 && figure.shows(&CHORD)).then(|| scan(figure)).flatten();
    let Some(line) = line else {
        let moment = moment(figure);
        return (moment.clone(), format!("step {}", moment.step));
    };
    let weights = || Checkpoint::start(line.sheet.weights(xy(way(figure), 0.0)));
    let words = format!("{}% of the way", (100.0 * way(figure)).round());
    (figure.remember((Same(line.clone()), way(figure)), &weights), words)
}

fn scan(figure: &Figure) -> Option<Rc<Line>> {
    let (ends, model) = (ends(figure)?, &fit(figure).model);
    Some(figure.remember((Same(ends.clone()), Same(model.clone())), &|| {
        let [own, other] = &*ends;
        let sheet =
            Sheet { origin: own.clone(), across: difference(other, own), up: vec![0.0; own.len()] };
        let place = |nth: usize| xy((nth as f64 - BEYOND as f64) / PARTS as f64, 0.0);
        let places = (0..=PARTS + 2 * BEYOND).map(place).collect();
        Scan {
            model: model.clone(),
            sheet,
            places,
            losses: Default::default(),
            notes: rival(figure),
        }
    }))
}

fn last_whole(figure: &Figure) -> Stand<Line> {
    stand(figure, 0, super::scan::standing(figure))
}

fn points(line: &Line) -> Vec<Xy> {
    line.places.iter().zip(&*line.losses.borrow()).map(|(at, &loss)| xy(at.x, loss)).collect()
}

/// The points between the ends of the latest line that is whole.
pub fn inner(figure: &Figure) -> Option<Vec<Xy>> {
    Some(points(last_whole(figure).borrow().as_ref()?)[BEYOND..=BEYOND + PARTS].into())
}

/// Where the loss is furthest above the chord, and by how much, if that is more than rounding.
pub fn rise(figure: &Figure, inner: &[Xy]) -> Option<(Xy, f64)> {
    // With no hidden layer the loss is convex.
    let model = Some(&fit(figure).model).filter(|it| it.network.widths.len() > 2)?;
    let rounding = model.rounding();
    let (first, last) = (inner[0], inner[PARTS]);
    let rises = inner.iter().map(|&at| (at, at.y - first.towards(last, at.x).y));
    let real = rises.filter(|(at, rise)| *rise > 1e-9 * at.y + rounding(at.y) + 1e-20);
    real.reduce(|most, it| if it.1 > most.1 { it } else { most })
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let losses = inner(figure).into_iter().flatten().map(|at| at.y).filter(|it| it.is_finite());
    let (x, y) = (
        Range::repaired(-0.15, 1.15),
        Range::holding(losses.chain([0.0])).padded(30.0 / (size.y - 40.0).max(30.0), 0.12),
    );
    axes::with_gutter(Viewport { x, y, size }, Scale::Plain)
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let view = overlay.view;
    // No loss is negative.
    overlay.view.size.y *= 1.0 - view.y.share(0.0) + 0.05;
    overlay.view.y = Range::repaired(view.y.at(view.y.share(0.0) - 0.05), view.y.high());
    axes::vertical(overlay, "", Scale::Plain, true);
    overlay.view = view;
    axes::horizontal(overlay, "share of the way", Scale::Plain);
    let Some((line, inner)) = last_whole(figure).borrow().clone().zip(inner(figure)) else {
        return;
    };
    let (first, last) = (inner[0], inner[PARTS]);
    let above = inner.iter().map(|at| xy(at.x, at.y.max(first.towards(last, at.x).y)));
    overlay.area(&Vec::from_iter(above), Tone::Warning.faded(0.14));
    overlay.line(&points(&line), Tone::Curve.pen(1.8));
    overlay.line(&[first, last], Tone::Theory.pen(1.5).dashed());
    for (at, shape, tone, name) in [
        (first, Shape::Circle, Tone::Accent, "this run"),
        (last, Shape::Square, Tone::Gold, line.notes.label()),
    ] {
        overlay.symbol(at, shape, 4.5, tone);
        overlay.label(at, xy(0.0, 1.0), name, tone);
    }
    let at = inner[figure.part::<Way>().0];
    if at.is_finite() {
        overlay.handle(
            at,
            format!("On the line, {} of the way, with the loss {}", short(at.x), short(at.y)),
            WALK,
        );
    }
}

fn markup(figure: &Figure) -> Markup {
    let is_whole = scan(figure).is_some_and(|it| it.is_whole());
    let finding = match inner(figure) {
        None => "Waiting for the two ends.".into(),
        Some(inner) if inner.iter().any(|at| !at.y.is_finite()) => {
            "The loss overflows on this line.".into()
        }
        Some(inner) => match rise(figure, &inner) {
            Some((_, rise)) => format!(
                "The loss rises {} above the chord, so it is not convex.",
                significant(rise, 2)
            ),
            None => {
                "No point tried is above the chord. That does not show that the loss is convex."
                    .into()
            }
        },
    };
    html! {
        p.title aria-busy=[(!is_whole).then_some(true)] { "Loss on a line" }
        (widgets::plot(&format!("The loss between two sets of weights. {finding}"), true))
        p.note.remark { (finding) }
    }
}

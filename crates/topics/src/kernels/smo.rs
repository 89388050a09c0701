//! Sequential minimal optimisation from zero, one pair of multipliers to a step.

use super::choice::choice;
use super::fit::model_of;
use super::fitted::Fitted;
use crate::descent::per_objective;
use crate::svm::{ON_CLASSES, PLANE, classes, classification, classifier};
use figure::prelude::*;
use models::svm::kernel::TOLERANCE;
use std::rc::Rc;

pub static SMO: Instrument = Instrument {
    name: "smo",
    is_outcome: true,
    switch: Some((Shelf::Run, "SMO", "Two multipliers to a step, for up to 40 points")),
    applies: |figure| classes(figure).points.len() <= 40,
    place: Place::Knobs,
    markup,
    verbs: &[&BACK, &FORWARD],
    layers: &[(&PLANE, join_pair)],
    ..ON_CLASSES
};

const MOST_STEPS: usize = 200;

/// How many steps have been taken.
#[derive(Clone, Default)]
struct Moves(usize);

pub static MOVES: Key = Key::new(
    "moves",
    Phase::Run,
    |scene, text| {
        let count = text.trim().parse().ok().filter(|&it| it <= MOST_STEPS);
        store(scene.part_mut(), Moves(count.ok_or("This is a whole number of steps, up to 200.")?))
    },
    |scene| classification(scene).and(values::unless_usual(scene.part::<Moves>().0 as f64, 0.0)),
);

static BACK: Verb =
    Verb::new("earlier-pair", |figure, _, _| go_to(figure, step(figure).saturating_sub(1)))
        .locked_by(&MOVES);
static FORWARD: Verb =
    Verb::new("next-pair", |figure, _, _| go_to(figure, step(figure) + 1)).locked_by(&MOVES);

struct Step {
    /// The two points that moved, each with the multiplier that it had. None at the start.
    moved: Vec<(usize, f64)>,
    is_clipped: bool,
    fitted: Rc<Fitted>,
}

fn steps(figure: &Figure) -> Rc<Vec<Step>> {
    per_objective(figure, (choice(figure), classifier(figure).c), &|| {
        let start = model_of(figure, &vec![0.0; classes(figure).points.len()]);
        let (mut steps, mut next) = (Vec::new(), start.map(|model| (Vec::new(), false, model)));
        while let Some((moved, is_clipped, model)) = next {
            let goes_on = steps.len() < MOST_STEPS && model.gap > TOLERANCE * model.dual;
            next = model
                .pair_step()
                .filter(|_| goes_on)
                .map(|it| (it.pair.into_iter().zip(it.before).collect(), it.is_clipped, it.model));
            steps.push(Step { moved, is_clipped, fitted: Fitted::of(model, false).into() });
        }
        steps
    })
}

pub fn last_step(figure: &Figure) -> usize {
    steps(figure).len().saturating_sub(1)
}

pub fn step(figure: &Figure) -> usize {
    figure.part::<Moves>().0.min(last_step(figure))
}

pub fn go_to(figure: &mut Figure, step: usize) {
    *figure.part_mut() = Moves(step.min(last_step(figure)));
}

pub fn fitted(figure: &Figure) -> Option<Rc<Fitted>> {
    Some(steps(figure).get(step(figure))?.fitted.clone())
}

pub fn last_move(figure: &Figure) -> Vec<(usize, f64)> {
    let moved = || Some(steps(figure).get(step(figure))?.moved.clone());
    figure.shows(&SMO).then(moved).flatten().unwrap_or_default()
}

/// The primal and the dual value at each step so far.
pub fn curves(figure: &Figure) -> [Vec<Xy>; 2] {
    let mut curves = [Vec::new(), Vec::new()];
    for (index, Step { fitted, .. }) in steps(figure).iter().enumerate().take(step(figure) + 1) {
        curves[0].push(xy(index as f64, fitted.primal));
        curves[1].push(xy(index as f64, fitted.dual));
    }
    curves
}

/// What the present step did.
pub fn account(figure: &Figure) -> String {
    let (steps, step) = (steps(figure), step(figure));
    let Some(Step { moved, is_clipped, fitted }) = steps.get(step).filter(|_| step > 0) else {
        return "Every multiplier starts at 0.".into();
    };
    let [first, second] = [moved[0], moved[1]].map(|(index, before)| {
        let written =
            |digits| [before, fitted.multipliers[index]].map(|it| significant(it, digits));
        let [from, to] =
            (3..9).map(written).find(|[from, to]| from != to).unwrap_or_else(|| written(3));
        format!("{} from {from} to {to}", super::bars::number_of(figure, index))
    });
    let bound = if *is_clipped { ", stopped by a bound" } else { "" };
    let cut = if step == MOST_STEPS { " The figure stops here." } else { "" };
    format!("Step {step} took multiplier {first}, and {second}{bound}.{cut}")
}

fn markup(figure: &Figure) -> Markup {
    let (step, last) = (step(figure), last_step(figure));
    html! {
        div.row {
            (figure.icon("Step back", &BACK, "M10 3.5 5.5 8l4.5 4.5", step > 0))
            (figure.button_if("Next pair", &FORWARD, step < last))
            (figure.slider("Step", &MOVES, [0.0, last as f64, 1.0], step as f64, &format!("{step} of {last}")))
        }
    }
}

fn join_pair(figure: &Figure, overlay: &mut Overlay) {
    let ends = Vec::from_iter(last_move(figure).iter().map(|it| classes(figure).points[it.0]));
    overlay.line(&ends, Tone::Accent.pen(1.6));
    for at in ends {
        let centre = overlay.view.to_pixel(at);
        overlay.ring(centre, 17.0, Tone::Accent.pen(1.8));
    }
}

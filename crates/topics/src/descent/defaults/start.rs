//! A start from which there is something to see.

use super::rate::beta_at;
use crate::descent::{dimension, has_points, objective, problem, setup};
use figure::prelude::*;
use formula::Objective;

/// The reader's last start if it still serves, else one in `window` or near the origin.
pub(super) fn suited(scene: &Scene, window: &[Range]) -> Point {
    let leftover = setup(scene).chosen_start.filter(|at| at.len() == dimension(scene));
    let in_window = [[0.2, 0.8], [0.8, 0.7], [0.6, 0.3], [0.4, 0.45]].map(|shares| {
        let round =
            |(range, share): (&Range, f64)| snap(range.at(share), round_step(range.width() / 25.0));
        window.iter().zip(shares).map(round).collect::<Point>()
    });
    let preferred = (leftover.into_iter())
        .chain(problem(scene).suited_start(scene).filter(|at| window.iter().zip(&**at).all(holds)))
        .chain(in_window.into_iter().filter(|_| !window.is_empty()));
    first_that_serves(scene, preferred.chain(around_origin(dimension(scene))).collect(), leftover)
}

fn holds((range, &coordinate): (&Range, &f64)) -> bool {
    range.contains(coordinate)
}

/// The start that the objective gets when nothing else is known.
pub(super) fn fresh(scene: &Scene) -> Point {
    first_that_serves(scene, around_origin(dimension(scene)).collect(), None)
}

fn around_origin(dimension: usize) -> impl Iterator<Item = Point> {
    [0.0, 2.0, 0.5, 5.0, 20.0, 200.0, 2000.0].into_iter().flat_map(move |size| {
        [[1.0, 0.75], [-1.0, 0.75], [0.75, -1.0], [-0.75, -1.0]]
            .map(|direction| Point::new(&direction[..dimension]) * size)
    })
}

/// Of a point and the slope there.
type Test<'a> = &'a dyn Fn(&Point, &Point) -> bool;

/// The first candidate that passes every test, or else the first to get furthest through them.
fn first_that_serves(scene: &Scene, candidates: Vec<Point>, leftover: Option<Point>) -> Point {
    let objective = &**objective(scene);
    let may_be_flat = !has_points(scene) && !objective.is_quadratic();
    let is_flat = |at: &Point| may_be_flat && is_gentle(objective, at, beta_at(objective, at));
    let is_excused = |at: &Point| has_points(scene) || Some(*at) == leftover;
    let tests: [Test; 5] = [
        &|at, _| objective.value(at).is_finite(),
        &|at, slope| {
            slope.is_finite()
                && slope.norm() > objective.rounding(at).gradient.norm()
                && !objective.kink_at(at)
        },
        // The reader may start beside a stationary point, where only the slope is slight.
        &|at, _| match is_excused(at) {
            true => !is_flat(at),
            false => !(may_be_flat && is_gentle(objective, at, 0.0)),
        },
        // On an axis of symmetry a run would stay there, and end on a saddle.
        &|at, slope| is_excused(at) || !slope.contains(&0.0),
        // Nor should its way down lead out on to a plateau.
        &|at, slope| is_excused(at) || !is_flat(&(*at - *slope * (at.norm() / slope.norm()))),
    ];
    let mut best = (0, candidates[0]);
    for at in candidates {
        let slope = objective.gradient(&at);
        match tests.iter().position(|passes| !passes(&at, &slope)) {
            None => return at,
            Some(passed) if passed > best.0 => best = (passed, at),
            Some(_) => {}
        }
    }
    best.1
}

/// Whether the slope at a point, and this `bend`, account for under a fifth of what the objective does
/// further in: a fall to any place as near the origin, or any change on the way there.
fn is_gentle(objective: &Objective, at: &Point, bend: f64) -> bool {
    let (value, slope) = objective.value_and_gradient(at);
    let is_surprise = |place: Point, change: f64| {
        let distance = (place - *at).norm();
        change.is_finite() && distance * (slope.norm() + bend * distance / 2.0) < 0.2 * change
    };
    let mut around = around_origin(at.len()).filter(|it| it.max_norm() <= at.max_norm().max(2.0));
    let mut on_the_way = [0.5, 0.25, 0.125, 0.0].into_iter().map(|share| *at * share);
    around.any(|place| is_surprise(place, value - objective.value(&place)))
        || on_the_way.any(|place| is_surprise(place, (value - objective.value(&place)).abs()))
}

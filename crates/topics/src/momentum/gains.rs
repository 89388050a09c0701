//! Each coordinate's own rate under an adaptive rule: α over what the rule divides by.

use crate::descent::{
    ON_LANDSCAPE, cursor, method, objective, pause_at, run, runs, setup, variable,
};
use crate::shape::eigen::EIGEN_TONES;
use figure::prelude::*;
use std::rc::Rc;

pub static GAINS: Instrument = Instrument {
    name: "gains",
    class: Some("charted"),
    switch: Some((Shelf::Theory, "Own rates", "The rate that the rule gives each coordinate")),
    applies: |figure| {
        let rule = &setup(figure).rule;
        rule.is_adaptive()
            && rule.program().divisor().is_some()
            && !method(figure).searches()
            && runs(figure).is_ordinary(figure)
    },
    is_outcome: true,
    place: Place::Twin,
    markup: |figure| {
        let ends = |(axis, rates): (usize, &Vec<f64>)| {
            Some(format!(
                ". For {} it goes from {} to {}",
                variable(figure, axis),
                short(*rates.first()?),
                short(*rates.last()?)
            ))
        };
        let ends: String = rates(figure).iter().enumerate().filter_map(ends).collect();
        html! { (widgets::title("Each coordinate’s own rate")) (widgets::plot(&format!("Each coordinate’s own rate at each step{ends}"), false)) }
    },
    plot: Some(Plot {
        press: |_, _| {
            Some(Drag::or_tap(|figure, _, to| pause_at(figure, Some(to.x.round() as usize))))
        },
        ..Plot::framed_by(view)
    }),
    layers: &[(&GAINS, draw)],
    ..ON_LANDSCAPE
};

/// In the unit of `Objective::cost`. Of a longer run only the first steps are drawn.
const MOST_WORK: usize = 2_500_000;

/// For each coordinate, its rate at each step.
fn rates(figure: &Figure) -> Rc<Vec<Vec<f64>>> {
    let run = run(figure);
    figure.remember(Same(run.clone()), &|| {
        let (method, objective) = (method(figure), objective(figure));
        let (mut machine, count) =
            (method.rule.machine(), method.steps.min(MOST_WORK / (objective.cost() + 200)));
        let divisor = machine.program.divisor().unwrap_or_default();
        let gradients =
            Vec::from_iter(run.iterates.iter().take(count).map(|at| objective.gradient(at)));
        let of_axis = |axis: usize| {
            let mut memory = vec![vec![0.0]; machine.program.memories.len()];
            let rate = |(step, gradient): (usize, &Point)| {
                machine.set_step((step + 1) as f64);
                machine.step(
                    method.rate_at(step),
                    &mut [run.iterates[step][axis]],
                    &mut memory,
                    &[gradient[axis]],
                );
                method.rate_at(step) / machine.get(divisor)
            };
            gradients.iter().enumerate().map(rate).collect()
        };
        (0..objective.dimension()).map(of_axis).collect()
    })
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let rates = rates(figure);
    let held = Range::holding(rates.iter().flatten().map(|rate| rate.log10()));
    let y = Range::around(held.centre(), held.width().max(2.0) / 2.0).padded(0.15, 0.2);
    axes::with_gutter(
        Viewport { x: Range::repaired(0.0, rates[0].len().max(1) as f64), y, size },
        Scale::Powers,
    )
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    axes::vertical(overlay, "", Scale::Powers, true);
    axes::horizontal(overlay, "step", Scale::Whole);
    for (axis, rates) in rates(figure).iter().enumerate() {
        let points = Vec::from_iter(
            rates.iter().enumerate().map(|(step, rate)| xy(step as f64, rate.log10())),
        );
        overlay.line(&points, EIGEN_TONES[axis].pen(1.8));
        let step =
            cursor(figure).map_or(0, |step| step as usize).min(points.len().saturating_sub(1));
        if let Some(&head) = points.get(step) {
            overlay.symbol(head, [Shape::Circle, Shape::Square][axis], 4.0, EIGEN_TONES[axis]);
            overlay.label(
                head,
                xy(1.0, -1.0),
                &format!("{}: {}", variable(figure, axis), significant(rates[step], 3)),
                EIGEN_TONES[axis],
            );
        }
    }
}

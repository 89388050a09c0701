//! Projected descent: each step of the rule, and then a move to the nearest feasible point.

use super::{EDGE, ON_SET, feasible};
use crate::descent::{
    CURVE, Launcher, MAP, PATH, Runs, cursor, focus, method, objective, on_plot, present_step, run,
    setup, steps_drawn,
};
use crate::stochastic::Sampling;
use analysis::constrained::{self, Projected};
use analysis::landscape::point_kind::PointKind;
use analysis::verdict::Verdict;
use figure::prelude::*;
use math::loss::Loss;
use optim::{Run, Runner};
use std::cell::RefCell;
use std::rc::Rc;

pub static PROJECTION: Instrument = Instrument {
    name: "projection",
    switch: Some((Shelf::Run, "Projections", "Where each step lands, before it is moved back")),
    applies: |figure| figure.shows(&PATH),
    is_outcome: true,
    place: Place::Nowhere,
    layers: &[(&MAP, draw), (&CURVE, draw)],
    ..ON_SET
};

/// Steps whose landings are worked out, and those that are drawn all together.
const MOST_REPLAYED: usize = 300;
const MOST_DRAWN: usize = 12;

fn projected(figure: &Figure) -> Option<Rc<Projected>> {
    let feasible = feasible(figure)?;
    Some(figure.remember(Same(feasible.clone()), &|| {
        Projected::new((**objective(figure)).clone(), feasible.clone())
    }))
}

pub fn loss(figure: &Figure) -> Option<Rc<dyn Loss>> {
    projected(figure).map(|it| it as _)
}

pub struct Confined;

impl Runs for Confined {
    fn launcher(&self, figure: &Figure) -> Rc<Launcher> {
        let (loss, sampling) =
            (loss(figure).expect("the variation is in use"), Sampling::of(figure));
        figure.remember((Same(loss.clone()), sampling), &|| {
            let loss = loss.clone();
            Launcher::new(move |start, method| {
                Runner::new(loss.clone(), start, method, None).with_noise(sampling.noise())
            })
        })
    }

    fn is_ordinary(&self, _: &Scene) -> bool {
        false
    }

    fn judge(&self, figure: &Figure, run: &Run) -> Verdict {
        let loss = projected(figure).expect("the variation is in use");
        constrained::verdict(&loss, &method(figure), run, !Sampling::of(figure).is_exact())
    }

    fn end_near(&self, figure: &Figure, at: &Point, reach: f64) -> Option<(Point, PointKind)> {
        projected(figure)?.rest_near(at, reach)
    }

    fn describe_step(&self, figure: &Figure) -> Option<Markup> {
        let focus = focus(figure);
        let next = run(figure).iterates.get(focus.step + 1).copied();
        let landing = landings(figure).get(focus.step).copied().filter(|_| next.is_some());
        let written = |at: Option<Point>| at.map_or("none".into(), |at| number::point(&at));
        let mut rows = vec![("From", Tone::Ink, written(Some(focus.at)))];
        rows.extend(landing.map(|at| ("The step lands at", Tone::Muted, written(Some(at)))));
        rows.push((
            if landing == next { "Feasible, so it stays" } else { "The nearest feasible point" },
            Tone::Accent,
            written(next),
        ));
        Some(if next.is_some() {
            widgets::readings(&rows)
        } else {
            widgets::note("The run has no step from here.")
        })
    }
}

/// Notes each point that it is asked to project.
struct Recorder(Rc<Projected>, RefCell<Vec<Point>>);

impl Loss for Recorder {
    fn value(&self, at: &[f64]) -> f64 {
        self.0.value(at)
    }

    fn value_and_gradient(&self, at: &[f64], gradient: &mut [f64]) -> f64 {
        self.0.value_and_gradient(at, gradient)
    }

    fn hessian(&self, at: &[f64]) -> Option<Vec<Point>> {
        self.0.hessian(at)
    }

    fn project(&self, at: &mut [f64]) {
        self.1.borrow_mut().push(Point::new(at));
        self.0.project(at);
    }

    fn cost(&self) -> usize {
        self.0.cost()
    }
}

/// Where the first steps land before their projection. They end where a run is found to repeat.
pub fn landings(figure: &Figure) -> Rc<Vec<Point>> {
    figure.remember(Same(run(figure)), &|| {
        let Some(recorder) = projected(figure).map(|it| Rc::new(Recorder(it, RefCell::default())))
        else {
            return Vec::new();
        };
        let runner = Runner::new(recorder.clone(), setup(figure).start, &method(figure), None);
        let mut runner = runner.with_noise(Sampling::of(figure).noise());
        let is_in_step = |runner: &Runner| runner.run().iterates.len() == recorder.1.borrow().len();
        while runner.run().iterates.len() < MOST_REPLAYED
            && is_in_step(&runner)
            && !runner.advance(1)
        {}
        recorder.1.take()
    })
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (run, landings, view) = (run(figure), landings(figure), overlay.view);
    let place = |at: &Point| on_plot(at, objective(figure).value(at));
    let steps = match cursor(figure) {
        Some(_) => present_step(figure)..present_step(figure) + 1,
        None => 0..MOST_DRAWN.min(steps_drawn(figure) as usize),
    };
    let mut is_first = true;
    for step in steps {
        let (Some(landing), Some([from, to])) =
            (landings.get(step), run.iterates.get(step..step + 2))
        else {
            break;
        };
        let [from, landing, to] = [from, landing, to].map(place);
        if (view.to_pixel(landing) - view.to_pixel(to)).length() < 2.0 {
            continue;
        }
        let opacity = if is_first { 0.95 } else { 0.4 };
        overlay.line(&[from, landing], Tone::Accent.faded(opacity).pen(1.3).dashed());
        overlay.arrow(view.to_pixel(landing), view.to_pixel(to), EDGE.faded(opacity).pen(1.3));
        overlay.symbol(landing, Shape::Ring, if is_first { 4.0 } else { 3.0 }, Tone::Accent);
        if std::mem::take(&mut is_first) {
            overlay.label(
                landing,
                view.heading(landing - to),
                &format!("step {} lands here", step + 1),
                Tone::Accent,
            );
        }
    }
}

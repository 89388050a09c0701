//! The scene's runs and its verdict, which every instrument shares. A long run is made a slice to
//! a frame, and instruments draw as much of it as there is.

use super::panels::race;
use super::pins::Chance;
use super::{has_landscape, method, objective, per_objective, problem, setup};
use analysis::landscape::point_kind::PointKind;
use analysis::landscape::stationary::nearby;
use analysis::verdict::{Outcome, Verdict};
use figure::prelude::*;
use formula::Objective;
use optim::{Method, Run, Runner, Stop};
use std::cell::RefCell;
use std::rc::Rc;

/// In the unit of `Loss::cost`: most of a frame.
pub const SLICE: usize = 1_500_000;

/// How a problem is run, and what is said of that. Each body here suits a formula.
pub trait Runs {
    fn has_run(&self, figure: &Figure) -> bool {
        has_landscape(figure)
    }

    /// [Remember](Figure::remember) it: runs are made again whenever this is another allocation.
    fn launcher(&self, figure: &Figure) -> Rc<Launcher> {
        Launcher::of_objective(figure)
    }

    /// Of a run that it makes by itself, and not through a launcher. Such a run may keep no iterates.
    fn own_progress(&self, _: &Figure, _nth: usize) -> Option<Progress> {
        None
    }

    /// Whether each step is just the rule's, on the whole objective. Only then do the slider's zones,
    /// fate maps and the theory of a step describe the run.
    fn is_ordinary(&self, scene: &Scene) -> bool {
        problem(scene).descends_objective()
    }

    /// Of a run that has ended.
    fn judge(&self, figure: &Figure, run: &Run) -> Verdict {
        (judge(figure).beside)(objective(figure), setup(figure).start, &method(figure), run)
    }

    /// A sentence to follow the verdict on plain descent, with a space before it.
    fn advice(&self, _: &Figure) -> Option<String> {
        None
    }

    /// The loss that the run heads for, and its rounding error.
    fn floor(&self, figure: &Figure) -> Option<(f64, f64)> {
        let (loss, at) = (objective(figure), limit(figure)?);
        Some((loss.value(&at), 4.0 * loss.rounding(&at).value))
    }

    /// A point within `reach` of `at` at which a run can come to rest, and its kind.
    fn end_near(&self, figure: &Figure, at: &Point, reach: f64) -> Option<(Point, PointKind)> {
        nearby(objective(figure), at, reach).map(|end| (end.at, end.kind))
    }

    /// Takes the place of the arithmetic of the present step.
    fn describe_step(&self, _: &Figure) -> Option<Markup> {
        None
    }

    /// The names of an iterate's numbers and of its loss, between commas.
    fn columns(&self, scene: &Scene) -> String {
        let loss = objective(scene);
        format!("{},{}", loss.variables().join(","), loss.name().unwrap_or("J"))
    }
}

/// Offered by the topic that has the verdict engine.
pub struct Judge {
    pub outcome: fn(&Objective, Point, &Method) -> Outcome,
    pub beside: fn(&Objective, Point, &Method, &Run) -> Verdict,
}

/// Without that topic, nothing is known of any run.
pub fn judge(scene: &Scene) -> &'static Judge {
    scene.offer().unwrap_or(&Judge {
        outcome: |_, _, _| Outcome::Unknown,
        beside: |_, _, _, _| Verdict { outcome: Outcome::Unknown, message: String::new() },
    })
}

/// Offered by a topic that changes how a problem is run, as a constraint does. None in a scene that
/// does not use it.
pub struct Variation(pub fn(&Scene) -> Option<&dyn Runs>);

/// Those of the first variation in use, or else the problem's own.
pub fn runs(figure: &Figure) -> &dyn Runs {
    let varied = figure.offers::<Variation>().iter().find_map(|variation| variation.0(figure));
    varied.unwrap_or(&**problem(figure))
}

/// Begins a run from a start, by a method.
pub struct Launcher(Box<Launch>);
type Launch = dyn Fn(Point, &Method) -> Runner;

impl Launcher {
    pub fn new(launch: impl Fn(Point, &Method) -> Runner + 'static) -> Self {
        Self(Box::new(launch))
    }

    pub fn of_objective(figure: &Figure) -> Rc<Self> {
        per_objective(figure, (), &|| {
            let loss = objective(figure).clone();
            Self::new(move |start, method| Runner::new(loss.clone(), start, method, None))
        })
    }

    pub fn launch(&self, start: Point, method: &Method) -> Runner {
        self.0(start, method)
    }
}

pub struct Progress {
    /// None once the run has ended.
    pub runner: Option<Runner>,
    /// Replaced only when the run has doubled or ended, since all that is drawn from it follows.
    pub shown: Rc<Run>,
    pub stop: Option<Stop>,
}

impl Progress {
    /// False if there was nothing left to do.
    fn advance(&mut self) -> bool {
        let Some(mut runner) = self.runner.take() else { return false };
        if runner.advance(SLICE) {
            (self.stop, self.shown) = (runner.stop(), runner.finish().into());
        } else {
            if runner.run().values.len() >= 2 * self.shown.values.len() {
                self.shown = runner.run().clone().into();
            }
            self.runner = Some(runner);
        }
        true
    }
}

/// Run 0 is the scene's own, and the rest are its pins.
pub fn progress(figure: &Figure, nth: usize) -> Rc<RefCell<Progress>> {
    if let Some(own) = runs(figure).own_progress(figure, nth) {
        return RefCell::new(own).into();
    }
    let pin = nth.checked_sub(1).map(|index| &setup(figure).pins[index]);
    let start = pin.and_then(|pin| pin.start).unwrap_or(setup(figure).start);
    let method = pin.map_or(method(figure), |pin| pin.method(figure));
    let launcher = match pin.filter(|pin| !pin.own.is_empty()).zip(figure.offer::<Chance>()) {
        Some((pin, chance)) => (chance.launcher)(figure, nth, &pin.scene(figure)),
        None => runs(figure).launcher(figure),
    };
    figure.remember_nth(nth, (Same(launcher.clone()), start, method.clone()), &|| {
        let runner = Some(launcher.launch(start, &method));
        let mut progress = Progress { runner, shown: Rc::default(), stop: None };
        progress.advance();
        RefCell::new(progress)
    })
}

pub(super) fn work(figure: &Figure) -> bool {
    let pinned = if figure.shows(&race::RACE) { setup(figure).pins.len() } else { 0 };
    let advance = |nth| progress(figure, nth).borrow_mut().advance();
    runs(figure).has_run(figure) && (0..=pinned).any(advance)
}

/// Does a slice of the run, or of the fit where there is no run. False once that has ended.
pub fn work_on_result(figure: &Figure) -> bool {
    !(runs(figure).has_run(figure) && run_stop(figure).is_ok()) && figure.work()
}

/// As much of the run as has been made.
pub fn run(figure: &Figure) -> Rc<Run> {
    progress(figure, 0).borrow().shown.clone()
}

/// All of the run, however long that takes.
pub fn whole_run(figure: &Figure) -> Rc<Run> {
    while progress(figure, 0).borrow_mut().advance() {}
    run(figure)
}

/// Why the run ended, or else a sentence on how far it has got.
pub fn run_stop(figure: &Figure) -> Result<Stop, String> {
    let progress = progress(figure, 0);
    let Progress { runner, stop, .. } = &*progress.borrow();
    stop.ok_or_else(|| {
        let done = runner.as_ref().map_or(0, |runner| runner.run().values.len() - 1);
        format!("Working out the run: {} so far.", values::counted(done, "step"))
    })
}

/// Unknown until the run has ended.
pub fn verdict(figure: &Figure) -> Rc<Verdict> {
    let shown = run(figure);
    match run_stop(figure) {
        Ok(_) => figure.remember(Same(shown.clone()), &|| runs(figure).judge(figure, &shown)),
        Err(message) => Verdict { outcome: Outcome::Unknown, message }.into(),
    }
}

/// Whether each step is −α∇J, which is what the theory of a step is about.
pub fn is_plain(figure: &Figure) -> bool {
    method(figure).is_plain() && runs(figure).is_ordinary(figure)
}

/// The stationary point that the run converges to. Rates with a finite sum can stop it anywhere.
pub fn limit(figure: &Figure) -> Option<Point> {
    match problem(figure).descends_objective().then(|| verdict(figure))?.outcome {
        Outcome::Converges { point: PointKind::Undecided, .. } if !method(figure).is_endless() => {
            None
        }
        outcome => outcome.limit(),
    }
}

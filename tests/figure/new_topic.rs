//! Two topics are written here, outside the crates, and join a page by one list. One poses a problem,
//! and the other changes how any formula is run. `docs/contributing/architecture.md` points to them as examples.

use analysis::verdict::{Outcome, Verdict};
use figure::prelude::*;
use figure::{Role, Topics};
use formula::Objective;
use math::loss::Loss;
use optim::{Run, Runner};
use std::rc::Rc;
use topics::descent::{
    self, Defaults, Launcher, Mode, Posed, Problem, Runs, Variation, problem_as,
};
use topics::{export, lab};

const TOPICS: Topics =
    &[&lab::TOPIC, &export::TOPIC, &SPRINGS, &WALL, &descent::TOPIC, &topics::verdicts::TOPIC];

/// A row of springs, each pulled towards its own target: Σ(θᵢ − targetᵢ)²/2.
static SPRINGS: Topic = Topic {
    name: "springs",
    keys: &[&TARGETS],
    instruments: &[&COUNTER],
    offers: &[&MODE],
    ..Topic::BLANK
};

#[derive(Clone)]
struct Springs(Vec<f64>);

static MODE: Mode =
    Mode { label: "Springs", place: 3, first_scene: "targets=4,8,-2", ..descent::formula::MODE };

static TARGETS: Key = Key::new("targets", Phase::Source, read_targets, |scene| {
    problem_as::<Springs>(scene).map(|springs| values::write_numbers(&springs.0))
});

fn read_targets(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let problem = Rc::new(Springs(values::numbers(text)?));
    if problem.0.len() > math::geometry::MAX_DIMENSION {
        return Err("The limit is 8 springs.".into());
    }
    // One spring, for any instrument that draws the objective.
    let objective = Objective::parse("x^2/2", None)?.into();
    store(scene.part_mut(), Posed { key: &TARGETS, mode: &MODE, objective, problem })
}

impl Loss for Springs {
    fn value(&self, at: &[f64]) -> f64 {
        self.value_and_gradient(at, &mut at.to_vec())
    }

    fn value_and_gradient(&self, at: &[f64], gradient: &mut [f64]) -> f64 {
        (0..at.len()).for_each(|index| gradient[index] = at[index] - self.0[index]);
        gradient.iter().map(|pull| pull * pull / 2.0).sum()
    }

    fn cost(&self) -> usize {
        self.0.len()
    }
}

impl Defaults for Springs {}

impl Problem for Springs {
    fn descends_objective(&self) -> bool {
        false
    }
}

impl Runs for Springs {
    fn has_run(&self, _: &Figure) -> bool {
        true
    }

    fn columns(&self, _: &Scene) -> String {
        (1..=self.0.len()).map(|spring| format!("x{spring},")).collect::<String>() + "energy"
    }

    fn launcher(&self, figure: &Figure) -> Rc<Launcher> {
        figure.remember(self.0.clone(), &|| {
            let (loss, start) = (Rc::new(self.clone()), Point::zero(self.0.len()));
            Launcher::new(move |_, method| Runner::new(loss.clone(), start, method, None))
        })
    }
}

static COUNTER: Instrument = Instrument {
    name: "counter",
    presence: Presence::Usual,
    needs: |figure| problem_as::<Springs>(figure).is_some(),
    markup: |figure| figure.button("Add a spring", &ADD, ""),
    layers: &[(&descent::panels::loss::LOSS, |_, overlay| overlay.tag(xy(50.0, 9.0), "springs"))],
    verbs: &[&ADD],
    ..BLANK
};

static ADD: Verb = Verb::new("add-spring", |figure, _, _| {
    figure.set(&TARGETS, &format!("{},2", figure.written("targets").unwrap()))
})
.locked_by(&TARGETS);

/// A wall that no coordinate of a run may pass.
static WALL: Topic = Topic {
    name: "wall",
    keys: &[&Key::new(
        "wall",
        Phase::Run,
        |scene, text| store(scene.part_mut(), Some(Wall(values::number(text)?))),
        |scene| scene.part::<Option<Wall>>().map(|wall| exact(wall.0)),
    )],
    offers: &[&Variation(|scene| Some(scene.part::<Option<Wall>>().as_ref()?))],
    ..Topic::BLANK
};

#[derive(Clone, Copy, PartialEq)]
struct Wall(f64);

struct Walled(Rc<Objective>, Wall);

impl Loss for Walled {
    fn value(&self, at: &[f64]) -> f64 {
        self.0.value(at)
    }

    fn value_and_gradient(&self, at: &[f64], gradient: &mut [f64]) -> f64 {
        Loss::value_and_gradient(&*self.0, at, gradient)
    }

    fn project(&self, at: &mut [f64]) {
        at.iter_mut().for_each(|coordinate| *coordinate = coordinate.min(self.1.0));
    }

    fn cost(&self) -> usize {
        self.0.cost()
    }
}

impl Runs for Wall {
    fn launcher(&self, figure: &Figure) -> Rc<Launcher> {
        descent::per_objective(figure, *self, &|| {
            let loss = Rc::new(Walled(descent::objective(figure).clone(), *self));
            Launcher::new(move |start, method| Runner::new(loss.clone(), start, method, None))
        })
    }

    fn is_ordinary(&self, _: &Scene) -> bool {
        false
    }

    fn judge(&self, _: &Figure, run: &Run) -> Verdict {
        let message = format!("It ends at {}.", number::point(run.iterates.last().unwrap()));
        Verdict { outcome: Outcome::Unknown, message }
    }
}

fn open(scene: &str) -> Figure {
    let figure = Figure::open(TOPICS, &link::read(scene), Role::Lab);
    assert_eq!(figure.refusals, []);
    figure
}

fn press(figure: &mut Figure, control: &str) {
    figure.begin(control);
    figure.act(control, "");
    figure.settle();
}

fn part(figure: &Figure, name: &str) -> String {
    figure.markups().into_iter().find(|part| part.0 == name).unwrap().1
}

#[test]
fn its_problem_is_run_by_the_shared_instruments() {
    let figure = open("targets=4,8,-2&rate=0.5&steps=2");
    // Each step halves the way that is left.
    let Run { iterates, values, .. } = &*descent::run(&figure);
    assert_eq!((&iterates[2][..], &values[..]), (&[3.0, 6.0, -1.5][..], &[42.0, 10.5, 2.625][..]));
    assert!(part(&figure, "loss").contains("from 42 to 2.625"));
    assert!(export::csv(&figure).starts_with("step,x1,x2,x3,energy\r\n0,0,0,0,42"));
    assert!(export::script(&figure).is_err() && !part(&figure, "formula").contains("Objective"));
    assert!(part(&figure, "rate").contains("Learning rate"));
    let [(name, plot)] = figure.plots()[..] else { panic!("only the loss has a plot") };
    let marks = figure.picture(name, plot, xy(300.0, 200.0)).marks;
    assert!(format!("{marks:?}").contains("\"springs\""));
}

#[test]
fn it_gets_a_mode_links_undo_locks_and_reloads() {
    let mut figure = open("f=x^4");
    assert!(part(&figure, "formula").contains("Springs"));
    press(&mut figure, "mode.3");
    press(&mut figure, "add-spring");
    assert_eq!(descent::run(&figure).values[0], 44.0);
    let mut reloaded = open(&figure.link());
    reloaded.read_tab_state(&figure.write_tab_state());
    assert_eq!(reloaded.written("targets").unwrap(), "4,8,-2,2");
    press(&mut reloaded, "mode.0");
    assert_eq!(reloaded.written("f").unwrap(), "x^4");
    press(&mut figure, "undo");
    assert_eq!(figure.written("targets").unwrap(), "4,8,-2");

    let mut locked = open("targets=1&lock=targets");
    assert!(part(&locked, "counter").contains("disabled"));
    press(&mut locked, "add-spring");
    assert_eq!(locked.written("targets").unwrap(), "1");
}

#[test]
fn a_variation_outlives_its_formula_and_silences_what_it_makes_untrue() {
    let mut figure = open("f=(w-3)^2&start=0&rate=0.25&steps=3&wall=2");
    let path =
        |figure: &Figure| descent::run(figure).iterates.iter().map(|at| at[0]).collect::<Vec<_>>();
    assert_eq!(path(&figure), [0.0, 1.5, 2.0, 2.0]);
    assert!(part(&figure, "verdict").contains("It ends at 2."));
    assert!(!part(&figure, "rate").contains("1/β") && !part(&figure, "update").contains('←'));
    assert!(export::script(&figure).is_err());
    figure.act("f", "(w-1)^2");
    assert_eq!(path(&figure), [0.0, 0.5, 0.75, 0.875]);
    assert!(figure.link().contains("f=(w-1)^2&wall=2"));
}

#[test]
fn a_page_knows_only_the_topics_of_its_list() {
    let refused = |topics, scene| Scene::open(topics, &link::read(scene)).1.remove(0);
    assert_eq!(refused(TOPICS, "points=0,0,1").key, "points");
    assert_eq!(refused(topics::ALL, "targets=1").key, "targets");
    assert_eq!(refused(TOPICS, "f=x&targets=1").message, "Give only one of targets and f.");
}

pub static STEEPNESS: Instrument = Instrument {
    name: "steepness",
    switch: Some((Shelf::Shape, "Steepness", "The size of the gradient at the start")),
    layers: &[(&descent::MAP, |figure, overlay| {
        let start = descent::setup(figure).start;
        let size = descent::objective(figure).gradient(&start).norm();
        overlay.tag(xy(start[0], start[1]), &format!("slope {size:.2}"));
    })],
    ..descent::ON_LANDSCAPE
};

#[test]
fn the_manuals_instrument_is_this_one_and_works() {
    let manual = include_str!("../../docs/contributing/extending.md");
    let example = manual.split("```rust\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(include_str!("new_topic.rs").contains(example));

    static STEEP: Topic = Topic { name: "steep", instruments: &[&STEEPNESS], ..Topic::BLANK };
    static TOPICS: Topics = &[&STEEP, &descent::TOPIC];
    let scene = link::read("f=x^2+y^2&start=1.5,2&show=steepness");
    let figure = Figure::open(TOPICS, &scene, Role::Inline);
    let marks = figure.picture("map", &descent::MAP.plot.unwrap(), xy(400.0, 300.0)).marks;
    assert!(format!("{marks:?}").contains("slope 5.00"));
}

//! What a teacher's question may ask of a scene, and how each is measured and marked.

use super::freedoms::has_line;
use super::quantities::quantities;
use super::task::Task;
use crate::question::{Mark, tidy};
use crate::recognise;
use analysis::landscape::point_kind::PointKind;
use analysis::verdict::Outcome;
use figure::Figure;
use figure::values::{self, counted};
use math::number::{point, significant};
use optim::Stop;
use topics::descent::facts::fact;
use topics::descent::{has_landscape, problem, run, run_stop, runs, setup, verdict, window};
use topics::network::{rows, trained};
use topics::regression::regression;
use topics::svm::classification;

pub struct Goal {
    /// Its name in a stored question.
    pub name: &'static str,
    pub label: &'static str,
    pub suits: fn(&Figure) -> bool,
    /// The freedoms that it leaves at first, of those that suit.
    pub free: &'static [&'static str],
    pub target: Target,
    pub(super) ask: fn(&Task) -> String,
    /// Of a figure whose work has ended. Empty where there is nothing to measure.
    pub(super) measure: fn(&Figure, &Task) -> Vec<f64>,
    /// Given the measurement, and the answer.
    pub(super) mark: fn(&Task, &[f64], &str) -> Mark,
}

/// Where a goal's number comes from. Each that is typed has its field's label.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Number(&'static str),
    /// It may be left out.
    Period(&'static str),
    Steps(&'static str),
    /// From the teacher's own answer.
    Found,
}

pub static GOALS: &[&Goal] =
    &[&LOSS, &MINIMUM, &CYCLE, &MARGIN, &HELD_OUT, &HELD_OUT_LOSS, &QUANTITY];

const CUT_SHORT: &str = "The run broke down before its last step.";

fn written(number: f64) -> String {
    significant(number, 6)
}

fn after_steps(task: &Task) -> String {
    format!("after {}", counted(setup(&task.figure).steps, "step"))
}

fn is_whole_run(figure: &Figure) -> bool {
    !runs(figure).has_run(figure) || run_stop(figure) == Ok(Stop::Finished)
}

fn at_end(figure: &Figure, name: &str) -> Option<f64> {
    is_whole_run(figure).then(|| fact(figure, name))?
}

fn mark_loss(task: &Task, found: &[f64], _: &str) -> Mark {
    match found {
        [loss] if *loss < task.target[0] => Mark::Right,
        [loss] => Mark::Wrong(format!("It ends at {}.", written(*loss))),
        _ => Mark::Wrong(CUT_SHORT.into()),
    }
}

static LOSS: Goal = Goal {
    name: "loss",
    label: "Get the loss under a value",
    suits: |figure| problem(figure).takes_rules() && runs(figure).has_run(figure),
    free: &["rate"],
    target: Target::Number("Under"),
    ask: |task| format!("Get the loss under {} {}.", written(task.target[0]), after_steps(task)),
    measure: |figure, _| {
        Vec::from_iter(match trained(figure) {
            Some(_) => at_end(figure, "training-loss"),
            None => run(figure).values.last().copied().filter(|_| is_whole_run(figure)),
        })
    },
    mark: mark_loss,
};

/// The kind of an outcome as a number, and then whatever else it has.
fn ending(figure: &Figure, _: &Task) -> Vec<f64> {
    match verdict(figure).outcome {
        Outcome::Converges { at, point: PointKind::Minimum, .. } => {
            [&[AT_MINIMUM], &at[..]].concat()
        }
        Outcome::Converges { at, .. } => [&[AT_REST], &at[..]].concat(),
        Outcome::Oscillates { period: Some(period) } => vec![CYCLES, period as f64],
        Outcome::Oscillates { .. } => vec![WANDERS],
        Outcome::Diverges { .. } => vec![DIVERGES],
        Outcome::Undefined { .. } => vec![UNDEFINED],
        Outcome::Unknown => Vec::new(),
    }
}

const AT_MINIMUM: f64 = 0.0;
const AT_REST: f64 = 1.0;
const CYCLES: f64 = 2.0;
const WANDERS: f64 = 3.0;
const DIVERGES: f64 = 4.0;
const UNDEFINED: f64 = 5.0;

fn other_ending(found: &[f64]) -> Mark {
    Mark::Wrong(match found {
        [AT_MINIMUM | AT_REST, at @ ..] => format!("It converges to {}.", place(at)),
        [CYCLES, period] => format!("It falls into a cycle of {period} steps."),
        [WANDERS] => "It wanders, and no cycle was found.".into(),
        [DIVERGES] => "It diverges.".into(),
        [UNDEFINED] => "It leaves the domain of the formula.".into(),
        _ => {
            return Mark::Unread(
                "How this run ends cannot be told, so this was no try. Change it a little.".into(),
            );
        }
    })
}

fn place(at: &[f64]) -> String {
    point(&Vec::from_iter(at.iter().map(|&it| tidy(it))))
}

/// The minimum that a run converges to.
pub(super) fn minimum(found: &[f64]) -> Option<&[f64]> {
    found.strip_prefix(&[AT_MINIMUM])
}

static MINIMUM: Goal = Goal {
    name: "minimum",
    label: "End at a given minimum",
    suits: |figure| has_landscape(figure),
    free: &["start"],
    target: Target::Found,
    ask: |task| match task.target.is_empty() {
        true => "Make the run converge to the minimum that you want. It becomes the goal.".into(),
        false => format!("Make the run converge to the minimum at {}.", place(&task.target)),
    },
    measure: ending,
    mark: |task, found, _| {
        // A limit is known far more closely than this, and two minima that are nearer look like one.
        let is_target = |at: &[f64]| {
            let axes = at.iter().zip(&task.target).zip(window(&task.figure));
            axes.into_iter()
                .all(|((at, target), range)| (at - target).abs() <= 1e-4 * range.width())
        };
        match found {
            [AT_MINIMUM, at @ ..] if is_target(at) => Mark::Right,
            [AT_REST, ..] if task.target.is_empty() => {
                Mark::Wrong("It converges to a point that is not proved to be a minimum.".into())
            }
            [AT_REST, at @ ..] if is_target(at) => Mark::Right,
            _ => other_ending(found),
        }
    },
};

static CYCLE: Goal = Goal {
    name: "cycle",
    label: "Make the run cycle",
    suits: |figure| has_landscape(figure) && runs(figure).is_ordinary(figure),
    free: &["rate"],
    target: Target::Period("Period, if any"),
    ask: |task| match task.target.first() {
        Some(period) => format!("Make the run fall into a cycle of {period} steps."),
        None => "Make the run fall into a cycle.".into(),
    },
    measure: ending,
    mark: |task, found, _| match found {
        [CYCLES, period] if task.target.iter().all(|it| it == period) => Mark::Right,
        _ => other_ending(found),
    },
};

pub(super) static MARGIN: Goal = Goal {
    name: "margin",
    label: "Reach a margin",
    suits: has_line,
    free: &["line"],
    target: Target::Number("At least"),
    ask: |task| {
        format!("Give your line a geometric margin of at least {}.", written(task.target[0]))
    },
    measure: |figure, _| Vec::from_iter(fact(figure, "geometric")),
    mark: |task, found, _| match found {
        [margin] if *margin >= task.target[0] => Mark::Right,
        [margin] if *margin > 0.0 => Mark::Wrong(format!("Its margin is {}.", written(*margin))),
        [_] => Mark::Wrong("Not every point is on its own side.".into()),
        _ => Mark::Unread("With w = 0 there is no line.".into()),
    },
};

static HELD_OUT: Goal = Goal {
    name: "held-out",
    label: "Reach a held-out error",
    suits: |figure| match trained(figure) {
        Some(fit) => fit.model.rows(1) > 0 && rows::table(figure).task != rows::Task::Number,
        None => classification(figure).is_some_and(|rows| !rows.test.points.is_empty()),
    },
    free: &["c", "kernel", "rate", "layers"],
    target: Target::Number("At most, in %"),
    ask: |task| match task.target[0] {
        0.0 => "Get none of the held-out rows wrong.".into(),
        share => format!("Get at most {}% of the held-out rows wrong.", written(share)),
    },
    measure: |figure, _| {
        let counts = at_end(figure, "wrong-held-out").zip(fact(figure, "held-out-rows"));
        counts.map_or(Vec::new(), |(wrong, all)| vec![wrong, all])
    },
    mark: |task, found, _| match found {
        [wrong, all] if tidy(100.0 * wrong / all) <= task.target[0] => Mark::Right,
        [wrong, all] => Mark::Wrong(format!(
            "It gets {wrong} of {all} wrong, which is {}%.",
            significant(100.0 * wrong / all, 4)
        )),
        _ => Mark::Wrong("This gives no finished classifier.".into()),
    },
};

static HELD_OUT_LOSS: Goal = Goal {
    name: "held-out-loss",
    label: "Get the held-out loss under a value",
    suits: |figure| match trained(figure) {
        Some(fit) => fit.model.rows(1) > 0,
        None => {
            has_landscape(figure) && regression(figure).is_some_and(|it| it.test_loss.is_some())
        }
    },
    free: &["rate"],
    target: Target::Number("Under"),
    ask: |task| {
        format!(
            "Get the loss on the held-out rows under {} {}.",
            written(task.target[0]),
            after_steps(task)
        )
    },
    measure: |figure, _| Vec::from_iter(at_end(figure, "held-out-loss")),
    mark: mark_loss,
};

pub static QUANTITY: Goal = Goal {
    name: "quantity",
    label: "Give a quantity of the scene",
    suits: |figure| !quantities(figure).is_empty(),
    free: &[],
    target: Target::Steps("Step"),
    ask: |task| format!("What is {}?", task.with_steps(&task.quantity.1)),
    measure: |figure, task| Vec::from_iter(fact(figure, &task.with_steps(&task.quantity.0))),
    mark: |_, found, answer| match found {
        // Rounding leaves a trace where the true value is 0.
        &[value] => match recognise(answer, &[tidy(value), value]) {
            Ok(Some(_)) => Mark::Right,
            Ok(None)
                if values::number(answer)
                    .is_ok_and(|it| tidy(it) != 0.0 && tidy(it + value) == 0.0) =>
            {
                Mark::Wrong("Check the sign.".into())
            }
            Ok(None) => Mark::Wrong(String::new()),
            Err(message) => Mark::Unread(message),
        },
        _ => Mark::Unread("This scene has no such number.".into()),
    },
};

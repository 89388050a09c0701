//! Every kind of question. Result files are regraded from seeds, so a change to the numbers that a
//! seed gives needs a new kind, or a new format version.

mod best_line;
mod chords;
mod constraints;
mod dice;
mod duals;
mod kernels;
mod margins;
mod networks;
mod noise;
mod rates;
mod rules;
mod stationary;
mod steps;
mod writing;

use super::question::{Input, Question};
use dice::Dice;
use figure::values::quoted;
use formula::Objective;
use math::geometry::Point;
use optim::{Rate, Run};
use writing::polish;

pub struct Kind {
    /// Its name in links and files.
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub lesson: &'static Lesson,
    /// Fills in an empty question. It may write numbers with `format!`, since they are polished.
    make: fn(&mut Dice, &mut Question),
}

pub struct Lesson {
    pub title: &'static str,
    pub page: &'static str,
}

const DESCENT: Lesson = Lesson { title: "Gradient descent", page: "index.html" };
const MOMENTUM: Lesson = Lesson { title: "Momentum, Adam and Newton", page: "momentum.html" };
const STOCHASTIC: Lesson = Lesson { title: "Stochastic descent", page: "sgd.html" };
const SVM: Lesson = Lesson { title: "The maximum-margin classifier", page: "svm.html" };
const CONSTRAINTS: Lesson = Lesson { title: "Constraints and duality", page: "constraints.html" };
const KERNELS: Lesson = Lesson { title: "The dual SVM and kernels", page: "kernels.html" };
const NETWORKS: Lesson = Lesson { title: "Many parameters", page: "networks.html" };

/// What a teacher's [own question](crate::own) stands under. It makes none itself.
pub static OWN: Kind = Kind {
    name: "own",
    title: "From your teacher",
    summary: "",
    lesson: &DESCENT,
    make: |_, _| {},
};

/// In the order of the course.
pub static KINDS: &[Kind] = &[
    Kind {
        name: "step",
        title: "A step by hand",
        summary: "The slope, the update and the new loss.",
        lesson: &DESCENT,
        make: steps::step,
    },
    Kind {
        name: "fit-step",
        title: "A step on a line fit",
        summary: "From residuals to a better line.",
        lesson: &DESCENT,
        make: steps::fit_step,
    },
    Kind {
        name: "factor",
        title: "The error factor",
        summary: "Skip ahead without taking the steps.",
        lesson: &DESCENT,
        make: rates::factor,
    },
    Kind {
        name: "rates",
        title: "The rates that converge",
        summary: "Find the best rate, and the limit.",
        lesson: &DESCENT,
        make: rates::rates,
    },
    Kind {
        name: "valley",
        title: "A narrow valley",
        summary: "Two curvatures share one rate.",
        lesson: &DESCENT,
        make: rates::valley,
    },
    Kind {
        name: "local",
        title: "Local or global?",
        summary: "Find a minimum, and ask how good it is.",
        lesson: &DESCENT,
        make: stationary::cubic,
    },
    Kind {
        name: "classify",
        title: "Classify a stationary point",
        summary: "Bowl, dome or saddle, from the Hessian.",
        lesson: &DESCENT,
        make: stationary::classify,
    },
    Kind {
        name: "chord-test",
        title: "Test a chord",
        summary: "What one chord can and cannot prove.",
        lesson: &DESCENT,
        make: chords::gap,
    },
    Kind {
        name: "violation",
        title: "Find a violating chord",
        summary: "Drag a chord until convexity fails.",
        lesson: &DESCENT,
        make: chords::violation,
    },
    Kind {
        name: "momentum-step",
        title: "Two steps of momentum",
        summary: "Carry a velocity from one step to the next.",
        lesson: &MOMENTUM,
        make: rules::momentum,
    },
    Kind {
        name: "adam-step",
        title: "Adam’s first step",
        summary: "Two means, their corrections, and what cancels.",
        lesson: &MOMENTUM,
        make: rules::adam,
    },
    Kind {
        name: "newton-step",
        title: "A step of Newton’s method",
        summary: "Jump to where the model is level.",
        lesson: &MOMENTUM,
        make: rules::newton,
    },
    Kind {
        name: "batch-step",
        title: "A step on a batch",
        summary: "Two rows stand in for four.",
        lesson: &STOCHASTIC,
        make: noise::batch,
    },
    Kind {
        name: "noise-floor",
        title: "The noise floor",
        summary: "Balance the shrinking against the jolts.",
        lesson: &STOCHASTIC,
        make: noise::floor,
    },
    Kind {
        name: "margins",
        title: "Both margins",
        summary: "One is a score, and one is a distance.",
        lesson: &SVM,
        make: margins::both,
    },
    Kind {
        name: "normalise",
        title: "Fix the scale",
        summary: "Normalise a line, and measure its band.",
        lesson: &SVM,
        make: margins::normalise,
    },
    Kind {
        name: "widest",
        title: "Widen the band",
        summary: "Drag a line close to the best one.",
        lesson: &SVM,
        make: best_line::widest,
    },
    Kind {
        name: "three-points",
        title: "The best line for three points",
        summary: "Solve a small SVM on paper.",
        lesson: &SVM,
        make: best_line::three_points,
    },
    Kind {
        name: "slack",
        title: "The price of slack",
        summary: "Add up the soft-margin objective.",
        lesson: &SVM,
        make: margins::slack,
    },
    Kind {
        name: "multiplier",
        title: "The price of a wall",
        summary: "Find the lowest point, and how hard the wall pushes.",
        lesson: &CONSTRAINTS,
        make: constraints::multiplier,
    },
    Kind {
        name: "kkt",
        title: "Check the KKT conditions",
        summary: "Which of the four fails, if any?",
        lesson: &CONSTRAINTS,
        make: constraints::conditions,
    },
    Kind {
        name: "projected-step",
        title: "A projected step",
        summary: "Step out of a disc, and come back.",
        lesson: &CONSTRAINTS,
        make: constraints::projected_step,
    },
    Kind {
        name: "dual-function",
        title: "A bound from a price",
        summary: "Minimise the Lagrangian, then choose the price.",
        lesson: &CONSTRAINTS,
        make: duals::dual_function,
    },
    Kind {
        name: "dual-pair",
        title: "The dual for two points",
        summary: "Find the multipliers, with and without C.",
        lesson: &KERNELS,
        make: duals::two_points,
    },
    Kind {
        name: "kernel-values",
        title: "Two kernels by hand",
        summary: "A dot product and a distance.",
        lesson: &KERNELS,
        make: kernels::values,
    },
    Kind {
        name: "kernel-score",
        title: "A score from multipliers",
        summary: "Classify a point without its features.",
        lesson: &KERNELS,
        make: kernels::score,
    },
    Kind {
        name: "backprop",
        title: "Backpropagation by hand",
        summary: "Values forward, and slopes back.",
        lesson: &NETWORKS,
        make: networks::backprop,
    },
    Kind {
        name: "weights",
        title: "Count the weights",
        summary: "Layer by layer, biases included.",
        lesson: &NETWORKS,
        make: networks::weights,
    },
    Kind {
        name: "edge",
        title: "The edge of stability",
        summary: "Lesson 1’s limit, turned round.",
        lesson: &NETWORKS,
        make: networks::edge,
    },
];

/// The kinds of each lesson in turn.
pub fn by_lesson() -> impl Iterator<Item = &'static [Kind]> {
    KINDS.chunk_by(|a, b| a.lesson.page == b.lesson.page)
}

/// One question of a kind, with the name that answers to it are kept under.
pub struct Posed {
    pub kind: &'static Kind,
    pub id: String,
    pub question: Question,
}

impl Kind {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let kind = KINDS.iter().find(|kind| kind.name == name);
        kind.ok_or_else(|| format!("There is no kind of question called {}.", quoted(name)))
    }

    pub fn pose(&'static self, seed: u32) -> Posed {
        let mut question = Question::default();
        (self.make)(&mut Dice::new(seed), &mut question);
        let mut texts = vec![&mut question.given, &mut question.scene];
        texts.extend(&mut question.solution);
        for part in &mut question.parts {
            texts.push(&mut part.ask);
            if let Input::Moved(handle) = &mut part.input {
                texts.push(&mut handle.scene);
            }
        }
        texts.into_iter().for_each(|text| *text = polish(text));
        Posed { kind: self, id: format!("{}.{seed}", self.name), question }
    }
}

/// Answers are worked out from the very formula that the student reads.
fn parse(formula: &str) -> Objective {
    Objective::parse(formula, None).expect("a kind writes a formula that can be read")
}

fn descend(objective: &Objective, start: &[f64], rate: f64, steps: usize) -> Run {
    let rate = Rate::new(rate).expect("a kind picks a rate above 0");
    Run::new(objective, Point::new(start), rate, steps)
}

//! Seeded runs of every rule and schedule against long independent runs. No verdict may be wrong,
//! and only so many may be unknown. `AUDIT=10` tries ten times as many, `SEED=7` tries others, and
//! `--nocapture` prints the shares.

use crate::verdict::support::long_run::LongRun;
use crate::verdict::support::{
    LANDSCAPES, check_message, random_formula, samples, with_any_settings,
};
use analysis::verdict::{Outcome, Verdict};
use formula::Objective;
use math::geometry::Point;
use optim::{Method, Rate, Rule, Schedule};
use proptest::prelude::*;
use proptest::sample::select;

fn textbook() -> BoxedStrategy<String> {
    select(LANDSCAPES).prop_map(String::from).boxed()
}

/// Among them those of Matyas, McCormick, and Styblinski and Tang.
fn more_textbook() -> BoxedStrategy<String> {
    let formulas = [
        "abs(x)",
        "abs(x) + y^2",
        "exp(x)",
        "cosh(x)",
        "x - ln(x)",
        "ln(1 + exp(-x))",
        "sin(x)",
        "x^6",
        "x^4 + y^4",
        "(x^2 - 1)^2 + y^2",
        "(x - 2)^4 + (x - 2y)^2",
        "0.26(x^2 + y^2) - 0.48xy",
        "sin(x + y) + (x - y)^2 - 1.5x + 2.5y + 1",
        "(x^4 - 16x^2 + 5x + y^4 - 16y^2 + 5y)/2",
        "2x^2 - 1.05x^4 + x^6/6 + xy + y^2",
    ];
    select(formulas.to_vec()).prop_map(String::from).boxed()
}

fn bowls() -> BoxedStrategy<String> {
    let bowls =
        ["(w - 3)^2", "x^2", "x^2 + y^2", "0.1x^2 + 2y^2", "(x + 2y - 7)^2 + (2x + y - 5)^2"];
    select(bowls.to_vec()).prop_map(String::from).boxed()
}

fn named(names: &str) -> BoxedStrategy<Rule> {
    select(names.split(' ').map(|name| Rule::named(name).unwrap()).collect::<Vec<_>>()).boxed()
}

/// Clipping, weight decay, ascent, a momentum that grows, and forms of momentum that are not written as ours is.
fn typed() -> BoxedStrategy<Rule> {
    let texts = [
        "θ = θ - α max(-1, min(g, 1))",
        "θ = θ - α(g + 0.1θ)",
        "θ = θ + αg",
        "v = (t - 1)/(t + 2) v + g; θ = θ - αv",
        "v = 0.8v - αg; θ = θ + v",
        "m = 0.9m + 0.1g; θ = θ - α m/(1 - 0.9^t)",
        "s = 0.99s + 0.01g^2; θ = θ - α g/sqrt(s + 1e-6)",
    ];
    select(Vec::from(texts.map(|text| Rule::typed(text, &Rule::Gd).unwrap()))).boxed()
}

/// Judges `cases` runs, of which at most the share `ceiling` may be unknown.
fn audit(
    cases: usize,
    ceiling: f64,
    formulas: BoxedStrategy<String>,
    rules: BoxedStrategy<Rule>,
    schedule: Schedule,
) {
    let whole = prop::array::uniform3((-3..=3).prop_map(f64::from));
    let starts = prop_oneof![3 => prop::array::uniform3(-3.0..3.0), 1 => whole];
    let rates = prop_oneof![9 => (-3.5..0.3).prop_map(|power| 10_f64.powf(power)), 1 => Just(1.0)];
    let scenes = samples(cases, (formulas, starts, rules, rates, 1..400_usize));
    let (cases, mut unknown, mut wrong) = (scenes.len(), 0, Vec::new());
    for (formula, start, rule, rate, steps) in scenes {
        let objective = Objective::parse(&formula, None).unwrap();
        let start = Point::new(&start[..objective.dimension()]);
        let method = Method {
            rule: rule.clone(),
            rate: Rate::new(rate).unwrap(),
            schedule: schedule.clone(),
            steps,
        };
        let Verdict { outcome, message } = Verdict::under(&objective, start, &method);
        check_message(outcome, &message);
        if outcome == Outcome::Unknown {
            unknown += 1;
            continue;
        }
        let mut run = LongRun::new(&objective, start, &method);
        // Plain descent can creep along a valley for millions of steps before it is too steep.
        for _ in 0..100 {
            if run.bears_out(outcome) || !(method.is_plain() && run.creeps()) {
                break;
            }
            run = LongRun::new(&objective, run.end(), &method);
        }
        if !run.bears_out(outcome) {
            let (start, rows, end) = (&start[..], run.points.len(), &run.end()[..]);
            wrong.push(format!(
                "{formula} from {start:?}, {rule:?} at {rate}: {message} Row {rows} is {end:?}."
            ));
        }
    }
    let share = f64::from(unknown) / cases as f64;
    let name = std::thread::current().name().unwrap_or_default().to_string();
    println!("{name}: {unknown} of {cases} unknown, {:.1}%", 100.0 * share);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(share <= ceiling, "{unknown} of {cases} are unknown");
}

macro_rules! audits {
    ($($name:ident: $cases:expr, $ceiling:expr, $formulas:expr, $rules:expr, $schedule:ident;)*) => {
        $(#[test]
        fn $name() {
            audit($cases, $ceiling, $formulas, $rules, Schedule::$schedule);
        })*
    };
}

const EVERY_RULE: &str = "gd momentum nesterov adagrad rmsprop adam newton";

audits! {
    plain: 300, 0.015, textbook(), named("gd"), None;
    momentum: 200, 0.06, textbook(), named("momentum"), None;
    nesterov: 200, 0.055, textbook(), named("nesterov"), None;
    more_textbook_functions: 150, 0.0, more_textbook(), named("gd momentum nesterov"), None;
    adagrad: 80, 0.2, textbook(), named("adagrad"), None;
    rmsprop: 80, 0.27, textbook(), named("rmsprop"), None;
    adam: 80, 0.33, textbook(), named("adam"), None;
    newton: 120, 0.15, textbook(), named("newton"), None;
    adam_on_bowls: 60, 0.1, bowls(), named("adam"), None;
    root_schedule: 100, 0.29, textbook(), named(EVERY_RULE), Sqrt;
    square_schedule: 60, 0.03, textbook(), named(EVERY_RULE), Square;
    cosine_schedule: 200, 0.2, textbook(), named(EVERY_RULE), Cosine;
    cosine_on_bowls: 100, 0.1, bowls(), named(EVERY_RULE), Cosine;
    backtracking: 60, 0.27, textbook(), named("gd newton"), BACKTRACKING;
    exact_search: 100, 0.35, textbook(), named("gd newton momentum"), Exact;
    shipped_rules: 100, 0.5, textbook(), named("adamw amsgrad adadelta lion sign"), None;
    typed_rules: 140, 0.5, textbook(), typed(), None;
    typed_rules_on_random_formulas: 100, 0.7, random_formula().boxed(), typed(), None;
    plain_on_random_formulas: 200, 0.07, random_formula().boxed(), named("gd"), None;
    any_settings_on_random_formulas: 150, 0.3, random_formula().boxed(), with_any_settings(), None;
}

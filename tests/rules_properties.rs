//! Verdicts for every rule and schedule against long runs, which know nothing of how they are
//! reached. `PROPTEST_CASES=5000 cargo test --test rules_properties` searches for longer.

mod verdict_support;

use downhill::descent::{MAX_STEPS, Method, Outcome, Rate, Rule, Run, Schedule, Verdict};
use downhill::formula::Objective;
use downhill::geometry::Point;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use verdict_support::{LANDSCAPES, any_magnitude, check_message, random_formula};

fn any_rule() -> impl Strategy<Value = Rule> {
    let shares = prop::array::uniform2(select(&[0.0, 0.3, 0.5, 0.9, 0.99][..]));
    let changes = prop::option::of((shares, select(&[1e-8, 1e-3, 0.1, 1.0][..])));
    (select(&Rule::ALL[..]), changes).prop_map(|(rule, changes)| {
        let Some(([first, second], eps)) = changes else { return rule };
        rule.settings().into_iter().fold(rule, |rule, (name, _)| {
            let value = match name {
                "eps" => eps,
                "beta2" => second,
                _ => first,
            };
            rule.with(name, value).unwrap()
        })
    })
}

fn any_method(rates: impl Strategy<Value = f64>) -> impl Strategy<Value = Method> {
    let schedules =
        prop_oneof![Just(Schedule::None), select(Schedule::ALL.map(|it| it.0).to_vec())];
    (any_rule(), rates, schedules, 0..400_usize)
        .prop_map(|(rule, rate, decay, steps)| Method {
            rule,
            rate: Rate::new(rate).unwrap(),
            decay,
            steps,
        })
        .prop_filter("plain descent has its own tests", |method| !method.is_plain())
}

fn usual_method() -> impl Strategy<Value = Method> {
    any_method(prop_oneof![4 => (-3.5..0.5).prop_map(|power| 10_f64.powf(power)), 1 => Just(1.0)])
}

/// Whether a long run bears `outcome` out.
fn agrees(outcome: Outcome, objective: &Objective, run: &Run, method: &Method) -> bool {
    let points = &run.iterates;
    let Some(&end) = points.last() else { return outcome == Outcome::Undefined { step: 0 } };
    let (last, complete) = (points.len() - 1, points.len() > method.steps);
    let quarter = |n: usize| &points[n * last / 4..=(n + 1) * last / 4];
    let furthest = |points: &[Point], from: Point| {
        points.iter().map(|point| (*point - from).norm()).fold(0.0, f64::max)
    };
    match outcome {
        Outcome::Converges { at, .. } => {
            let scale = 1.0 + (at - points[0]).norm();
            let summable = matches!(method.decay, Schedule::Cosine | Schedule::Square);
            // Under α/t² the steps still to come add up to t times the latest.
            let to_come = if method.decay == Schedule::Square { last as f64 } else { 0.0 };
            let end = end + (end - points[last.saturating_sub(1)]) * to_come;
            let arrived = (end - at).norm() < 1e-4 * scale
                && (summable || !complete || furthest(quarter(3), at) < 1e-3 * scale);
            // A slow run may have to go round a bend, but it goes downhill, to no lower than `at`.
            let [middle, latest] = [run.values[last / 2], run.values[last]];
            let descends = latest < middle && latest >= objective.value(&at);
            let closes = furthest(quarter(3), at) < furthest(quarter(1), at);
            arrived || complete && !summable && (closes || descends)
        }
        Outcome::Oscillates { period: None } => {
            let [earlier, later] = [1, 3].map(|n| furthest(quarter(n), end));
            complete && later > 0.0 && (0.1..10.0).contains(&(later / earlier))
        }
        Outcome::Oscillates { period: Some(period) } => {
            let gap = |back: usize| (points[last - back] - end).norm();
            let size = (1..period).map(gap).fold(0.0, f64::max);
            complete && gap(period) < 1e-6 * size && (1..period).any(|back| gap(back) > 1e-9)
        }
        Outcome::Diverges { .. } => {
            // On a tail the slope can be too faint to move the run.
            let faint = objective.gradient(&end).norm() * method.rate.get() < 1e-12 * end.norm();
            let leaves =
                furthest(quarter(3), points[last / 4]) > furthest(quarter(2), points[last / 4]);
            !complete || leaves || faint || end.norm() > 1e12 || run.values[last] < -1e100
        }
        Outcome::Undefined { step } => step == points.len(),
        Outcome::Unknown => true,
    }
}

fn check(formula: &str, start: [f64; 3], method: Method) -> Result<(), TestCaseError> {
    let objective = Objective::parse(formula, None).unwrap();
    let start = Point::new(&start[..objective.dimension()]);
    let Verdict { outcome, message } = Verdict::under(&objective, start, &method);
    if outcome != Outcome::Unknown {
        let steps = if method.decay == Schedule::Cosine { method.steps } else { MAX_STEPS };
        let long = Method { steps, ..method };
        let run = Run::of(&objective, start, &long);
        let (rows, end) = (run.iterates.len(), run.iterates.last());
        prop_assert!(
            agrees(outcome, &objective, &run, &long),
            "{message} But row {rows} is {end:?}"
        );
    }
    check_message(outcome, &message)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn verdicts_match_a_long_run(
        formula in prop_oneof![select(LANDSCAPES).prop_map(String::from), random_formula()],
        start in prop::array::uniform3(-3.0..3.0),
        method in usual_method(),
    ) {
        check(&formula, start, method)?;
    }

    #[test]
    fn extreme_starts_and_rates_get_a_well_formed_message(
        formula in select(LANDSCAPES),
        start in prop::array::uniform3(any_magnitude()),
        method in any_method(any_magnitude()),
    ) {
        let objective = Objective::parse(formula, None).unwrap();
        let verdict = Verdict::under(&objective, Point::new(&start[..objective.dimension()]), &method);
        check_message(verdict.outcome, &verdict.message)?;
    }
}

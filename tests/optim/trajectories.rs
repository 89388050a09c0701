//! Runs against PyTorch's, and what a run does at the edges of the objective.

use formula::Objective;
use math::geometry::Point;
use optim::{MAX_STEPS, Method, Rate, Rule, Run, Schedule};
use serde::Deserialize;

#[derive(Deserialize)]
struct Reference {
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    objective: String,
    variables: Vec<String>,
    start: Vec<f64>,
    rate: f64,
    steps: usize,
    optimizer: serde_json::Map<String, serde_json::Value>,
    iterates: Vec<Vec<f64>>,
}

fn run(formula: &str, start: f64, rate: f64, steps: usize) -> Run {
    let objective = Objective::parse(formula, None).unwrap();
    Run::new(&objective, Point::new(&[start]), Rate::new(rate).unwrap(), steps)
}

#[test]
fn every_rule_matches_pytorch() {
    let Reference { cases } =
        serde_json::from_str(include_str!("../cases/trajectories.json")).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let objective = Objective::parse(&case.objective, Some(&case.variables)).unwrap();
        let rate = Rate::new(case.rate).unwrap();
        let mut rule = Rule::named(case.optimizer["name"].as_str().unwrap()).unwrap();
        for (name, value) in case.optimizer.iter().filter(|(name, _)| *name != "name") {
            rule = rule.with(name, value.as_f64().unwrap()).unwrap();
        }
        let method = Method { rule, rate, schedule: Schedule::None, steps: case.steps };
        let start = Point::new(&case.start);
        let run = Run::of(&objective, start, &method);
        if method.is_plain() {
            assert_eq!(run, Run::new(&objective, start, rate, case.steps), "{}", case.name);
        }
        assert_eq!(run.iterates.len(), case.iterates.len(), "{}", case.name);
        for (ours, theirs) in run.iterates.iter().zip(&case.iterates) {
            let error = (*ours - Point::new(theirs)).max_norm();
            assert!(error <= 1e-9 * ours.max_norm().max(1.0), "{}: {ours:?}", case.name);
        }
    }
}

#[test]
fn values_belong_to_their_iterates() {
    assert_eq!(run("(w-3)^2", 0.0, 0.25, 2).values, [9.0, 2.25, 0.5625]);
}

#[test]
fn a_run_that_overflows_keeps_its_finite_part() {
    let run = run("w^4", 2.0, 1.0, 100);
    assert_eq!([run.iterates[1][0], run.iterates[2][0]], [-30.0, 107970.0]);
    assert!(run.iterates.len() < 10);
    assert!(run.values.iter().all(|value| value.is_finite()));
}

#[test]
fn a_run_stops_at_the_edge_of_the_domain() {
    assert_eq!(run("ln(x)", 1.0, 0.5, 10).iterates, [Point::new(&[1.0]), Point::new(&[0.5])]);
    assert_eq!(run("ln(x)", -1.0, 0.5, 10), Run::default());
}

#[test]
fn a_run_that_has_settled_still_has_every_row() {
    assert_eq!(run("(w-3)^2", 0.0, 0.5, MAX_STEPS).iterates.len(), MAX_STEPS + 1);
}

#[test]
fn a_rate_must_be_positive_and_finite() {
    for rate in [0.0, -0.1, f64::NAN, f64::INFINITY] {
        assert!(Rate::new(rate).unwrap_err().contains("learning rate"));
    }
}

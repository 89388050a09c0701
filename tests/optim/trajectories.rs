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
    #[serde(alias = "book")]
    name: String,
    objective: String,
    variables: Option<Vec<String>>,
    start: Vec<f64>,
    rate: f64,
    steps: usize,
    #[serde(default)]
    optimizer: serde_json::Map<String, serde_json::Value>,
    #[serde(default)]
    iterates: Vec<Vec<f64>>,
    #[serde(default)]
    printed: Vec<serde_json::Number>,
}

fn cases(file: &str) -> Vec<Case> {
    let Reference { cases } = serde_json::from_str(file).unwrap();
    assert!(!cases.is_empty());
    cases
}

impl Case {
    fn rule(&self) -> Rule {
        let text = |key| self.optimizer.get(key).and_then(|it| it.as_str());
        let rule = match text("rule") {
            Some(text) => Rule::typed(text, &Rule::Gd).unwrap(),
            None => Rule::named(text("name").unwrap_or("gd")).unwrap(),
        };
        let settings =
            self.optimizer.iter().filter_map(|(name, value)| Some((name, value.as_f64()?)));
        settings.fold(rule, |rule, (name, value)| rule.with(name, value).unwrap())
    }

    fn run(&self, rule: Rule) -> Run {
        let objective = Objective::parse(&self.objective, self.variables.as_deref()).unwrap();
        let method = Method {
            rule,
            rate: Rate::new(self.rate).unwrap(),
            schedule: Schedule::None,
            steps: self.steps,
        };
        Run::of(&objective, Point::new(&self.start), &method)
    }

    fn check(&self, rule: Rule) {
        let run = self.run(rule);
        assert_eq!(run.iterates.len(), self.iterates.len(), "{}", self.name);
        for (ours, theirs) in run.iterates.iter().zip(&self.iterates) {
            let error = (*ours - Point::new(theirs)).max_norm();
            assert!(error <= 1e-9 * ours.max_norm().max(1.0), "{}: {ours:?}", self.name);
        }
    }
}

fn run(formula: &str, start: f64, rate: f64, steps: usize) -> Run {
    let objective = Objective::parse(formula, None).unwrap();
    Run::new(&objective, Point::new(&[start]), Rate::new(rate).unwrap(), steps)
}

#[test]
fn every_rule_matches_pytorch() {
    for case in cases(include_str!("../cases/trajectories.json")) {
        case.check(case.rule());
        if !case.rule().is_newton() {
            case.check(Rule::typed(case.rule().text(), &case.rule()).unwrap());
        }
    }
}

#[test]
fn typed_and_shipped_rules_match_pytorch() {
    let mut shipped = 0;
    for case in cases(include_str!("../cases/rules.json")) {
        case.check(case.rule());
        if let Ok(rule) = Rule::named(&case.name.to_lowercase()) {
            case.check(rule.with("lambda", 0.1).unwrap_or(rule));
            shipped += 1;
        }
    }
    assert!(shipped >= 3);
}

#[test]
fn runs_end_on_the_digits_that_textbooks_print_and_the_gallery_has_each() {
    let cards = site::gallery::TEXTBOOKS.iter().flat_map(|book| book.1);
    let end = |scene| {
        let figure =
            figure::Figure::open(topics::ALL, &figure::link::read(scene), figure::Role::Inline);
        topics::descent::has_landscape(&figure)
            .then(|| *topics::descent::whole_run(&figure).iterates.last().unwrap())
    };
    let ends = Vec::from_iter(
        cards.filter_map(|[_, remark, scene]| Some((remark.replace('−', "-"), end(scene)?))),
    );
    for case in cases(include_str!("../cases/textbooks.json")) {
        let printed = Vec::from_iter(case.printed.iter().map(|it| it.as_f64().unwrap()));
        let texts = Vec::from_iter(printed.iter().map(f64::to_string));
        let decimals =
            texts.iter().map(|text| text.split_once('.').map_or(0, |it| it.1.len())).max().unwrap();
        let agrees = |at: &Point| {
            at.len() == printed.len()
                && (*at - Point::new(&printed)).max_norm() <= 0.5 * 0.1_f64.powi(decimals as i32)
        };
        assert!(agrees(case.run(case.rule()).iterates.last().unwrap()), "{}", case.name);
        assert!(
            ends.iter().any(|(remark, end)| agrees(end) && remark.contains(&texts.join(", "))),
            "{}",
            case.name
        );
    }
    let boyd = ends.iter().find(|it| it.0.contains("2.559267")).unwrap().1;
    assert!((boyd - Point::new(&[-0.346574, 0.0])).max_norm() < 1e-5, "{boyd:?}");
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

//! The update rules and schedules: their settings, their runs and the arithmetic that they show.

use formula::Objective;
use math::geometry::Point;
use math::number;
use optim::{Method, Rate, Rule, Run, Schedule, Stepper, worked_step};

fn method(rule: &str, rate: f64, schedule: Schedule) -> Method {
    Method { rule: Rule::named(rule).unwrap(), rate: Rate::new(rate).unwrap(), schedule, steps: 10 }
}

fn parse(formula: &str) -> Objective {
    Objective::parse(formula, None).unwrap()
}

fn run(formula: &str, start: &[f64], method: Method) -> Run {
    Run::of(&parse(formula), Point::new(start), &method)
}

fn lines(formula: &str, start: &[f64], method: Method, step: usize) -> Vec<String> {
    let lines =
        worked_step(&parse(formula), &run(formula, start, method.clone()), &method, step, "α");
    lines.iter().map(|line| format!("{}: {}", line.rule, line.numbers)).collect()
}

#[test]
fn names_and_settings_round_trip() {
    assert_eq!(Rule::named("gd"), Ok(Rule::default()));
    for name in Rule::ALL.map(|rule| rule.name()) {
        let rule = Rule::named(name).unwrap();
        assert_eq!(rule.name(), name);
        for (setting, _) in rule.settings() {
            assert!(rule.with(&setting, 0.25).unwrap().settings().contains(&(setting, 0.25)));
        }
    }
    let adam = Rule::named("adam").unwrap();
    assert_eq!(
        adam.settings(),
        [("beta1".into(), 0.9), ("beta2".into(), 0.999), ("eps".into(), 1e-8)]
    );
}

#[test]
fn a_refusal_names_its_cause() {
    assert!(Rule::named("tiger").unwrap_err().contains("tiger"));
    let adam = Rule::named("adam").unwrap();
    for (name, value) in [("momentum", 0.5), ("beta1", 1.0), ("beta2", f64::NAN), ("eps", 0.0)] {
        assert!(adam.with(name, value).unwrap_err().contains(name));
    }
    assert!(method("adam", 0.1, Schedule::BACKTRACKING).checked().unwrap_err().contains("Adam"));
    assert!(method("newton", 0.1, Schedule::BACKTRACKING).checked().is_ok());
}

#[test]
fn newton_lands_on_the_stationary_point_of_a_quadratic() {
    for (formula, at) in [
        ("-(w - 3)^2", &[3.0][..]),
        ("(x - 1)(y - 2)", &[1.0, 2.0]),
        ("(x - 1)(y - 2) + (z + y)^2", &[1.0, 2.0, -2.0]),
    ] {
        let run =
            run(formula, &[5.0, -4.0, 0.5][..at.len()], method("newton", 1.0, Schedule::None));
        assert!((run.iterates[1] - Point::new(at)).norm() < 1e-13, "{formula}");
    }
}

#[test]
fn a_singular_hessian_ends_newtons_run() {
    for (formula, n) in [("2w", 1), ("(0.1x + 0.3y)^2 + x", 2), ("(0.1x + 0.3y)^2 + x + z^2", 3)] {
        let run = run(formula, &[1.0; 3][..n], method("newton", 1.0, Schedule::None));
        assert_eq!(run.iterates.len(), 1, "{formula}");
    }
}

#[test]
fn the_cosine_schedule_follows_pytorchs_recurrence() {
    let level = |step: usize| 1.0 + (std::f64::consts::PI * step as f64 / 10.0).cos();
    let mut rate = 0.3;
    for step in 0..=10 {
        assert!((Schedule::Cosine.rate(0.3, step, 10) - rate).abs() < 1e-15);
        rate *= level(step + 1) / level(step);
    }
}

#[test]
fn backtracking_goes_downhill_and_keeps_to_the_domain() {
    for (formula, rule) in [("w^4", "gd"), ("w - ln(w)", "gd"), ("sqrt(1 + w^2)", "newton")] {
        let run = run(formula, &[3.0], method(rule, 100.0, Schedule::BACKTRACKING));
        assert_eq!(run.values.len(), 11);
        assert!(run.values.is_sorted_by(|a, b| a >= b) && run.values[1] < run.values[0]);
    }
}

#[test]
fn a_driven_run_takes_the_callers_gradients_and_the_objectives_values() {
    let objective = parse("w^2");
    let mut stepper = Stepper::new(Point::new(&[0.0]), &method("gd", 0.5, Schedule::None));
    let values = [2.0, -6.0, 0.0].map(|slope| {
        let value = stepper.evaluate(&objective, None).unwrap();
        stepper.gradient[0] = slope;
        stepper.descend(&objective, value).unwrap();
        value
    });
    assert_eq!(values, [0.0, 1.0, 4.0]);
}

#[test]
fn the_working_reads_as_on_a_blackboard() {
    assert_eq!(
        lines("(w-3)^2", &[0.0], method("momentum", 0.1, Schedule::None), 1),
        ["v ← μv + g: 0.9 × (−6) + (−4.8) = −10.2", "w ← w − αv: 0.6 − 0.1 × (−10.2) = 1.62"]
    );
    assert_eq!(
        lines("(w-3)^2", &[0.0], method("gd", 3.0, Schedule::BACKTRACKING), 0),
        ["α ← α₀ after 2 halvings: 3 / 2² = 0.75", "w ← w − αg: 0 − 0.75 × (−6) = 4.5"]
    );
    assert_eq!(
        lines("v^2", &[1.0 / 3.0], method("momentum", 0.1, Schedule::None), 0),
        ["V ← μV + g: 0.9 × 0 + 0.6667 ≈ 0.6667", "v ← v − αV: 0.3333 − 0.1 × 0.6667 ≈ 0.2667"]
    );
    assert!(lines("ln(w)", &[-1.0], method("adam", 0.1, Schedule::None), 0).is_empty());
}

#[test]
fn the_working_of_every_method_ends_on_the_next_iterate() {
    let (objective, start) = (parse("x^4 + xy + 3y^2"), Point::new(&[1.0, -2.0]));
    for (name, (schedule, ..)) in
        Rule::choices().into_iter().flat_map(|(name, _)| Schedule::ALL.map(|it| (name, it)))
    {
        let method = method(name, 0.05, schedule);
        let run = Run::of(&objective, start, &method);
        let (next, lines) = (run.iterates[4], worked_step(&objective, &run, &method, 3, "α"));
        for (variable, &coordinate) in next.iter().enumerate() {
            let last = lines.iter().rfind(|line| line.variable == variable).unwrap();
            assert!(last.numbers.ends_with(&number::short(coordinate)), "{last:?}");
        }
    }
}

//! Line searches, against answers by hand and against a fine walk along the line.

use formula::Objective;
use math::geometry::Point;
use optim::{Armijo, Method, Rate, Rule, Run, Schedule};

fn run(formula: &str, start: &[f64], rule: Rule, schedule: Schedule, rate: f64) -> Run {
    let method = Method { rule, rate: Rate::new(rate).unwrap(), schedule, steps: 6 };
    Run::of(&Objective::parse(formula, None).unwrap(), Point::new(start), &method)
}

#[test]
fn an_exact_search_shrinks_the_textbook_valley_by_nine_elevenths_at_any_rate() {
    for rate in [1e-9, 0.1, 1e9] {
        for (step, at) in run("x^2 + 10y^2", &[10.0, 1.0], Rule::Gd, Schedule::Exact, rate)
            .iterates
            .iter()
            .enumerate()
        {
            let expected = Point::new(&[10.0, (-1.0_f64).powi(step as i32)])
                * (9.0_f64 / 11.0).powi(step as i32);
            assert!((*at - expected).norm() < 1e-11, "{at:?}");
        }
    }
}

#[test]
fn an_exact_search_stops_at_the_first_minimum() {
    for formula in [
        "x^2 - 10cos(2 pi x)",
        "x^2/20 + sin(3x)",
        "x^4 - 8x^2 + x",
        "|x - 1| + sin(5x)/2",
        "x^2 + 3sin(x)^2",
        "x cos(0.15 pi x)",
    ] {
        let objective = Objective::parse(formula, None).unwrap();
        for start in (-40..=40).map(|tenths| f64::from(tenths) / 7.3 + 0.01) {
            let stride = -1e-4 * objective.gradient(&[start])[0].signum();
            let mut at = start;
            while objective.value(&[at + stride]) < objective.value(&[at]) {
                at += stride;
            }
            let found = run(formula, &[start], Rule::Gd, Schedule::Exact, 1.0).iterates[1][0];
            assert!((found - at).abs() < 2e-4, "{formula} from {start}: {found} for {at}");
        }
    }
}

#[test]
fn an_exact_search_keeps_to_the_domain_and_never_climbs_under_any_rule() {
    assert!(
        (run("x - ln(x)", &[9.0], Rule::Gd, Schedule::Exact, 1.0).iterates[1][0] - 1.0).abs()
            < 1e-12
    );
    assert!(
        run("relu(x - 1)", &[5.0], Rule::Gd, Schedule::Exact, 1.0).iterates[1][0] > 1.0 - 1e-12
    );
    assert_eq!(run("3x", &[0.0], Rule::Gd, Schedule::Exact, 1.0).iterates.len(), 1);
    for (name, _) in Rule::choices() {
        let values =
            run("x^4 + xy + 3y^2", &[1.0, -2.0], Rule::named(name).unwrap(), Schedule::Exact, 0.1)
                .values;
        assert!(
            values.len() == 7
                && values.is_sorted_by(|a, b| *a >= b - 1e-15)
                && values[1] < values[0],
            "{name}"
        );
    }
}

#[test]
fn backtracking_takes_the_first_rate_under_armijo_s_line() {
    // On w² a rate r gains the share 1 − r of what the slope promises.
    for (share, shrink, rate) in [(0.3, 0.5, 0.5), (0.6, 0.5, 0.25), (0.3, 0.8, 0.64)] {
        let schedule = Schedule::Backtracking(Armijo::new(share, shrink).unwrap());
        assert!(
            (run("w^2", &[1.0], Rule::Gd, schedule, 1.0).iterates[1][0] - (1.0 - 2.0 * rate)).abs()
                < 1e-12
        );
    }
    assert!(
        [(0.0, 0.5), (1.0, 0.5), (0.1, 1.0), (0.1, f64::NAN)]
            .iter()
            .all(|it| Armijo::new(it.0, it.1).is_err())
    );
}

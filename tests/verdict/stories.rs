//! Chosen runs beside their verdicts, which begin with the steps on show where those tell another story.

use crate::verdict::support::story::{Story, story};
use analysis::verdict::Outcome;
use analysis::zones::{Zone, Zones};
use figure::Figure;
use figure::link;
use math::geometry::Point;
use optim::{Method, Rate, Rule, Schedule};

const BOOTH: &str = "(x + 2y - 7)^2 + (2x + y - 5)^2";

#[test]
fn a_verdict_goes_on_from_the_run_on_show() {
    for rule in Rule::ALL {
        let rate = Rate::new(0.001).unwrap();
        let method = Method { rule: rule.clone(), rate, schedule: Schedule::Cosine, steps: 5000 };
        let told = Story::of("x^4 + (x - y)^2 + sin(y)", &[1.0, 2.0], method.clone());
        let walked = Outcome::of(&told.objective, told.run.iterates[0], &method);
        assert_eq!(told.verdict.outcome, walked, "{rule:?}");
    }
    // Both leave the domain long after the budget is spent.
    for (rule, rate) in [("adam", 2e-5), ("rmsprop", 2e-5)] {
        let told = story("sqrt(x) + y^2", &[1.0, 0.0], rule, rate, 100_000);
        assert_eq!(told.verdict.outcome, Outcome::Undefined { step: told.run.iterates.len() });
    }
}

#[test]
fn newton_runs_away_where_the_hessian_fades() {
    for steps in [10, 2000] {
        for rate in [1.0, 0.5, 0.01] {
            story("ln(1 + x^2)", &[2.0], "newton", rate, steps).is("diverges", "uphill");
        }
        // x ← 2x³/(x² − 1)
        let doubling = story("ln(1 + x^2)", &[2.0], "newton", 1.0, steps).run.iterates;
        assert!(doubling.windows(2).all(|two| two[1][0] >= 1.99 * two[0][0]));
        for formula in ["x^2/(1 + x^2)", "-exp(-x^2)", "ln(1 + x^2) + y^2", "ln(1 + x^2 + y^2)"] {
            story(formula, &[2.0, 1.0], "newton", 1.0, steps).is("diverges", "");
        }
        // On the first, x ← −x³.
        for formula in
            ["sqrt(1 + x^2)", "ln(cosh(x))", "sqrt(1 + x^2) + y^2", "x atan(x) - ln(1 + x^2)/2"]
        {
            for start in [1.5, 2.0, -3.0, 10.0] {
                story(formula, &[start, 1.0], "newton", 1.0, steps).is("diverges", "too long");
            }
        }
    }
}

#[test]
fn a_newton_step_that_only_overflows_is_no_runaway() {
    // It lands at 44,000, from where exact steps of about 1 lead back to the minimum.
    story("exp(x) - 2x", &[-10.0], "newton", 1.0, 30).is("unknown", "too large");
}

#[test]
fn a_leap_does_not_skip_a_narrow_well() {
    for (formula, limit) in [
        ("x^2/100 - e^(-25(x - 20)^2)", 19.99199),
        ("x^2/100 - e^(-2500(x - 20)^2)", 19.99992),
        ("x/2.5 - e^(-25(x - 20)^2)", 19.99199),
        ("x^2/100 - 0.1/(1 + 400(x - 20)^2)", 19.99490),
        ("x^2/100 - e^(-25(x - 20)^2) + y^2", 19.99199),
        ("x^2/100 - e^(-25((x - 20)^2 + y^2)) + y^2", 19.99199),
    ] {
        for (rule, rate) in [("gd", 1e-4), ("gd", 1e-8), ("momentum", 1e-6), ("adagrad", 0.01)] {
            let verdict = story(formula, &[25.0, 1.0], rule, rate, 30).verdict;
            let is_right = verdict.outcome.limit().is_some_and(|at| (at[0] - limit).abs() < 2e-5);
            assert!(
                is_right || rule != "gd" && verdict.outcome == Outcome::Unknown,
                "{formula}: {verdict:?}"
            );
        }
    }
    for steps in [30, 2000] {
        story("x^2/100 - e^(-25(x - 20)^2)", &[25.0], "gd", 0.01, steps).is("converges", "19.99");
    }
}

#[test]
fn rounding_can_throw_a_run_off_a_stable_line() {
    for steps in [5, 30, 60, 1000] {
        story(BOOTH, &[2.0, 2.0], "gd", 0.4, steps)
            .is("diverges", "exact arithmetic")
            .is("diverges", "(1, 3)")
            .is("diverges", "rounding");
    }
    // Doubles keep these two lines exactly.
    story("x^2 + 10y^2", &[1.0, 0.0], "gd", 0.4, 2000).is("converges", "nudge");
    story("u^2 + 4uv + v^2", &[1.0, 1.0], "gd", 0.1, 2000).is("converges", "saddle");
}

#[test]
fn from_whole_numbers_the_verdict_and_the_slider_follow_the_computed_run() {
    let saddle = "(x - 1)^2 + 4(x - 1)(y - 2) + (y - 2)^2";
    for formula in [BOOTH, saddle, "(x + y - 3)^2 + 0.1(x - y - 1)^2", "x^2 + xy + y^2 - 3x"] {
        for start in (0..49).map(|i| [i / 7 - 2, i % 7 - 2].map(f64::from)) {
            for (rule, rate) in
                [("gd", 0.13), ("gd", 0.4), ("gd", 0.9), ("momentum", 0.3), ("nesterov", 0.1)]
            {
                let Story { objective, method, run, verdict } =
                    story(formula, &start, rule, rate, 5000);
                let has_left = run.iterates.last().unwrap().norm() > 1e3;
                assert_eq!(
                    verdict.outcome.kind() == "diverges",
                    has_left,
                    "{formula} {start:?} {verdict:?}"
                );
                let mut zones =
                    Zones::under(&objective, Point::new(&start), &method, rate).unwrap();
                while !zones.is_sketched() {
                    zones.refine(&objective, Outcome::of);
                }
                assert_eq!(
                    zones.bands().pop().unwrap().zone == Zone::Diverging,
                    has_left,
                    "{formula} {start:?} {rule} {rate}"
                );
            }
        }
    }
}

#[test]
fn a_glide_is_told_before_the_hops_that_follow_it() {
    let rule = Rule::named("rmsprop").unwrap().with("decay", 0.9).unwrap();
    let method =
        Method { rule, rate: Rate::new(0.4).unwrap(), schedule: Schedule::None, steps: 20 };
    let told = Story::of("0.1x1^2 + 2x2^2", &[-5.0, -2.0], method);
    told.is("oscillates", "After 20 steps RMSProp is within");
    assert!((0.9..=1.0).contains(&(told.end().norm() / told.number_after("within "))));
    assert!((45.0..=55.0).contains(&told.number_after("Near step ")));
    // Each step is α long, from one side to the other.
    assert_eq!(told.number_after("by about "), 0.2);
}

#[test]
fn a_run_that_already_swings_is_not_said_to_start_later() {
    for (formula, start, rule, rate) in [
        ("x^3 + x", 2.0, "newton", 1.0),
        ("abs(x)", 1.0, "momentum", 0.3),
        ("sqrt(abs(x))", 1.0, "gd", 0.5),
    ] {
        for steps in [20, 25, 200] {
            let told = story(formula, &[start], rule, rate, steps);
            told.is(told.verdict.outcome.kind(), "");
            assert!(!told.verdict.message.contains("starts to hop,"), "{}", told.verdict.message);
        }
    }
    // Its first steps cross the minimum and die out.
    story("x^2", &[0.3], "rmsprop", 0.1, 20).is("oscillates", "starts to hop again");
}

#[test]
fn a_glide_along_a_valley_is_told_before_the_swings_across_it() {
    for (rate, kind) in [(0.1, "oscillates"), (0.101, "diverges")] {
        story("x^2 + 10y^2", &[5.0, 0.001], "gd", rate, 20)
            .is(kind, "After 20 steps descent is within 0.05")
            .is(kind, "in the steepest direction");
        story("x^2 + 10y^2", &[0.1, 5.0], "gd", rate, 20)
            .is(kind, &format!("Descent {kind}"))
            .is(kind, "in the steepest direction");
    }
    story("x^2 + 10y^2", &[0.1, 5.0], "gd", 0.101, 20).is("diverges", "distance by 1.02");
    story("x^2", &[5.0], "gd", 1.0, 20).is("oscillates", ": each step overshoots");
    story("x^2 + 10y^2", &[5.0, 1.0], "newton", 2.5, 20).is("diverges", "too long. Each one");
}

#[test]
fn adam_tells_one_story_on_any_bowl() {
    for (formula, start, minimum) in [
        ("(w - 3)^2", &[0.0][..], &[3.0][..]),
        ("x^2", &[1.0], &[0.0]),
        ("x^2", &[2.0], &[0.0]),
        ("x^2 + y^2", &[2.0, 1.0], &[0.0, 0.0]),
        (BOOTH, &[0.0, 0.0], &[1.0, 3.0]),
    ] {
        let told = story(formula, start, "adam", 0.1, 200);
        told.is(told.verdict.outcome.kind(), "After 200 steps Adam is within");
        let distance = |at: &Point| (*at - Point::new(minimum)).max_norm();
        let long = story(formula, start, "adam", 0.1, 60_000).run.iterates;
        let late = long[50_000..].iter().map(distance).fold(0.0, f64::max);
        if late < 1e-14 {
            told.is("converges", "In exact arithmetic Adam would jitter, but this run converges");
            continue;
        }
        told.is("oscillates", "starts to jitter");
        assert!((0.3..3.0).contains(&(told.number_after("by about ") / late)), "{late}");
        let first = 400 + long[400..].iter().position(|at| distance(at) > 0.1 * late).unwrap();
        assert!((0.9..1.1).contains(&(told.number_after("Near step ") / first as f64)), "{first}");
    }
}

#[test]
fn a_run_that_alternates_across_one_valley_is_not_said_to_travel() {
    for formula in ["(x - 1)^2 + abs(x)", "x^2 + abs(x - 1)", "(x - 1)^2 + sqrt(1 + x^2)"] {
        story(formula, &[0.0], "gd", 1.0, 30).is("diverges", "overshoots further and further");
    }
    story("sin(w)", &[0.1], "gd", std::f64::consts::TAU + 0.05, 30)
        .is("diverges", "one valley after another");
}

#[test]
fn the_step_is_not_blamed_where_no_rate_would_do() {
    for rule in ["gd", "nesterov"] {
        story("x^2 + 3xy + y^2", &[0.4, 1.6], rule, 0.55, 30)
            .is("diverges", "a saddle, so no rate would do");
        story("x^2 + y", &[1.0, 1.0], rule, 1.5, 30)
            .is("diverges", "no minimum, so no rate would do");
        story("x^4 - y^2", &[2.0, 1.0], rule, 1.0, 30).is("diverges", "short ones would fall");
        story("x^2 + 3xy + y^2", &[1.0, 1.0], rule, 0.55, 30).is("diverges", "too long");
    }
}

/// The verdict of a figure, as its text.
fn status(scene: &str) -> String {
    let parts = Figure::open(topics::ALL, &link::read(scene), figure::Role::Lab).markups();
    let markup = &parts.iter().find(|part| part.1.contains("role=\"status\"")).unwrap().1;
    markup.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect()
}

#[test]
fn a_figure_begins_with_its_steps() {
    assert!(
        status("f=x^2&start=2&optimizer=adam&rate=0.1&steps=200")
            .starts_with("After 200 steps Adam")
    );
    assert!(status("f=x^2&start=2&rate=0.1&steps=200").starts_with("Descent converges"));
}

#[test]
fn an_exact_fit_has_no_rounding_error_in_its_limit() {
    story("(x - 3)^2 + (y - 10^-14)^2", &[0.0, 1.0], "gd", 0.1, 30).is("converges", "(3, 10⁻¹⁴)");
    for data in ["1,3;2,6", "1,3;2,6;3,9", "1,0.3;2,0.6;3,0.9", "1,7;2,7;4,7"] {
        for settings in [
            "",
            "&optimizer=momentum",
            "&optimizer=newton",
            "&optimizer=adam",
            "&schedule=backtracking",
        ] {
            let message = status(&format!("data={data}{settings}"));
            let limit = message.split_once("minimum at (").expect(&message).1;
            let limit = limit.split_once(')').unwrap().0;
            assert!(limit.split(", ").any(|coordinate| coordinate == "0"), "{message}");
        }
    }
}

#[test]
fn batches_that_blow_up_are_not_just_noisy() {
    let rows: Vec<String> =
        (0..100).map(|i| format!("{},{}", i % 10, 2 * (i % 10) + i % 7)).collect();
    let told =
        |settings: &str| status(&format!("data={}&scale=standardised&{settings}", rows.join(";")));
    for settings in
        ["batch=32&rate=2.5&steps=30", "batch=32&rate=2.5&steps=3", "batch=1&rate=1.5&steps=60"]
    {
        let message = told(settings);
        assert!(message.starts_with("After") && message.contains("diverges"), "{message}");
    }
    let calm = told("batch=32&rate=0.1&steps=30");
    assert!(calm.starts_with("After 30 steps") && calm.contains("noisy"), "{calm}");
    assert!(!told("batch=32&rate=9&steps=5&schedule=sqrt").contains("noisy"));
}

#[test]
fn a_coordinate_that_will_leave_the_domain_is_not_overlooked() {
    for (start, rule, rate) in [(5.0, "adagrad", 0.01), (10.0, "momentum", 0.0001)] {
        let long = story("x + ln(y)", &[0.0, start], rule, rate, 100_000);
        assert!(long.run.iterates.len() < 60_000);
        let kind = story("x + ln(y)", &[0.0, start], rule, rate, 30).verdict.outcome.kind();
        assert!(["undefined", "unknown"].contains(&kind), "{rule}: {kind}");
    }
}

#[test]
fn bursts_under_a_shrinking_rate_may_leave_a_line_of_minima() {
    for (formula, start, rule, rate) in
        [("x^2 y", [0.5, 2.0], "adam", 0.2), ("x^2 y^2", [1.0, 2.0], "rmsprop", 0.1)]
    {
        let plain = story(formula, &start, rule, rate, 30).method;
        let method = Method { schedule: Schedule::Sqrt, ..plain };
        let end = Story::of(formula, &start, method.with_steps(100_000)).end();
        let claimed = Story::of(formula, &start, method).verdict.outcome.limit();
        assert!(claimed.is_none_or(|limit| (limit - end).norm() < 0.05), "{formula}: {claimed:?}");
    }
}

#[test]
fn a_sentence_gives_no_cause_that_the_run_lacks() {
    for (formula, start, rule, rate, untrue) in [
        ("x y + 1/x + 1/y", &[0.5, -2.0][..], "newton", 0.5, "undefined"),
        ("max(0, 1 - x)", &[0.0], "gd", 0.01, "slope fades"),
        ("abs(x)", &[10.0], "gd", 0.125, "slope fades"),
        ("e^x + y", &[0.0, 0.0], "adam", 0.1, "levels off"),
        ("sqrt(x^2 + y^2)", &[2.0, -3.0], "rmsprop", 0.5, "again"),
        ("x^4/4 - x^2 + 2x", &[0.0], "newton", 1.0, "overshooting"),
        ("e^(x^2)", &[1.5], "rmsprop", 1.0, "9.488 to 9.488"),
    ] {
        let message = story(formula, start, rule, rate, 100).verdict.message;
        assert!(!message.contains(untrue), "{formula}: {message}");
    }
}

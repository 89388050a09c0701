//! Runs of the other rules and schedules whose fate is known from the maths.

use analysis::landscape::point_kind::PointKind;
use analysis::verdict::{Divergence, Outcome, Verdict};
use analysis::zones::{Zone, Zones};
use formula::Objective;
use math::geometry::Point;
use optim::{MAX_STEPS, Method, Rate, Rule, Run, Schedule};

const BOWL: &str = "(w - 3)^2";
const ROSENBROCK: &str = "(1 - x)^2 + 100(y - x^2)^2";

struct Case {
    objective: Objective,
    start: Point,
    method: Method,
}

fn case(formula: &str, start: &[f64], rule: &str, rate: f64) -> Case {
    let (rule, rate) = (Rule::named(rule).unwrap(), Rate::new(rate).unwrap());
    Case {
        objective: Objective::parse(formula, None).unwrap(),
        start: Point::new(start),
        method: Method { rule, rate, schedule: Schedule::None, steps: 40 },
    }
}

impl Case {
    fn under(self, schedule: Schedule) -> Self {
        Self { method: Method { schedule, ..self.method }, ..self }
    }

    fn verdict(&self) -> Verdict {
        Verdict::under(&self.objective, self.start, &self.method)
    }

    fn long_run(&self) -> Vec<Point> {
        Run::of(&self.objective, self.start, &self.method.with_steps(MAX_STEPS)).iterates
    }

    #[track_caller]
    fn converges_to(&self, limit: &[f64], kind: PointKind) {
        let verdict = self.verdict();
        let Outcome::Converges { at, point, .. } = verdict.outcome else { panic!("{verdict:?}") };
        assert!((at - Point::new(limit)).norm() < 1e-4 && point == kind, "{verdict:?}");
    }

    #[track_caller]
    fn is(&self, outcome: Outcome, words: &str) {
        let verdict = self.verdict();
        assert!(verdict.outcome == outcome && verdict.message.contains(words), "{verdict:?}");
    }
}

#[test]
fn the_thresholds_on_a_bowl_are_where_runs_change() {
    for (rule, highest) in [("momentum", 1.9), ("nesterov", 1.9 / 2.8), ("newton", 2.0)] {
        let at = |rate| case(BOWL, &[0.0], rule, rate);
        let Case { objective, start, method } = at(1.0);
        let bands = Zones::under(&objective, start, &method, 3.0).unwrap().bands();
        let [overshoots, diverges] = [bands[0].to, bands[1].to];
        assert!((diverges - highest).abs() < 1e-12);
        let zones =
            [0.9 * overshoots, 1.5 * overshoots, 0.999 * diverges, diverges, 1.001 * diverges];
        assert_eq!(
            zones.map(|rate| at(rate).verdict().outcome.zone()),
            [
                Zone::Direct,
                Zone::Overshooting,
                Zone::Overshooting,
                Zone::Oscillating,
                Zone::Diverging
            ]
        );
        let seen = zones.map(|rate| {
            let Case { objective, start, method } = at(rate);
            let run = Run::of(&objective, start, &Method { steps: 20_000, ..method });
            let crosses = run.iterates.iter().any(|point| point[0] > 3.0 + 1e-12);
            (crosses, run.values[run.values.len() - 1] < 1e-6)
        });
        assert_eq!(seen, [(false, true), (true, true), (true, true), (true, false), (true, false)]);
    }
}

#[test]
fn zones_are_exact_sampled_or_absent() {
    let zones = |Case { objective, start, method }| {
        let mut zones = Zones::under(&objective, start, &method, 2.5)?;
        while !zones.refine(&objective, Outcome::of) {}
        Some(zones.bands())
    };
    assert_eq!(zones(case(BOWL, &[0.0], "momentum", 0.1)).unwrap()[1].to, 1.9);
    let sampled = zones(case("cosh(w)", &[0.1], "newton", 0.1)).unwrap();
    let last_calm = sampled.iter().find(|band| band.zone == Zone::Overshooting).unwrap();
    assert!((last_calm.to - 2.0).abs() < 0.02, "{sampled:?}");
    assert_eq!(zones(case(BOWL, &[0.0], "adam", 0.1)), None);
    assert_eq!(zones(case(BOWL, &[0.0], "gd", 0.1).under(Schedule::Cosine)), None);
}

#[test]
fn momentum_is_followed_however_slow() {
    for rate in [1e-3, 1e-4, 1e-5, 1e-9] {
        case(ROSENBROCK, &[-1.2, 1.0], "momentum", rate)
            .converges_to(&[1.0, 1.0], PointKind::Minimum);
    }
    case("w^4", &[1.0], "nesterov", 0.01).converges_to(&[0.0], PointKind::Undecided);
    let valley = case("(xy - 1)^2", &[1.0, 2.0], "momentum", 0.001).verdict();
    assert!(valley.message.contains("curve of minima"), "{valley:?}");
}

#[test]
fn momentum_can_carry_a_run_over_a_hill() {
    case("w^4 - 2w^2", &[2.0], "gd", 0.01).converges_to(&[1.0], PointKind::Minimum);
    case("w^4 - 2w^2", &[2.0], "momentum", 0.01).converges_to(&[-1.0], PointKind::Minimum);
}

#[test]
fn only_newton_is_drawn_to_saddles_and_maxima() {
    let saddle = |rule| case("u^2 + 4uv + v^2", &[1.0, -0.9], rule, 0.1);
    for rule in &Rule::ALL.map(|rule| rule.name())[..6] {
        saddle(rule).is(Outcome::Diverges { cause: Divergence::FallsWithoutEnd }, "without end");
    }
    saddle("newton").converges_to(&[0.0, 0.0], PointKind::Saddle);
    saddle("newton").under(Schedule::BACKTRACKING).is(Outcome::Unknown, "uphill");
    case("w^3 - 3w", &[-2.0], "newton", 1.0).converges_to(&[-1.0], PointKind::Maximum);
}

#[test]
fn newton_fails_in_the_textbook_ways() {
    let newton = |formula, start| case(formula, &[start], "newton", 1.0);
    newton("w^3 - 3w", 0.0).is(Outcome::Undefined { step: 1 }, "singular");
    newton("w - ln(w)", 3.0).is(Outcome::Undefined { step: 1 }, "leaves");
    newton("w^4/4 - w^2 + 2w", 0.0).is(Outcome::Oscillates { period: Some(2) }, "0 and 1");
    newton("sqrt(1 + w^2)", 1.5).is(Outcome::Diverges { cause: Divergence::StepTooLong }, "long");
    newton("exp(w)", 0.0).is(Outcome::Diverges { cause: Divergence::NeverReachesLowest }, "never");
    newton("(w - 1)^4", 2.0).converges_to(&[1.0], PointKind::Undecided);
    // Only rounding makes the Hessian singular before the run arrives.
    for rate in [0.0267, 0.251, 0.4689, 1.0] {
        case("(x - 2)^4 + (x - 2y)^2", &[1.0, 3.0], "newton", rate)
            .converges_to(&[2.0, 1.0], PointKind::Undecided);
    }
}

#[test]
fn a_slope_that_fades_on_one_side_of_a_kink_is_no_limit() {
    let start = [2.3623430761961557, -2.117034525256695];
    let verdict =
        case("3tanh(xy) + abs(xy) + abs(x)", &start, "newton", 0.7448999749421427).verdict();
    assert!(
        !matches!(verdict.outcome, Outcome::Converges { at, .. } if at.norm() > 1e-9),
        "{verdict:?}"
    );
}

#[test]
fn adaptive_rules_settle_only_where_they_are_stable() {
    case(BOWL, &[0.0], "adagrad", 50.0).converges_to(&[3.0], PointKind::Minimum);
    case("sqrt(1 + w^2)", &[1.5], "rmsprop", 1.0)
        .is(Outcome::Oscillates { period: Some(2) }, "0.5");
    let mut adam = case("w^2", &[2.0], "adam", 0.01);
    adam.is(Outcome::Oscillates { period: None }, "the minimum at w = 0");
    assert!(adam.long_run()[90_000..].iter().any(|point| point[0].abs() > 1e-5));
    adam.method.rule = adam.method.rule.with("eps", 0.1).unwrap();
    adam.converges_to(&[0.0], PointKind::Minimum);
}

#[test]
fn rounding_can_land_a_run_on_a_minimum_that_would_not_hold_it() {
    for (rule, rate) in
        [("adam", 0.03), ("adam", 0.1), ("adam", 0.5), ("rmsprop", 0.001), ("rmsprop", 0.1)]
    {
        let bowl = case(BOWL, &[0.0], rule, rate);
        let last_off = bowl.long_run().iter().rposition(|point| point[0] != 3.0).unwrap();
        bowl.converges_to(&[3.0], PointKind::Minimum);
        assert!(bowl.verdict().message.contains(&format!("by step {} the gap", last_off + 1)));
    }
}

#[test]
fn adam_bursts_out_of_a_bowl_chaotically() {
    for (formula, minimum, rate) in [(BOWL, 3.0, 1.0), (BOWL, 3.0, 2.0), ("w^2", 0.0, 0.5)] {
        let [bowl, beside] =
            [minimum - 3.0, minimum - 3.0 + 1e-9].map(|w| case(formula, &[w], "adam", rate));
        bowl.is(Outcome::Oscillates { period: None }, "around the minimum");
        let [late, late_beside] = [bowl, beside].map(|case| case.long_run().split_off(90_000));
        let swing = late.iter().map(|point| (point[0] - minimum).abs()).fold(0.0, f64::max);
        let gap = late.iter().zip(late_beside).map(|(a, b)| (*a - b).norm()).fold(0.0, f64::max);
        assert!((0.01 * rate..rate).contains(&swing) && gap > 0.5 * swing, "{swing}, {gap}");
    }
}

#[test]
fn a_coordinate_that_has_landed_does_not_hide_a_cycle_in_another() {
    let bowl = case("(x - 3)^2 + y^2", &[0.0, 2.0], "rmsprop", 0.1);
    bowl.is(Outcome::Oscillates { period: Some(2) }, "(3, 0.05)");
    let end = bowl.long_run()[MAX_STEPS];
    assert!(end[0] == 3.0 && (end[1].abs() - 0.05).abs() < 1e-6, "{end:?}");
}

#[test]
fn adagrad_is_followed_into_a_narrow_or_flat_bowl() {
    case(ROSENBROCK, &[-1.2, 1.0], "adagrad", 0.1).converges_to(&[1.0, 1.0], PointKind::Minimum);
    case("x^2 + y^4", &[2.0, 1.3], "adagrad", 0.1).converges_to(&[0.0, 0.0], PointKind::Undecided);
}

#[test]
fn a_schedule_changes_the_end() {
    let bowl = |rate, schedule| case(BOWL, &[0.0], "gd", rate).under(schedule);
    bowl(1.6, Schedule::Sqrt).converges_to(&[3.0], PointKind::Minimum);
    bowl(1e3, Schedule::Sqrt).is(Outcome::Unknown, "too large");
    bowl(1e3, Schedule::BACKTRACKING).converges_to(&[3.0], PointKind::Minimum);
    bowl(0.1, Schedule::Cosine).converges_to(&[2.965], PointKind::Undecided);
    bowl(5.0, Schedule::Cosine).is(Outcome::Unknown, "falls to 0");
    case("-w^2", &[1.0], "gd", 0.1).under(Schedule::Cosine).is(Outcome::Unknown, "falls to 0");
    bowl(0.6, Schedule::Cosine).converges_to(&[3.0], PointKind::Minimum);
    // Euler's product: Π(1 − x²/t²) = sin(πx)/(πx), here with x² = αλ = 1/4.
    let stall = 3.0 - 3.0 / std::f64::consts::FRAC_PI_2;
    bowl(0.125, Schedule::Square).converges_to(&[stall], PointKind::Undecided);
}

#[test]
fn a_start_that_is_stationary_or_undefined_needs_no_run() {
    for (schedule, ..) in Schedule::ALL {
        let adam = |formula| case(formula, &[0.0], "adam", 0.1).under(schedule.clone());
        adam("cos(w)").converges_to(&[0.0], PointKind::Maximum);
        adam("ln(w - 1)").is(Outcome::Undefined { step: 0 }, "start");
    }
}

#[test]
fn a_swing_that_dies_out_is_no_cycle() {
    let valley = case(
        "(xy - 1)^2",
        &[1.0079264712699059, 0.8965255060029004],
        "momentum",
        0.005174379574907785,
    );
    valley.converges_to(&valley.long_run()[MAX_STEPS], PointKind::Undecided);
    case("sqrt(1 + x^2)", &[1.6479894725828048], "rmsprop", 0.333957059059862)
        .is(Outcome::Oscillates { period: Some(2) }, "0.167");
}

#[test]
fn a_run_on_its_way_back_is_not_said_to_fall_for_ever() {
    let thrown = case("x + 1/x", &[0.004936981829087027], "momentum", 0.004312472486142729);
    assert!((thrown.long_run()[MAX_STEPS][0] - 1.0).abs() < 1e-9);
    assert_ne!(thrown.verdict().outcome.kind(), "diverges");
    // These are thrown beyond −10¹⁶, from where a slope of −2 leads back.
    for (start, rule, rate) in [(-1.161, "gd", 41.9), (0.002276, "momentum", 2.586)] {
        assert_ne!(case("exp(x) - 2x", &[start], rule, rate).verdict().outcome.kind(), "diverges");
    }
}

#[test]
fn of_several_cycles_across_a_kink_the_run_finds_its_own() {
    case("0.1(xy)^2 + 0.1abs(y) + (2x + 0.5)^2", &[-1.902, -1.992], "nesterov", 0.1105)
        .is(Outcome::Oscillates { period: Some(10) }, "10 points");
}

#[test]
fn newton_diverges_on_a_hyperbola_from_every_start_beyond_1() {
    let objective = Objective::parse("sqrt(1 + x^2)", None).unwrap();
    let method = Method { rule: Rule::Newton, ..Method::plain(Rate::new(1.0).unwrap()) };
    for hundredths in 101..400 {
        let outcome =
            Outcome::of(&objective, Point::new(&[f64::from(hundredths) / 100.0]), &method);
        assert_eq!(outcome.kind(), "diverges", "from {hundredths}/100");
    }
}

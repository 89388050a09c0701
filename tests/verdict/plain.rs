//! Verdicts on runs whose fate is known from the maths.

use analysis::landscape::point_kind::PointKind::{self, Maximum, Minimum, Saddle, Undecided};
use analysis::verdict::Divergence::{FallsWithoutEnd, NeverReachesLowest, StepTooLong};
use analysis::verdict::{Divergence, Outcome, Verdict};
use formula::Objective;
use math::geometry::Point;
use optim::Rate;

const BOWL: &str = "(w-3)^2";
const LINE_FIT: &str = "((w + b - 3)^2 + (2w + b - 5)^2)/4";
const SADDLE: &str = "u^2 + 4uv + v^2";
const WELLS: &str = "w^4 - 2w^2";
const ROSENBROCK: &str = "(1 - x)^2 + 100(y - x^2)^2";
const HIMMELBLAU: &str = "(x^2 + y - 11)^2 + (x + y^2 - 7)^2";
const BEALE: &str = "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2";
const RASTRIGIN: &str = "20 + x^2 + y^2 - 10cos(2pi x) - 10cos(2pi y)";
const CAMEL: &str = "(4 - 2.1x^2 + x^4/3)x^2 + xy + (4y^2 - 4)y^2";

/// One run, with assertions that can be chained.
struct Case {
    name: String,
    verdict: Verdict,
}

fn run(formula: &str, start: &[f64], rate: f64) -> Case {
    let objective = Objective::parse(formula, None).unwrap();
    let verdict = Verdict::of(&objective, Point::new(start), Rate::new(rate).unwrap());
    Case { name: format!("{formula} from {start:?} at {rate}: {verdict:?}"), verdict }
}

impl Case {
    #[track_caller]
    fn check(self, holds: impl Fn(Outcome) -> bool) -> Self {
        assert!(holds(self.verdict.outcome), "{}", self.name);
        self
    }

    #[track_caller]
    fn converges(self, limit: &[f64], kind: PointKind) -> Self {
        let near = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-5 * b.abs().max(1.0);
        self.check(|outcome| {
            matches!(outcome, Outcome::Converges { at, point, .. }
                if point == kind && at.iter().zip(limit).all(near))
        })
    }

    #[track_caller]
    fn overshoots(self, expected: bool) -> Self {
        self.check(
            |it| matches!(it, Outcome::Converges { overshoots, .. } if overshoots == expected),
        )
    }

    #[track_caller]
    fn oscillates(self, period: Option<usize>) -> Self {
        self.check(|outcome| outcome == Outcome::Oscillates { period })
    }

    #[track_caller]
    fn diverges(self, cause: Divergence) -> Self {
        self.check(|outcome| outcome == Outcome::Diverges { cause })
    }

    #[track_caller]
    fn leaves_domain_at(self, step: usize) -> Self {
        self.check(|outcome| outcome == Outcome::Undefined { step })
    }

    #[track_caller]
    fn ends_unknown(self) -> Self {
        self.check(|outcome| outcome == Outcome::Unknown)
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(self.verdict.message.contains(words), "{}", self.name);
        self
    }
}

#[test]
fn the_bowl_at_the_lessons_rates() {
    run(BOWL, &[0.0], 0.1).converges(&[3.0], Minimum).overshoots(false).says("w = 3").says("0.8");
    run(BOWL, &[0.0], 0.5).converges(&[3.0], Minimum).overshoots(false).says("one step");
    run(BOWL, &[0.0], 0.9).converges(&[3.0], Minimum).overshoots(true);
    run(BOWL, &[0.0], 0.999).converges(&[3.0], Minimum).says("0.998");
    run(BOWL, &[0.0], 1.0).oscillates(Some(2));
    run(BOWL, &[0.0], 1.001).diverges(StepTooLong).says("1.002");
    run(BOWL, &[3.0], 7.0).converges(&[3.0], Minimum).says("starts there");
    run(BOWL, &[0.0], 1e-300).converges(&[3.0], Minimum);
    run(BOWL, &[0.0], 1e308).diverges(StepTooLong);
}

#[test]
fn the_line_fit_at_the_lessons_rates() {
    run(LINE_FIT, &[0.0, 0.0], 0.1).converges(&[2.0, 1.0], Minimum).overshoots(false);
    run(LINE_FIT, &[0.0, 0.0], 0.58).converges(&[2.0, 1.0], Minimum).overshoots(true);
    run(LINE_FIT, &[0.0, 0.0], 0.59).diverges(StepTooLong);
}

#[test]
fn least_squares_on_large_inputs_still_has_one_minimum() {
    for x in [1e4, 1e6, 1e7, 1e8, 1e9_f64] {
        let squares = [0.0, 1.0, 2.0].map(|i| format!("({}w + b - {})^2", x + i, 1.0 + 2.0 * i));
        let formula = format!("({})/6", squares.join(" + "));
        for start in [[0.0, 0.0], [1.0, 1.0], [-3.0, 50.0]] {
            run(&formula, &start, 0.5 / (x * x)).converges(&[2.0, 1.0 - 2.0 * x], Minimum);
            run(&formula, &start, 2.1 / (x * x)).diverges(StepTooLong);
        }
    }
}

#[test]
fn a_flat_valley_is_reached_at_its_nearest_point() {
    run("(x + y - 2)^2", &[3.0, 0.0], 0.1)
        .converges(&[2.5, -0.5], Undecided)
        .says("line of minima");
    run("(0.1x + 0.3y - 0.7)^2", &[0.0, 0.0], 1.0).converges(&[0.7, 2.1], Undecided);
    run("x^2 + 2xy + y^2 - x - y", &[0.0, 0.0], 0.1).converges(&[0.25, 0.25], Undecided);
    run("(x + y)^2 + 1e-9x", &[0.0, 0.0], 0.1).diverges(FallsWithoutEnd);
}

#[test]
fn a_saddle_holds_only_its_stable_line() {
    run(SADDLE, &[1.0, 1.0], 0.1).converges(&[0.0, 0.0], Saddle).says("not a minimum");
    run(SADDLE, &[0.0, 0.0], 0.1).converges(&[0.0, 0.0], Saddle);
    run(SADDLE, &[1.0, 1.0 + 1e-12], 0.1).diverges(FallsWithoutEnd);
    run(SADDLE, &[1.0, 1.0], 0.4).diverges(StepTooLong);
    run("x^2 - y^2", &[1.0, 1e-200], 0.1).diverges(FallsWithoutEnd);
    run("x^2 + y^4 - y^2", &[1.0, 0.0], 0.1).converges(&[0.0, 0.0], Saddle);
    run("x^2 + y^4 - y^2", &[1.0, 1e-100], 0.1).converges(&[0.0, 0.5_f64.sqrt()], Minimum);
    run("x^4 + y^4 + 4xy", &[1.0, 1.0], 1e-5).converges(&[0.0, 0.0], Saddle);
}

#[test]
fn constants_and_slopes() {
    run("0w + 7", &[2.0], 0.1).converges(&[2.0], Undecided).says("flat");
    run("sin(w)^2 + cos(w)^2", &[0.7], 0.1).converges(&[0.7], Undecided).says("flat");
    run("2w", &[0.0], 1e-9).diverges(FallsWithoutEnd);
    run("-w^2", &[1e-30], 0.1).diverges(FallsWithoutEnd);
}

#[test]
fn powers() {
    run("w^4", &[2.0], 0.1).converges(&[0.0], Undecided).overshoots(true);
    run("w^4", &[2.0], 0.01).converges(&[0.0], Undecided).overshoots(false);
    run("w^4", &[3.0], 0.1).diverges(StepTooLong);
    run("w^4", &[2.0], 1.0).diverges(StepTooLong);
    run("w^4", &[1.0], 0.5).oscillates(Some(2));
    run("(w - 1.7)^6", &[1.0], 0.1).converges(&[1.7], Undecided);
    run("w^3", &[1.0], 0.1).converges(&[0.0], Undecided).says("shelf");
    run("w^3", &[-1e-6], 0.1).diverges(FallsWithoutEnd);
    run("w^3", &[1.0], 0.4).diverges(FallsWithoutEnd);
    run("w^3 - 3w", &[2.0], 0.1).converges(&[1.0], Minimum);
    run("w^3 - 3w", &[2.0], 1.0 / 3.0).converges(&[-1.0], Maximum).says("one step");
    run("w^3 - 3w", &[2.0], 0.34).diverges(FallsWithoutEnd);
}

#[test]
fn slopes_that_never_end() {
    for rate in [1e-6, 0.1, 1.0, 100.0] {
        for formula in ["exp(w)", "softplus(w)", "ln(1 + exp(-w))", "1/w", "sigmoid(w)", "atan(w)"]
        {
            run(formula, &[1.0], rate).diverges(NeverReachesLowest);
        }
        for formula in ["-ln(w)", "-sqrt(w)", "-exp(w)", "sin(w) + 2w"] {
            run(formula, &[1.0], rate).diverges(FallsWithoutEnd);
        }
    }
    run("exp(w)", &[10.0], 1.0).diverges(NeverReachesLowest);
    run("exp(x) + y^2", &[1.0, 1.0], 0.1).diverges(NeverReachesLowest);
    run("softplus(-w - b) + softplus(b - 2w)", &[0.0, 0.0], 0.5).diverges(NeverReachesLowest);
    run("2(x + y)^2 + 0.1tanh(2x + 0.5)", &[2.364, -2.366], 0.07272).diverges(NeverReachesLowest);
    run("softplus(w) + 1e-12w^2", &[0.0], 0.1).converges(&[-23.76947], Minimum);
}

#[test]
fn a_tail_levels_off_however_far_along_it_the_run_lands() {
    for rate in [0.1, 1e3, 1e20] {
        for formula in ["exp(-w)", "tanh(w)", "exp(-w^2)"] {
            run(formula, &[1.0], rate).diverges(NeverReachesLowest);
        }
        for formula in ["exp(-x^2 - y^2)", "sigmoid(x + y)", "softplus(x) + softplus(x + y)"] {
            run(formula, &[1.0, 0.3], rate).diverges(NeverReachesLowest);
        }
    }
    run("exp(w)", &[-800.0], 0.1).diverges(NeverReachesLowest);
    run("exp(-x^2 - 2y^2)", &[1.0, 0.3], 0.1).diverges(NeverReachesLowest);
}

#[test]
fn a_plateau_that_slopes_back_to_a_minimum_is_no_escape() {
    for rate in [1e5, 1e12, 1e20, 1e200] {
        for formula in ["-exp(-w^2)", "(exp(w) - 5)^2", "(sigmoid(w) - 0.3)^2", "(tanh(w) - 0.5)^2"]
        {
            run(formula, &[2.0], rate).ends_unknown().says("plateau");
        }
        // Its minima are 2π apart for ever.
        run("exp(-w)cos(w)", &[0.0], rate).ends_unknown().says("plateau");
    }
}

/// Each of these has a value and a slope everywhere, and no stationary point.
#[test]
fn a_tanh_that_rounds_to_one_is_neither_an_edge_nor_a_limit() {
    for formula in [
        "ln(1 - tanh(w))",
        "asin(tanh(w))",
        "-atanh(tanh(w))",
        "-asin(sigmoid(w))",
        "sqrt(1 - sigmoid(w))",
    ] {
        for (start, rate) in [(0.0, 1.0), (0.5, 0.1), (25.0, 1.0), (-25.0, 3.0), (40.0, 1.0)] {
            let objective = Objective::parse(formula, None).unwrap();
            let verdict = Verdict::of(&objective, Point::new(&[start]), Rate::new(rate).unwrap());
            let kind = verdict.outcome.kind();
            assert!(
                kind == "unknown" || kind == "diverges",
                "{formula} from {start} at {rate}: {}",
                verdict.message
            );
        }
    }
}

/// Both coordinates are monotone, though the path curves across an eigenvector of its limit.
#[test]
fn a_path_that_only_bends_does_not_overshoot() {
    let objective = Objective::parse(HIMMELBLAU, None).unwrap();
    for (rate, expected) in [(0.01, false), (0.012, false), (0.02, true)] {
        let verdict = Verdict::of(&objective, Point::new(&[-0.6, 0.4]), Rate::new(rate).unwrap());
        assert!(
            matches!(verdict.outcome, Outcome::Converges { overshoots, .. } if overshoots == expected),
            "{rate}"
        );
    }
}

#[test]
fn a_slope_that_comes_back_after_underflow_is_no_escape() {
    run("exp(-w^2) - exp(-(w - 200)^2)", &[1.0], 0.1).ends_unknown();
    run("exp(w) + exp(-w - 1e7)", &[1.0], 0.1).ends_unknown();
}

/// On aⁿeᵇ short steps keep a² − 2nb constant, so a reaches 0 however faint the slope has become.
#[test]
fn a_run_that_drifts_off_its_ray_does_not_level_off() {
    for (formula, rate) in [("a exp(b)", 1e-3), ("a exp(b)", 1.0), ("a^2 exp(b)", 1e-5)] {
        run(formula, &[100.0, 0.0], rate).ends_unknown();
    }
}

#[test]
fn overflow_is_divergence_only_between_two_walls() {
    run("cosh(w)", &[3.0], 1e5).diverges(StepTooLong);
    run("x^2 + y^2 + sin(xy)", &[3.0, 1.0], 5.0).diverges(StepTooLong);
    // No step lands above the maximum of w − α(eʷ − 2), so the exact run is bounded.
    run("exp(w) - 2w", &[0.0], 1e3).ends_unknown().says("too large");
}

#[test]
fn only_chaos_oscillates_without_a_period() {
    // Hops of α(1 + c) and α(1 − c) turn a circle by a fixed angle, and a nudge keeps its size.
    run("abs(w) + w/4", &[1.0], 0.1).oscillates(Some(8));
    run("abs(w) + w/sqrt(5)", &[1.0], 0.1).ends_unknown().says("kink");
    // Here every step stretches a nudge by 1 + 0.2α.
    run("abs(w - 0.3) - 0.1w^2", &[1.0], 0.1).oscillates(None).says("chaotically");
    // These stretch it so little that they keep to bands a millionth of a hop wide.
    run("0.1exp(-w^2) + abs(w)", &[-2.0], 0.0184).oscillates(None);
    run("abs(w) - sqrt(1 + w^2)", &[3.0], 0.005829).oscillates(None);
}

#[test]
fn edges_of_the_domain() {
    run("sqrt(w)", &[1.0], 1.0).leaves_domain_at(2);
    run("ln(w)", &[1.0], 0.5).leaves_domain_at(2);
    run("ln(w)", &[-1.0], 0.5).leaves_domain_at(0);
    run("1/w", &[0.0], 0.5).leaves_domain_at(0);
    run("w ln(w)", &[1.0], 0.1).converges(&[(-1.0_f64).exp()], Minimum);
    run("exp(w)", &[1000.0], 0.1).ends_unknown().says("too large");
}

#[test]
fn kinks() {
    run("abs(w)", &[1.0], 0.3).oscillates(Some(2));
    run("abs(w)", &[1.0], 3e-9).oscillates(Some(2));
    run("abs(w)", &[1.0], 0.25).converges(&[0.0], Undecided).says("kink");
    run("abs(x) + y^2", &[1.0, 1.0], 0.3).oscillates(Some(2));
    run("relu(w)", &[1.0], 0.3).converges(&[-0.2], Undecided).says("flat");
    run("relu(w)", &[-1.0], 0.3).converges(&[-1.0], Undecided);
    run("abs(w) + w^2", &[1.0], 1.0).diverges(StepTooLong);
    run("-abs(w)", &[1.0], 0.3).diverges(FallsWithoutEnd);
    // It passes close to an attracting cycle of period 7, but on the wrong side of the kink.
    run(
        "2abs(2x + 0.5) + 2tanh(xy)",
        &[-2.1113822657665215, 1.6947522767008387],
        0.7076882477691917,
    )
    .check(|it| it != Outcome::Oscillates { period: Some(7) });
}

#[test]
fn sliding_along_a_kink() {
    run("abs(x) + y^2", &[1.0, 1.0], 3e-4).oscillates(Some(2));
    run("abs(x) + 2abs(y)", &[2.0, 2.6], 1.47e-6).oscillates(Some(2));
    run("abs(x) + y^2", &[0.0, 2.0], 0.002).converges(&[0.0, 0.0], Undecided).says("kink");
    run("max(x, y)", &[1.0, 0.3], 0.07).diverges(FallsWithoutEnd);
    run("abs(x) + exp(y)", &[1.0, 0.0], 0.3).diverges(NeverReachesLowest);
    run("relu(w)^2", &[2.0], 0.01).converges(&[0.0], Undecided);
    run("abs(w + 0.25) - tanh(w)", &[-1.0], 0.008).check(|it| it.kind() == "oscillates");
    run("min((w-1)^2, (w+1)^2 + 0.5)", &[0.5], 3.0).diverges(StepTooLong);
}

#[test]
fn a_run_stops_at_the_first_stationary_point_on_its_way() {
    let bump = "exp(-(2w + 0.5)^2) + 0.1(2w + 0.5)^2 + w^2";
    run(bump, &[2.865], 6e-4).converges(&[0.343278], Minimum);
    for start in [1e-9, 1e-4, 0.01] {
        run("w^3", &[start], 0.01).converges(&[0.0], Undecided);
    }
    run("(x + y)^3", &[2.183, -2.161], 0.1).converges(&[2.172, -2.172], Undecided);
    run("sqrt(1 + w^2) - relu(w)", &[1.0], 0.01).diverges(NeverReachesLowest);
}

#[test]
fn flat_minima_at_a_slant() {
    run("(x-2)^4 + (x-2y)^2", &[0.0, 3.0], 0.01).converges(&[2.0, 1.0], Undecided);
    run("(x+y)^4 + (x-y)^2", &[1.0, 0.3], 0.02).converges(&[0.0, 0.0], Undecided);
    run("(x-y)^2 + (y-z)^4 + cos(z)", &[3.0, -3.0, 2.0], 0.002)
        .converges(&[std::f64::consts::PI; 3], Undecided);
    // Descent keeps x − y as it is.
    run("2(x + y)^4", &[-0.45, -0.35], 0.02).converges(&[-0.05, 0.05], Undecided);
}

#[test]
fn a_settled_coordinate_does_not_hide_chaos_in_another() {
    run("(x^2-1)^2 + y^2", &[-0.594, -1.343], 0.487).oscillates(None);
}

#[test]
fn a_long_point_is_cut_short_to_fit_the_message() {
    let terms: Vec<String> = (1..=8).map(|i| format!("{i}(x{i} + 1.234e-7)^2")).collect();
    let case = run(&terms.join(" + "), &[1.0; 8], 0.1).says("…)");
    assert!(case.verdict.message.chars().count() < 150);
}

#[test]
fn the_cascade_on_two_wells() {
    run(WELLS, &[0.5], 0.1).converges(&[1.0], Minimum).overshoots(false);
    run(WELLS, &[0.5], 0.25 - 1e-9).converges(&[1.0], Minimum).overshoots(true);
    run(WELLS, &[0.5], 0.25).converges(&[1.0], Minimum);
    run(WELLS, &[0.5], 0.25 + 1e-9).oscillates(Some(2));
    run(WELLS, &[0.5], 0.3).oscillates(Some(2));
    run(WELLS, &[0.5], 0.315).oscillates(Some(4));
    run(WELLS, &[0.5], 0.3235).oscillates(Some(8));
    // Here it changes wells only now and then.
    run(WELLS, &[0.5], 0.4032).oscillates(None);
    run(WELLS, &[0.5], 0.45).oscillates(None).says("chaotically");
    run(WELLS, &[0.5], 0.6).diverges(StepTooLong);
    run(WELLS, &[0.0], 0.1).converges(&[0.0], Maximum);
}

#[test]
fn a_bounded_slope_never_throws_the_run_away() {
    run("ln(cosh(w))", &[1.0], 2.0).converges(&[0.0], Minimum);
    run("ln(cosh(w))", &[1.0], 2.000001).oscillates(Some(2));
    run("ln(cosh(w))", &[1.0], 50.0).oscillates(Some(2));
    run("sqrt(1 + w^2)", &[1e6], 0.1).converges(&[0.0], Minimum);
}

#[test]
fn sine_waves() {
    use std::f64::consts::{FRAC_PI_2, PI, TAU};
    run("sin(w)", &[0.0], 0.1).converges(&[-FRAC_PI_2], Minimum);
    run("sin(w)", &[0.1], TAU + 0.05).diverges(StepTooLong);
    run("sin(w)", &[1.0], 20.0).ends_unknown();
    run("sin(w) + w", &[0.0], 0.1).converges(&[-PI], Undecided).says("shelf");
}

#[test]
fn the_classic_test_functions() {
    run(ROSENBROCK, &[-1.2, 1.0], 1e-3).converges(&[1.0, 1.0], Minimum);
    run(ROSENBROCK, &[-1.2, 1.0], 1e-9).converges(&[1.0, 1.0], Minimum).overshoots(false);
    run(ROSENBROCK, &[-1.2, 1.0], 2.1e-3).oscillates(Some(2));
    run(ROSENBROCK, &[-1.2, 1.0], 0.01).diverges(StepTooLong);
    run(HIMMELBLAU, &[0.0, 0.0], 0.01).converges(&[3.0, 2.0], Minimum);
    run(HIMMELBLAU, &[-1.0, 1.0], 1e-7).converges(&[-2.805118, 3.131312], Minimum);
    run(BEALE, &[1.0, 1.0], 0.01).converges(&[3.0, 0.5], Minimum);
    run(RASTRIGIN, &[1.2, 0.1], 1e-3).converges(&[0.994959, 0.0], Minimum);
    run(RASTRIGIN, &[1.2, 0.1], 0.05).oscillates(None);
    run(CAMEL, &[0.5, -0.5], 0.05).converges(&[0.089842, -0.712656], Minimum);
}

#[test]
fn curves_of_minima() {
    for rate in [1e-6, 0.01] {
        run("(x^2 + y^2 - 1)^2", &[1.2, 1.6], rate).converges(&[0.6, 0.8], Undecided).says("curve");
    }
    // Short steps keep x² − y² constant.
    run("(xy - 2)^2", &[3_f64.sqrt(), 0.0], 1e-7).converges(&[2.0, 1.0], Undecided);
}

#[test]
fn eight_variables() {
    let sum = |term: fn(usize) -> String| (1..=8).map(term).collect::<Vec<_>>().join(" + ");
    let limit = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0];
    let bowl = sum(|i| format!("{i}(x{i} - {i})^2"));
    run(&bowl, &[0.0; 8], 0.12).converges(&limit, Minimum).overshoots(true);
    run(&bowl, &[0.0; 8], 0.125).oscillates(Some(2));
    run(&sum(|i| format!("ln(cosh(x{i} - {i}))")), &[0.0; 8], 1e-3).converges(&limit, Minimum);
}

#[test]
fn scaling_the_objective_and_the_rate_together_changes_nothing() {
    for scale in [1e-100, 1e-12, 1e12, 1e100] {
        let scaled =
            |formula, start, rate| run(&format!("{scale:e}({formula})"), start, rate / scale);
        scaled(BOWL, &[0.0], 0.999).converges(&[3.0], Minimum);
        scaled(SADDLE, &[1.0, 1.0], 0.1).converges(&[0.0, 0.0], Saddle);
        scaled("w^4", &[2.0], 0.1).converges(&[0.0], Undecided);
        scaled("w^4", &[3.0], 0.1).diverges(StepTooLong);
        scaled("exp(w)", &[0.0], 0.1).diverges(NeverReachesLowest);
        scaled(WELLS, &[0.5], 0.315).oscillates(Some(4));
        scaled(ROSENBROCK, &[-1.2, 1.0], 1e-3).converges(&[1.0, 1.0], Minimum);
    }
}

#[test]
fn a_tail_with_a_minimum_beyond_underflow_does_not_level_off() {
    // The minima are at 1000, 1000, 1001 and −5000.
    for (formula, start) in [
        ("(w - 1000)^2 exp(-w)", 3.0),
        ("(w^2 - 2000w + 1000000) exp(-w)", 3.0),
        ("(1000 - w) exp(-w)", 3.0),
        ("(w + 5000)^2 exp(w)", -3.0),
    ] {
        for rate in [1e-4, 0.01] {
            run(formula, &[start], rate).ends_unknown();
        }
    }
    // A factor changes sign here too, but the slope −((w − 1001)² + 3)e⁻ʷ never does.
    run("((w - 1000)^2 + 4) exp(-w)", &[3.0], 1e-4)
        .check(|outcome| outcome == Outcome::Diverges { cause: NeverReachesLowest });
}

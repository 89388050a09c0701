//! Verdicts against long plain runs, which know nothing of how a verdict is reached.
//!
//! `PROPTEST_CASES=20000 cargo test --test verdict_properties` searches for longer.

use downhill::descent::{Outcome, Rate, Verdict};
use downhill::formula::Objective;
use downhill::geometry::Point;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const STEPS: usize = 100_000;

const LANDSCAPES: &[&str] = &[
    "x^4",
    "x^3",
    "x^3 - 3x",
    "x^4 - 2x^2",
    "x^4 - 3x^2 + x",
    "exp(x) - 2x",
    "ln(cosh(x))",
    "x^2 + 3sin(2x)",
    "x ln(x)",
    "x + 1/x",
    "sqrt(x)",
    "abs(x - 0.3) + x^2",
    "relu(x)^2",
    "-exp(-x^2)",
    "x^2/(1 + x^2)",
    "(1 - x)^2 + 100(y - x^2)^2",
    "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
    "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2",
    "20 + x^2 + y^2 - 10cos(2pi x) - 10cos(2pi y)",
    "(4 - 2.1x^2 + x^4/3)x^2 + xy + (4y^2 - 4)y^2",
    "(x^2 + y^2 - 1)^2",
    "(xy - 1)^2",
    "x^3 - 3xy^2",
    "x^2 + y^4",
    "sin(x)cos(y)",
    "abs(x) + 2abs(y)",
    "softplus(x + y) + softplus(-x) + softplus(x - 2y)",
    "(x + 2y - 7)^2 + (2x + y - 5)^2",
    "(x - y)^2 + (y - z)^4 + cos(z)",
];

/// A sum of a few terms, each a simple function of a simple argument.
fn random_formula() -> impl Strategy<Value = String> {
    let shapes = [
        "(_)",
        "(_)^2",
        "(_)^2",
        "(_)^3",
        "(_)^4",
        "sin(_)",
        "cos(_)",
        "exp(_)",
        "tanh(_)",
        "softplus(_)",
        "abs(_)",
        "relu(_)",
        "exp(-(_)^2)",
        "ln(1 + (_)^2)",
        "sqrt(1 + (_)^2)",
    ];
    let arguments = ["x", "x - 1", "2x + 0.5", "-x", "y", "y + 1", "x + y", "x - 2y", "xy"];
    let weights = [1.0, 1.0, 2.0, 0.5, 0.1, 3.0, -1.0, -0.3];
    let pick = |items: &[&'static str]| prop::sample::select(items.to_vec());
    let term = (prop::sample::select(weights.to_vec()), pick(&shapes), pick(&arguments))
        .prop_map(|(weight, shape, inner)| format!("({weight})*{}", shape.replace('_', inner)));
    prop::collection::vec(term, 1..=3).prop_map(|terms| terms.join(" + "))
}

/// What a long run shows beyond doubt.
#[derive(Debug)]
enum Seen {
    /// Every step is finite and huge, or overflows.
    Explodes,
    LeavesDomain(usize),
    /// It has closed in on this point, at a brisk pace.
    Rests(Point),
    /// It repeats exactly, in large steps, after this many.
    Repeats(usize),
    /// It goes back and forth as widely at the end as halfway.
    Swings,
    /// It still heads one way.
    Travels,
    Unclear,
}

fn watch(objective: &Objective, start: Point, rate: f64) -> Seen {
    let mut path = vec![start];
    for step in 0..STEPS {
        let here = path[step];
        let (value, gradient) = objective.value_and_gradient(&here);
        if !(value.is_finite() && gradient.is_finite()) {
            return if objective.overflows_at(&here) {
                Seen::Explodes
            } else {
                Seen::LeavesDomain(step + usize::from(value.is_finite()))
            };
        }
        path.push(here - gradient * rate);
        if path[step + 1].max_norm() > 1e100 {
            return Seen::Explodes;
        }
    }
    let (halfway, end) = (path[STEPS / 2], path[STEPS]);
    let gap = |back: usize| (path[STEPS - back] - end).norm();
    let size = (1..=64).map(gap).fold(0.0, f64::max);
    let stiffness = rate * objective.hessian(&end).iter().map(Point::norm).sum::<f64>();
    if size.max((halfway - end).norm()) < 1e-12 && stiffness > 1e-4 {
        return Seen::Rests(end);
    }
    let returns = |period: &usize| size > 1e-6 && gap(*period).max(gap(100 * period)) < 1e-9 * size;
    let length =
        |steps: &[Point]| steps.windows(2).map(|two| (two[1] - two[0]).norm()).sum::<f64>();
    let (early, late) = (length(&path[STEPS / 2..][..1000]), length(&path[STEPS - 999..]));
    match (2..=64).find(returns) {
        Some(period) => Seen::Repeats(period),
        None if size > 1e-6 && gap(999) < 0.1 * late && late > 0.99 * early => Seen::Swings,
        None if gap(999) > 0.9 * late => Seen::Travels,
        None => Seen::Unclear,
    }
}

fn agrees(outcome: Outcome, seen: &Seen, start: Point) -> bool {
    let close = |a: Point, b: Point| (a - b).norm() <= 1e-3 * (1.0 + (b - start).norm());
    match (outcome, seen) {
        (Outcome::Unknown, _) | (Outcome::Diverges { .. }, Seen::Explodes) => true,
        (Outcome::Undefined { step }, Seen::LeavesDomain(counted)) => step == *counted,
        (Outcome::Converges { at, .. }, Seen::Rests(end)) => close(at, *end),
        (Outcome::Oscillates { period }, Seen::Repeats(counted)) => period == Some(*counted),
        (Outcome::Undefined { step }, Seen::Swings | Seen::Travels | Seen::Unclear) => step > STEPS,
        (Outcome::Converges { .. }, Seen::Swings) => false,
        (Outcome::Oscillates { period: Some(_) }, Seen::Travels) => false,
        (_, Seen::Swings | Seen::Travels | Seen::Unclear) => true,
        _ => false,
    }
}

fn check(formula: &str, coordinates: [f64; 3], rate: f64) -> Result<(), TestCaseError> {
    let objective = Objective::parse(formula, None).unwrap();
    let start = Point::new(&coordinates[..objective.dimension()]);
    let Verdict { outcome, message } = Verdict::of(&objective, start, Rate::new(rate).unwrap());
    let seen = watch(&objective, start, rate);
    prop_assert!(agrees(outcome, &seen, start), "{outcome:?}, but the run {seen:?}");
    check_message(outcome, &message)
}

fn check_message(outcome: Outcome, message: &str) -> Result<(), TestCaseError> {
    prop_assert!(message.chars().count() < 150, "{message}");
    prop_assert!(message.contains(outcome.kind()), "{message}");
    for stem in ["converg", "oscillat", "diverg"] {
        let applies = usize::from(outcome.kind().starts_with(stem));
        prop_assert_eq!(message.matches(stem).count(), applies, "{}", message);
    }
    prop_assert!(!["NaN", "inf", "∞"].iter().any(|word| message.contains(word)), "{message}");
    Ok(())
}

fn any_magnitude() -> impl Strategy<Value = f64> {
    prop_oneof![-4.0..2.0, -30.0..30.0, -300.0..300.0].prop_map(|power| 10_f64.powf(power))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn verdicts_on_well_known_landscapes_match_a_long_run(
        formula in prop::sample::select(LANDSCAPES),
        start in prop::array::uniform3(-3.0..3.0),
        power in -4.0..0.5,
    ) {
        check(formula, start, 10_f64.powf(power))?;
    }

    #[test]
    fn verdicts_on_random_formulas_match_a_long_run(
        formula in random_formula(),
        start in prop::array::uniform3(-3.0..3.0),
        power in -3.0..0.5,
    ) {
        check(&formula, start, 10_f64.powf(power))?;
    }

    #[test]
    fn scale_and_offset_change_no_verdict(
        formula in prop::sample::select(LANDSCAPES),
        start in prop::array::uniform3(-3.0..3.0),
        power in -4.0..0.5,
        doublings in -150..150,
        offset in prop::sample::select(&[0.0, 2.7, -1e6, 1e18][..]),
    ) {
        // A power of two leaves every iterate exactly as it was.
        let scale = 2_f64.powi(doublings);
        let outcome = |formula: &str, rate: f64| {
            let objective = Objective::parse(formula, None).unwrap();
            let start = Point::new(&start[..objective.dimension()]);
            Verdict::of(&objective, start, Rate::new(rate).unwrap()).outcome
        };
        let rate = 10_f64.powf(power);
        let plain = outcome(formula, rate);
        let changed = outcome(&format!("{scale:e}*({formula}) + ({offset:e})"), rate / scale);
        match (plain, changed) {
            (Outcome::Converges { at, point, .. }, Outcome::Converges { at: limit, point: kind, .. }) => {
                prop_assert!((at - limit).norm() < 1e-4 && point == kind, "{plain:?}, {changed:?}");
            }
            // A dearer formula gets fewer steps, which can matter only amid chaos.
            (Outcome::Unknown | Outcome::Oscillates { period: None }, _) => {}
            (Outcome::Oscillates { .. }, Outcome::Unknown) => {}
            _ => prop_assert_eq!(plain, changed),
        }
    }

    #[test]
    fn any_start_and_rate_get_a_well_formed_message(
        formula in prop::sample::select(LANDSCAPES),
        sizes in prop::array::uniform3(any_magnitude()),
        sign in prop::sample::select(&[-1.0, 1.0][..]),
        rate in any_magnitude(),
    ) {
        let objective = Objective::parse(formula, None).unwrap();
        let start = Point::new(&sizes[..objective.dimension()]) * sign;
        let verdict = Verdict::of(&objective, start, Rate::new(rate).unwrap());
        check_message(verdict.outcome, &verdict.message)?;
    }
}

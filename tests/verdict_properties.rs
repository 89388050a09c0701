//! Verdicts against long plain runs, which know nothing of how a verdict is reached.
//!
//! `PROPTEST_CASES=20000 cargo test --test verdict_properties` searches for longer.

mod verdict_support;

use downhill::descent::{Outcome, Rate, Verdict};
use downhill::formula::Objective;
use downhill::geometry::Point;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use verdict_support::{LANDSCAPES, any_magnitude, check_message, random_formula};

const STEPS: usize = 100_000;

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

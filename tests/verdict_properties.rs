//! Verdicts against long plain runs, which know nothing of how a verdict is reached.
//!
//! `PROPTEST_CASES=20000 cargo test --test verdict_properties` searches for longer.

mod verdict_support;

use downhill::descent::{Divergence, Outcome, Rate, Verdict};
use downhill::formula::Objective;
use downhill::geometry::Point;
use downhill::landscape::curvature::Curvature;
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
    /// It has stopped here, on ground that is level in some direction as far as doubles can tell.
    Stalls(Point),
    /// It has got this far, and still heads one way.
    Travels(Point),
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
        let gentlest = Curvature::at(objective, &end).map_or(0.0, |it| it.eigenvalues[0].abs());
        return if rate * gentlest < 1e-12 { Seen::Stalls(end) } else { Seen::Rests(end) };
    }
    let returns = |period: &usize| size > 1e-6 && gap(*period).max(gap(100 * period)) < 1e-9 * size;
    let length =
        |steps: &[Point]| steps.windows(2).map(|two| (two[1] - two[0]).norm()).sum::<f64>();
    let (early, late) = (length(&path[STEPS / 2..][..1000]), length(&path[STEPS - 999..]));
    match (2..=64).find(returns) {
        Some(period) => Seen::Repeats(period),
        None if size > 1e-6 && gap(999) < 0.1 * late && late > 0.99 * early => Seen::Swings,
        None if gap(999) > 0.9 * late => Seen::Travels(end),
        None => Seen::Unclear,
    }
}

fn agrees(outcome: Outcome, seen: &Seen, start: Point) -> bool {
    let close = |a: Point, b: Point| (a - b).norm() <= 1e-3 * (1.0 + (b - start).norm());
    match (outcome, seen) {
        (Outcome::Unknown, _) | (Outcome::Diverges { .. }, Seen::Explodes) => true,
        (Outcome::Undefined { step }, Seen::LeavesDomain(counted)) => step == *counted,
        (Outcome::Converges { at, .. }, Seen::Rests(end) | Seen::Stalls(end)) => close(at, *end),
        (Outcome::Diverges { cause: Divergence::NeverReachesLowest }, Seen::Stalls(_)) => true,
        (Outcome::Oscillates { period }, Seen::Repeats(counted)) => period == Some(*counted),
        (Outcome::Undefined { step }, Seen::Swings | Seen::Travels(_) | Seen::Unclear) => {
            step > STEPS
        }
        (Outcome::Converges { .. }, Seen::Swings) => false,
        (Outcome::Oscillates { period: Some(_) }, Seen::Travels(_)) => false,
        (_, Seen::Swings | Seen::Travels(_) | Seen::Unclear) => true,
        _ => false,
    }
}

fn check(formula: &str, coordinates: [f64; 3], rate: f64) -> Result<(), TestCaseError> {
    let objective = Objective::parse(formula, None).unwrap();
    let start = Point::new(&coordinates[..objective.dimension()]);
    let Verdict { outcome, message } = Verdict::of(&objective, start, Rate::new(rate).unwrap());
    let mut seen = watch(&objective, start, rate);
    // A run can creep along a valley for millions of steps before its walls are too steep.
    for _ in 0..100 {
        let (Outcome::Oscillates { period: Some(_) }, Seen::Travels(end)) = (outcome, &seen) else {
            break;
        };
        seen = watch(&objective, *end, rate);
    }
    prop_assert!(agrees(outcome, &seen, start), "{outcome:?}, but the run {seen:?}");
    check_message(outcome, &message)
}

#[test]
fn a_cycle_at_the_far_end_of_a_valley_is_foreseen() {
    let beale = "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2";
    for (formula, start, rate) in [
        (beale, [-1.6298528252849633, 2.21569697481615], 0.0008971265269788024),
        (beale, [-0.8978848895388273, 0.9920944833490009], 0.00046127427545883637),
        (
            "(2)*cos(xy) + (0.1)*softplus(2x + 0.5)",
            [0.5664059472857816, 1.4899944698619283],
            0.005507645476898921,
        ),
    ] {
        let (objective, start) = (Objective::parse(formula, None).unwrap(), Point::new(&start));
        let verdict = Verdict::of(&objective, start, Rate::new(rate).unwrap());
        assert_eq!(verdict.outcome, Outcome::Oscillates { period: Some(2) });
        let far = (0..30 * STEPS).fold(start, |at, _| at - objective.gradient(&at) * rate);
        let seen = watch(&objective, far, rate);
        assert!(matches!(seen, Seen::Repeats(2)), "{formula}: {seen:?}");
    }
}

/// x settles at 1 + π/2. The slope in y is then positive for all y < 0, though it soon moves nothing.
#[test]
fn a_run_that_only_rounding_stalls_diverges() {
    let formula = "-0.3sin(x - 1) + exp(-(xy)^2) + 0.1relu(x + y)";
    let (objective, start) = (Objective::parse(formula, None).unwrap(), Point::new(&[1.15, -1.4]));
    let Seen::Stalls(end) = watch(&objective, start, 0.018) else { panic!("it must stall") };
    assert!(objective.gradient(&end)[1] > 0.0);
    let verdict = Verdict::of(&objective, start, Rate::new(0.018).unwrap());
    assert_eq!(verdict.outcome, Outcome::Diverges { cause: Divergence::NeverReachesLowest });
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

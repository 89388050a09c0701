//! What must hold of a verdict at any scale, and ends that lie beyond any run on show.

use crate::verdict::support::long_run::LongRun;
use crate::verdict::support::{
    LANDSCAPES, any_magnitude, check_message, samples, with_any_settings,
};
use analysis::verdict::{Divergence, Outcome, Verdict};
use formula::Objective;
use math::geometry::Point;
use optim::{Method, Rate, Rule, Run, Schedule};
use proptest::prelude::*;
use proptest::sample::select;

fn plain(rate: f64) -> Method {
    Method { rule: Rule::Gd, rate: Rate::new(rate).unwrap(), schedule: Schedule::None, steps: 0 }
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
        let outcome = Outcome::of(&objective, start, &plain(rate));
        assert_eq!(outcome, Outcome::Oscillates { period: Some(2) });
        let far = (0..3_000_000).fold(start, |at, _| at - objective.gradient(&at) * rate);
        assert!(LongRun::new(&objective, far, &plain(rate)).bears_out(outcome), "{formula}");
    }
}

/// x settles at 1 + π/2. The slope in y is then positive for all y < 0, though it soon moves nothing.
#[test]
fn a_run_that_only_rounding_stalls_diverges() {
    let formula = "-0.3sin(x - 1) + exp(-(xy)^2) + 0.1relu(x + y)";
    let (objective, start) = (Objective::parse(formula, None).unwrap(), Point::new(&[1.15, -1.4]));
    let run = LongRun::new(&objective, start, &plain(0.018));
    assert!((run.points[50_000] - run.end()).norm() < 1e-12);
    assert!(objective.gradient(&run.end())[1] > 0.0);
    let outcome = Outcome::of(&objective, start, &plain(0.018));
    assert_eq!(outcome, Outcome::Diverges { cause: Divergence::NeverReachesLowest });
}

#[test]
fn the_long_run_refutes_false_verdicts() {
    let (wells, start) = (Objective::parse("w^4 - 2w^2", None).unwrap(), Point::new(&[0.5]));
    let truths =
        [0.1, 0.3, 0.315, 0.6].map(|rate| (rate, Outcome::of(&wells, start, &plain(rate))));
    let falls = Outcome::Diverges { cause: Divergence::FallsWithoutEnd };
    for (rate, truth) in truths {
        let run = LongRun::new(&wells, start, &plain(rate));
        for (_, outcome) in truths {
            assert_eq!(run.bears_out(outcome), outcome == truth, "{outcome:?} at {rate}");
        }
        assert!(rate == 0.6 || !run.bears_out(falls), "{rate}");
    }
}

#[test]
fn scale_and_offset_change_no_verdict() {
    let (starts, offsets) = (prop::array::uniform3(-3.0..3.0), select(&[0.0, 2.7, -1e6, 1e18][..]));
    let scenes = samples(256, (select(LANDSCAPES), starts, -4.0..0.5, -150..150, offsets));
    let mut excused = 0;
    for &(formula, start, power, doublings, offset) in &scenes {
        // A power of two leaves every iterate exactly as it was.
        let (scale, rate) = (2_f64.powi(doublings), 10_f64.powf(power));
        let outcome = |formula: &str, rate: f64| {
            let objective = Objective::parse(formula, None).unwrap();
            Outcome::of(&objective, Point::new(&start[..objective.dimension()]), &plain(rate))
        };
        let changed = format!("{scale:e}*({formula}) + ({offset:e})");
        match (outcome(formula, rate), outcome(&changed, rate / scale)) {
            (
                Outcome::Converges { at, point, .. },
                Outcome::Converges { at: limit, point: kind, .. },
            ) => {
                assert!((at - limit).norm() < 1e-4 && point == kind, "{changed} from {start:?}");
            }
            // A dearer formula gets fewer steps, which can matter only amid chaos.
            (Outcome::Unknown | Outcome::Oscillates { period: None }, _)
            | (Outcome::Oscillates { .. }, Outcome::Unknown) => excused += 1,
            (before, after) => assert_eq!(before, after, "{changed} from {start:?} at {rate}"),
        }
    }
    assert!(20 * excused < scenes.len(), "{excused} were not compared");
}

#[test]
fn any_start_and_rate_get_a_well_formed_message() {
    let rules = prop_oneof![Just(Rule::Gd), with_any_settings()];
    let decays = prop_oneof![Just(Schedule::None), select(Schedule::ALL.map(|it| it.0).to_vec())];
    let starts = (prop::array::uniform3(any_magnitude()), select(&[-1.0, 1.0][..]));
    let scenes = (select(LANDSCAPES), starts, rules, any_magnitude(), decays, 0..400_usize);
    for (formula, (sizes, sign), rule, rate, schedule, steps) in samples(1500, scenes) {
        let objective = Objective::parse(formula, None).unwrap();
        let start = Point::new(&sizes[..objective.dimension()]) * sign;
        let method = Method { rule, schedule, steps, ..plain(rate) };
        let run = Run::of(&objective, start, &method);
        let Verdict { outcome, message } = Verdict::beside(&objective, start, &method, &run);
        check_message(outcome, &message);
    }
}

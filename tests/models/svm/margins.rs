//! The geometry behind the figures, against brute force.

use math::geometry::{Xy, xy};
use models::svm::{self, Classes, Line, subgradient};
use optim::{Method, Rate, Rule, Schedule};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn classes() -> impl Strategy<Value = Classes> {
    prop::collection::vec((-4..=4_i32, -4..=4_i32), 2..14).prop_map(|points| Classes {
        is_positive: (0..points.len()).map(|index| index % 2 == 0).collect(),
        points: points.into_iter().map(|(x, y)| xy(x.into(), y.into())).collect(),
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_corners_of_the_differences_give_the_tightest_constraint(classes in classes(), degrees in 0.0..360.0) {
        let w = Xy::at_degrees(degrees);
        let (positives, negatives) = (classes.members(true), classes.members(false));
        let pairs = positives.iter().flat_map(|&p| negatives.iter().map(move |&n| w.dot(p - n)));
        let tightest = pairs.fold(f64::MAX, f64::min);
        let corners = classes.hulls().differences().into_iter().map(|d| w.dot(d));
        prop_assert!((corners.fold(f64::MAX, f64::min) - tightest).abs() < 1e-12);
        let (line, margin) = classes.hulls().centred(w).unwrap();
        prop_assert!((2.0 * margin - tightest).abs() < 1e-12);
        prop_assert!((classes.functional_margin(line) - margin).abs() < 1e-12);
    }

    #[test]
    fn subgradient_descent_approaches_the_exact_objective_from_above(classes in classes()) {
        let fit = svm::fit(&classes.points, &classes.is_positive, Some(0.5)).unwrap();
        let least = fit.solution().unwrap().objective;
        let method = Method { rule: Rule::Gd, rate: Rate::new(0.1).unwrap(), schedule: Schedule::Sqrt, steps: 20_000 };
        let run = subgradient::run(&classes, 0.5, Line::default(), &method);
        let best = run.values.iter().copied().fold(f64::MAX, f64::min);
        prop_assert!((-1e-9..0.01).contains(&(best - least)), "{best} against {least}");
    }
}

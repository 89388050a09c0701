//! Random and degenerate problems.

use super::*;
use clarabel::algebra::CscMatrix;
use clarabel::solver::{
    DefaultSettings, DefaultSolver, IPSolver, NonnegativeConeT, SolverStatus, ZeroConeT,
};
use math::geometry::Xy;
use models::svm::{self, Fit};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Scattered, on a grid with many duplicates, or all on one line; then the classes are pulled apart.
fn data_sets(features: &'static [usize]) -> impl Strategy<Value = Examples> {
    let count = prop_oneof![2..8usize, 8..60usize];
    (any::<u32>(), count, select(features), select(&[0.0, 1.0, 3.0, 8.0]), 0..4).prop_map(
        |(seed, count, features, apart, family)| {
            let data = clouds(seed, count, features, apart);
            let row = |index: usize| match (family, data.row(index)) {
                (0, row) => row.iter().map(|x| x.round() / 2.0).collect(),
                (1, row) => (1..=features).map(|k| row[0] / (2 * k) as f64).collect(),
                (_, row) => row.iter().map(|x| x / 2.0).collect(),
            };
            let is_positive =
                |index: usize| index.is_multiple_of(2) && (family != 3 || index.is_multiple_of(8));
            examples(
                &Vec::from_iter((0..count).map(row)),
                &Vec::from_iter((0..count).map(is_positive)),
            )
        },
    )
}

fn powers(range: std::ops::RangeInclusive<i32>) -> impl Strategy<Value = f64> {
    range.prop_map(|power| 10f64.powi(power))
}

fn kernels() -> impl Strategy<Value = Kernel> {
    prop_oneof![
        Just(Kernel::Linear),
        (1..=4u32, powers(-1..=0), select(&[0.0, 1.0])).prop_map(|(d, g, c)| polynomial(d, g, c)),
        powers(-3..=3).prop_map(|gamma| Kernel::Rbf { gamma }),
    ]
}

/// The dual's optimum and Clarabel's status.
fn clarabel(data: &Examples, kernel: Kernel, c: Option<f64>) -> (f64, SolverStatus) {
    let count = data.count();
    let matrix = |entry: &dyn Fn(usize, usize) -> f64| -> Vec<Vec<f64>> {
        (0..count).map(|i| (0..count).map(|j| entry(i, j)).collect()).collect()
    };
    let squares =
        matrix(&|i, j| data.label(i) * data.label(j) * kernel.value(data.row(i), data.row(j)));
    let mut rows = vec![(0..count).map(|index| data.label(index)).collect()];
    rows.extend(matrix(&|i, j| -f64::from(i == j)));
    let mut limits = vec![0.0; 1 + count];
    if let Some(c) = c {
        rows.extend(matrix(&|i, j| f64::from(i == j)));
        limits.extend(vec![c; count]);
    }
    let cones = [ZeroConeT(1), NonnegativeConeT(rows.len() - 1)];
    let (squares, rows) = (CscMatrix::from(&squares).to_triu(), CscMatrix::from(&rows));
    let settings = DefaultSettings { verbose: false, ..DefaultSettings::default() };
    let mut solver =
        DefaultSolver::new(&squares, &vec![-1.0; count], &rows, &limits, &cones, settings).unwrap();
    solver.solve();
    (-solver.solution.obj_val, solver.solution.status)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_soft_margin_agrees_with_clarabel(
        data in data_sets(&[1, 2, 3, 10]),
        kernel in kernels(),
        c in powers(-4..=3),
    ) {
        let (model, (optimum, status)) = (solved(&data, kernel, Some(c)), clarabel(&data, kernel, Some(c)));
        certify(&model);
        prop_assume!(status == SolverStatus::Solved);
        assert_near(model.primal, optimum, 1e-6 * optimum.max(1.0));
    }

    #[test]
    fn a_hard_margin_agrees_with_clarabel(data in data_sets(&[1, 2, 3, 10]), kernel in kernels()) {
        let (optimum, status) = clarabel(&data, kernel, None);
        // Clarabel keeps about eight digits, so it takes a very thin margin for none.
        let is_clear = status == SolverStatus::Solved && optimum < 1e6;
        match kernel::fit(&data, kernel, None).unwrap() {
            Outcome::Solved(model) => {
                certify(&model);
                prop_assert!(is_clear || model.primal > 1e4, "{status}");
                prop_assert!(!is_clear || (model.primal - optimum).abs() <= 1e-6 * optimum.max(1.0));
            }
            Outcome::Inseparable => prop_assert!(!is_clear),
            // It may give up only where the terms of a score dwarf the score.
            Outcome::Unfinished(..) => {
                let own = |index| kernel.value(data.row(index), data.row(index));
                let greatest = (0..data.count()).map(own).fold(0.0, f64::max);
                prop_assert!(!is_clear || optimum * greatest > 1e8);
            }
        }
    }

    #[test]
    fn the_linear_kernel_agrees_with_the_exact_solver(
        data in data_sets(&[2]),
        c in prop::option::weighted(0.6, powers(-4..=6)),
        scales in [powers(-3..=3), powers(-3..=3)],
        offset in select(&[0.0, 1.0, -1e3]),
    ) {
        let data = mapped(&data, |feature, x| (x + offset) * scales[feature]);
        let points: Vec<Xy> = (0..data.count()).map(|index| Xy::of(data.row(index))).collect();
        let exact = svm::fit(&points, data.is_positive(), c).unwrap();
        match (kernel::fit(&data, Kernel::Linear, c).unwrap(), exact) {
            (Outcome::Solved(model), Fit::Solved(exact)) => {
                assert_near(model.primal / exact.objective, 1.0, 1e-6);
                let error = Xy::of(&model.w().unwrap()) - exact.w;
                prop_assert!(error.length().powi(2) / 2.0 <= 1e-6 * exact.objective);
            }
            (Outcome::Inseparable, Fit::Inseparable { .. }) => {}
            // The offset's rounding moves points off their line, and only the exact solver forgives that.
            (Outcome::Unfinished(..), Fit::Inseparable { .. }) => prop_assert!(offset != 0.0),
            // It may give up only where the terms of a score dwarf the score.
            (Outcome::Unfinished(..), Fit::Solved(exact)) => {
                let greatest = exact.multipliers.iter().fold(0.0, |most: f64, &a| most.max(a));
                prop_assert!(greatest * scales[0].max(scales[1]).powi(2) > 1e7, "{greatest} {scales:?} {c:?}");
            }
            (ours, exact) => prop_assert!(false, "{:?} against {exact:?}", ours.message()),
        }
    }

    #[test]
    fn any_start_leads_to_the_same_optimum(
        data in data_sets(&[1, 2, 5]),
        kernel in kernels(),
        c in prop::option::weighted(0.8, powers(-2..=3)),
        start in prop::collection::vec(prop_oneof![-1.0..3.0, Just(0.0), any::<f64>(), Just(f64::NAN)], 0..70),
    ) {
        let warm = kernel::Solver::new(&data, kernel, c).unwrap().starting_from(&start).finish();
        match (kernel::fit(&data, kernel, c).unwrap(), warm) {
            (Outcome::Solved(cold), Outcome::Solved(warm)) => {
                certify(&warm);
                assert_near(warm.primal / cold.primal, 1.0, 2e-6);
            }
            // At the edge of what rounding allows, a start may help.
            (Outcome::Unfinished(..), Outcome::Solved(warm)) => certify(&warm),
            (Outcome::Unfinished(..), Outcome::Inseparable) => {}
            (cold, warm) => prop_assert_eq!(cold.message(), warm.message()),
        }
    }

    #[test]
    fn extreme_problems_end_without_a_nan(
        data in data_sets(&[1, 2, 5]),
        scale in powers(-200..=48),
        gamma in powers(-300..=300),
        degree in 0..=20u32,
        c in prop::option::weighted(0.7, powers(-4..=6)),
    ) {
        let kernel = if degree % 3 == 0 { Kernel::Rbf { gamma } } else { polynomial(degree, gamma, 1.0) };
        match kernel::fit(&mapped(&data, |_, x| x * scale), kernel, c) {
            Err(message) => prop_assert!(message.contains("overflows")),
            Ok(outcome) => if let Some(model) = outcome.model() {
                let numbers = [&model.multipliers[..], &model.margins, &[model.b, model.dual]].concat();
                prop_assert!(numbers.iter().all(|number| number.is_finite()) && model.gap >= 0.0);
            },
        }
    }
}

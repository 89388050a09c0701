//! Random and degenerate data sets, checked by certificate and against Clarabel.

use crate::models::svm::certificate::{Data, dot};
use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, NonnegativeConeT, SolverStatus};
use math::geometry::{Xy, xy};
use models::svm::{self, Fit};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Two classes drawn from one family of points, then pulled apart by whole steps.
fn data_sets() -> impl Strategy<Value = Data> {
    let grid = |size: i32| (0..size, 0..size).prop_map(|(x, y)| xy(x.into(), y.into()));
    let families = [
        (-2.0..2.0, -2.0..2.0).prop_map(|(x, y)| xy(x, y)).boxed(),
        (0.0..6.3).prop_map(|angle: f64| xy(angle.cos(), angle.sin())).boxed(),
        grid(1).boxed(),
        grid(2).boxed(),
        grid(5).boxed(),
        grid(30).prop_map(|point| point * 0.1).boxed(),
        grid(6).prop_map(|point| xy(point.x, 0.0)).boxed(),
        grid(6).prop_map(|point| xy(point.x, point.x)).boxed(),
        grid(20).prop_map(|point| xy(0.1, 0.3) * point.x).boxed(),
    ];
    let classes = families.map(|family| {
        let class = |most| prop::collection::vec(family.clone(), 1..most);
        prop_oneof![(class(5), class(5)), (class(40), class(40))]
    });
    let shift = prop_oneof![Just(xy(0.0, 0.0)), grid(5)];
    (prop::strategy::Union::new(classes), shift).prop_map(|((negative, positive), shift)| {
        let is_positive = [vec![false; negative.len()], vec![true; positive.len()]].concat();
        let positive = positive.into_iter().map(|point| point + shift);
        Data { points: negative.into_iter().chain(positive).collect(), is_positive }
    })
}

fn prices(greatest_power: i32) -> impl Strategy<Value = Option<f64>> {
    prop::option::weighted(0.75, (-4..=greatest_power).prop_map(|power| 10f64.powi(power)))
}

/// Clarabel's w and objective for the unknowns (w, b, slacks), or `None` if it proves there is none.
fn clarabel(data: &Data, c: Option<f64>) -> Option<(Xy, f64)> {
    let slacks = c.map_or(0, |_| data.points.len());
    let unit = |index: usize, value: f64| -> Vec<f64> {
        (0..3 + slacks).map(|column| if column == index { value } else { 0.0 }).collect()
    };
    let squares: Vec<_> = (0..3 + slacks).map(|index| unit(index, f64::from(index < 2))).collect();
    let costs = [vec![0.0; 3], vec![c.unwrap_or(0.0); slacks]].concat();
    let mut rows: Vec<_> = (0..slacks).map(|index| unit(3 + index, -1.0)).collect();
    for (index, point) in data.points.iter().enumerate() {
        let mut row = unit(3 + index, -1.0);
        row[..3].copy_from_slice(&[point.x, point.y, 1.0].map(|term| -data.label(index) * term));
        rows.push(row);
    }
    let limits = [vec![0.0; slacks], vec![-1.0; data.points.len()]].concat();
    let (squares, cones) = (CscMatrix::from(&squares), [NonnegativeConeT(rows.len())]);
    let settings = DefaultSettings { verbose: false, ..DefaultSettings::default() };
    let mut solver =
        DefaultSolver::new(&squares, &costs, &CscMatrix::from(&rows), &limits, &cones, settings)
            .unwrap();
    solver.solve();
    match solver.solution.status {
        SolverStatus::Solved => Some((Xy::of(&solver.solution.x), solver.solution.obj_val)),
        SolverStatus::PrimalInfeasible | SolverStatus::AlmostPrimalInfeasible => None,
        status => panic!("Clarabel stopped with {status}"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn agrees_with_clarabel(data in data_sets(), c in prices(3)) {
        match (data.certified(c), clarabel(&data, c)) {
            (Fit::Solved(found), Some((w, objective))) => {
                // The objective exceeds its minimum by at least half the squared error in w.
                let tolerance = 1e-6 * objective.max(1.0);
                prop_assert!((found.objective - objective).abs() <= tolerance);
                prop_assert!(dot(found.w - w, found.w - w) / 2.0 <= tolerance);
            }
            (Fit::Inseparable { .. }, None) => {}
            disagreement => prop_assert!(false, "{disagreement:?}"),
        }
    }

    #[test]
    fn is_optimal_at_any_scale_and_offset(
        mut data in data_sets(),
        c in prices(6),
        powers in (-6..=6, -6..=6),
        offset in prop::sample::select(&[0.0, 0.0, 1.0, -1e3, 1e6]),
    ) {
        let scale = xy(10f64.powi(powers.0), 10f64.powi(powers.1));
        for point in &mut data.points {
            *point = xy((point.x + offset) * scale.x, (point.y - offset) * scale.y);
        }
        let fit = data.certified(c);
        prop_assert_eq!(svm::fit(&data.points, &data.is_positive, c), Ok(fit));
    }

    #[test]
    fn the_line_bisects_the_shortest_segment_between_the_hulls(data in data_sets()) {
        let [positive, negative] = [true, false].map(|class| svm::hull(&data.class(class)));
        match (data.certified(None), svm::closest_pair(&positive, &negative)) {
            (Fit::Solved(found), Some([from, to])) => {
                prop_assert!(((from - to).length() / found.margin - 2.0).abs() < 1e-9);
                prop_assert!((dot(found.w, from.towards(to, 0.5)) + found.b).abs() < 1e-9);
            }
            (Fit::Inseparable { .. }, None) => {}
            disagreement => prop_assert!(false, "{disagreement:?}"),
        }
    }

    #[test]
    fn every_point_is_left_of_every_edge_of_the_hull(data in data_sets()) {
        let corners = svm::hull(&data.points);
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let inward = (to - from).perpendicular();
            prop_assert!(data.points.contains(&from));
            prop_assert!(data.points.iter().all(|&point| dot(point - from, inward) > -1e-12));
        }
    }
}

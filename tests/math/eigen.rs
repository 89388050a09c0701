//! Eigenvalues, and the test that reads them.

use analysis::landscape::point_kind::PointKind;
use formula::Objective;
use math::eigen::{Curvature, apply, identity};
use math::geometry::Point;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn curvature(rows: [[f64; 2]; 2]) -> Option<Curvature> {
    Curvature::of(&rows.map(|row| Point::new(&row)))
}

#[test]
fn the_lessons_saddle_has_its_directions() {
    let saddle = curvature([[2.0, 4.0], [4.0, 2.0]]).unwrap();
    let unit = 0.5_f64.sqrt();
    assert!((saddle.eigenvalues - Point::new(&[-2.0, 6.0])).norm() < 1e-14);
    assert!((saddle.eigenvectors[0] - Point::new(&[unit, -unit])).norm() < 1e-15);
    assert!((saddle.eigenvectors[1] - Point::new(&[unit, unit])).norm() < 1e-15);
}

#[test]
fn beta_is_the_largest_absolute_eigenvalue() {
    assert_eq!(curvature([[-5.0, 0.0], [0.0, 2.0]]).unwrap().beta(), 5.0);
}

#[test]
fn a_singular_matrix_has_an_eigenvalue_of_exactly_zero() {
    let valley = curvature([[0.01, 0.03], [0.03, 0.09]]).unwrap();
    assert_eq!(valley.eigenvalues[0], 0.0);
}

#[test]
fn a_matrix_that_is_not_finite_has_no_curvature() {
    assert_eq!(curvature([[f64::NAN, 0.0], [0.0, 1.0]]), None);
}

#[test]
fn the_test_at_a_point_ignores_scale_and_sees_through_flat_minima() {
    for (formula, at, kind) in [
        ("1e-13(u^2 + 4uv + v^2)", &[0.0, 0.0][..], PointKind::Saddle),
        ("1e-20 cos(x)", &[0.0], PointKind::Maximum),
        ("x^4 + 1e-12 x^2", &[0.0], PointKind::Minimum),
        ("x^4", &[1e-9], PointKind::Undecided),
        ("x^2 + y^4", &[0.0, 1e-5], PointKind::Undecided),
        ("abs(x) + x^2", &[0.0], PointKind::Undecided),
    ] {
        let objective = Objective::parse(formula, None).unwrap();
        assert_eq!(PointKind::at(&objective, &Point::new(at)), kind, "{formula}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn eigenpairs_are_orthonormal_ascending_and_satisfy_their_equation(
        n in 1..=8_usize,
        entries in prop::collection::vec(-4..=4_i32, 64),
        exponent in -200..200_i32,
    ) {
        let scale = 10_f64.powi(exponent);
        let entry = |i: usize, j: usize| scale * f64::from(entries[8 * i.min(j) + i.max(j)]);
        let rows: Vec<Point> = (0..n).map(|i| (0..n).map(|j| entry(i, j)).collect()).collect();
        let Curvature { eigenvalues, eigenvectors } = Curvature::of(&rows).unwrap();
        prop_assert!(eigenvalues.is_sorted());
        for ((v, &lambda), axis) in eigenvectors.iter().zip(eigenvalues.iter()).zip(identity(n)) {
            prop_assert!((apply(&rows, v) - *v * lambda).norm() <= 1e-13 * scale);
            prop_assert!((apply(&eigenvectors, v) - axis).norm() <= 1e-14);
        }
    }
}

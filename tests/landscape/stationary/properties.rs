//! Objectives built around stationary points chosen at random.

use crate::landscape::stationary::search;
use analysis::landscape::point_kind::PointKind;
use math::geometry::Point;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeMap;

/// Roots in hundredths, each with its multiplicity.
fn roots() -> impl Strategy<Value = BTreeMap<i32, usize>> {
    prop::collection::btree_map(-100..100, prop_oneof![4 => Just(1), 1 => Just(2)], 1..4)
}

/// A polynomial in `variable` whose derivative has these roots, multiplied out.
fn integral(roots: &BTreeMap<i32, usize>, variable: &str) -> String {
    let mut terms = vec![1_i64];
    for &root in roots.iter().flat_map(|(root, &count)| std::iter::repeat_n(root, count)) {
        terms.insert(0, 0);
        for power in 1..terms.len() {
            terms[power - 1] -= i64::from(root) * terms[power];
        }
    }
    let term = |(power, factor)| format!("({factor})*(100*{variable})^{0}/{0}", power + 1);
    let sum = terms.iter().enumerate().map(term).collect::<Vec<_>>().join(" + ");
    format!("({sum})/100^{}", terms.len())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn finds_each_root_of_a_derivative_once(roots in roots(), reach in 1.0..30.0_f64) {
        let found = search(&integral(&roots, "x"), [-reach, reach]);
        prop_assert!(found.is_complete && found.flats.is_empty(), "{found:?}");
        prop_assert_eq!(found.points.len(), roots.len(), "{:?}", found);
        for (point, (&root, &count)) in found.points.iter().zip(&roots) {
            prop_assert!((point.at[0] - f64::from(root) / 100.0).abs() < 1e-3, "{point:?}");
            prop_assert_eq!(point.kind == PointKind::Undecided, count > 1);
        }
    }

    #[test]
    fn finds_a_sheared_grid_of_points(
        us in prop::collection::btree_map(-100..100, Just(1), 1..4),
        vs in roots(),
        shear in -0.5..0.5_f64,
    ) {
        let (u, v) = (format!("(x + ({shear})*y)"), format!("(y - ({shear})*x)"));
        let found = search(&format!("{} + {}", integral(&us, &u), integral(&vs, &v)), [-2.0, 2.0]);
        prop_assert!(found.is_complete && found.flats.is_empty(), "{found:?}");
        prop_assert_eq!(found.points.len(), us.len() * vs.len(), "{:?}", found);
        for point in &found.points {
            let [x, y] = [point.at[0], point.at[1]];
            let [u, v] = [x + shear * y, y - shear * x].map(|it| (100.0 * it).round() as i32);
            prop_assert!(us.contains_key(&u) && vs.contains_key(&v), "{point:?}");
            prop_assert_eq!(point.kind == PointKind::Undecided, vs[&v] > 1);
        }
    }

    #[test]
    fn traces_an_ellipse_of_minima(
        centre in prop::array::uniform2(-0.9..0.9),
        radii in prop::array::uniform2(0.05..1.0),
        power in prop::sample::select(&[2, 4]),
    ) {
        let ([x, y], [a, b]) = (centre, radii);
        let formula = format!("(((x - ({x}))/{a})^2 + ((y - ({y}))/{b})^2 - 1)^{power}");
        let found = search(&formula, [-2.0, 2.0]);
        prop_assert_eq!((found.points.len(), found.flats.len(), found.is_complete), (1, 1, true));
        prop_assert!((found.points[0].at - Point::new(&centre)).norm() < 1e-9);
        prop_assert_eq!(found.flats[0].kind, PointKind::Minimum);
        prop_assert_eq!(found.flats[0].line.first(), found.flats[0].line.last());
    }
}

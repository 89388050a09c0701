//! Data sets whose answers are known.

use crate::models::svm::certificate::Data;
use math::geometry::{Xy, xy};
use models::svm::{self, Fit};
use serde_json::{Value, from_value};

#[test]
fn matches_the_reference_cases() {
    let file: Value = serde_json::from_str(include_str!("../../cases/svm.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let points: Vec<[f64; 2]> = from_value(case["points"].clone()).unwrap();
        let data = Data {
            points: points.iter().map(|point| Xy::of(point)).collect(),
            is_positive: case["labels"].as_array().unwrap().iter().map(|y| y == 1).collect(),
        };
        let name = &case["name"];
        let Fit::Solved(found) = data.certified(case["c"].as_f64()) else {
            assert_eq!(case["separable"], false, "{name}");
            continue;
        };
        let number = |path: &str| case.pointer(path).and_then(Value::as_f64);
        let midpoint = || Some((number("/b_range/0")? + number("/b_range/1")?) / 2.0);
        for (found, expected) in [
            (found.w.x, number("/w/0")),
            (found.w.y, number("/w/1")),
            (found.b, number("/b").or_else(midpoint)),
            (found.margin, number("/margin")),
            (found.objective, number("/objective")),
        ] {
            let expected = expected.unwrap();
            let error = (found - expected).abs();
            assert!(error <= 1e-9 * expected.abs(), "{name}: {found} is not {expected}");
        }
        assert_eq!(Value::from(found.support), case["support"], "{name}");
    }
}

#[test]
fn two_points_lie_on_the_edges_of_the_band() {
    let diagonal = Data::of(&[(0.0, 0.0)], &[(2.0, 2.0)]).solved(None);
    assert_eq!((diagonal.w, diagonal.b, diagonal.support), (xy(0.5, 0.5), -1.0, vec![0, 1]));
    assert!((diagonal.margin - 2f64.sqrt()).abs() < 1e-15);
    let vertical = Data::of(&[(-1.0, 0.0)], &[(1.0, 0.0)]).solved(None);
    assert_eq!((vertical.w, vertical.b, vertical.margin), (xy(1.0, 0.0), 0.0, 1.0));
}

#[test]
fn a_point_on_the_margin_may_have_no_multiplier() {
    let found = Data::of(&[(-1.0, 0.0)], &[(1.0, 1.0), (1.0, 0.0)]).solved(None);
    assert_eq!((found.support, found.multipliers), (vec![0, 1, 2], vec![0.5, 0.0, 0.5]));
}

#[test]
fn exclusive_or_has_no_line() {
    let xor = Data::of(&[(0.0, 0.0), (1.0, 1.0)], &[(0.0, 1.0), (1.0, 0.0)]);
    assert_eq!(xor.certified(None), Fit::Inseparable { witness: xy(0.5, 0.5) });
    let soft = xor.solved(Some(1.0));
    assert_eq!((soft.w, soft.b, soft.objective), (xy(0.0, 0.0), 0.0, 4.0));
    assert_eq!(soft.margin, f64::INFINITY);
}

#[test]
fn the_rounding_of_typed_decimals_makes_no_line() {
    for scale in [1.0, 1e6 / 3.0] {
        let mut touching = Data::of(&[(0.1, 0.7), (0.3, 0.1)], &[(0.2, 0.4)]);
        touching.points.iter_mut().for_each(|point| *point = *point * scale);
        assert!(matches!(touching.certified(None), Fit::Inseparable { .. }));
        let soft = touching.solved(Some(1e6));
        assert_eq!((soft.w, soft.b), (xy(0.0, 0.0), -1.0));
    }
}

#[test]
fn the_hard_margin_is_no_large_c() {
    let narrow = Data::of(&[(0.0, 0.0), (1.0, -1.0)], &[(-1.0, 1e-12), (1.0, 1e-12)]);
    assert_eq!(narrow.solved(None).w, xy(0.0, 2e12));
}

#[test]
fn a_distant_point_changes_nothing() {
    let data = Data::of(&[(-1.0, 0.0)], &[(1e20, 1e19), (1.0, 0.0)]);
    for c in [None, Some(1.0)] {
        assert_eq!(data.solved(c).w, xy(1.0, 0.0));
    }
}

#[test]
fn solves_the_largest_set_allowed() {
    let spiral = |index: usize| {
        let (sine, cosine) = (index as f64).sin_cos();
        let radius = (index as f64 / svm::MAX_POINTS as f64).sqrt();
        xy(radius * cosine + (index % 2) as f64, radius * sine)
    };
    let data = Data {
        points: (0..svm::MAX_POINTS).map(spiral).collect(),
        is_positive: (0..svm::MAX_POINTS).map(|index| index % 2 == 1).collect(),
    };
    assert!(matches!(data.certified(None), Fit::Inseparable { .. }));
    assert!(data.solved(Some(1e6)).w.unit().x > 0.999);
}

#[test]
fn refusals_name_their_cause() {
    let (pair, labels) = ([xy(0.0, 0.0), xy(1.0, 1.0)], [false, true]);
    let too_many = vec![pair[0]; svm::MAX_POINTS + 1];
    for (result, cause) in [
        (svm::fit(&[], &[], None), "needs two classes"),
        (svm::fit(&pair, &[true, true], Some(1.0)), "needs two classes"),
        (svm::fit(&pair, &[true], None), "one label"),
        (svm::fit(&[pair[0], xy(f64::NAN, 0.0)], &labels, None), "Point 2"),
        (svm::fit(&[pair[0], xy(1e200, 0.0)], &labels, None), "10⁵⁰"),
        (svm::fit(&[pair[0], xy(1e-200, 0.0)], &labels, None), "10⁻⁵⁰"),
        (svm::fit(&pair, &labels, Some(0.0)), "0.0001"),
        (svm::fit(&pair, &labels, Some(2e6)), "1,000,000"),
        (svm::fit(&pair, &labels, Some(f64::NAN)), "C must be"),
        (svm::fit(&too_many, &vec![true; too_many.len()], None), "200,000"),
    ] {
        let message = result.unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

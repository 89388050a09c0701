use super::{assert_agree, assert_close, plain_mean};
use data::{generate, table};
use math::geometry::{Xy, xy};
use models::regression::{self, LogisticFit, Model, fit_logistic};
use serde_json::Value;

fn classes(negative: &[f64], positive: &[f64]) -> Vec<Xy> {
    negative.iter().map(|&x| xy(x, 0.0)).chain(positive.iter().map(|&x| xy(x, 1.0))).collect()
}

fn blobs(count: usize, noise: f64, place: fn(Xy) -> f64) -> Vec<Xy> {
    let (points, labels) = generate::blobs(count, noise, 9);
    points.into_iter().zip(labels).map(|(at, label)| xy(place(at), label)).collect()
}

#[track_caller]
fn minimum(points: &[Xy]) -> [f64; 3] {
    match fit_logistic(points) {
        Ok(LogisticFit::Minimum { w, b, loss }) => [w, b, loss],
        other => panic!("{other:?}"),
    }
}

#[test]
fn fits_agree_with_scikit_learn() {
    let file: Value = serde_json::from_str(include_str!("../../cases/logistic.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let text = match case["sample"].as_str() {
            Some("iris") => include_str!("../../../www/samples/iris.csv"),
            _ => include_str!("../../../www/samples/penguins.csv"),
        };
        let table = table::read(text).unwrap();
        let [x, labels] = ["x", "labels"]
            .map(|key| table.columns.iter().position(|it| case[key] == *it.name).unwrap());
        let all = table.columns[labels].classes().unwrap();
        let pair = [0, 1].map(|at| all.iter().find(|it| case["classes"][at] == it.label).unwrap());
        let points = table.labelled_rows(&[x], labels, pair).points();
        assert_eq!(case["rows"], points.len());
        let found = minimum(&points);
        for (found, key) in found.into_iter().zip(["w", "b", "loss"]) {
            assert_close(found, case[key].as_f64().unwrap(), 1e-8);
        }
        let loss = regression::objective(&Model::Logistic, &points).unwrap();
        assert_close(loss.value(&found[..2]), found[2], 1e-12);
        assert!(loss.is_convex_by_rules() && loss.is_total() && !loss.has_kinks());
    }
}

#[test]
fn separable_classes_have_no_minimiser() {
    let separable = |boundary, rises, infimum| LogisticFit::Separable { boundary, rises, infimum };
    assert_eq!(fit_logistic(&classes(&[0.0, 1.0], &[3.0])), Ok(separable(2.0, true, 0.0)));
    assert_eq!(fit_logistic(&classes(&[3.0], &[0.0, 1.0])), Ok(separable(2.0, false, 0.0)));
    let touching = classes(&[0.0, 1.0], &[1.0, 2.0]);
    assert_eq!(fit_logistic(&touching), Ok(separable(1.0, true, 2f64.ln() / 2.0)));
}

#[test]
fn data_without_a_fit_are_explained() {
    for (points, cause) in [
        (classes(&[], &[]), "no points"),
        (classes(&[1.0, 2.0], &[]), "two classes"),
        (classes(&[1.0], &[1.0]), "same x"),
        (vec![xy(0.0, 1.0), xy(1.0, 2.0)], "point 2"),
    ] {
        assert!(fit_logistic(&points).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn the_fit_follows_a_change_of_units() {
    let fit = |place: fn(f64) -> f64| {
        minimum(&classes(&[0.0, 1.0, 3.0].map(place), &[2.0, 4.0, 7.0].map(place)))
    };
    let [w, _, loss] = fit(|x| x);
    for (moved, factor) in
        [(fit(|x| x + 1e9), 1.0), (fit(|x| x * 1e-100), 1e100), (fit(|x| x * 1e200), 1e-200)]
    {
        assert_close(moved[0], w * factor, 1e-12);
        assert_close(moved[2], loss, 1e-12);
    }
}

#[test]
fn a_sliver_of_overlap_or_a_far_point_still_has_a_minimum() {
    for points in [
        classes(&[0.0, 1.0 + 1e-9], &[1.0, 2.0]),
        classes(&[0.0, 1.0, 3.0], &[2.0, 4.0, 1e12]),
        classes(&[1.0], &[0.0, 3.0]),
        blobs(50_000, 0.3, |at| at.x),
    ] {
        let [w, b, least] = minimum(&points);
        let loss = regression::objective(&Model::Logistic, &points).unwrap();
        for [dw, db] in [[1e-4, 0.0], [-1e-4, 0.0], [0.0, 1e-4], [0.0, -1e-4]] {
            assert!(loss.value(&[w + dw, b + db]) > least);
        }
    }
}

#[test]
fn a_large_table_loses_nothing_to_its_digest() {
    for points in [
        blobs(6000, 1.0, |at| at.x + at.y / 997.0 - 2.0),
        blobs(3000, 0.1, |at| at.x + at.y / 997.0 - 2.0),
        blobs(3000, 1.0, |at| (3.0 * at.x).exp()),
        blobs(3000, 1.0, |at| at.x.round() + at.y * 1e-11),
    ] {
        let digested = regression::objective(&Model::Logistic, &points).unwrap();
        let whole = plain_mean("softplus(-y*(w*x + b))", ["w", "b"], &points);
        assert!(digested.cost() < whole.cost() / 20);
        for w in [0.0, 1e-6, -0.3, 1.0, 4.0, -25.0, 300.0, 1e7] {
            for b in [0.0, -2.0, 90.0, -w] {
                assert_agree(&digested, &whole, &[w, b]);
                assert_close(digested.value(&[w, b]), whole.value(&[w, b]), 1e-12);
            }
        }
    }
}

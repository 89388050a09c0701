//! Problems whose answers are stored or have a closed form, and those that are refused.

use super::*;
use kernel::{Obstacle, Solver};
use serde_json::{Value, from_value};

fn on_a_line(xs: &[f64], is_positive: &[bool]) -> Examples {
    Examples::new(xs, 1, is_positive).unwrap()
}

fn is_inseparable(data: &Examples, kernel: Kernel) -> bool {
    matches!(kernel::fit(data, kernel, None).unwrap(), Outcome::Inseparable)
}

#[test]
fn matches_the_reference_cases() {
    let file: Value = serde_json::from_str(include_str!("../../cases/kernels.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let rows = |name: &str| from_value::<Vec<Vec<f64>>>(case[name].clone()).unwrap();
        let list = |name: &str| from_value::<Vec<f64>>(case[name].clone()).unwrap();
        let setting = |name: &str| case["kernel"][name].as_f64().unwrap();
        let kernel = match case["kernel"]["name"].as_str().unwrap() {
            "linear" => Kernel::Linear,
            "rbf" => Kernel::Rbf { gamma: setting("gamma") },
            _ => polynomial(setting("degree") as u32, setting("gamma"), setting("offset")),
        };
        let is_positive: Vec<bool> = list("labels").iter().map(|&label| label > 0.0).collect();
        let model = solved(&examples(&rows("points"), &is_positive), kernel, case["c"].as_f64());
        certify(&model);
        assert_near(model.primal / case["objective"].as_f64().unwrap(), 1.0, 1e-6);
        let largest = list("scores").iter().fold(0.0, |most: f64, score| most.max(score.abs()));
        for (at, score) in rows("at").iter().zip(list("scores")) {
            assert_near(model.score(at), score, 1e-3 * largest);
        }
    }
}

#[test]
fn xor_has_multipliers_of_an_eighth_and_the_score_is_a_product() {
    let corners = [1.0, 1.0, -1.0, -1.0, 1.0, -1.0, -1.0, 1.0];
    let data = Examples::new(&corners, 2, &[true, true, false, false]).unwrap();
    let model = solved(&data, polynomial(2, 1.0, 1.0), None);
    model.multipliers.iter().for_each(|&a| assert_near(a, 0.125, 1e-12));
    assert_near(model.score(&[3.0, -0.5]), -1.5, 1e-12);
}

#[test]
fn two_points_under_a_gaussian_of_any_width() {
    for power in -40..=40 {
        let gamma = 10f64.powi(power);
        let model = solved(&on_a_line(&[0.0, 1.0], &[false, true]), Kernel::Rbf { gamma }, None);
        assert_near(model.multipliers[0] * -(-gamma).exp_m1(), 1.0, 1e-12);
        assert_near(model.score(&[0.5]), 0.0, 1e-12);
    }
}

#[test]
fn the_gaussian_is_right_to_its_last_digits() {
    let data = on_a_line(&[0.0, 1e9], &[true, false]);
    let model = Model::of(&data, Kernel::Rbf { gamma: 1.0 }, None, &[1.0, 1.0]).unwrap();
    for step in 0..7000 {
        let x = f64::from(step) / 1000.0;
        assert_near(model.score(&[x]), (-x * x).exp(), 2.0 * f64::EPSILON);
    }
}

#[test]
fn under_a_very_narrow_gaussian_each_point_stands_alone() {
    // The Gram matrix is the identity, so with equal classes each aᵢ is 1, or C if that is less.
    for (c, a) in [(None, 1.0), (Some(0.25), 0.25)] {
        let model = solved(&clouds(1, 600, 2, 0.0), Kernel::Rbf { gamma: 1e300 }, c);
        assert_near(model.primal, 600.0 * (a - a * a / 2.0), 1e-6);
    }
}

#[test]
fn a_very_wide_gaussian_is_the_linear_kernel() {
    // K = 1 − γ‖x‖² − γ‖z‖² + 2γx·z, but for terms in γ².
    let (data, gamma) = (clouds(2, 80, 3, 9.0), 1e-14);
    let linear = solved(&data, Kernel::Linear, None);
    assert_near(
        solved(&data, Kernel::Rbf { gamma }, None).primal * 2.0 * gamma / linear.primal,
        1.0,
        1e-9,
    );
}

#[test]
fn doubling_each_point_is_doubling_c() {
    let data = clouds(3, 150, 2, 1.0);
    let rows: Vec<_> = (0..300).map(|index| data.row(index % 150).to_vec()).collect();
    let doubled = examples(&rows, &data.is_positive().repeat(2));
    for kernel in [Kernel::Linear, polynomial(3, 0.5, 1.0), Kernel::Rbf { gamma: 2.0 }] {
        let once = solved(&data, kernel, Some(200.0)).primal;
        assert_near(solved(&doubled, kernel, Some(100.0)).primal / once, 1.0, 1e-8);
    }
}

#[test]
fn a_point_in_both_classes_costs_2c_and_rules_out_a_hard_margin() {
    let data = on_a_line(&[0.0, -0.0], &[true, false]);
    for kernel in [Kernel::Linear, polynomial(3, 1.0, 0.0), Kernel::Rbf { gamma: 2.0 }] {
        assert_near(solved(&data, kernel, Some(1e6)).primal, 2e6, 1e-6);
        assert!(is_inseparable(&data, kernel));
    }
}

#[test]
fn a_polynomial_separates_as_many_changes_of_class_as_its_degree() {
    for changes in 1..=8 {
        let xs: Vec<f64> = (0..=changes).map(f64::from).collect();
        let data = on_a_line(&xs, &Vec::from_iter((0..=changes).map(|index| index % 2 == 0)));
        let centred = mapped(&data, |_, x| x / f64::from(changes) - 0.5);
        certify(&solved(&centred, polynomial(changes, 4.0, 1.0), None));
        for data in [centred, mapped(&data, |_, x| x + 2000.0), mapped(&data, |_, x| x * 1e-6)] {
            for degree in 1..=9 {
                let kernel = polynomial(degree, 1.0, 1.0);
                assert_eq!(is_inseparable(&data, kernel), degree < changes, "{degree}, {changes}");
            }
        }
    }
}

#[test]
fn a_margin_too_thin_to_find_is_not_called_impossible() {
    let Ok(Outcome::Unfinished(model, Obstacle::Rounding)) =
        kernel::fit(&clouds(4, 200, 2, 0.0), Kernel::Rbf { gamma: 0.01 }, None)
    else {
        panic!("a wide Gaussian separates noise, but only with multipliers far beyond 10¹⁶");
    };
    assert!(model.gap > 1e-6 * model.dual && model.margins.iter().all(|margin| margin.is_finite()));
    // Only the second feature separates these, and its units are tiny.
    let flat = mapped(&clouds(5, 60, 2, 12.0), |feature, x| x * [1e-9, 1e6][feature]);
    assert!(!is_inseparable(&flat, Kernel::Linear));
}

#[test]
fn features_far_from_the_origin_lose_nothing() {
    let data = mapped(&clouds(6, 100, 3, 1.0), |_, x| (x * 64.0).round() / 64.0);
    for kernel in [Kernel::Linear, Kernel::Rbf { gamma: 0.5 }] {
        let near = solved(&data, kernel, Some(10.0));
        let far = solved(&mapped(&data, |_, x| x + 1e12), kernel, Some(10.0));
        assert_near(far.primal / near.primal, 1.0, 1e-9);
        assert_near(far.score(&[1e12; 3]), near.score(&[0.0; 3]), 1e-7);
    }
}

#[test]
fn problems_larger_than_a_working_set_are_solved() {
    for (features, kernel, c) in [
        (2, Kernel::Rbf { gamma: 0.5 }, 1.0),
        (2, Kernel::Rbf { gamma: 5.0 }, 1e4),
        (20, Kernel::Rbf { gamma: 0.1 }, 10.0),
        (5, polynomial(3, 0.2, 1.0), 100.0),
        (64, Kernel::Linear, 1e3),
    ] {
        certify(&solved(&clouds(7, 900, features, 2.0), kernel, Some(c)));
    }
}

#[test]
fn slices_give_the_same_answer_and_a_warm_start_saves_work() {
    let (data, kernel, c) = (clouds(8, 300, 2, 2.0), Kernel::Rbf { gamma: 1.0 }, Some(100.0));
    let (whole, mut sliced) = (solved(&data, kernel, c), Solver::new(&data, kernel, c).unwrap());
    while sliced.advance(10_000).is_none() {
        let so_far = sliced.best_so_far();
        assert!(
            so_far.dual <= whole.primal * (1.0 + 1e-12)
                && whole.dual <= so_far.primal * (1.0 + 1e-12)
        );
    }
    assert_eq!(sliced.outcome().unwrap().model().unwrap().multipliers, whole.multipliers);
    let moved = mapped(&data, |_, x| if x == data.row(0)[0] { x + 0.1 } else { x });
    let mut warm = Solver::new(&moved, kernel, c).unwrap().starting_from(&whole.multipliers);
    certify(warm.advance(sliced.work() as usize / 2).unwrap().model().unwrap());
}

#[test]
fn the_grid_has_the_score_of_each_of_its_points() {
    let (xs, ys) = (Vec::from_iter((0..11).map(|x| f64::from(x) - 5.0)), [-3.0, 0.1, 2.0]);
    let rbf = |gamma| Kernel::Rbf { gamma };
    for (kernel, shift) in [
        (Kernel::Linear, 1e6),
        (polynomial(5, 0.3, 1.0), 1.0),
        (polynomial(2, 1e-3, 0.0), 2e3),
        (rbf(1e-6), 0.0),
        (rbf(30.0), 1e6),
    ] {
        let model = solved(&mapped(&clouds(9, 60, 2, 2.0), |_, x| x + shift), kernel, Some(10.0));
        let [xs, ys] = [&xs[..], &ys].map(|axis| Vec::from_iter(axis.iter().map(|x| x + shift)));
        let grid = model.score_grid(&xs, &ys);
        assert_eq!(grid.len(), 33);
        for (index, score) in grid.into_iter().enumerate() {
            assert_near(
                score,
                model.score(&[xs[index % 11], ys[index / 11]]),
                1e-8 * (1.0 + score.abs()),
            );
        }
    }
}

#[test]
fn refusals_name_their_cause() {
    let data = clouds(10, 10, 2, 1.0);
    let fit = |data: &Examples, kernel, c| kernel::fit(data, kernel, Some(c)).unwrap_err();
    let new = |values: &[f64], features, labels: &[bool]| {
        Examples::new(values, features, labels).unwrap_err()
    };
    for (message, cause) in [
        (new(&[0.0; 20_001], 1, &[]), "20,000 rows"),
        (new(&[0.0; 130], 65, &[true, false]), "64 features"),
        (new(&[], 0, &[]), "from 1 to 64"),
        (new(&[], 3, &[]), "no points"),
        (new(&[0.0, 1.0], 1, &[true, true]), "same class"),
        (new(&[0.0, 1.0], 1, &[true]), "one label"),
        (new(&[0.0, f64::NAN], 1, &[true, false]), "Point 2"),
        (fit(&data, Kernel::Linear, 0.0), "C must"),
        (fit(&data, Kernel::Rbf { gamma: 0.0 }, 1.0), "gamma"),
        (fit(&data, Kernel::Rbf { gamma: f64::NAN }, 1.0), "gamma"),
        (fit(&data, polynomial(0, 1.0, 1.0), 1.0), "degree"),
        (fit(&data, polynomial(2, 1.0, -1.0), 1.0), "offset"),
        (fit(&mapped(&data, |_, x| x * 1e20), polynomial(20, 1.0, 1.0), 1.0), "overflows"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
}

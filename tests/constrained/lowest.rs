//! Reference cases, and hard ones that are worked by hand.

use super::{assert_near, lowest_within, problem};
use analysis::constrained::{Missing, Standing};
use math::geometry::{Range, xy};
use serde_json::{Value, from_value};

#[test]
fn the_reference_cases_pass() {
    let file: Value = serde_json::from_str(include_str!("../cases/constraints.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let constraints: Vec<String> = from_value(case["constraints"].clone()).unwrap();
        let window: Vec<[f64; 2]> = from_value(case["window"].clone()).unwrap();
        let window = Vec::from_iter(window.iter().map(|it| Range::new(it[0], it[1]).unwrap()));
        let (objective, feasible) =
            problem(case["objective"].as_str().unwrap(), &constraints.join(";"));
        let (found, name) = (feasible.lowest(&objective, &window), case["name"].to_string());
        if case["feasible"] == false {
            assert_eq!(found, Err(Missing::NothingFeasible));
            continue;
        }
        let (found, list) =
            (found.unwrap(), |key: &str| from_value::<Vec<f64>>(case[key].clone()).unwrap());
        assert_near(&[found.at.x, found.at.y], &list("at"), 1e-10, &name);
        assert_near(&[found.value], &[case["value"].as_f64().unwrap()], 1e-10, &name);
        assert_near(found.multipliers().unwrap(), &list("multipliers"), 1e-10, &name);
    }
}

#[test]
fn kinks_specks_and_thin_sets_have_their_points_and_multipliers() {
    let (root, e) = (4.25f64.sqrt(), std::f64::consts::E);
    let cases: [(&str, &str, [f64; 2], &[f64]); 23] = [
        ("1e8 x + y", "x >= 0; y >= 1", [0.0, 1.0], &[1e8, 1.0]),
        ("x + 2y", "|x| + |y| <= 0.01", [0.0, -0.01], &[2.0]),
        (
            "0.0001/x + 1/y",
            "x + y <= 1; x, y >= 0",
            [1.0 / 101.0, 100.0 / 101.0],
            &[1.0201, 0.0, 0.0],
        ),
        // The best can is as tall as it is wide.
        ("x^2 + x y", "x^2 y = 0.000054; x, y >= 0", [0.03, 0.06], &[-1.0 / 0.03, 0.0, 0.0]),
        ("(x-2)^2 + (y-0.5)^2", "|x| + |y| <= 1", [1.0, 0.0], &[2.0]),
        ("(x-2)^2 + (y-1.5)^2", "|x| + |y| <= 1", [0.75, 0.25], &[2.5]),
        ("(x-2)^2 + (y-0.5)^2", "x^2 + y^2 <= 1", [2.0 / root, 0.5 / root], &[root - 1.0]),
        ("(x-2)^2 + (y-3)^2", "max(|x|, |y|) <= 1", [1.0, 1.0], &[6.0]),
        ("3x + 4y", "hypot(x, y) <= 1", [-0.6, -0.8], &[5.0]),
        ("|x| + 2|y|", "x + y >= 1", [1.0, 0.0], &[1.0]),
        ("|x - 1| + |y - 2|", "x + y <= 4", [1.0, 2.0], &[0.0]),
        ("max(x, y)", "x + 2y = 3", [1.0, 1.0], &[-1.0 / 3.0]),
        ("sqrt((x-1)^2 + (x-1)y + y^2)", "y <= 1", [1.0, 0.0], &[0.0]),
        ("x", "(x-1)^2 + (y-2)^2 <= 1e-8", [0.9999, 2.0], &[5000.0]),
        ("x + y", "x >= 1; y >= 1; x + y <= 2.00001", [1.0, 1.0], &[1.0, 1.0, 0.0]),
        ("x^2 + y^2", "x + y = 2; x - y = 1", [1.5, 0.5], &[-2.0, -1.0]),
        ("x ln(x) + y ln(y)", "x + y = 1", [0.5, 0.5], &[2f64.ln() - 1.0]),
        ("-ln(x) - 2ln(y)", "x + y <= 3", [1.0, 2.0], &[1.0]),
        ("y - e x", "y >= exp(x)", [1.0, e], &[1.0]),
        ("x + 4y", "x y >= 1; x >= 0", [2.0, 0.5], &[2.0, 0.0]),
        ("(x - 3)^2", "0 <= x <= 1", [1.0, 0.0], &[0.0, 4.0]),
        ("(w^2 - 1)^2", "w = 0", [0.0, 0.0], &[0.0]),
        ("1e-12 (x^2 + y^2)", "1e-9 (x + y) >= 2e-9", [1.0, 1.0], &[2e-3]),
    ];
    for (objective, constraints, at, multipliers) in cases {
        let found = lowest_within(5.0, objective, constraints).expect(constraints);
        assert_near(&[found.at.x, found.at.y], &at, 1e-9, objective);
        assert_near(found.multipliers().expect(objective), multipliers, 1e-7, objective);
        assert!(!found.is_tied, "{objective}");
    }
}

#[test]
fn a_point_with_no_multiplier_is_found_and_said_to_have_none() {
    for (objective, constraints, at) in [
        ("x", "x^2 <= 0", [0.0, 0.0]),
        ("x", "x^2 - 2x + 1 <= 0", [1.0, 0.0]),
        ("x + y", "x^2 + y^2 <= 0", [0.0, 0.0]),
        ("-x", "y <= (1 - x)^3; y >= 0", [1.0, 0.0]),
        ("x", "y^2 = x^3", [0.0, 0.0]),
        ("y", "(x-1)^2 + y^2 <= 1; (x+1)^2 + y^2 <= 1", [0.0, 0.0]),
        ("x", "(x-3)^2 + (y-4)^2 <= 16; x^2 + y^2 <= 1", [0.6, 0.8]),
        ("x^2 + y^2", "(x + y - 1)^2 = 0", [0.5, 0.5]),
        ("x^2 + 2y^2", "x^2 + 2x y + y^2 - 6x - 6y + 9 <= 0", [2.0, 1.0]),
        ("sqrt(x) + y^2", "x >= 0", [0.0, 0.0]),
    ] {
        let found = lowest_within(5.0, objective, constraints).expect(constraints);
        assert_near(&[found.at.x, found.at.y], &at, 1e-6, constraints);
        assert_eq!(found.standing, Standing::NoMultiplier, "{constraints}: {found:?}");
    }
}

#[test]
fn only_a_convex_problem_is_claimed_beyond_the_window() {
    for (objective, constraints, standing, is_tied) in [
        ("x^2 + y^2", "x + y >= 2", Standing::Global, false),
        ("x + y", "x + y >= 2", Standing::Global, true),
        ("x + y", "x^2 + y^2 <= 2", Standing::Global, false),
        ("x + y", "x^2 + y^2 = 2", Standing::InWindow, false),
        ("1e8 x + y", "x >= 0", Standing::AtWindowEdge, false),
        ("x^2 + y^2", "x^2 + y^2 >= 1", Standing::InWindow, true),
        ("x y", "x^2 + y^2 <= 1", Standing::InWindow, true),
        ("x", "y >= x^2 / 100; y <= 1", Standing::AtWindowEdge, true),
        ("(x - 9)^2 + y^2", "y >= 1", Standing::AtWindowEdge, false),
    ] {
        let found = lowest_within(5.0, objective, constraints).unwrap();
        assert_eq!(
            (found.standing, found.is_tied),
            (standing, is_tied),
            "{objective}: {constraints}"
        );
    }
    let (objective, feasible) = problem("(x - 900)^2 + y^2", "y >= 70");
    let far = feasible.lowest_around(&objective, &[Range::around(0.0, 5.0); 2]).unwrap();
    assert_eq!((far.at, far.standing), (xy(900.0, 70.0), Standing::Global));
}

#[test]
fn a_problem_with_no_lowest_point_says_why() {
    for (objective, constraints, words) in [
        ("x^2 + y^2", "x >= 0; x + y >= 3; y <= 9; x^2 + y^2 <= 1", "constraints 2 and 4 together"),
        ("x", "x^2 <= -1e-9", "meets the constraint,"),
        ("x + y", "x + y >= 1; x + y <= 0.999999", "constraints 1 and 2"),
        ("x^2 + y^2", "x + y >= 40", "lies at (20, 20)"),
        ("ln(x) - 100x", "0 <= x <= 1", "falling towards 0,"),
        ("1/x + y^2", "x^2 + y^2 <= 1", "keeps falling"),
        ("-1/(x^2 + y^2)", "x <= 1", "falling towards (0, 0)"),
        ("sqrt(x) + y", "x <= -1", "no finite value"),
        ("x", "ln(x) <= 1", "falling towards 0,"),
        ("x", "1/x >= 1", "falling towards 0,"),
        ("x^2", "1/x <= 1", "falling towards 0,"),
        ("(x+1)^2 + y^2", "y >= ln(x)", "falling towards (0, 0)"),
        ("tan(x)", "1 <= x <= 2", "falling towards 1.571"),
        ("1/sin(x)", "1 <= x <= 4", "falling towards 3.142"),
        ("1/(x^2 - 2)", "0 <= x <= 3", "falling towards 1.414"),
        ("ln(x y)", "x + y = 2", "keeps falling"),
        ("-x ln(x) - y ln(y)", "x + y = 1; x, y >= 0", "keeps falling"),
    ] {
        let (objective, feasible) = problem(objective, constraints);
        let window = vec![Range::around(0.0, 5.0); objective.dimension()];
        let missing = feasible.lowest(&objective, &window).expect_err(constraints);
        let said = missing.explanation(&feasible, &objective, &window);
        assert!(said.contains(words), "{constraints}: {said}");
    }
}

#[test]
fn the_answer_does_not_depend_on_units() {
    for (across, up) in [(1e6, 1e6), (1e-7, 1e-7), (1e4, 1e-3)] {
        let (x, y) = (format!("(x/{across:e})"), format!("(y/{up:e})"));
        let (objective, feasible) =
            problem(&format!("({x}-0.3)^2 + 2({y}-0.1)^2"), &format!("{x}^2 + {y}^2 >= 1"));
        let window = [across, up].map(|unit| Range::around(0.0, 5.0 * unit));
        let found = feasible.lowest(&objective, &window).unwrap();
        let scaled = [found.at.x / across, found.at.y / up, found.multipliers().unwrap()[0]];
        assert_near(&scaled, &[0.988160766931, 0.153421962894, 0.69640567604], 1e-8, &x);
    }
}

#[test]
fn a_fall_that_never_ends_is_not_taken_for_a_minimum() {
    for (objective, constraints) in
        [("exp(-x)", "x >= 0"), ("exp(-x) + y^2", "y >= 1"), ("y", "y >= exp(x)")]
    {
        let (objective, feasible) = problem(objective, constraints);
        for reach in [5.0, 60.0, 2000.0] {
            let found = feasible.lowest_for_view(
                &objective,
                &vec![Range::around(0.0, reach); objective.dimension()],
            );
            assert!(
                !found.as_ref().is_ok_and(|it| it.standing == Standing::Global),
                "{objective:?} within {reach}: {found:?}"
            );
        }
    }
}

#[test]
fn a_small_set_in_a_wide_window_is_searched_closely_and_printed_in_full() {
    let found = lowest_within(200.0, "x + y", "x^4 + y^4 <= 1").unwrap();
    assert_near(&[found.value], &[-(2f64.powf(0.75))], 1e-10, "quartic ball");
    let (objective, feasible) = problem("(x - 1e6)^2 + (y - 1e6)^2", "x + y <= 1999999");
    let claim =
        feasible.lowest(&objective, &[Range::around(1e6, 10.0); 2]).unwrap().claim(&objective);
    assert!(claim.contains("(999999.5, 999999.5)"), "{claim}");
    assert!(
        problem("x", "ln(x) <= 1")
            .1
            .nearest(xy(-0.5, 0.0))
            .is_some_and(|at| at.x > 0.0 && at.x < 1e-9)
    );
}

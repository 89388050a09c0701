//! Projected runs against closed forms, and their verdicts against runs that go on far longer.

use super::{assert_near, problem};
use analysis::constrained::{Projected, verdict};
use analysis::verdict::{Outcome, Verdict};
use math::geometry::{Point, Xy, xy};
use optim::{Method, Rate, Rule, Run, Runner};
use std::rc::Rc;

fn descend(
    [objective, constraints, rule]: [&str; 3],
    start: &[f64],
    rate: f64,
    steps: usize,
) -> (Run, Verdict) {
    let (objective, feasible) = problem(objective, constraints);
    let loss = Rc::new(Projected::new(objective, feasible.into()));
    let method = Method {
        rule: Rule::named(rule).unwrap(),
        steps,
        ..Method::plain(Rate::new(rate).unwrap())
    };
    let run = Runner::new(loss.clone(), Point::new(start), &method, None).finish();
    let verdict = verdict(&loss, &method, &run, false);
    (run, verdict)
}

#[test]
fn each_step_ends_at_the_textbook_projection() {
    type Projection = fn(Xy) -> Xy;
    let soft_threshold = |at: Xy| {
        let (large, small) = (at.x.abs().max(at.y.abs()), at.x.abs().min(at.y.abs()));
        let cut = (large - 1.0).max((large + small - 1.0) / 2.0).max(0.0);
        xy(at.x - at.x.clamp(-cut, cut), at.y - at.y.clamp(-cut, cut))
    };
    let sets: [(&str, Projection); 5] = [
        ("0 <= x <= 1; 0 <= y <= 1", |at| xy(at.x.clamp(0.0, 1.0), at.y.clamp(0.0, 1.0))),
        ("x^2 + y^2 <= 1", |at| at * (1.0 / at.length().max(1.0))),
        ("x^2 + y^2 = 4", |at| at.unit() * 2.0),
        ("x^2 + y^2 >= 9", |at| at.unit() * at.length().max(3.0)),
        ("|x| + |y| <= 1", soft_threshold),
    ];
    for (constraints, project) in sets {
        for (start, rate) in
            [([-3.0, 2.0], 0.1), ([0.1, -0.2], 0.45), ([4e7, -1e7], 0.2), ([1.0, 5.0], 0.3)]
        {
            let run = descend(["(x-2)^2 + 2(y-0.5)^2", constraints, "gd"], &start, rate, 25).0;
            let mut at = Xy::of(&start);
            assert_eq!(run.iterates.len(), 26);
            for iterate in &run.iterates {
                assert_near(iterate, &[at.x, at.y], 1e-9, &format!("{constraints} from {start:?}"));
                at = project(at - xy(2.0 * (at.x - 2.0), 4.0 * (at.y - 0.5)) * rate);
            }
        }
    }
}

#[test]
fn the_verdict_rests_on_the_kkt_conditions() {
    type Case = ([&'static str; 3], &'static [f64], f64, &'static str, &'static str);
    let cases: [Case; 20] = [
        (["exp(x) + y^2", "y >= 1", "gd"], &[4.0, 2.0], 0.9, "unknown", "unknown"),
        (
            ["(x-3y)^2 - 0.001(3x+y)^2", "x <= 1", "gd"],
            &[0.0, 0.0],
            0.01,
            "converges",
            "no minimum",
        ),
        (
            ["(y-x^2)(y-2x^2)", "x <= 1", "gd"],
            &[0.0, 0.0],
            0.01,
            "converges",
            "(0, 0), where the KKT conditions hold.$",
        ),
        (
            ["-x^2", "-1 <= x <= 1", "gd"],
            &[1e-14],
            0.1,
            "converges",
            "to 1, where the KKT conditions hold. No feasible",
        ),
        (
            ["x + y", "x^2 + y^2 = 2", "gd"],
            &[1.0, 0.0],
            0.2,
            "converges",
            "No feasible point close by is lower",
        ),
        (
            ["x^2 + y^2", "x + y >= 2", "gd"],
            &[3.0, 0.0],
            0.1,
            "converges",
            "(1, 1), a lowest feasible",
        ),
        (
            ["x^2 + y^2", "x + y >= 2", "gd"],
            &[3.0, 0.0],
            1e-7,
            "converges",
            "its KKT residual is 6.",
        ),
        (
            ["x^2 + y^2", "x + y >= 2", "momentum"],
            &[3.0, 0.0],
            0.1,
            "converges",
            "(1, 1), a lowest feasible",
        ),
        (["x^2 + y^2", "x + y >= 2", "gd"], &[3.0, 0.0], 1.1, "diverges", "steps grow"),
        (["x^2 + y^2", "x + y >= 2", "gd"], &[3.0, 0.0], 1.0, "oscillates", "2 feasible points"),
        (["x^2", "-1 <= x <= 2", "gd"], &[1.0], 3.0, "oscillates", "2 feasible points"),
        (
            ["x + y", "x^2 + y^2 = 2", "gd"],
            &[1.0, 0.0],
            0.2,
            "converges",
            "(−1, −1), where the KKT",
        ),
        (["x", "x^2 + y^2 = 1", "gd"], &[1.0, 0.0], 0.2, "converges", "no minimum"),
        (["x + y", "x >= 0", "gd"], &[1.0, 0.0], 0.2, "diverges", "keeps falling"),
        (["x + y", "x >= 0; y >= -1e9", "gd"], &[1.0, 0.0], 0.2, "unknown", "residual is 1."),
        (
            ["x^2 + 9y^2", "x + y >= 2", "newton"],
            &[3.0, 0.0],
            1.0,
            "converges",
            "(1, 1), but the KKT conditions fail",
        ),
        (["x", "x^2 <= 0", "gd"], &[3.0], 0.1, "converges", "fail there, with a residual of 1."),
        (["x^4 + y", "y >= 0", "gd"], &[1.0, 1.0], 1e-20, "unknown", "unknown"),
        (["ln(x)", "x >= -1", "gd"], &[0.5], 1.0, "undefined", "step 1"),
        (["x", "x >= 1; x <= 0", "gd"], &[0.5], 1.0, "unknown", "No feasible point"),
    ];
    for (problem, start, rate, kind, words) in cases {
        let said = descend(problem, start, rate, 30).1;
        assert!(
            said.outcome.kind() == kind && (said.message.clone() + "$").contains(words),
            "{problem:?} at {rate}: {said:?}"
        );
    }
}

#[test]
fn no_verdict_is_contradicted_by_a_long_run() {
    let objectives =
        ["(x-2)^2 + 3(y-1)^2", "x + 2y", "(x^2-1)^2 + y^2 + x/3", "x y - x", "exp(x) + y^2 - y"];
    let sets = ["x + y <= 1", "|x| + |y| <= 1.5", "x^2 + y^2 = 2", "0 <= x <= 1; y >= -1"];
    let (mut known, mut all) = (0, 0);
    for (objective, constraints) in objectives.into_iter().flat_map(|it| sets.map(|set| (it, set)))
    {
        for (rule, rate) in
            [("gd", 0.05), ("gd", 0.3), ("gd", 0.9), ("momentum", 0.05), ("adam", 0.1)]
        {
            let run = |steps| descend([objective, constraints, rule], &[0.4, -1.3], rate, steps);
            let (said, long) = (run(30).1, run(8000).0.iterates);
            let (end, back) = (long[long.len() - 1], |steps: usize| long[long.len() - 1 - steps]);
            let is_right = match said.outcome {
                Outcome::Converges { at, .. } => {
                    (0..5).all(|steps| (back(steps) - at).norm() < 1e-6)
                }
                Outcome::Oscillates { period } => {
                    (back(period.unwrap()) - end).norm() < 1e-6 && (back(1) - end).norm() > 1e-7
                }
                Outcome::Diverges { .. } => long.len() <= 8000 || end.norm() > 100.0,
                _ => true,
            };
            assert!(
                is_right,
                "{objective}; {constraints}; {rule} {rate}: {said:?}, but it ends at {end:?}"
            );
            (known, all) = (known + usize::from(said.outcome != Outcome::Unknown), all + 1);
        }
    }
    assert!(4 * known > 3 * all, "{known} of {all}");
}

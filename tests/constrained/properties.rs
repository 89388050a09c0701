//! Random and degenerate problems: convex ones against Clarabel, and others against a fine grid.

use super::{assert_near, lowest_within, problem};
use analysis::constrained::{Missing, Standing};
use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, SolverStatus, SupportedConeT};
use math::geometry::{Xy, xy};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Copy, Debug)]
enum Set {
    /// n·x ≤ c, or = c.
    Half(Xy, f64),
    Line(Xy, f64),
    /// With a centre and a radius.
    Disc(Xy, f64),
    Diamond(Xy, f64),
}

impl Set {
    fn text(self) -> String {
        match self {
            Self::Half(n, c) => format!("({})x + ({})y <= {c}", n.x, n.y),
            Self::Line(n, c) => format!("({})x + ({})y = {c}", n.x, n.y),
            Self::Disc(at, r) => format!("(x - ({}))^2 + (y - ({}))^2 <= {r}^2", at.x, at.y),
            Self::Diamond(at, r) => format!("|x - ({})| + |y - ({})| <= {r}", at.x, at.y),
        }
    }

    /// Rows [a, b, c] of c − ax − by, and the cone that they lie in.
    fn cone(self) -> (Vec<[f64; 3]>, SupportedConeT<f64>) {
        use SupportedConeT::*;
        match self {
            Self::Half(n, c) => (vec![[n.x, n.y, c]], NonnegativeConeT(1)),
            Self::Line(n, c) => (vec![[n.x, n.y, c]], ZeroConeT(1)),
            Self::Disc(at, r) => {
                (vec![[0.0, 0.0, r], [1.0, 0.0, at.x], [0.0, 1.0, at.y]], SecondOrderConeT(3))
            }
            Self::Diamond(at, r) => {
                let sides = [xy(1.0, 1.0), xy(1.0, -1.0), xy(-1.0, 1.0), xy(-1.0, -1.0)];
                (sides.map(|n| [n.x, n.y, r + n.dot(at)]).into(), NonnegativeConeT(4))
            }
        }
    }
}

/// Small whole numbers make parallel edges, repeats, and three edges through a point.
fn numbers(is_whole: bool) -> BoxedStrategy<f64> {
    if is_whole { (-2..=2).prop_map(f64::from).boxed() } else { (-2.0..2.0).boxed() }
}

fn sets(is_whole: bool) -> impl Strategy<Value = Vec<Set>> {
    let set = (0..9, [(); 3].map(|()| numbers(is_whole))).prop_map(|(kind, [a, b, c])| {
        let normal = if a == 0.0 && b == 0.0 { xy(1.0, 0.0) } else { xy(a, b) };
        match kind {
            0 => Set::Line(normal, c),
            1 | 2 => Set::Disc(xy(a, b) * 0.5, c.abs() + 0.75),
            3 => Set::Diamond(xy(a, b), c.abs() + 1.0),
            _ => Set::Half(normal, c + 1.0),
        }
    });
    prop::collection::vec(set, 1..7)
}

/// Minimises ‖Mx‖²/2 + q·x. Gives the point, the value and the dual variables, or None if nothing is feasible.
fn clarabel(
    [a, b, c, d]: [f64; 4],
    q: Xy,
    sets: &[Set],
) -> Result<Option<(Xy, f64, Vec<f64>)>, SolverStatus> {
    let (rows, cones): (Vec<_>, Vec<_>) = sets.iter().map(|set| set.cone()).unzip();
    let rows = rows.concat();
    let squares = CscMatrix::from(&[[a * a + c * c, a * b + c * d], [0.0, b * b + d * d]]);
    let matrix = CscMatrix::from(&Vec::from_iter(rows.iter().map(|row| [row[0], row[1]])));
    let limits = Vec::from_iter(rows.iter().map(|row| row[2]));
    let settings = DefaultSettings {
        verbose: false,
        tol_gap_abs: 1e-10,
        tol_gap_rel: 1e-10,
        ..DefaultSettings::default()
    };
    let mut solver =
        DefaultSolver::new(&squares, &[q.x, q.y], &matrix, &limits, &cones, settings).unwrap();
    solver.solve();
    match solver.solution.status {
        SolverStatus::Solved | SolverStatus::AlmostSolved => {
            Ok(Some((Xy::of(&solver.solution.x), solver.solution.obj_val, solver.solution.z)))
        }
        SolverStatus::PrimalInfeasible => Ok(None),
        status => Err(status),
    }
}

fn text(sets: &[Set]) -> String {
    Vec::from_iter(sets.iter().map(|set| set.text())).join("; ")
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

fn convex_problems() -> impl Strategy<Value = (bool, [f64; 6], Vec<Set>)> {
    any::<bool>().prop_flat_map(|is_whole| {
        (Just(is_whole), [(); 6].map(|()| numbers(is_whole)), sets(is_whole))
    })
}

/// Functions of many dips, and sets of several pieces.
fn wavy() -> impl Strategy<Value = String> {
    (0..5, [(); 4].map(|()| numbers(false))).prop_map(|(kind, [a, b, c, d])| match kind {
        0 => format!("sin(({a})x + ({b})y) + cos(({c})x y / 2) + ({d})x/4"),
        1 => format!("({a})x^2 + ({b})x y + ({c})y^2 + ({d})y - 1"),
        2 => format!("(x^2 - 2)^2/4 + ({a})x y + ({b})y + ({c})x - 1"),
        3 => format!("min(|x - ({a})|, |y - ({b})|) + ({c})x/3 + ({d})y/3 - 0.5"),
        _ => format!("1 + ({c})/3 - hypot(x - ({a}), y - ({b}))"),
    })
}

fn grid(reach: f64) -> impl Iterator<Item = Xy> {
    let line = move |index: i32| reach * f64::from(index) / 150.0;
    (-150..=150).flat_map(move |row| (-150..=150).map(move |column| xy(line(column), line(row))))
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn a_convex_problem_has_clarabels_answer((is_whole, [a, b, c, d, p, q], sets) in convex_problems()) {
        let objective = format!("((({a})x + ({b})y)^2 + (({c})x + ({d})y)^2)/2 + ({p})x + ({q})y");
        let walls = [xy(1.0, 0.0), xy(-1.0, 0.0), xy(0.0, 1.0), xy(0.0, -1.0)].map(|n| Set::Half(n, 6.0));
        let expected = clarabel([a, b, c, d], xy(p, q), &[&sets[..], &walls].concat());
        prop_assume!(expected.is_ok());
        let (found, context) = (lowest_within(6.0, &objective, &text(&sets)), format!("{objective}; {}", text(&sets)));
        let Ok(Some((_, value, duals))) = expected else {
            prop_assert_eq!(found, Err(Missing::NothingFeasible), "{}", context);
            return Ok(());
        };
        let found = found.expect(&context);
        // Where a disc only touches another edge, Clarabel has half its digits.
        let tolerance = if found.standing == Standing::NoMultiplier { 2e-3 } else { 1e-6 };
        assert_near(&[found.value], &[value], tolerance, &context);
        let is_polygon = sets.iter().all(|set| !matches!(set, Set::Disc(..)));
        prop_assert!(found.standing != Standing::NoMultiplier || is_whole && !is_polygon, "{}", context);
        if let Some(multipliers) = found.multipliers().filter(|_| !is_whole) {
            let mut duals = duals.into_iter();
            let own = |set: &Set| {
                let duals = Vec::from_iter(duals.by_ref().take(set.cone().0.len()));
                if let Set::Disc(_, radius) = set { duals[0] / (2.0 * radius) } else { duals.iter().sum() }
            };
            assert_near(multipliers, &Vec::from_iter(sets.iter().map(own)), 2e-3, &context);
        }
    }

    #[test]
    fn a_projection_on_a_convex_set_is_clarabels((_, [x, y, far, ..], sets) in convex_problems()) {
        let from = xy(x, y) * 10f64.powf(far);
        let expected = clarabel([1.0, 0.0, 0.0, 1.0], from * -1.0, &sets);
        prop_assume!(expected.is_ok());
        let (found, context) = (problem("x y", &text(&sets)).1.nearest(from), format!("{from:?}; {}", text(&sets)));
        prop_assert_eq!(found.is_some(), matches!(expected, Ok(Some(_))), "{}", context);
        if let (Some(found), Ok(Some((at, ..)))) = (found, expected) {
            assert_near(&[found.x, found.y], &[at.x, at.y], 2e-3, &context);
            prop_assert!((found - from).length() <= (at - from).length() * (1.0 + 1e-7) + 2e-4, "{}", context);
        }
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn no_sample_beats_the_lowest_or_the_nearest_point(
        objective in wavy(), gs in prop::collection::vec(wavy(), 1..4), from in (-3.0..3.0, -3.0..3.0),
    ) {
        let constraints = gs.join(" <= 0; ") + " <= 0";
        let ((objective, feasible), from) = (problem(&objective, &constraints), xy(from.0, from.1));
        let context = format!("{}; {constraints}; {from:?}", objective.text());
        let worst = |at: Xy| feasible.constraints.iter().map(|it| it.g.value(&[at.x, at.y])).fold(f64::MIN, f64::max);
        let samples = Vec::from_iter(grid(4.0).filter(|&at| worst(at) <= 0.0));
        prop_assume!(!samples.is_empty());
        let found = lowest_within(4.0, objective.text(), &constraints).expect(&context);
        let least = samples.iter().map(|at| objective.value(&[at.x, at.y])).fold(f64::MAX, f64::min);
        prop_assert!(worst(found.at) < 1e-10 && found.value <= least + 1e-10, "{}: {:?}", context, found);
        prop_assert_ne!(found.standing, Standing::NoMultiplier, "{}: {:?}", context, found);
        let nearest = feasible.nearest(from).expect(&context);
        let distance = samples.iter().map(|&at| (at - from).length()).fold(f64::MAX, f64::min);
        prop_assert!(worst(nearest) < 1e-10 && (nearest - from).length() <= distance + 1e-10, "{}: {:?}", context, nearest);
    }
}

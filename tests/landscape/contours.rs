//! Contour lines against closed forms, and on objectives that break other tools.

use analysis::landscape::contours::{self, Contour};
use analysis::landscape::grid::Grid;
use analysis::landscape::levels;
use formula::Objective;
use math::geometry::{Range, Xy};

/// On a square about the origin. With no `given` levels, they are chosen as a figure would.
fn trace(formula: &str, reach: f64, given: &[f64]) -> Vec<Contour> {
    let objective = Objective::parse(formula, Some(&["x".into(), "y".into()])).unwrap();
    let grid = Grid::sample(&objective, [Range::around(0.0, reach); 2], [200, 160]);
    let levels =
        if given.is_empty() { levels::choose(&objective, &grid, 14) } else { given.into() };
    contours::trace(&objective, &grid, &levels).unwrap()
}

fn points(contour: &Contour) -> impl Iterator<Item = Xy> {
    contour.lines.iter().flatten().copied()
}

#[test]
fn an_ellipse_is_one_closed_line_with_the_right_area() {
    for contour in trace("x^2 + 4y^2", 3.0, &[4.0, 1.0, 8.0]) {
        let [line] = &contour.lines[..] else { panic!("{} lines", contour.lines.len()) };
        assert_eq!(line.first(), line.last());
        let twice_area: f64 = line.windows(2).map(|it| it[0].perpendicular().dot(it[1])).sum();
        let ratio = twice_area.abs() / (std::f64::consts::PI * contour.level);
        assert!((ratio - 1.0).abs() < 0.003, "level {}: {ratio}", contour.level);
    }
}

#[test]
fn a_plane_has_exact_lines_from_edge_to_edge() {
    for contour in trace("2x - y", 1.0, &[-0.777, 0.0, 1.5]) {
        let [line] = &contour.lines[..] else { panic!("{} lines", contour.lines.len()) };
        assert!(line.iter().all(|at| (2.0 * at.x - at.y - contour.level).abs() < 1e-12));
        for end in [line[0], line[line.len() - 1]] {
            assert!((end.x.abs().max(end.y.abs()) - 1.0).abs() < 1e-12, "{end:?}");
        }
    }
}

#[test]
fn a_hyperbola_keeps_its_branches_apart_inside_one_cell() {
    for contour in trace("(x - 0.01)(y - 0.0125)", 2.0, &[1e-5, -1e-5, 0.5]) {
        assert_eq!(contour.lines.len(), 2);
        for line in &contour.lines {
            assert!(line.iter().all(|at| (at.x > 0.01) == (line[0].x > 0.01)));
        }
    }
}

#[test]
fn no_line_follows_a_pole() {
    for pole in [0.3, 0.307] {
        for contour in trace(&format!("1/(x - {pole})"), 2.0, &[-5.0, -1.0, 0.0, 1.0, 5.0]) {
            assert_eq!(contour.lines.len(), usize::from(contour.level != 0.0));
            assert!(points(&contour).all(|at| (at.x - pole - 1.0 / contour.level).abs() < 1e-3));
        }
    }
}

#[test]
fn no_line_follows_a_jump() {
    assert!(trace("abs(x - 0.307)/(x - 0.307) + y/10", 2.0, &[0.0])[0].lines.is_empty());
}

#[test]
fn no_line_follows_the_edge_of_the_domain() {
    for (formula, place) in [("x^0.5", 0.25), ("ln(x)", 0.5f64.exp()), ("x^(1/3)", 0.125)] {
        let traced = trace(formula, 2.0, &[0.5, -100.0]);
        assert_eq!([traced[0].lines.len(), traced[1].lines.len()], [1, 0], "{formula}");
        assert!(points(&traced[0]).all(|at| (at.x - place).abs() < 1e-3), "{formula}");
    }
}

#[test]
fn circles_spread_over_the_view_however_fast_the_objective_grows() {
    for formula in ["ln(x^2+y^2)", "exp(x^2+y^2)", "1e-200(x^2+y^2)", "1e9 + x^2+y^2"] {
        let mut radii = vec![0.0];
        for contour in trace(formula, 5.0, &[]) {
            let radius = points(&contour).next().unwrap().length();
            assert!(points(&contour).all(|at| (at.length() - radius).abs() < 0.01), "{formula}");
            radii.push(radius);
        }
        radii.push(50f64.sqrt());
        assert!(radii.windows(2).all(|it| it[1] - it[0] < 1.1), "{formula}: {radii:?}");
    }
}

#[test]
fn a_constant_has_no_contours_of_its_rounding_noise() {
    for (formula, value) in [("sin(xy)^2 + cos(xy)^2", 1.0), ("7", 7.0), ("(x+y)-x-y", 0.0)] {
        assert!(trace(formula, 3.0, &[]).is_empty(), "{formula}");
        assert!(trace(formula, 3.0, &[value])[0].lines.is_empty(), "{formula}");
    }
}

#[test]
fn an_objective_that_is_nowhere_defined_has_no_contours() {
    assert!(trace("sqrt(-1 - x^2 - y^2)", 3.0, &[]).is_empty());
}

//! The projection, in Python.

use super::feasible;
use crate::descent::objective;
use crate::export::python;
use figure::prelude::*;
use formula::Python;

const PROJECT: &str = "\
def project(point):
    \"\"\"The nearest feasible point: one that meets an edge square on, or where two edges meet.\"\"\"
    from itertools import combinations

    from scipy.optimize import root

    def is_feasible(at, leeway):
        values = [(edge(at)[0], is_equality) for edge, is_equality in constraints]
        return all((abs(g) if is_equality else g) <= leeway for g, is_equality in values)

    def foot(edge):
        square_on = lambda at: np.linalg.det([edge(at)[1:], at - point])
        return lambda at: [edge(at)[0], square_on(at)] if len(point) == 2 else edge(at)[:1]

    def meeting(one, other):
        return lambda at: [one(at)[0], other(at)[0]]

    with np.errstate(all=\"ignore\"):
        if not np.isfinite(point).all() or is_feasible(point, 0):
            return point
        systems = [foot(edge) for edge in edges]
        systems += [meeting(*pair) for pair in combinations(edges, 2) if len(point) == 2]
        ways = np.array([[np.cos(turn), np.sin(turn)] for turn in range(1, 7)])[:, : len(point)]
        starts = [point, *(point + ways * np.linalg.norm(point - anchor) / 2), anchor + ways[0] / 99]
        found = [root(system, start, tol=1e-14).x for system in systems for start in starts]
        found = [at for at in found if is_feasible(at, 1e-12 * max(1, at @ at))]
        return min([anchor, *found], key=lambda at: (at - point) @ (at - point))
";

pub fn write(figure: &Figure) -> Option<Result<String, String>> {
    let feasible = feasible(figure)?;
    Some(match feasible.anchor() {
        Some(_) => python::run(figure, String::new()),
        None => Err("There is no run to repeat: no feasible point was found.".into()),
    })
}

/// Defines `project`, and the edges that it reads.
pub fn projection(scene: &Scene) -> Option<String> {
    let (feasible, objective) = (feasible(scene)?, objective(scene));
    let names = Vec::from_iter(objective.variables().iter().map(|name| Python::identifier(name)))
        .join(", ");
    let mut text = "# Each edge gives its value and its slopes. The first are the constraints' g, and any\n# others are 0 where those may have a kink.\n".to_string();
    for (index, edge) in feasible.edges.iter().enumerate() {
        let mut python = edge.python();
        let [value, slopes] = [0, 1].map(|order| python.derivatives(order, edge.dimension()));
        let lines = [
            vec![format!("[{names}] = point")],
            value.statements,
            vec![format!("part0 = {}", value.results.concat())],
            slopes.statements,
            vec![format!("return np.array([part0, {}], dtype=float)", slopes.results.join(", "))],
        ];
        text +=
            &format!("def edge{}(point):\n    {}\n\n\n", index + 1, lines.concat().join("\n    "));
    }
    let edges = python::list((1..=feasible.edges.len()).map(|number| format!("edge{number}")));
    let pair = |(index, constraint): (usize, &formula::Constraint)| {
        format!("(edge{}, {})", index + 1, if constraint.is_equality() { "True" } else { "False" })
    };
    let constraints = python::list(feasible.constraints.iter().enumerate().map(pair));
    let anchor = python::array(
        analysis::constrained::point_of(objective, feasible.anchor()?).iter().copied(),
    );
    Some(format!(
        "{text}edges = {edges}\nconstraints = {constraints}  # With whether each is an equality.\nanchor = {anchor}  # A feasible point.\n\n\n{PROJECT}"
    ))
}

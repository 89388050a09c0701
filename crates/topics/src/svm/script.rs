//! The maximum-margin line by the ellipsoid method, and subgradient descent towards it.

use super::problem::{classes, other_fit, price, solved};
use super::subgradient::{SUBGRADIENT, allowed_steps};
use super::{classification, classifier};
use crate::descent::method;
use crate::export::python;
use figure::prelude::*;
use models::svm::{Fit, subgradient};
use optim::Method;

const FIT: &str = r#"
def best_line():
    """The ellipsoid method: each subgradient halves a region that holds the best w and b.

    On standardised features, scikit-learn's SVC(kernel="linear", C=C) finds the same line.
    On raw ones it may stop far from it.
    """
    centre = X.mean(axis=0)
    Z = np.column_stack([X - centre, np.ones(len(y))])
    reach = 2 * np.sqrt(2 * C * len(y))
    axes = np.diag([reach, reach, 2 + reach * np.abs(Z).max()])
    point, w, least = np.zeros(3), np.zeros(2), C * len(y)
    for _ in range(2000):
        slack = np.maximum(0, 1 - y * (Z @ point))
        value = point[:2] @ point[:2] / 2 + C * slack.sum()
        if value < least:
            w, least = point[:2], value
        cut = (point * [1, 1, 0] - C * (y * (slack > 0)) @ Z) @ axes
        if np.linalg.norm(cut) == 0:
            break
        cut /= np.linalg.norm(cut)
        point = point - axes @ cut / 4
        axes = 3 / 8**0.5 * axes + (3 / 4 - 3 / 8**0.5) * np.outer(axes @ cut, cut)
    # For this w, the best b lies between two neighbouring kinks of the loss.
    kinks, count = np.sort(y - X @ w), (y > 0).sum()
    return w, (kinks[count - 1] + kinks[count]) / 2


w, b = best_line()
print("w =", *w)
print("b =", b)
"#;

const SEPARABILITY: &str = "\
# A hard margin needs some w and b with y (w . x + b) >= 1 at every point.
A = -y[:, None] * np.column_stack([X, np.ones(len(y))])
search = linprog([0, 0, 0], A_ub=A, b_ub=-np.ones(len(y)), bounds=(None, None))
print(\"separable =\", search.success)
";

const HINGE: &str = "

def loss(point):
    w, b = point[:2], point[2]
    return w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum()


def gradient(point):
    \"\"\"A subgradient: a point exactly on its margin does not pull.\"\"\"
    w, b = point[:2], point[2]
    pulls = y * (y * (X @ w + b) < 1)
    return np.append(w - C * (pulls @ X), -C * pulls.sum())


";

pub fn write(figure: &Figure) -> Option<Result<String, String>> {
    let fit =
        classification(figure).filter(|_| other_fit(figure).is_none()).map(|_| solved(figure))?;
    Some(fit.as_ref().as_ref().map(|fit| script(figure, fit)).map_err(String::clone))
}

/// The Python that sets `X` and `y`.
pub fn training_rows(scene: &Scene) -> String {
    let classes = classes(scene);
    let points = classes.points.iter().map(|at| format!("[{}, {}]", exact(at.x), exact(at.y)));
    format!(
        "# The training rows, after any scaling.\nX = np.array({}, dtype=float)\ny = {}\n",
        python::list(points),
        python::array((0..classes.points.len()).map(|index| classes.label(index))),
    )
}

fn script(figure: &Figure, fit: &Fit) -> String {
    let c = price(figure);
    let method = Method { steps: allowed_steps(figure), ..method(figure) };
    let run = figure.shows(&SUBGRADIENT).then(|| (classifier(figure).scaled_line(), method));
    let script = |import: &str, body: &str| {
        format!(
            "\"\"\"A maximum-margin classifier from Downhill.\"\"\"\n\nimport numpy as np\n{import}\n{}{body}",
            training_rows(figure),
        )
    };
    let price = match (c, fit.solution()) {
        (Some(c), _) => format!("C = {}", exact(c)),
        (None, Some(solution)) => {
            let largest = solution.multipliers.iter().copied().fold(0.0, f64::max);
            let remark = "# Any C above the largest multiplier gives the hard margin.";
            format!("{remark}\nC = {}", exact(round_to(100.0 * largest, 1)))
        }
        (None, None) => {
            return script("from scipy.optimize import linprog\n", &format!("\n{SEPARABILITY}"));
        }
    };
    let descent = run.map_or(String::new(), |(start, method)| {
        let method = subgradient::method(&method);
        let run = python::Scripted {
            start: start.numbers(),
            method,
            rows: None,
            noise: None,
            is_summed: false,
            is_projected: false,
        };
        format!("{HINGE}{}", python::descent::runs(&[run]))
    });
    script("", &format!("{price}\n\n{FIT}{descent}"))
}

//! The maximum-margin line by scikit-learn, and subgradient descent towards it.

use super::{array, descent, list};
use crate::descent::{Method, Rule, Schedule};
use crate::number::{exact, round_to};
use crate::svm::{Classes, Fit, Line};

const FIT: &str = "\
# Moving the points to their centre keeps the line, and spares the solver's digits.
centre = X.mean(axis=0)
model = SVC(kernel=\"linear\", C=C, tol=1e-8, max_iter=10**8).fit(X - centre, y)
w = model.coef_[0]
b = model.intercept_[0] - w @ centre
print(\"w =\", *w)
print(\"b =\", b)
";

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

/// `fit` is the solution at the price `c`. `run` is the start and the rates of any descent.
pub fn classifier(
    classes: &Classes,
    c: Option<f64>,
    fit: &Fit,
    run: Option<(Line, Method)>,
) -> String {
    let points = classes.points.iter().map(|at| format!("[{}, {}]", exact(at.x), exact(at.y)));
    let script = |import: &str, body: &str| {
        format!(
            "\"\"\"A maximum-margin classifier from Downhill.\"\"\"\n\nimport numpy as np\n{import}\n\n\
             # The training rows, after any scaling.\nX = np.array({}, dtype=float)\ny = {}\n{body}",
            list(points.clone()),
            array((0..classes.points.len()).map(|index| classes.label(index))),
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
            return script("from scipy.optimize import linprog", &format!("\n{SEPARABILITY}"));
        }
    };
    let descent = run.map_or(String::new(), |(start, method)| {
        // This descent takes only the rates of a method, and never backtracks.
        let decay =
            if method.decay == Schedule::Backtracking { Schedule::None } else { method.decay };
        let method = Method { rule: Rule::Gd, decay, ..method };
        format!("{HINGE}{}", descent::runs(&[(start.numbers(), method)], false))
    });
    script("from sklearn.svm import SVC", &format!("{price}\n\n{FIT}{descent}"))
}

//! The fit for other programs: the dual solved in NumPy, and a table of the points.

use super::choice::{Choice, Family, choice};
use super::fit::{shown, verdict};
use super::fitted::slack;
use super::trial::Verdict;
use crate::dataset::data_settings;
use crate::descent::runs;
use crate::export::CsvFile;
use crate::export::python;
use crate::svm::{classification, classifier, labelled, training_rows};
use figure::prelude::*;

const SOLVE: &str = r#"

def solve():
    """SMO on the weights a * y, which sum to zero. Each step moves one pair to its best place."""
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    own = np.array([kernel(x[None], x)[0] for x in X])
    # A point's residual is the b that would put it on the band's edge.
    weights, residuals = np.zeros(len(y)), y.copy()
    for _ in range(2_000_000):
        i = np.flatnonzero(weights < high)[residuals[weights < high].argmax()]
        slopes = np.where(weights > low, residuals[i] - residuals, 0).clip(0)
        if slopes.max() < 1e-9:
            break
        row = kernel(X, X[i])
        curvatures = np.maximum(own[i] + own - 2 * row, 1e-12)
        j = np.argmax(slopes**2 / curvatures)
        step = min(slopes[j] / curvatures[j], high[i] - weights[i], weights[j] - low[j])
        weights[i] = min(weights[i] + step, high[i])
        weights[j] = max(weights[j] - step, low[j])
        residuals -= step * (row - kernel(X, X[j]))
    # The best b lies between two neighbouring kinks of the slack.
    kinks, count = np.sort(residuals), (y > 0).sum()
    return np.abs(weights), (kinks[count - 1] + kinks[count]) / 2


def score(points):
    return np.array([(a * y) @ kernel(X, x) + b for x in points])


a, b = solve()
scores = score(X)
square = (a * y) @ (scores - b)
primal, dual = square / 2 + C * np.maximum(0, 1 - y * scores).sum(), a.sum() - square / 2
print("dual =", dual)
print("gap =", primal - dual)
if primal - dual > 1e-5 * dual:
    print("The gap has not closed, so these are not the best multipliers.")
print("margins =", *(y * scores))
"#;

fn formula(Choice { family, gamma, degree, offset }: Choice) -> String {
    match family {
        Family::Linear => "rows @ z".into(),
        Family::Lifted => "rows @ z + (rows**2).sum(axis=1) * (z @ z)".into(),
        Family::Polynomial => {
            format!("({} * (rows @ z) + {}) ** {degree}", exact(gamma), exact(offset))
        }
        Family::Gaussian => format!("np.exp(-{} * ((rows - z) ** 2).sum(axis=1))", exact(gamma)),
    }
}

const STILL_SOLVING: &str = "The solver is still at work. Export again once it has finished.";

pub fn write(figure: &Figure) -> Option<Result<String, String>> {
    let test = &classification(figure).filter(|_| super::is_in_use(figure))?.test;
    let price = match (verdict(figure), classifier(figure).c) {
        (Some(Verdict::Refused(reason)), _) => return Some(Err(reason)),
        (_, Some(c)) => format!("C = {}", exact(c)),
        (None, None) => return Some(Err(STILL_SOLVING.into())),
        (Some(Verdict::Solved(fitted)), None) => {
            let c = exact(round_to(3.0 * fitted.largest_multiplier(), 1));
            format!("# Any C above the largest multiplier gives the hard margin.\nC = {c}")
        }
        _ => {
            return Some(Err(
                "No hard margin was found, so there is nothing to repeat. Choose a price C.".into(),
            ));
        }
    };
    let points =
        python::list(test.points.iter().map(|at| format!("[{}, {}]", exact(at.x), exact(at.y))));
    let labels = python::array((0..test.points.len()).map(|row| test.label(row)));
    let held_out = match test.points.is_empty() {
        true => String::new(),
        false => format!(
            "\nX_test = np.array({points}, dtype=float)\ny_test = {labels}\n\
             print(\"wrong held out =\", ((score(X_test) >= 0) != (y_test > 0)).sum())\n"
        ),
    };
    Some(Ok(format!(
        "\"\"\"A support vector machine from Downhill, solved in the dual.\"\"\"\n\nimport numpy as np\n\n{}{price}\n\n\n\
         def kernel(rows, z):\n    return {}\n{SOLVE}{held_out}",
        training_rows(figure),
        formula(choice(figure)),
    )))
}

/// Each point in its own units. One that is held out has a margin, and no multiplier or slack.
pub fn table(figure: &Figure) -> Option<Result<CsvFile, String>> {
    let (rows, all) =
        (classification(figure).filter(|_| !runs(figure).has_run(figure))?, labelled(figure));
    match verdict(figure) {
        None => return Some(Err(STILL_SOLVING.into())),
        Some(Verdict::Unfinished(..)) if !figure.shows(&super::bars::BARS) => {
            return Some(Err(
                "This problem was not solved, so there are no multipliers to export.".into(),
            ));
        }
        _ => {}
    }
    let (fitted, split) = (shown(figure), data_settings(figure).split(all.points.len()));
    let line = |(row, at): (usize, &Xy)| {
        let place = split.training.binary_search(&row);
        let fit = fitted.as_ref().map_or(",,".into(), |it| match place {
            Ok(index) => values::write_numbers(&[
                it.multipliers[index],
                it.margins[index],
                slack(it.margins[index]),
            ]),
            Err(earlier) => {
                format!(",{},", exact(all.label(row) * it.score(rows.test.points[row - earlier])))
            }
        });
        let point = values::write_numbers(&[at.x, at.y, all.label(row)]);
        format!("{},{point},{},{fit}\r\n", row + 1, u8::from(place.is_err()))
    };
    let lines: String = all.points.iter().enumerate().map(line).collect();
    Some(Ok((
        "points.csv",
        format!("point,x1,x2,label,held_out,multiplier,margin,slack\r\n{lines}"),
    )))
}

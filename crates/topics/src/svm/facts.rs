//! The quantities that a lesson may state of a classifier.

use super::problem::solved;
use super::{classification, classifier};
use figure::Figure;
use models::svm::subgradient;

/// Points count from 0. A margin without a point's number is the least of them all.
pub fn measure(figure: &Figure, name: &str, arguments: &[f64]) -> Option<f64> {
    let (classes, fit) = (&classification(figure)?.training, solved(figure));
    let (index, line) =
        (arguments.first().map(|&index| index as usize), classifier(figure).scaled_line());
    let best = || fit.as_ref().as_ref().ok()?.solution();
    let functional = || match index {
        Some(index) => classes.functional_margins(line).get(index).copied(),
        None => Some(classes.functional_margin(line)),
    };
    Some(match name {
        "norm" => line.w.length(),
        "functional" => functional()?,
        "geometric" => functional()? / line.w.length(),
        "soft-objective" => subgradient::objective(classes, classifier(figure).c?, line).0,
        "w" => *best()?.w.to_point().get(index?)?,
        "b" => best()?.b,
        // Only a multiplier strictly between 0 and C pins b down.
        "is-b-loose" => {
            let (c, multipliers) = (classifier(figure).c?, &best()?.multipliers);
            let least = 1e-9 * multipliers.iter().fold(0.0, |most, a| a.max(most));
            f64::from(!multipliers.iter().any(|&a| least < a && a < c * (1.0 - 1e-9)))
        }
        "margin" => best()?.margin,
        "objective" => best()?.objective,
        "multiplier" => *best()?.multipliers.get(index?)?,
        "wrong-held-out" if super::problem::other_fit(figure).is_none() => {
            let line = best().filter(|it| it.margin.is_finite())?.line();
            classification(figure)?.test.mistakes(line) as f64
        }
        _ => return None,
    })
}

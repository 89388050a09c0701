//! A model that a person types, such as `a*e^(b*x)`.

use super::{ModelError, rows};
use crate::least_squares::mean_and_spread;
use formula::{FormulaError, Objective, Rows};
use math::geometry::Xy;
use math::{number, order};

/// Nothing is known of a typed formula that would let fewer values of x stand in for the rest, so
/// every cell of a contour plot visits them all.
pub const MAX_DISTINCT_X: usize = 1_000;

/// Values of each parameter at which a model is tried, to see whether it is defined on the data.
const TRIALS: [f64; 8] = [0.7, -0.7, 31.3, -31.3, 1.3e-20, -1.3e-20, 1e12 + 0.3, -1e12 - 0.3];

pub fn curve(text: &str) -> Result<Objective, ModelError> {
    let body = without_left_side(text);
    let found = Objective::parse(&body, None)?;
    let (inputs, mut variables): (Vec<String>, Vec<String>) =
        found.variables().iter().cloned().partition(|name| name == "x");
    let fault = if variables.iter().any(|name| name == "y") {
        "The model predicts y, so y cannot be part of it".into()
    } else if inputs.is_empty() {
        "The model must use x, which stands for the chosen column".into()
    } else {
        match &variables[..] {
            [_, _] => {
                variables.extend(inputs);
                return Ok(Objective::parse(&body, Some(&variables))?);
            }
            [] => "The model has no parameters to fit".into(),
            [only] => format!("The model has only one parameter, {only}"),
            more => format!("The model has {} parameters: {}", more.len(), more.join(", ")),
        }
    };
    let message = format!("{fault}. Write it with x and two other letters, as in a*e^(b*x).");
    Err(FormulaError { message, span: [0, text.encode_utf16().count()] }.into())
}

/// Spaces take the place of a leading `y =` or `f(x) =`, so that a mistake keeps its place.
fn without_left_side(text: &str) -> String {
    let Some((left, right)) = text.split_once('=') else { return text.into() };
    let name = left.replace(' ', "");
    match name.strip_suffix("(x)").unwrap_or(&name) {
        "y" | "Y" | "ŷ" | "f" | "g" | "h" => " ".repeat(left.encode_utf16().count() + 1) + right,
        _ => text.into(),
    }
}

/// The squared error is quadratic in y, so the points that share an x count as two, at the mean
/// of their y plus and minus its standard deviation.
pub fn objective(text: &str, points: &[Xy]) -> Result<Objective, ModelError> {
    let (curve, rows) = (curve(text)?, rows(points)?);
    let sorted = order::sorted_by(points, &|at| at.x);
    let groups: Vec<&[Xy]> = sorted.chunk_by(|a, b| a.x == b.x).collect();
    if groups.len() > MAX_DISTINCT_X {
        return Err(format!(
            "A typed model takes up to 1,000 different values of x, and these data have {}. \
             Use fewer rows, round x, or fit a line.",
            groups.len()
        )
        .into());
    }
    let mut digest = Rows::default();
    for group in groups {
        let (x, share) = (group[0].x, group.len() as f64 / points.len() as f64);
        refuse_undefined(&curve, x)?;
        let ends = match group {
            [_] | [_, _] => [group[0].y, group[group.len() - 1].y],
            _ => {
                let (mean, spread) = mean_and_spread(group, |at| at.y);
                [mean - spread, mean + spread]
            }
        };
        let count = if ends[0] == ends[1] { 1 } else { 2 };
        ends[..count].iter().for_each(|&y| digest.push(&[x, y], share / count as f64));
    }
    Ok(curve.squared_error(rows, Some(Box::new(digest))))
}

fn refuse_undefined(curve: &Objective, x: f64) -> Result<(), String> {
    if TRIALS.iter().any(|&a| TRIALS.iter().any(|&b| !curve.value(&[a, b, x]).is_nan())) {
        return Ok(());
    }
    Err(format!(
        "The model has no value at x = {}. Look for a division by 0, or a root, power or \
         logarithm of a negative number. Centring makes some x negative.",
        number::short(x)
    ))
}

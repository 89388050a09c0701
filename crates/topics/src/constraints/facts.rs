//! The quantities that a lesson may state of a scene with constraints.

use super::conditions::Inspection;
use super::{dual, feasible, lowest, price, runs};
use crate::descent::{objective, window};
use analysis::constrained::{Lowest, Standing};
use figure::Figure;

/// On a flat floor, as of y⁴, a search cannot tell a coordinate from 0.
fn coordinate(figure: &Figure, lowest: &Lowest, axis: usize) -> Option<f64> {
    let (window, found) = (window(figure), [lowest.at.x, lowest.at.y]);
    let (width, mut moved) = (window.get(axis)?.width(), found);
    moved[axis] = 0.0;
    let [at, moved] = [&found, &moved].map(|it| &it[..window.len()]);
    let is_as_feasible = feasible(figure)?
        .constraints
        .iter()
        .all(|it| it.excess(it.g.value(moved)) <= it.excess(it.g.value(at)).max(0.0) + 1e-14);
    let is_as_low = (objective(figure).value(moved) - lowest.value).abs()
        <= 1e-14 * lowest.value.abs().max(1.0);
    let is_zero = found[axis].abs() < 1e-3 * width && is_as_low && is_as_feasible;
    Some(if is_zero { 0.0 } else { found[axis] })
}

pub fn measure(figure: &Figure, name: &str, arguments: &[f64]) -> Option<f64> {
    feasible(figure)?;
    let [first, second] = [0, 1].map(|place| arguments.get(place).map_or(0, |&it| it as usize));
    let lowest = || lowest::found(figure).0.clone().ok();
    match name {
        "lowest" => coordinate(figure, &lowest()?, first),
        "proved-lowest-points" => lowest()
            .filter(|it| it.standing == Standing::Global)
            .map(|it| if it.is_tied { f64::INFINITY } else { 1.0 }),
        "lowest-value" => lowest().map(|it| it.value),
        "multiplier" => {
            Inspection::of(figure).filter(|it| first < it.states.len())?.multiplier(first)
        }
        "landing" => runs::landings(figure).get(first)?.get(second).copied(),
        "price" => figure.shows(&price::PRICE).then(|| price::slope(figure))?,
        "dual-function" => dual::present(figure).1.as_ref().map(|it| it.value),
        _ => None,
    }
}

//! The quantities that a lesson may state of a scene with constraints.

use super::conditions::Inspection;
use super::{dual, feasible, lowest, price, runs};
use figure::Figure;

pub fn measure(figure: &Figure, name: &str, arguments: &[f64]) -> Option<f64> {
    feasible(figure)?;
    let [first, second] = [0, 1].map(|place| arguments.get(place).map_or(0, |&it| it as usize));
    let lowest = || lowest::found(figure).0.clone().ok();
    match name {
        "lowest" => lowest().and_then(|it| [it.at.x, it.at.y].get(first).copied()),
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

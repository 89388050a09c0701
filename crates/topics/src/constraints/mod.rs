//! Constraints on a typed formula: the feasible set, its lowest point and the KKT conditions there,
//! projected descent, the price of a constraint, and the dual.

mod along;
mod beside;
mod conditions;
mod dual;
mod facts;
mod lowest;
mod price;
mod probe;
mod pull;
mod region;
mod runs;
#[cfg(feature = "scripts")]
mod script;
mod set;
mod sweep;
mod typed;

pub use set::{CONSTRAINTS, feasible};

use crate::descent::{Confinement, ON_LANDSCAPE, Runs, Variation};
use figure::prelude::*;

pub static TOPIC: Topic = Topic {
    name: "constraints",
    keys: &[&CONSTRAINTS, &beside::OTHERS, &probe::POINT, &dual::MULTIPLIER],
    instruments: &[
        &typed::FIELD,
        &beside::FIELD,
        &region::REGION,
        &runs::PROJECTION,
        &beside::BESIDE,
        &beside::OUTLINE,
        &along::ALONG,
        &price::PRICE,
        &dual::DUAL,
        &dual::SLIDER,
        &dual::BOUND,
        &conditions::GRADIENTS,
        &lowest::LOWEST,
        &lowest::CLAIM,
        &lowest::MULTIPLIERS,
        &conditions::CONDITIONS,
        &pull::PULL,
        &probe::PROBE,
        &probe::FINDING,
    ],
    offers: &[
        &Confinement {
            letters: set::share_letters,
            widen: set::widen,
            reading: typed::reading,
            loss: runs::loss,
        },
        &Variation(|scene| feasible(scene).map(|_| &runs::Confined as &dyn Runs)),
        #[cfg(feature = "scripts")]
        &crate::export::Script(script::write),
        #[cfg(feature = "scripts")]
        &crate::export::python::Projection(script::projection),
        #[cfg(feature = "scripts")]
        &crate::descent::facts::Facts(facts::measure),
    ],
    after_reading: set::follow,
    ..Topic::BLANK
};

/// The base of an instrument that needs constraints.
const ON_SET: Instrument =
    Instrument { needs: |figure| feasible(figure).is_some(), ..ON_LANDSCAPE };

/// The colour of edges, their gradients and their multipliers.
const EDGE: Tone = Tone::Theory;

/// `g` or `a` for a lone constraint, and else `g₁` or `a₂`.
fn numbered(symbol: &str, index: usize, count: usize) -> String {
    let lowered = |digit: u8| char::from_u32('₀' as u32 + u32::from(digit - b'0'));
    let digits = (index + 1).to_string().into_bytes().into_iter().filter(|_| count > 1);
    symbol.chars().chain(digits.filter_map(lowered)).collect()
}

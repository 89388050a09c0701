//! Every instrument. Within a place they appear in this order, and later ones draw on top.

use super::instrument::{BLANK, Instrument};
use super::{everywhere, frame, margin, run, shape, solid, study, surface, theory};
use crate::IS_FULL;

/// In the small module, those that it lacks keep only their names.
pub static INSTRUMENTS: &[Instrument] = &{
    let (mut kept, mut index) = ([BLANK; ALL.len()], 0);
    while index < ALL.len() {
        let instrument = ALL[index];
        kept[index] = if IS_FULL || instrument.is_basic {
            *instrument
        } else {
            Instrument { name: instrument.name, ..BLANK }
        };
        index += 1;
    }
    kept
};

const ALL: &[&Instrument] = &[
    &frame::lectern::LECTERN,
    &frame::formula::FORMULA,
    &study::import::IMPORT,
    &study::settings::SETTINGS,
    &frame::reading::READING,
    &frame::tools::TOOLS,
    &frame::alert::ALERT,
    &surface::curve::CURVE,
    &surface::map::MAP,
    &solid::SOLID,
    &everywhere::rates::RATES,
    &everywhere::rates::SPEEDS,
    &everywhere::basins::BASINS,
    &shape::field::FIELD,
    &shape::flow::FLOW,
    &study::data::DATA,
    &study::data::UNSEEN,
    &study::results::RESULTS,
    &surface::cut::CUT,
    &margin::plane::PLANE,
    &margin::weights::WEIGHTS,
    &margin::angle::ANGLE,
    &margin::scale::SCALE,
    &margin::edit::EDIT,
    &margin::best::BEST,
    &margin::hulls::HULLS,
    &margin::slack::SLACK,
    &margin::best::FINDING,
    &run::rate::RATE,
    &margin::subgradient::SUBGRADIENT,
    &margin::line::LINE,
    &margin::line::CONTEST,
    &margin::scale::NORMALISE,
    &margin::margins::MARGINS,
    &margin::plane::POINTS,
    &run::verdict::VERDICT,
    &run::method::METHOD,
    &frame::constants::CONSTANTS,
    &shape::matrix::MATRIX,
    &run::loss::LOSS,
    &run::transport::TRANSPORT,
    &run::pins::PINS,
    &run::update::UPDATE,
    &theory::tangent::TANGENT,
    &theory::parabola::PARABOLA,
    &theory::bound::BOUND,
    &theory::factor::FACTOR,
    &shape::model::MODEL,
    &shape::fates::FATES,
    &shape::stationary::STATIONARY,
    &shape::eigen::EIGEN,
    &shape::direction::DIRECTION,
    &shape::slice::SLICE,
    &shape::chord::SECTION,
    &shape::chord::CHORD,
    &run::path::PATH,
    &run::start::START,
    &frame::bench::BENCH,
    &frame::share::SHARE,
    &run::table::TABLE,
    &margin::list::LIST,
];

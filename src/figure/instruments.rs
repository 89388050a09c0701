//! Every instrument. Within a place they appear in this order, and later ones draw on top.

use super::instrument::Instrument;
use super::{frame, run, shape, surface, theory};

pub const INSTRUMENTS: &[&Instrument] = &[
    &frame::formula::FORMULA,
    &frame::reading::READING,
    &frame::tools::TOOLS,
    &frame::alert::ALERT,
    &surface::curve::CURVE,
    &surface::map::MAP,
    &surface::data::DATA,
    &surface::data::UNSEEN,
    &surface::cut::CUT,
    &run::rate::RATE,
    &run::verdict::VERDICT,
    &shape::matrix::MATRIX,
    &run::loss::LOSS,
    &run::transport::TRANSPORT,
    &run::update::UPDATE,
    &theory::tangent::TANGENT,
    &theory::parabola::PARABOLA,
    &theory::bound::BOUND,
    &theory::factor::FACTOR,
    &run::pins::PINS,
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
    &run::table::TABLE,
];
